"""The opening odds, for the overview and the editor."""

from typing import Any

from deckcli.base.words import join_words, pluralize
from deckcli.reports.odds import percent
from deckcli.reports.page import Block, TableBlock, TextBlock, names_in_lines
from deckcli.services.opening import CountedCards, Opening, OpeningOdds

_LINE_WIDTH = 78
_MOST_SKIPPED_CARDS_NAMED = 8
_MOST_CARDS_LISTED = 100
_NAMES_BESIDE_A_SKILL = {
    "starter": "plus a starter",
    "starter>=2": "plus two starters",
    "starter + handtrap": "plus a starter and a hand trap",
}


def opening_blocks(opening: Opening, width: int | None = None) -> list[Block]:
    headers = [
        "Opening hand",
        f"First, {pluralize(opening.cards_first, 'card')}",
        f"Second, {pluralize(opening.cards_second, 'card')}",
    ]
    rows = []
    if opening.starts_every_hand:
        rows.append([f"{opening.starts_every_hand.name} starts it", "100.0%", "100.0%"])
    for odds in odds_worth_showing(opening):
        rows.append([odds.name, _figure(odds.first, odds), _figure(odds.second, odds)])
    return [
        TableBlock(title="", headers=headers, rows=rows).fitted(width),
        _cards_block("Starters", opening.starters, width or _LINE_WIDTH),
        _cards_block("Hand traps", opening.hand_traps, width or _LINE_WIDTH),
    ]


def odds_worth_showing(opening: Opening) -> list[OpeningOdds]:
    """A deck with no hand traps, or no starters, is spared the rows that can only be 0%."""
    shown = [opening.one_starter]
    if opening.starters.total:
        shown.append(opening.two_starters)
    if opening.starters.total and opening.hand_traps.total:
        shown.append(opening.with_hand_trap)
    if opening.starts_every_hand:
        # No hand fails to start, so these rows tell only of what comes on top of the Skill.
        return [odds._replace(name=_NAMES_BESIDE_A_SKILL[odds.condition]) for odds in shown]
    return [*shown, opening.no_starter]


def opening_notes(opening: Opening) -> list[str]:
    notes = []
    if opening.skipped:
        notes.append(skipped_note(opening))
    if not opening.starters.is_users:
        found = "another card"
        if opening.starts_every_hand:
            found = f"a card other than those of {opening.starts_every_hand.name}"
        notes.append(
            f"a starter by itself brings {found} from the Deck to the hand or the field on turn 1; "
            "`deckcli combos` shows how"
        )
        notes.append(
            "to change what counts, tag the cards [starter] or [handtrap], or define that group in "
            """the odds file or like this: --group 'starter=is:starter or "CARD"'"""
        )
    return notes


def skipped_note(*openings: Opening) -> str:
    names = list(dict.fromkeys(card.name for opening in openings for card in opening.skipped))
    some_names = join_words(names, most=_MOST_SKIPPED_CARDS_NAMED)
    return f"the deck may be better than this, as these are not played in full: {some_names}"


def card_counts(cards: CountedCards) -> list[str]:
    """Such as `3 Bonfire`."""
    return [f"{copies} {card.name}" for card, copies in cards.copies.items()]


def opening_json(opening: Opening) -> dict[str, Any]:
    skill = opening.starts_every_hand
    return {
        "cards_seen": {"first": opening.cards_first, "second": opening.cards_second},
        "odds": [_odds_json(odds) for odds in opening.odds],
        "starters": _cards_json(opening.starters),
        "handtraps": _cards_json(opening.hand_traps),
        "starts_every_hand": skill.name if skill else None,
        "skipped": [{"card": card.name} for card in opening.skipped],
    }


def _figure(share: float | None, odds: OpeningOdds) -> str:
    if share is None:
        return ""
    if odds.bound == "exactly":
        return percent(share, decimals=1)
    return f"{odds.bound} {percent(share, decimals=1)}"


def _cards_block(title: str, cards: CountedCards, width: int) -> TextBlock:
    title += f": {cards.total}"
    if cards.is_users:
        title += ", as you named them"
    counts = card_counts(cards)
    if len(counts) > _MOST_CARDS_LISTED:
        counts[_MOST_CARDS_LISTED:] = [f"and {len(counts) - _MOST_CARDS_LISTED:,} more"]
    return TextBlock(title, list(names_in_lines(counts, width)) or ["none"])


def _odds_json(odds: OpeningOdds) -> dict[str, Any]:
    return {
        "name": odds.name,
        "condition": odds.condition,
        "first": odds.first,
        "second": odds.second,
        "bound": odds.bound,
    }


def _cards_json(cards: CountedCards) -> list[dict[str, Any]]:
    return [{"name": card.name, "count": copies} for card, copies in cards.copies.items()]
