"""Decides which card, in which zone, one line means. A near match is never accepted."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Protocol

from deckcli.base.errors import UnreadableError
from deckcli.base.memo import Memo
from deckcli.base.words import quoted
from deckcli.cards.catalogue import Catalogue, Match
from deckcli.decklists.headings import HeadingReader
from deckcli.model import Card, CardLine, Entry, Reading, Zone


class PoolForReading(Protocol):
    """What a format contributes to reading a list."""

    catalogue: Catalogue
    zones: Mapping[str, Zone]

    @property
    def heading_reader(self) -> HeadingReader: ...

    def contains(self, card: Card) -> bool: ...

    def admits(self, zone: str, card: Card) -> bool: ...

    def zone_for(self, card: Card) -> str: ...

    def has_needed_fields(self, card: Card) -> bool: ...


class Identifier:
    """Reads the lines of any list that has these headings."""

    def __init__(self, card_pool: PoolForReading, headings: Collection[str]) -> None:
        self._card_pool = card_pool
        self._catalogue = card_pool.catalogue
        self._game = card_pool.catalogue.game
        self._headings = headings
        self.entries = Memo(self._identify)
        self.remarkable: set[Entry] = set()
        """The entries that need a note, so that a deck without any is passed over quickly."""

    def _identify(self, card_line: CardLine) -> Entry:
        matches = [
            (reading, match)
            for reading in card_line.readings
            if (match := find(self._catalogue, reading)).keys
        ]
        if matches:
            reading, match = max(matches, key=lambda found: found[1].exact)
            if clash := _clash(reading, match, matches):
                entry = self._unknown(
                    card_line, reading, [self._catalogue.card(key) for key in clash]
                )
            else:
                entry = self._matched(card_line, reading, match, _rival(reading, match, matches))
        elif card_line.problem and card_line.role != "title":
            raise UnreadableError(card_line.problem)
        else:
            self._refuse_a_near_heading(card_line, reading := self._likeliest(card_line.readings))
            entry = self._unknown(card_line, reading)
        if entry.remark or entry.sorted_into_zone or not entry.count:
            self.remarkable.add(entry)
        return entry

    def _refuse_a_near_heading(self, card_line: CardLine, reading: Reading) -> None:
        """Were it passed over, every card below it would be judged in the wrong zone."""
        if card_line.role in ("card", "stray") and not reading.has_count and not reading.is_id:
            near = self._card_pool.heading_reader.resembles(reading.name)
            if near and near.zone not in self._headings:
                heading = self._game.zone(near.zone).heading
                raise UnreadableError(
                    f'{quoted(reading.name)} is no known card; if it is a heading, write "{heading}"'
                )

    def _matched(self, card_line: CardLine, reading: Reading, match: Match, remark: str) -> Entry:
        card_pool = self._card_pool
        zone = card_line.zone or self._game.main_zone
        cards = [self._catalogue.card(key) for key in match.keys]
        if len({card.name for card in cards if card.key == card.name}) > 1:
            return self._unknown(card_line, reading, cards)
        if len(cards) > 1:
            cards = self._narrowed(cards, zone, reading.count)
        card = cards[0]
        fits = not self._catalogue.partial or (
            card_pool.contains(card)
            and (card_pool.admits(zone, card) or not self._game.zone(zone).holds_one_card)
        )
        if not card_pool.has_needed_fields(card) or not (
            fits or reading.is_id
        ):  # a lost source may have had its namesake
            return self._unknown(card_line, reading)
        if match.guessed_from is not None:
            remark = f"{self._game.id_name} {reading.name} is unknown, and is read as an artwork of {card.name}"
            remark += f" ({match.guessed_from})"
        elif zone != "side" and "side" in map(str.lower, reading.tags):
            remark = (
                remark
                or '"side" in square brackets is a tag, and moves no card; use a Side heading for that'
            )

        def entry(card: Card, alternative: Entry | None = None) -> Entry:
            place = self._place(card, zone)
            printing = reading.printing or match.printing
            moved = place != zone and card_line.zone != place
            return Entry(card, reading.count, place, reading.name, reading.tags, printing,
                         alternative=alternative, sorted_into_zone=moved, remark=remark)  # fmt: skip

        other = next(
            (other for other in cards[1:] if card_pool.zone_for(other) != card_pool.zone_for(card)),
            None,
        )
        return entry(card, entry(other) if other and card_pool.contains(other) else None)

    def _narrowed(self, cards: list[Card], zone: str, count: int) -> list[Card]:
        """Namesakes, less those that the zone and the pool rule out, the ordinary card first."""
        card_pool = self._card_pool

        def fits(card: Card) -> bool:
            place = card_pool.zones.get(self._place(card, zone))
            return place is None or place.max is None or count <= place.max

        tests: list[Callable[[Card], bool]] = [
            lambda card: card_pool.admits(
                zone if self._game.zone(zone).holds_one_card else self._place(card, zone), card
            ),
            card_pool.contains,
            fits,
        ]
        for test in tests:
            cards = list(filter(test, cards)) or cards
        return sorted(cards, key=lambda card: card.key != card.name)

    def _sorts(self, zone: str) -> bool:
        """Whether cards that stand under this zone may belong to one that the list has no heading for."""
        return zone == self._game.main_zone or self._game.zone(zone).holds_one_card

    def _place(self, card: Card, zone: str) -> str:
        if self._sorts(zone) and not self._card_pool.admits(zone, card):
            home = self._card_pool.zone_for(card)
            return zone if home in self._headings else home
        return zone

    def _likeliest(self, readings: Sequence[Reading]) -> Reading:
        """The reading of a line that names no known card. `7 Colred Fish` is one card, not seven."""
        numeric = [
            reading for reading in readings if self._catalogue.begins_like_a_name(reading.name)
        ]
        return (numeric or [reading for reading in readings if reading.has_count] or readings)[-1]

    def _unknown(
        self, card_line: CardLine, reading: Reading, candidates: Sequence[Card] = ()
    ) -> Entry:
        zone = card_line.zone or self._game.main_zone
        zones = [zone]
        if self._sorts(zone):
            unheaded = (
                other for other in self._card_pool.zones.values() if other.id not in self._headings
            )
            zones += [other.id for other in unheaded if not other.is_reserve and other.id != zone]
        for span in (
            self._game.id_ranges if reading.name.isdecimal() and len(reading.name) < 20 else ()
        ):
            if span.first <= int(reading.name) <= span.last and zone == self._game.main_zone:
                zones = [zone := span.zone]
        card = self._catalogue.unknown_card(reading.name)
        return Entry(card, reading.count, zone, reading.name, reading.tags, possible_zones=tuple(zones),
                     may_be_no_card=card_line.role != "card" and not candidates, candidates=tuple(candidates))  # fmt: skip


def find(catalogue: Catalogue, reading: Reading) -> Match:
    return catalogue.find_id(int(reading.name)) if reading.is_id else catalogue.find(reading.name)


def _clash(reading: Reading, match: Match, matches: Sequence[tuple[Reading, Match]]) -> list[str]:
    """The two cards of a line whose name is one card's, and whose id or set number is another's."""
    for other, found in matches:
        labelled = (
            match.printing or found.printing or reading.name.isdecimal() or other.name.isdecimal()
        )
        sure = found.exact and found.guessed_from is None and match.guessed_from is None
        if (
            labelled
            and sure
            and other.count == reading.count
            and set(found.keys).isdisjoint(match.keys)
        ):
            return [match.keys[0], found.keys[0]]
    return []


def _rival(reading: Reading, match: Match, matches: Sequence[tuple[Reading, Match]]) -> str:
    """A remark that names both things which a line could be."""
    for other, found in matches:
        differs = other.count != reading.count or set(found.keys).isdisjoint(match.keys)
        if differs and other.tags == reading.tags:
            meant = f"{reading.count} {quoted(match.keys[0])}"
            return f"this line is read as {meant}; it could also be {other.count} {quoted(found.keys[0])}"
    return ""
