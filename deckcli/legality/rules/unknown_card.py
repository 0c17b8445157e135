"""`unknown-card`: a line names no card at hand, or fits several."""

from collections.abc import Iterator

from deckcli.base.words import join_words, pluralize, quoted
from deckcli.cards.catalogue.suggestions import CLOSE
from deckcli.formats import CardPool, FormatOnDate
from deckcli.legality.deck_counts import DeckCounts, line_numbers
from deckcli.model import Entry, Finding

_MOST_SUGGESTED_LINES = 100
_RIVAL_WITHIN = 3
_POOL_BONUS = 4


def check(deck_counts: DeckCounts, format_on_date: FormatOnDate) -> Iterator[Finding]:
    if not deck_counts.unknown:
        return
    card_pool, catalogue = format_on_date.card_pool, format_on_date.card_pool.catalogue
    entries = list({entry.card: entry for entry in deck_counts.unknown}.values())
    near = {entry: suggestions(entry, card_pool) for entry in entries[:_MOST_SUGGESTED_LINES]}
    if catalogue.complete or (len(entries) == 1 and near[entries[0]]):
        rows = deck_counts.rows_of(entry.card for entry in entries)
        yield from (
            _one(card_pool, entry, near.get(entry, []), line_numbers(rows[entry.card]))
            for entry in entries
        )
    else:
        names = [entry.written for entry in entries]
        have = "the starter cards lack" if not catalogue.synced else "the last sync did not get"
        message = f"{have} what is needed to judge {pluralize(len(names), 'card')}: {join_words(names, most=3)}"
        typos = [
            f"{quoted(entry.written)} may be {quoted(found[0])}"
            for entry, found in near.items()
            if found
        ]
        message += f"; {join_words(typos, most=3)}" if typos else ""
        lines = deck_counts.lines_of(entry.card for entry in entries)
        yield Finding(
            "unknown-card", "unverified", message, names, lines, catalogue.missing_card_advice
        )


def suggestions(entry: Entry, card_pool: CardPool) -> list[str]:
    """The names that an unknown line most likely means, the format's own cards first."""
    catalogue = card_pool.catalogue
    if entry.candidates:
        return [card.key for card in entry.candidates]
    if catalogue.find(
        entry.written
    ).keys:  # the card is at hand, but not all that the format asks of it
        return []
    scores: dict[str, float] = {}
    for near in catalogue.suggester.near(entry.written):
        if catalogue.complete or near.score >= CLOSE:
            card = catalogue.card(near.key)
            scores[card.name] = max(
                scores.get(card.name, 0), near.score + _POOL_BONUS * card_pool.contains(card)
            )
    ranked = sorted(scores, key=lambda name: -scores[name])
    return [name for name in ranked[:3] if scores[name] >= scores[ranked[0]] - _RIVAL_WITHIN]


def _one(card_pool: CardPool, entry: Entry, near: list[str], lines: list[int]) -> Finding:
    catalogue, game = card_pool.catalogue, card_pool.game
    choice = join_words(list(map(quoted, near)), "or")
    if entry.candidates:
        message, fix = (
            f"{quoted(entry.written)} could be {choice}",
            "write one card's exact name, and no other card's number",
        )
    elif entry.written.isdecimal():
        kind = (
            f" of the {game.zone(entry.zone).name}" if game.zone(entry.zone).holds_one_card else ""
        )
        message = f"no known card{kind} has the {game.id_name or 'id'} {entry.written[:20]}"
        fix = f"write its name instead; {catalogue.missing_card_advice}"
    elif not near and catalogue.find(entry.written).keys:
        message, fix = (
            f"the card data lacks what {card_pool.format.id} asks of {entry.written}",
            "run `deckcli db sync`",
        )
    else:
        message = f"no {'known' if catalogue.complete else 'starter'} card is named {quoted(entry.written)}"
        message += f"; did you mean {choice}?" if near else ""
        fix = (
            "start the line with # if it is no card" if entry.may_be_no_card else "correct the name"
        )
        fix += (
            "" if near and catalogue.complete else f"; otherwise, {catalogue.missing_card_advice}"
        )
    return Finding("unknown-card", "unverified", message, [entry.written], lines, fix, near)
