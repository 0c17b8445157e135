"""A deck counted up, in the ways that rules ask about it.

Where a method takes `zones`, an empty sequence means every zone.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from deckcli.base import limits
from deckcli.model import Card, Deck, Entry

NumberedEntry = tuple[int, Entry]
"""An entry, after its line number."""


class TotalRange(NamedTuple):
    """What a total can be, whatever the deck's unknown cards are."""

    least: int
    most: int


class DeckCounts:
    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self.copies: dict[Card, int] = {}
        """Copies over all zones, of all that is certainly a card."""
        self.zone_sizes: dict[str, int] = {}
        """Cards in each zone. An unknown card counts where the decklist has it."""
        self.unknown: list[Entry] = []
        """The entries whose card could not be identified."""
        self.ambiguous: list[Entry] = []
        """The entries that could just as well be another card."""

        # A `.ydk` has a line for each copy. `Counter` counts those in C, which a large event needs.
        single_cards = [entry.card for entry in deck.entries if entry.is_one_sure_copy]
        if len(single_cards) == len(deck.entries):
            self.copies = Counter(single_cards)
            self.zone_sizes = Counter([entry.zone for entry in deck.entries])
        else:
            self._count_entry_by_entry()

    def _count_entry_by_entry(self) -> None:
        for entry in self._repeats:
            if not entry.card.known:
                self.unknown.append(entry)
            if entry.alternative:
                self.ambiguous.append(entry)
        for entry in self.deck.entries:
            if not entry.may_be_no_card:
                self.zone_sizes[entry.zone] = self.zone_sizes.get(entry.zone, 0) + entry.count
                if not entry.has_unsure_count:
                    self.copies[entry.card] = self.copies.get(entry.card, 0) + entry.count

    @cached_property
    def _repeats(self) -> Counter[Entry]:
        """How many lines say each entry."""
        return Counter(self.deck.entries)

    def copies_of_entry(self, entry: Entry) -> int:
        """Over all the lines that say it."""
        return entry.count * self._repeats[entry]

    def known_cards(self, zones: Sequence[str]) -> dict[Card, int]:
        """The identified cards of these zones, with their copies."""
        if not zones:
            return {card: count for card, count in self.copies.items() if card.known}
        copies: dict[Card, int] = {}
        for entry in self._repeats:
            if entry.card.known and entry.zone in zones:
                copies[entry.card] = copies.get(entry.card, 0) + self.copies_of_entry(entry)
        return copies

    def unknown_surely_in(self, zones: Sequence[str]) -> list[Entry]:
        """The unknown entries that are cards of these zones on every reading."""
        entries = []
        for entry in self.unknown:
            stays_inside = not zones or set(entry.possible_zones) <= set(zones)
            if stays_inside and not entry.may_be_no_card and not entry.has_unsure_count:
                entries.append(entry)
        return entries

    def unknown_count(self, zones: Sequence[str]) -> TotalRange:
        """How many unknown cards these zones hold."""
        least = sum(self.copies_of_entry(entry) for entry in self.unknown_surely_in(zones))
        most = 0
        for entry in self.unknown:
            if not zones or not set(entry.possible_zones).isdisjoint(zones):
                most += limits.COUNT if entry.has_unsure_count else self.copies_of_entry(entry)
        return TotalRange(least, most)

    def cards_over(self, allowed_copies: Mapping[Card, int]) -> list[Card]:
        """The cards with more copies than they are allowed."""
        return [card for card, copies in self.copies.items() if copies > allowed_copies[card]]

    def entries_of(self, cards: Iterable[Card]) -> dict[Card, list[NumberedEntry]]:
        """The entries of each of these cards, found in one pass."""
        by_card: dict[Card, list[NumberedEntry]] = {card: [] for card in cards}
        for line, entry in self.deck.numbered_entries():
            if entry.card in by_card:
                by_card[entry.card].append((line, entry))
        return by_card

    def lines_of(self, cards: Iterable[Card], zones: Sequence[str] = ()) -> list[int]:
        """The numbers of the lines that have these cards in these zones."""
        entries: list[NumberedEntry] = []
        for of_one_card in self.entries_of(cards).values():
            entries.extend(of_one_card)
        return line_numbers(entries, zones)


def line_numbers(entries: Iterable[NumberedEntry], zones: Sequence[str] = ()) -> list[int]:
    return sorted({line for line, entry in entries if not zones or entry.zone in zones})
