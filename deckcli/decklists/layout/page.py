"""A typed decklist as it stands on the page: rows of cards, and the lines that divide them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from deckcli.decklists.identification import PoolForReading
from deckcli.decklists.syntaxes.text.recognition import is_ruler
from deckcli.model import Card, Deck, Divider, Entry, Zone

_OVERSIZE_DIVISOR = 5
"""A Side Deck with a few cards too many is still meant as one: by up to a fifth."""


class CardRow(NamedTuple):
    line: int
    entry: Entry


def size_of(rows: Iterable[CardRow]) -> int:
    return sum(row.entry.count for row in rows)


class TypedPage:
    def __init__(
        self, deck: Deck, card_pool: PoolForReading, labels: Sequence[Divider] = ()
    ) -> None:
        self.deck = deck
        self.card_pool = card_pool
        self.rows = [CardRow(line, entry) for line, entry in deck.numbered_entries()]
        self.dividers = sorted([*deck.decklist.dividers, *labels])
        self.main_zone = card_pool.zones.get(deck.game.main_zone) or deck.game.zone(
            deck.game.main_zone
        )
        self._lines = deck.text.split("\n")

    def text_of(self, line: int) -> str:
        return self._lines[line - 1].strip()

    def follows_a_gap(self, line: int) -> bool:
        return line > 1 and is_ruler(self.text_of(line - 1))

    def rows_between(self, first_line: int, end_line: int | None) -> list[CardRow]:
        """The rows below one line, and above the other if there is one."""
        rows = [row for row in self.rows if row.line > first_line]
        return [row for row in rows if end_line is None or row.line < end_line]

    def own_zone(self, row: CardRow) -> str:
        """Where a row's card is played from. An unknown card is taken to stand there."""
        if row.entry.card.known:
            return self.card_pool.zone_for(row.entry.card)
        return row.entry.zone

    def zone_at(self, line: int, card: Card) -> str:
        """Where a card would be if a skipped line named it: in the Side Deck, or its own zone."""
        zone = self.main_zone.id
        last_card_line = 0
        for row in self.rows_between(0, line):
            zone = row.entry.zone
            last_card_line = row.line
        for divider in self.dividers:
            if divider.kind == "zone" and last_card_line < divider.line < line:
                heading = self.card_pool.heading_reader.heading(divider.text)
                zone = heading.zone if heading else zone
        if self.deck.game.zone(zone).is_reserve:
            return zone
        return self.card_pool.zone_for(card)

    def main_size(self, rows: Iterable[CardRow]) -> int:
        """How many of these cards are read as the Main Deck's."""
        in_main = [row for row in rows if row.entry.zone == self.main_zone.id]
        return size_of(row for row in in_main if not row.entry.has_unsure_count)

    @cached_property
    def zone_sizes(self) -> Counter[str]:
        sizes: Counter[str] = Counter()
        for row in self.rows:
            if not row.entry.has_unsure_count:
                sizes[row.entry.zone] += row.entry.count
        return sizes

    @cached_property
    def unheaded_reserve(self) -> Zone | None:
        """The format's Side Deck, if the decklist puts nothing there and has no heading for it."""
        for zone in self.card_pool.zones.values():
            is_used = zone.id in self.deck.decklist.headings or self.zone_sizes[zone.id]
            if zone.is_reserve and zone.max != 0 and not is_used:
                return zone
        return None

    def could_fill_reserve(self, rows: Sequence[CardRow]) -> bool:
        """Whether there are few enough cards for them to be meant as the Side Deck."""
        reserve = self.unheaded_reserve
        if not reserve:
            return False
        if reserve.max is None:
            return True
        return size_of(rows) <= reserve.max + reserve.max // _OVERSIZE_DIVISOR

    def is_usual_reserve_size(self, size: int) -> bool:
        """Few players bring a Side Deck that is less than two thirds full."""
        reserve = self.unheaded_reserve
        return reserve is not None and 3 * size >= 2 * (reserve.max or 0)

    def is_likelier_without(self, size: int) -> bool:
        """Whether the Main Deck comes as near to its least size without so many of its cards.

        Most decks have just that size, so 38 and 15 are likely two zones, and 25 and 15 one.
        """
        excess = self.zone_sizes[self.main_zone.id] - self.main_zone.min
        shortfall = size - excess
        return excess > 0 and shortfall <= excess

    def is_nearly_a_main_deck(self, size: int) -> bool:
        return 4 * size >= 3 * self.main_zone.min

    def is_out_of_place(self, rows: Iterable[CardRow]) -> bool:
        """Whether some of these cards stand in a later zone that has no place for them."""
        for _, entry in rows:
            zone = self.card_pool.zones.get(entry.zone)
            if not zone or zone is self.main_zone or entry.sorted_into_zone:
                continue
            if zone.max is not None and self.zone_sizes[zone.id] > zone.max:
                return True
            if entry.card.known and not self.card_pool.admits(zone.id, entry.card):
                return True
        return False

    def zones_in_reserve(self, rows: Iterable[CardRow], reserve: Zone) -> dict[int, str]:
        """By line, the zones if these cards are the Side Deck. A deck's only Skill stays."""
        zones = {}
        for line, entry in rows:
            is_special = self.deck.game.zone(entry.zone).holds_one_card
            if not is_special or self.zone_sizes[entry.zone] > 1:
                zones[line] = reserve.id
        return zones

    def own_zones(self, rows: Iterable[CardRow]) -> dict[int, str]:
        """By line, the zones if these cards are under no heading."""
        zones = {}
        for row in rows:
            if self.own_zone(row) != row.entry.zone:
                zones[row.line] = self.own_zone(row)
        return zones
