"""The page of `tune --goal`."""

from collections.abc import Sequence

from deckcli.base.words import pluralize
from deckcli.reports.odds import percent, percentage_points
from deckcli.reports.page import Block, Page, TableBlock, TextBlock
from deckcli.services.tuning_setup import GoalSearch, TuneResult
from deckcli.simulate.odds.tuning import Proposal

_HEADERS = ["Chance", "Gain", "95% +/-", "In", "Out"]


def goal_tuning_page(result: TuneResult, search: GoalSearch, notes: Sequence[str]) -> Page:
    question = result.question
    if not result.proposals:
        blocks: list[Block] = [TextBlock("", [_why_no_swap(result, search)])]
    elif search.steps_wanted == 1:
        blocks = [_table(swaps_title(result), result.proposals)]
    else:
        blocks = _step_blocks(result, search)
    return Page(
        title=f"{percent(result.probability)} now  {question.condition}, by turn {question.turn}",
        blocks=blocks,
        subtitle=_subtitle(result, search),
        notes=notes,
    )


def swaps_title(result: TuneResult) -> str:
    return "Best single swaps with the Side Deck" if result.side else "Best single swaps"


def _subtitle(result: TuneResult, search: GoalSearch) -> str:
    side = "second" if result.question.second else "first"
    setting = f"going {side} in {result.format.id}"
    if search.policy:
        setting += f", {search.policy} policy"
    tried = pluralize(search.candidates, "candidate")
    games = pluralize(result.samples, "fresh game")
    return f"{setting}; {tried}; each figure from {games}; --seed {search.seed}"


def _why_no_swap(result: TuneResult, search: GoalSearch) -> str:
    if not search.has_legal_swaps and result.side:
        return "No swap with the Side Deck is legal. Keep fewer cards."
    if not search.has_legal_swaps:
        return "No swap is legal. Offer other cards with --from, --owned or --with, or keep fewer."
    if result.probability == 1:
        return "Every game meets the goal already. Try an earlier --turn, or a harder goal."
    if result.probability == 0:
        return "No game meets the goal, and no swap clearly helps. Try a later --turn."
    if result.side:
        return "No swap with the Side Deck gains more than luck could. Try more --games."
    return (
        "No swap gains more than luck could. Offer other cards with --from, --owned or --with, "
        "or look for smaller gains with more --games."
    )


def _step_blocks(result: TuneResult, search: GoalSearch) -> list[Block]:
    rows = [[number, *_row(step)] for number, step in enumerate(search.steps, start=1)]
    steps = TableBlock("Swaps, each after the last", ["#", *_HEADERS], rows, text_columns=(4, 5))
    best = result.proposals[0]
    title = (
        f"In all: {percent(best.probability)}, "
        f"a gain of {100 * best.gain:.2f} +/-{_margin(best)} points"
    )
    changes = [f"{change:+} {name}" for name, change in best.changes.items()]
    blocks: list[Block] = [steps, TextBlock(title, changes)]
    if len(search.steps) < search.steps_wanted:
        blocks.append(TextBlock("", ["No further swap gains more than luck could."]))
    return blocks


def _table(title: str, proposals: Sequence[Proposal]) -> TableBlock:
    return TableBlock(title, _HEADERS, [_row(each) for each in proposals], text_columns=(3, 4))


def _row(swap: Proposal) -> list[str]:
    [card_in] = swap.cards_in
    [card_out] = swap.cards_out
    gain = percentage_points(swap.gain)
    return [percent(swap.probability), gain, _margin(swap), card_in, card_out]


def _margin(proposal: Proposal) -> str:
    """Of its gain, in points."""
    assert proposal.gain_interval is not None
    low, high = proposal.gain_interval
    return f"{100 * (high - low) / 2:.2f}"
