"""`not-in-pool`: a card is not one of the format's, or not yet released."""

from collections.abc import Iterator

from deckcli.base.words import copies
from deckcli.formats import Rulebook
from deckcli.legality.deck_counts import Tally, line_numbers
from deckcli.model import Finding


def check(tally: Tally, book: Rulebook) -> Iterator[Finding]:
    if excluded := list(filter(book.exclusion.__getitem__, tally.copies)):
        for card, rows in tally.rows_of(excluded).items():
            message = f"{card.key if card.known else card.name} {book.exclusion[card]}"
            fix = f"replace {copies(tally.copies[card])}"
            yield Finding("not-in-pool", "error", message, [card.name], line_numbers(rows), fix)
    if printings := book.ruleset.printings:
        for line, entry in tally.deck.rows():
            if entry.printing and not entry.printing.startswith(tuple(printings["sets"])):
                message = f"{entry.printing} is not a {book.ruleset.id} printing of {entry.card.name}"
                message += f": {printings['why']}" if "why" in printings else ""
                yield Finding("printing", "note", message, [entry.card.name], [line])
