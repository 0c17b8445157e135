"""A deck counted up, in the ways that rules ask about it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import compress
from operator import attrgetter, gt

from deckcli.model import Card, Deck, Entry

_CARD, _ZONE, _UNKNOWN = map(attrgetter, ("card", "zone", "possible_zones"))


class DeckCounts:
    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self.copies: dict[Card, int] = {}
        """Copies over all zones, of all that is certainly a card."""
        self.sizes: dict[str, int] = {}
        """Cards in each zone, with an unknown card where the list has it."""
        self.unknown: list[Entry] = []
        self.alternatives: list[Entry] = []
        """The entries that could be another card."""
        if all(map(attrgetter("is_one_sure_copy"), deck.entries)):  # one known copy to an entry
            self.copies, self.sizes = (
                Counter(map(_CARD, deck.entries)),
                Counter(map(_ZONE, deck.entries)),
            )
            return
        self.unknown = [entry for entry in self.entries if entry.possible_zones]
        self.alternatives = [entry for entry in self.entries if entry.alternative]
        for entry in deck.entries:
            if not entry.may_be_no_card:
                self.copies[entry.card] = self.copies.get(entry.card, 0) + entry.count
                self.sizes[entry.zone] = self.sizes.get(entry.zone, 0) + entry.count

    @cached_property
    def entries(self) -> Counter[Entry]:
        """How many lines say each entry."""
        return Counter(self.deck.entries)

    def total(self, entry: Entry) -> int:
        return entry.count * self.entries[entry]

    def known_in(self, zones: Sequence[str]) -> dict[Card, int]:
        """The identified cards of some zones, or of all."""
        if not zones:
            return {card: count for card, count in self.copies.items() if card.known}
        copies: dict[Card, int] = {}
        for entry in self.entries:
            if entry.card.known and entry.zone in zones:
                copies[entry.card] = copies.get(entry.card, 0) + self.total(entry)
        return copies

    def unknown_in(self, zones: Sequence[str]) -> tuple[int, int]:
        """How many unknown cards are in some zones, or in all: for certain, and at most."""
        certain = [
            e
            for e in self.unknown
            if not e.may_be_no_card and (not zones or set(e.possible_zones) <= set(zones))
        ]
        possible = [
            e for e in self.unknown if not zones or not set(e.possible_zones).isdisjoint(zones)
        ]
        return sum(map(self.total, certain)), sum(map(self.total, possible))

    def beyond(self, allowance: Mapping[Card, int]) -> Iterator[Card]:
        """The cards with more copies than they are allowed."""
        return compress(
            self.copies, map(gt, self.copies.values(), map(allowance.__getitem__, self.copies))
        )

    def rows_of(self, cards: Iterable[Card]) -> dict[Card, list[tuple[int, Entry]]]:
        """The lines of each of these cards, found in one pass."""
        rows: dict[Card, list[tuple[int, Entry]]] = {card: [] for card in cards}
        entries, lines = self.deck.entries, self.deck.line_numbers
        for index in compress(range(len(entries)), map(rows.__contains__, map(_CARD, entries))):
            rows[entries[index].card].append((lines[index], entries[index]))
        return rows

    def lines_of(self, cards: Iterable[Card], zones: Sequence[str] = ()) -> list[int]:
        return line_numbers((row for rows in self.rows_of(cards).values() for row in rows), zones)


def line_numbers(rows: Iterable[tuple[int, Entry]], zones: Sequence[str] = ()) -> list[int]:
    return sorted({line for line, entry in rows if not zones or entry.zone in zones})
