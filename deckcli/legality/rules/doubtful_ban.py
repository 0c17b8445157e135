"""`doubtful-ban`: the synced ban list is damaged or unclear in a way that may concern a card.

Gives `unverified`: a deck holds a card whose entry has no number.
"""

from collections.abc import Iterator

from deckcli.formats import FormatOnDate
from deckcli.legality.deck_counts import DeckCounts
from deckcli.model import Finding

PUBLIC_MESSAGES = {"doubtful-ban": "the ban list is unclear about a card"}


def check(deck_counts: DeckCounts, format_on_date: FormatOnDate) -> Iterator[Finding]:
    for card in deck_counts.copies:
        if card.key not in format_on_date.cards_in_doubt:
            continue
        message = (
            f"the list of {format_on_date.list_date} may restrict {card.name}: "
            "the downloaded list and cards are unclear about it"
        )
        yield Finding(
            rule="doubtful-ban",
            severity="unverified",
            message=message,
            cards=[card.name],
            lines=deck_counts.lines_of([card]),
            fix="look the card up on the official list; a later `deckcli db sync` may settle it",
        )
