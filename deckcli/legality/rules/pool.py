"""`not-in-pool`: a card is not one of the format's, or was not yet released on the day.

Fails: a Link Monster in Edison. A printing that the format does not take is only a note, as the
player may own another.
"""

from collections.abc import Iterator

from deckcli.base.words import copies_text
from deckcli.formats import FormatOnDate
from deckcli.legality.deck_counts import DeckCounts, line_numbers
from deckcli.model import Deck, Finding, Printings

PUBLIC_MESSAGES = {"not-in-pool": "a card is not in the format's pool"}


def check(deck_counts: DeckCounts, format_on_date: FormatOnDate) -> Iterator[Finding]:
    why_not_in_pool = format_on_date.why_not_in_pool
    outside = [card for card in deck_counts.copies if why_not_in_pool[card]]
    if outside:
        for card, numbered_entries in deck_counts.entries_of(outside).items():
            name = card.key if card.known else card.name
            yield Finding(
                rule="not-in-pool",
                severity="error",
                message=f"{name} {why_not_in_pool[card]}",
                cards=[card.name],
                lines=line_numbers(numbered_entries),
                fix=f"replace {copies_text(deck_counts.copies[card])}",
            )

    format = format_on_date.format
    if format.printings:
        yield from _printing_notes(deck_counts.deck, format.printings, format.id)


def _printing_notes(deck: Deck, printings: Printings, format_id: str) -> Iterator[Finding]:
    for line, entry in deck.numbered_entries():
        if not entry.printing or entry.printing.startswith(printings.sets):
            continue
        name = entry.card.name
        message = f"{entry.printing} is not a {format_id} printing of {name}"
        if printings.why:
            message += f": {printings.why}"
        yield Finding(rule="printing", severity="note", message=message, cards=[name], lines=[line])
