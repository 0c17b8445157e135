"""The pages of `goldfish`. They show whatever measures and charts the play model declares."""

from collections.abc import Mapping, Sequence

from deckcli.base.words import join_words, pluralize, quoted
from deckcli.reports.goldfish_headline import headline
from deckcli.reports.page import (
    BarChart,
    Block,
    LinePlot,
    Page,
    TableBlock,
    TextBlock,
    names_in_lines,
)
from deckcli.services.goldfish import GoldfishConditions, GoldfishResults, GoldfishTraces
from deckcli.simulate.goldfish import DeckDifference, DeckFigures, GameTrace
from deckcli.simulate.pile import DrawPile
from deckcli.simulate.play_results import (
    GOAL,
    CardResults,
    CopiesOdds,
    DeckCurve,
    Estimate,
    Measure,
    MeasureBars,
    MeasurePlot,
    Misses,
    TurnEstimates,
    WinTurns,
)

_DECK_LETTERS = "AB"
_LEGEND_OF_A_GOAL = "The player aims at the goal, so the other figures are not the usual ones."

_ModelChart = MeasurePlot | MeasureBars | DeckCurve | WinTurns | CopiesOdds | CardResults
"""The charts of a goal are the same in every game, and come first."""


def results_page(results: GoldfishResults, width: int | None = None) -> Page:
    if results.difference is None:
        blocks = _deck_blocks(results.decks[0])
    else:
        blocks = _comparison_blocks(results.decks, results.difference)
    sentence = headline(results)
    if sentence:
        blocks.insert(0, TextBlock("", [sentence]))
    return Page(
        title=_title([figures.pile for figures in results.decks]),
        blocks=[part for block in blocks for part in _split_to_fit(block, width)],
        subtitle=_subtitle(results.conditions, results.games),
        notes=results.notes,
    ).fitted(width)


def traces_page(result: GoldfishTraces, width: int | None = None) -> Page:
    if len(result.traces) == 1:
        blocks = _trace_blocks(result.traces[0], prefix="", width=width)
    else:
        blocks = []
        for letter, trace in zip(_DECK_LETTERS, result.traces, strict=True):
            blocks.extend(_trace_blocks(trace, prefix=f"{letter}: ", width=width))
    return Page(
        title=_title([trace.pile for trace in result.traces]),
        blocks=blocks,
        subtitle=_subtitle(result.conditions, games=1),
        notes=result.notes,
    ).fitted(width)


def _split_to_fit(block: Block, width: int | None) -> list[Block]:
    """A table that is too wide even when wrapped becomes two, each with its first column."""
    if width is None or not isinstance(block, TableBlock) or block.is_empty():
        return [block]
    if block.fitted(width).width() <= width:
        return [block]
    count = len(block.headers)
    middle = (count + 1) // 2
    left = _with_columns(block, range(middle))
    right = _with_columns(block, [0, *range(middle, count)])
    return [left, right._replace(title="")]


def _with_columns(table: TableBlock, columns: Sequence[int]) -> TableBlock:
    return table._replace(
        headers=[table.headers[column] for column in columns],
        rows=[[row[column] for column in columns] for row in table.rows],
        text_columns=[new for new, old in enumerate(columns) if old in table.text_columns],
    )


def _title(piles: Sequence[DrawPile]) -> str:
    """The decks' names, or their files if the names are the same."""
    names = [pile.deck.name for pile in piles]
    if len(set(names)) < len(names):
        names = [pile.deck.source for pile in piles]
    return " compared with ".join(names)


def _subtitle(conditions: GoldfishConditions, games: int) -> str:
    options = conditions.options
    side = "second" if options.going_second else "first"
    formats = " and ".join(dict.fromkeys(conditions.format_ids))
    subtitle = f"{pluralize(games, 'game')} going {side} in {formats}"
    if conditions.has_policies:
        subtitle += f", {conditions.policy} policy"
    if not conditions.with_effects:
        subtitle += ", with no effects"
    if conditions.hand:
        subtitle += f", holding {join_words([quoted(card.name) for card in conditions.hand])}"
    if conditions.goal is not None:
        subtitle += f", playing for {conditions.goal}"
    return f"{subtitle}; --seed {options.seed}"


def _trace_blocks(trace: GameTrace, prefix: str, width: int | None) -> list[Block]:
    lines_by_turn: dict[int, list[str]] = {}
    for step in trace.steps:
        lines_by_turn.setdefault(step.turn, []).extend(_step_lines(step.action, step.cards, width))

    blocks: list[Block] = []
    for turn, lines in lines_by_turn.items():
        heading = f"Turn {turn}" if turn else "Set-up"
        blocks.append(TextBlock(prefix + heading, lines))
    return blocks


def _step_lines(action: str, cards: Sequence[str], width: int | None) -> list[str]:
    if not cards:
        return [f"  {action}"]
    items = [f"{action}: {cards[0]}", *cards[1:]]
    if width is None:
        return [f"  {'; '.join(items)}"]
    later_indent = " " * (len(action) - len(action.lstrip()) + 4)
    first, *later = names_in_lines(items, width - len(later_indent))
    return [f"  {first}", *(later_indent + line for line in later)]


def _deck_blocks(figures: DeckFigures) -> list[Block]:
    blocks: list[Block] = [
        _turns_table("", figures.measures, figures.turns),
        _legend(figures),
    ]
    if GOAL in figures.measures:
        blocks.append(_measure_bars(GOAL, figures.turns)._replace(title="Goal met", full_value=1))
        blocks.append(_miss_bars("Why the goal was missed", figures.misses))
    for chart in figures.summary.charts:
        if not isinstance(chart, Misses) and chart != MeasureBars(GOAL):
            blocks.append(_chart_block(chart, figures.turns))
    return blocks


def _comparison_blocks(decks: Sequence[DeckFigures], difference: DeckDifference) -> list[Block]:
    decks_by_label = {}
    for letter, figures in zip(_DECK_LETTERS, decks, strict=True):
        decks_by_label[f"{letter}: {figures.pile.deck.source}"] = figures

    blocks: list[Block] = []
    for measure in difference.measures:
        if measure != GOAL and measure not in decks[0].compared_measures:
            continue
        series = {label: _means(measure, deck.turns) for label, deck in decks_by_label.items()}
        blocks.append(LinePlot(measure.title, series, percent=measure.is_share))
    for label, figures in decks_by_label.items():
        blocks.append(_turns_table(label, figures.measures, figures.turns))
    title = "B - A, on the same shuffles"
    blocks.append(_turns_table(title, difference.measures, difference.turns, signed=True))
    blocks.append(_legend(decks[0]))
    for letter, figures in zip(_DECK_LETTERS, decks, strict=True):
        blocks.append(_miss_bars(f"Why {letter} missed the goal", figures.misses))
    return blocks


def _legend(figures: DeckFigures) -> TextBlock:
    if GOAL in figures.measures:
        return TextBlock("", [*figures.legend, _LEGEND_OF_A_GOAL])
    return TextBlock("", figures.legend)


def _turns_table(
    title: str, measures: Sequence[Measure], turns: TurnEstimates, signed: bool = False
) -> TableBlock:
    """A row for each turn, and a last row with each column's widest 95% margin."""
    columns = []
    for measure in measures:
        is_hidden = measure.hidden_if_zero and turns[-1][measure.name].mean == 0
        if not is_hidden:
            columns.append(measure)

    rows = []
    for turn, estimates in enumerate(turns, start=1):
        row = [str(turn)]
        for measure in columns:
            row.append(_value_text(measure, estimates[measure.name].mean, signed=signed))
        rows.append(row)

    margins = ["95% +/-"]
    for measure in columns:
        widest = max(estimates[measure.name].margin for estimates in turns)
        margins.append(_value_text(measure, widest))
    rows.append(margins)

    headers = ["Turn"] + [measure.title for measure in columns]
    return TableBlock(title, headers, rows, text_columns=())


def _chart_block(chart: _ModelChart, turns: TurnEstimates) -> Block:
    match chart:
        case MeasurePlot():
            return _measure_plot(chart, turns)
        case MeasureBars():
            return _measure_bars(chart.measure, turns)
        case DeckCurve():
            return _curve_bars(chart)
        case WinTurns():
            return _win_bars(chart)
        case CopiesOdds():
            return _odds_bars(chart)
        case CardResults():
            return _cards_table(chart)


def _measure_plot(plot: MeasurePlot, turns: TurnEstimates) -> LinePlot:
    series = {measure.title: _means(measure, turns) for measure in plot.measures}
    return LinePlot(plot.title, series, percent=plot.measures[0].is_share)


def _measure_bars(measure: Measure, turns: TurnEstimates) -> BarChart:
    rows = []
    for turn, mean in enumerate(_means(measure, turns), start=1):
        rows.append((f"turn {turn}", mean, _value_text(measure, mean)))
    return BarChart(measure.title, rows)


def _curve_bars(curve: DeckCurve) -> BarChart:
    rows = []
    for value, copies in curve.copies_by_value.items():
        rows.append((f"{curve.field} {value}", copies, str(copies)))
    return BarChart(curve.title, rows)


def _win_bars(win_turns: WinTurns) -> BarChart:
    rows = []
    for turn, share in win_turns.shares.items():
        if share.mean:
            label = "later" if turn is None else f"turn {turn}"
            rows.append((label, share.mean, _share_with_margin(share)))
    return BarChart("Winning turn", rows)


def _miss_bars(title: str, misses: Mapping[str, Estimate]) -> BarChart:
    rows = [(why, share.mean, _share_with_margin(share)) for why, share in misses.items()]
    return BarChart(title, rows)


def _odds_bars(copies_odds: CopiesOdds) -> BarChart:
    most = len(copies_odds.odds) - 1
    rows = []
    for copies, odds in enumerate(copies_odds.odds):
        label = f"{copies}+" if copies == most else str(copies)
        rows.append((label, odds, f"{odds:.1%}"))
    return BarChart(f"{copies_odds.title}: {copies_odds.mean:.2f} on average", rows)


def _cards_table(results: CardResults) -> TableBlock:
    headers = ["Card", "Cost", "On curve", "Cast", "Usual turn", "Modelled"]
    rows = []
    for card in results.cards:
        on_curve = _share_with_margin(card.on_curve) if card.on_curve else ""
        cast = f"{card.cast.mean:.1%}"
        rows.append((card.name, card.cost, on_curve, cast, card.first_turn or "", card.modelled))
    return TableBlock(
        "Cards", headers, rows, text_columns=(headers.index("Card"), headers.index("Modelled"))
    )


def _means(measure: Measure, turns: TurnEstimates) -> list[float]:
    return [estimates[measure.name].mean for estimates in turns]


def _value_text(measure: Measure, value: float, signed: bool = False) -> str:
    sign = "+" if signed else ""
    # The `z` shows a tiny negative number as 0 and not as -0.
    if measure.is_share:
        return f"{value:{sign}z.1%}"
    return f"{value:{sign}z,.{measure.decimals}f}"


def _share_with_margin(share: Estimate) -> str:
    return f"{share.mean:.1%} +/-{share.margin:.1%}"
