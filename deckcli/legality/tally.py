"""A deck counted up, in the ways that rules ask about it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from deckcli.model import Card, Deck, Entry


class Tally:
    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self.entries = Counter(deck.entries)
        """How many lines say each entry."""
        self.copies: dict[Card, int] = {}
        """Copies over all zones, of all that is certainly a card."""
        self.sizes: dict[str, int] = {}
        """Cards in each zone, with an unknown card where the list has it."""
        self.unknown: list[Entry] = []
        self.alternatives: list[Entry] = []
        """The entries that could be another card."""
        copies, sizes = self.copies, self.sizes
        for entry, lines in self.entries.items():
            if entry.zones:
                self.unknown.append(entry)
                if entry.optional:
                    continue
            elif entry.alternative:
                self.alternatives.append(entry)
            count, card, zone = entry.count * lines, entry.card, entry.zone
            copies[card] = copies[card] + count if card in copies else count
            sizes[zone] = sizes[zone] + count if zone in sizes else count

    def total(self, entry: Entry) -> int:
        return entry.count * self.entries[entry]

    def known_in(self, zones: Sequence[str]) -> dict[Card, int]:
        """The identified cards of some zones, or of all."""
        copies: dict[Card, int] = {}
        for entry in self.entries:
            if entry.card.known and (not zones or entry.zone in zones):
                copies[entry.card] = copies.get(entry.card, 0) + self.total(entry)
        return copies

    def unknown_in(self, zones: Sequence[str]) -> tuple[int, int]:
        """How many unknown cards are in some zones, or in all: for certain, and at most."""
        certain = [e for e in self.unknown if not e.optional and (not zones or set(e.zones) <= set(zones))]
        possible = [e for e in self.unknown if not zones or not set(e.zones).isdisjoint(zones)]
        return sum(map(self.total, certain)), sum(map(self.total, possible))

    def rows_of(self, cards: Iterable[Card], zones: Sequence[str] = ()) -> list[tuple[int, Entry]]:
        """The lines that hold these cards."""
        entries, lines = self.deck.entries, self.deck.lines
        indexes = sorted([index for card in cards for index in self._indexes[card]])
        return [(lines[i], entries[i]) for i in indexes if not zones or entries[i].zone in zones]

    def lines_of(self, cards: Iterable[Card], zones: Sequence[str] = ()) -> list[int]:
        return list({line: None for line, _ in self.rows_of(cards, zones)})

    @cached_property
    def _indexes(self) -> dict[Card, list[int]]:
        indexes: dict[Card, list[int]] = {entry.card: [] for entry in self.entries}
        for index, entry in enumerate(self.deck.entries):
            indexes[entry.card].append(index)
        return indexes
