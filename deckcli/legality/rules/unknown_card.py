"""`unknown-card`: a line names no card at hand, or fits several."""

from collections.abc import Iterator

from deckcli.base.words import counted, listed, quoted
from deckcli.cards.catalogue.suggestions import CLOSE
from deckcli.formats import FormatLayout, Rulebook
from deckcli.legality.deck_counts import Tally, line_numbers
from deckcli.model import Entry, Finding

_MOST_SUGGESTED_LINES = 100
_RIVAL_WITHIN = 3
_POOL_BONUS = 4


def check(tally: Tally, book: Rulebook) -> Iterator[Finding]:
    if not tally.unknown:
        return
    layout, catalogue = book.layout, book.layout.catalogue
    entries = list({entry.card: entry for entry in tally.unknown}.values())
    near = {entry: suggestions(entry, layout) for entry in entries[:_MOST_SUGGESTED_LINES]}
    if catalogue.complete or (len(entries) == 1 and near[entries[0]]):
        rows = tally.rows_of(entry.card for entry in entries)
        yield from (_one(layout, entry, near.get(entry, []), line_numbers(rows[entry.card])) for entry in entries)
    else:
        names = [entry.written for entry in entries]
        have = "the starter cards lack" if not catalogue.synced else "the last sync did not get"
        message = f"{have} what is needed to judge {counted(len(names), 'card')}: {listed(names, most=3)}"
        typos = [f"{quoted(entry.written)} may be {quoted(found[0])}" for entry, found in near.items() if found]
        message += f"; {listed(typos, most=3)}" if typos else ""
        lines = tally.lines_of(entry.card for entry in entries)
        yield Finding("unknown-card", "unverified", message, names, lines, catalogue.advice)


def suggestions(entry: Entry, layout: FormatLayout) -> list[str]:
    """The names that an unknown line most likely means, the format's own cards first."""
    catalogue = layout.catalogue
    if entry.candidates:
        return [card.key for card in entry.candidates]
    if catalogue.find(entry.written).keys:  # the card is at hand, but not all that the format asks of it
        return []
    scores: dict[str, float] = {}
    for near in catalogue.suggester.near(entry.written):
        if catalogue.complete or near.score >= CLOSE:
            card = catalogue.card(near.key)
            scores[card.name] = max(scores.get(card.name, 0), near.score + _POOL_BONUS * layout.in_pool(card))
    ranked = sorted(scores, key=lambda name: -scores[name])
    return [name for name in ranked[:3] if scores[name] >= scores[ranked[0]] - _RIVAL_WITHIN]


def _one(layout: FormatLayout, entry: Entry, near: list[str], lines: list[int]) -> Finding:
    catalogue, game = layout.catalogue, layout.game
    choice = listed(list(map(quoted, near)), "or")
    if entry.candidates:
        message, fix = (
            f"{quoted(entry.written)} could be {choice}",
            "write one card's exact name, and no other card's number",
        )
    elif entry.written.isdecimal():
        kind = f" of the {game.zone(entry.zone).name}" if game.zone(entry.zone).single else ""
        message = f"no known card{kind} has the {game.id_name or 'id'} {entry.written[:20]}"
        fix = f"write its name instead; {catalogue.advice}"
    elif not near and catalogue.find(entry.written).keys:
        message, fix = f"the card data lacks what {layout.ruleset.id} asks of {entry.written}", "run `deckcli db sync`"
    else:
        message = f"no {'known' if catalogue.complete else 'starter'} card is named {quoted(entry.written)}"
        message += f"; did you mean {choice}?" if near else ""
        fix = "start the line with # if it is no card" if entry.optional else "correct the name"
        fix += "" if near and catalogue.complete else f"; otherwise, {catalogue.advice}"
    return Finding("unknown-card", "unverified", message, [entry.written], lines, fix, near)
