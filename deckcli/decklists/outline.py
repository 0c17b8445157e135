"""Collects a decklist's card lines under its headings, while a syntax reads it."""

from typing import NamedTuple

from deckcli.decklists.headings import Header, Heading, HeadingReader
from deckcli.model import CardLine, Decklist, Divider, Doubt, Finding, HeadingCount, reading_note

_MOST_GROUPS_UNDER_A_HEADING = 30


class PlacedHeading(NamedTuple):
    heading: Heading
    line: int
    cards_above: int
    """How many card lines come before it."""


class Outline:
    """A `Decklist` in the making."""

    def __init__(self, heading_reader: HeadingReader) -> None:
        self.heading_reader = heading_reader
        self.zone: str | None = None
        """The zone of the lines that are being read, or None above the first heading."""
        self.card_lines: list[CardLine] = []
        self.line_numbers: list[int] = []
        self.headers: dict[str, str] = {}
        self.notes: list[Finding] = []
        self.doubts: list[Doubt] = []
        self.dividers: list[Divider] = []
        self.headings: dict[str, int] = {}
        self.first_heading: PlacedHeading | None = None
        self._heading_counts: list[HeadingCount] = []
        self._all_headings: list[PlacedHeading] = []
        self._open_headings: list[PlacedHeading] = []
        """The headings that the next card stands under: a major one, a minor one, or both."""
        self._zones_with_cards: set[str] = set()

    def add_card(self, line: int, card_line: CardLine) -> None:
        self.card_lines.append(card_line)
        self.line_numbers.append(line)
        self._zones_with_cards.add(card_line.zone or self.heading_reader.main_zone)

    def add_header(self, header: Header) -> None:
        """Of two headers with one key, the first counts."""
        self.headers.setdefault(header.key, header.value)

    def add_note(self, message: str, line: int) -> None:
        self.notes.append(reading_note(message, line))

    def add_heading(self, line: int, heading: Heading) -> None:
        if not self.first_heading:
            self.first_heading = PlacedHeading(heading, line, len(self.card_lines))
        if self.zone and self._heads_spare_cards(heading):
            heading = heading._replace(zone=self.zone, starts_zone=False)

        if heading.starts_zone:
            self._record_zone_heading(line, heading.zone)
            zone = heading.zone
        else:
            zone = self._zone_under_minor(heading)

        if heading.starts_zone or zone != self.zone:
            self._close_all_headings()
        else:
            self._close_minor_headings()
        placed = PlacedHeading(heading, line, len(self.card_lines))
        self._open_headings.append(placed)
        self._all_headings.append(placed)
        self.zone = zone

    def finish(self, syntax: str, text: str) -> Decklist:
        self._close_all_headings()
        return Decklist(
            syntax=syntax,
            text=text,
            card_lines=self.card_lines,
            line_numbers=self.line_numbers,
            headings=self.headings,
            headers=self.headers,
            heading_counts=[self._with_later_ends(count) for count in self._heading_counts],
            notes=self.notes,
            doubts=self.doubts,
            dividers=self.dividers,
        )

    def _with_later_ends(self, count: HeadingCount) -> HeadingCount:
        """`Creatures (40)` right above `Water (20)` counts the cards of several groups."""
        if count.card_lines or not count.stated_size:
            return count
        from bisect import bisect_left

        first = bisect_left(self._all_headings, count.line, key=lambda placed: placed.line)
        own, *later = self._all_headings[first : first + _MOST_GROUPS_UNDER_A_HEADING]
        if own.heading.starts_later_zone:
            return count
        ends = []
        for placed in later:
            ends.append(placed.cards_above)
            if placed.heading.starts_zone and not own.heading.starts_zone:
                return count._replace(later_ends=ends)
        return count._replace(later_ends=[*ends, len(self.card_lines)])

    def _record_zone_heading(self, line: int, zone: str) -> None:
        if zone not in self.headings:
            self.headings[zone] = line
        elif zone in self._zones_with_cards:
            first = self.headings[zone]
            self.add_note(
                f"this heading is on line {first} too; both parts are read as one deck", line
            )

    def _heads_spare_cards(self, heading: Heading) -> bool:
        """Whether this is, say, `Skill` within the Side Deck, once the deck has its Skill."""
        game = self.heading_reader.game
        if not game or not self.zone:
            return False
        if not heading.starts_zone or heading.zone not in self._zones_with_cards:
            return False
        return game.zone(heading.zone).holds_one_card and game.zone(self.zone).is_reserve

    def _zone_under_minor(self, heading: Heading) -> str:
        """`Spells` may group the cards of a Side Deck, or lead back to the Main Deck."""
        game = self.heading_reader.game
        if not game or self.zone == game.main_zone or self.zone not in self.headings:
            return heading.zone
        zone = game.zone(self.zone)
        has_just_started = self.zone not in self._zones_with_cards
        if has_just_started and not zone.holds_one_card:
            return self.zone
        has_groups = len(self._open_headings) > 1
        follows_main_zone = game.main_zone in self._zones_with_cards
        if zone.is_reserve and (has_groups or follows_main_zone):
            return self.zone
        return heading.zone

    def _close_all_headings(self) -> None:
        while self._open_headings:
            self._close_last_heading()

    def _close_minor_headings(self) -> None:
        while self._open_headings and not self._open_headings[-1].heading.starts_zone:
            self._close_last_heading()

    def _close_last_heading(self) -> None:
        placed = self._open_headings.pop()
        if placed.heading.size is not None:
            cards_below = range(placed.cards_above, len(self.card_lines))
            self._heading_counts.append(HeadingCount(placed.line, placed.heading.size, cards_below))
