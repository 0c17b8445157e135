"""Where else a deck is legal, once it has failed in a format that was only a guess."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from deckcli.base.errors import DeckcliError
from deckcli.formats import FormatLayout
from deckcli.legality.deck_counts import Tally
from deckcli.legality.format_checker import Referee
from deckcli.model import Card, Ruleset


class Rivals:
    """The formats of one game."""

    def __init__(self, layouts: list[FormatLayout], referee: Callable[[Ruleset], Referee]) -> None:
        self._referee = referee
        self._barred: dict[FormatLayout, set[tuple[Card, int]]] = {layout: set() for layout in layouts}
        """The cards and copies that each format has refused so far. They settle most decks of a batch at a glance."""

    def allowing(self, tally: Tally, failed: Ruleset) -> Iterator[str]:
        deck, cards = tally.deck, set(tally.copies.items())
        # Ids mean the same cards in every format, and under their own headings they stand in the same zones.
        same = deck.decklist.plain and not deck.notes and len(deck.decklist.headings) > 2
        for layout, barred in self._barred.items():
            if layout.ruleset is failed or (same and not barred.isdisjoint(cards)):
                continue
            with suppress(DeckcliError):  # a broken format is no reason to withhold the verdict in another
                if self._allows(layout, tally if same else Tally(layout.resolver.resolve(deck.source, deck.decklist))):
                    yield layout.ruleset.id

    def _allows(self, layout: FormatLayout, tally: Tally) -> bool:
        # The usual faults are found without wording them, and a card out of the pool without loading a list.
        faulty = list(islice(filter(layout.never_allows.__getitem__, tally.copies), 1))
        faulty = faulty or list(tally.beyond(self._referee(layout.ruleset).book.allowance))
        self._barred[layout].update((card, tally.copies[card]) for card in faulty)
        return bool(tally.alternatives or not faulty) and self._referee(layout.ruleset).allows(tally)
