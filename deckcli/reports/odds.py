"""The reports of `odds`: one answer, or two decks compared."""

from collections.abc import Sequence
from typing import Any

from deckcli.base.words import join_words, pluralize
from deckcli.reports.page import Page, TableBlock, TextBlock
from deckcli.reports.style import text_bar
from deckcli.services.odds import OddsComparison, OddsResult
from deckcli.services.workspace import Workspace
from deckcli.simulate.odds.bounds import ROUNDING_ERROR, Bound
from deckcli.simulate.odds.calculator import Answer, TurnOdds
from deckcli.simulate.odds.effects import DrawCard, PlaySummary
from deckcli.simulate.odds.solving import Odds

_BAR_WIDTH = 20
_MOST_PLAYED_CARDS_NAMED = 8
# The chart has fixed widths, as loading tabulate would take longer than the answer does.
_CHART_ROW = "{:>4}  {:>8}  {:<{bar_width}}  {:>8}  {}"
_CHART_WITHOUT_BARS = 28


def percent(share: float, decimals: int = 2) -> str:
    """A share as a percentage, which is never 0% or 100% unless the share is exactly that."""
    step = 10 ** -(decimals + 2)
    if 0 < share < step / 2:
        return f"<{step:.{decimals}%}"
    if 1 - step / 2 < share < 1 - ROUNDING_ERROR:
        return f">{1 - step:.{decimals}%}"
    return f"{share:.{decimals}%}"


def percentage_points(difference: float) -> str:
    """The difference of two shares, with its sign: `+3.26`."""
    return f"{100 * difference:+z.2f}"


def situation(*, second: bool, turn: int, cards_seen: int, deck_size: int) -> str:
    """Such as `going second, by turn 2, 7 of 40 cards`."""
    parts = ["going second" if second else "going first"]
    if turn > 1:
        parts.append(f"by turn {turn}")
    parts.append(f"{cards_seen} of {deck_size} cards")
    return ", ".join(parts)


def shortfall_message(answer: Answer) -> str:
    """Says that an answer is below its question's minimum."""
    odds = bound_text(answer.bound) + percent(answer.odds.probability)
    min_odds = percent(answer.question.min_odds)
    return f"{answer.pile.deck.source}: {answer.question.condition}: {odds} is below {min_odds}"


# One answer


def result_page(result: OddsResult, width: int | None = None) -> Page:
    answer = result.answer
    bar_width = _BAR_WIDTH
    if width:
        bar_width = min(_BAR_WIDTH, (width - _CHART_WITHOUT_BARS) // 2)
    chart = [_CHART_ROW.format("Turn", "First", "", "Second", "", bar_width=bar_width).rstrip()]
    for turn in answer.turns:
        row = _CHART_ROW.format(
            turn.turn,
            figure(turn.going_first),
            odds_bar(turn.going_first, bar_width),
            figure(turn.going_second),
            odds_bar(turn.going_second, bar_width),
            bar_width=bar_width,
        )
        chart.append(row.rstrip())

    decimals = 2 if answer.odds.interval else 4
    odds = bound_text(answer.bound) + percent(answer.odds.probability, decimals)
    method = _method_text(answer)
    return Page(
        title=f"{odds}  {answer.question.condition}",
        blocks=[TextBlock("", chart)],
        subtitle=f"{situation_of(answer)}, in {result.format.id}; {method}",
        notes=answer_notes([answer]),
        width=width,
    )


def result_json(result: OddsResult, workspace: Workspace) -> dict[str, Any]:
    document = answer_json(result.answer)
    document["format"] = result.format.id
    document["card_data"] = workspace.card_data()
    return document


# Two decks


def comparison_page(comparison: OddsComparison, width: int | None = None) -> Page:
    answer_a = comparison.answer_a
    answer_b = comparison.answer_b
    deck_rows = [_deck_row("A", answer_a), _deck_row("B", answer_b)]
    decks = TableBlock(title="", headers=[], rows=deck_rows, text_columns=(0, 1, 3, 4))
    difference = percentage_points(comparison.difference)
    notes = _compared_notes(answer_a, answer_b)
    bounds = {answer_a.bound, answer_b.bound} - {"exactly"}
    if bounds:
        how = "be higher" if bounds == {"at least"} else "differ"
        notes.append(f"the true odds may {how}, so the true difference may be larger or smaller")
    return Page(
        title=f"{difference} points from A to B  {answer_a.question.condition}",
        blocks=[
            decks.fitted(width, bar_column=3),
            *_turn_tables(answer_a, answer_b, width),
        ],
        notes=notes,
        width=width,
    )


def comparison_json(comparison: OddsComparison, workspace: Workspace) -> dict[str, Any]:
    return {
        "decks": [answer_json(comparison.answer_a), answer_json(comparison.answer_b)],
        "difference": comparison.difference,
        "format": comparison.format.id,
        "card_data": workspace.card_data(),
    }


def _deck_row(letter: str, answer: Answer) -> list[str]:
    details = f"{situation_of(answer)}; {_method_text(answer)}"
    odds = bound_text(answer.bound) + figure(answer.odds)
    return [letter, answer.pile.deck.source, odds, odds_bar(answer.odds), details]


def _turn_tables(answer_a: Answer, answer_b: Answer, width: int | None) -> list[TableBlock]:
    """One table, or if that is too wide, one for going first and one for going second."""
    first_headers = ["A first", "B first", "B - A"]
    second_headers = ["A second", "B second", "B - A"]
    first_rows = []
    second_rows = []
    whole_rows = []
    # A table ends when the smaller deck runs out.
    for turn_a, turn_b in zip(answer_a.turns, answer_b.turns, strict=False):
        going_first = _compared_cells(turn_a.going_first, turn_b.going_first)
        going_second = _compared_cells(turn_a.going_second, turn_b.going_second)
        first_rows.append([turn_a.turn, *going_first])
        second_rows.append([turn_a.turn, *going_second])
        whole_rows.append([turn_a.turn, *going_first, *going_second])

    whole = TableBlock("", ["Turn", *first_headers, *second_headers], whole_rows, text_columns=())
    if width is None or whole.width() <= width:
        return [whole]
    return [
        TableBlock("", ["Turn", *first_headers], first_rows, text_columns=()),
        TableBlock("", ["Turn", *second_headers], second_rows, text_columns=()),
    ]


def _compared_notes(answer_a: Answer, answer_b: Answer) -> list[str]:
    """A note that holds for only one of the decks begins with its letter."""
    notes_a = answer_notes([answer_a])
    notes_b = answer_notes([answer_b])
    notes = [note for note in notes_a if note in notes_b]
    notes.extend(f"A: {note}" for note in notes_a if note not in notes_b)
    notes.extend(f"B: {note}" for note in notes_b if note not in notes_a)
    return notes


def _compared_cells(odds_a: Odds | None, odds_b: Odds | None) -> list[str]:
    difference = ""
    if odds_a and odds_b:
        difference = percentage_points(odds_b.probability - odds_a.probability)
    return [figure(odds_a), figure(odds_b), difference]


# What these reports and the overview share


def answer_json(answer: Answer) -> dict[str, Any]:
    question = answer.question
    document = odds_json(answer.odds)
    document.update(
        {
            "source": answer.pile.deck.source,
            "format_from": answer.pile.format_from,
            "plan": answer.pile.plan,
            "legal_in": answer.pile.legal_in,
            "condition": question.condition,
            "second": question.second,
            "turn": question.turn,
            "min": question.min_odds or None,
            "name": question.name or None,
            "falls_short": answer.falls_short,
            "cards_seen": answer.cards_seen,
            "deck_size": answer.pile.size,
            "turns": [_turn_json(turn) for turn in answer.turns],
            "effects": [*(card.name for card in answer.draw_cards), *answer.play.cards_played],
            **limits_json(answer.play, answer.bound),
            "notes": answer.notes,
        }
    )
    return document


def limits_json(play: PlaySummary, bound: Bound) -> dict[str, Any]:
    return {
        "bound": bound,
        "complete": play.is_complete,
        "skipped": [
            {"card": each.card.name, "copies": each.copies, "reason": each.reason}
            for each in play.skipped
        ],
    }


def _turn_json(turn: TurnOdds) -> dict[str, Any]:
    return {
        "turn": turn.turn,
        "first": odds_json(turn.going_first),
        "second": odds_json(turn.going_second) if turn.going_second else None,
    }


def odds_json(odds: Odds) -> dict[str, Any]:
    document: dict[str, Any] = {"probability": odds.probability, "method": odds.method}
    if odds.interval:
        document["interval"] = odds.interval
        document["samples"] = odds.samples
    return document


def situation_of(answer: Answer) -> str:
    return situation(
        second=answer.question.second,
        turn=answer.question.turn,
        cards_seen=answer.cards_seen,
        deck_size=answer.pile.size,
    )


def bound_text(bound: Bound) -> str:
    """What goes before a figure."""
    return "" if bound == "exactly" else f"{bound} "


def _method_text(answer: Answer) -> str:
    return method_text(answer.odds, answer.bound, answer.play)


def method_text(odds: Odds, bound: Bound, play: PlaySummary) -> str:
    if not odds.interval:
        if bound == "exactly":
            return "exact"
        return "exact for what is played" if play.is_floor else "exact for the cards counted"
    low, high = odds.interval
    hands = pluralize(odds.samples, "game" if play.in_whole_games else "hand")
    return f"sampled from {hands}, 95% interval {percent(low)} to {percent(high)}"


def figure(odds: Odds | None) -> str:
    """A percentage, marked with `~` if it is sampled."""
    if odds is None:
        return ""
    if odds.interval:
        return "~" + percent(odds.probability)
    return percent(odds.probability)


def odds_bar(odds: Odds | None, width: int = _BAR_WIDTH) -> str:
    if odds is None:
        return ""
    return text_bar(odds.probability, width)


def answer_notes(answers: Sequence[Answer]) -> list[str]:
    notes = []
    draw_cards = [card for answer in answers for card in answer.draw_cards]
    cards_played = [name for answer in answers for name in answer.play.cards_played]
    notes.extend(notes_on_effects(draw_cards, cards_played))
    if any(_has_sampled_figure(answer) for answer in answers):
        notes.append("~ marks a sampled figure; --report json has each interval")
    for answer in answers:
        notes.extend(answer.notes)
    return without_repeats(notes)


def notes_on_effects(draw_cards: Sequence[DrawCard], cards_played: Sequence[str]) -> list[str]:
    texts = without_repeats([*map(_draw_card_text, draw_cards), *cards_played])
    if not texts:
        return []
    most = len(draw_cards) + _MOST_PLAYED_CARDS_NAMED
    return [f"effects played: {join_words(texts, most=most)}"]


def _has_sampled_figure(answer: Answer) -> bool:
    for turn in answer.turns:
        for odds in (turn.going_first, turn.going_second):
            if odds and odds.interval:
                return True
    return False


def _draw_card_text(card: DrawCard) -> str:
    """Such as `Pot of Duality (look at 3, take 1, once per turn)`."""
    effect = card.effect
    steps = []
    if card.paid_with:
        steps.append("discard 1")
    if effect.banish:
        steps.append(f"banish {effect.banish}")
    if effect.draw:
        steps.append(f"draw {effect.draw}")
    if effect.look:
        steps.append(f"look at {effect.look}, take 1")
    if card.discards:
        steps.append(f"discard {card.discards}")
    if effect.once_per_turn:
        steps.append("once per turn")
    if effect.no_other_draws:
        steps.append("no other draws")
    if effect.no_special_summons:
        steps.append("no Special Summons")
    return f"{card.name} ({', '.join(steps)})"


def without_repeats(texts: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(texts))
