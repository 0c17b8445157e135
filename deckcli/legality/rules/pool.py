"""`not-in-pool`: a card is not one of the format's, or not yet released."""

from collections.abc import Iterator

from deckcli.base.words import copies_text
from deckcli.formats import FormatOnDate
from deckcli.legality.deck_counts import DeckCounts, line_numbers
from deckcli.model import Finding


def check(deck_counts: DeckCounts, format_on_date: FormatOnDate) -> Iterator[Finding]:
    if excluded := list(filter(format_on_date.why_not_in_pool.__getitem__, deck_counts.copies)):
        for card, rows in deck_counts.rows_of(excluded).items():
            message = (
                f"{card.key if card.known else card.name} {format_on_date.why_not_in_pool[card]}"
            )
            fix = f"replace {copies_text(deck_counts.copies[card])}"
            yield Finding("not-in-pool", "error", message, [card.name], line_numbers(rows), fix)
    if printings := format_on_date.format.printings:
        for line, entry in deck_counts.deck.numbered_entries():
            if entry.printing and not entry.printing.startswith(printings.sets):
                message = f"{entry.printing} is not a {format_on_date.format.id} printing of {entry.card.name}"
                message += f": {printings.why}" if printings.why else ""
                yield Finding("printing", "note", message, [entry.card.name], [line])
