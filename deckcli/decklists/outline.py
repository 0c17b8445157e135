"""Collects a list's mentions under its headings, for the syntaxes that people type."""

from deckcli.decklists.headings import Heading, HeadingReader
from deckcli.model import CardLine, Decklist, Finding, HeadingCount, reading_note


class Outline:
    def __init__(self, heading_reader: HeadingReader) -> None:
        self.heading_reader = heading_reader
        self.zone: str | None = None
        self.card_lines: list[CardLine] = []
        self.lines: list[int] = []
        self.headers: dict[str, str] = {}
        self.notes: list[Finding] = []
        self.headings: dict[str, int] = {}
        self.first_heading: tuple[int, Heading] | None = None
        """The first heading, after how many mentions."""
        self._claims: list[HeadingCount] = []
        self._open: list[tuple[int, Heading, int]] = []
        self._filled: set[str] = set()

    def add(self, line: int, card_line: CardLine) -> None:
        self.card_lines.append(card_line)
        self.lines.append(line)
        self._filled.add(card_line.zone or self.heading_reader.main)

    def start(self, line: int, heading: Heading) -> None:
        self.first_heading = self.first_heading or (len(self.card_lines), heading)
        if heading.major and self._names_spares(heading):
            heading = heading._replace(zone=self.zone or heading.zone, major=False)
        if heading.major:
            if heading.zone in self._filled and heading.zone in self.headings:
                first = self.headings[heading.zone]
                self.notes.append(
                    reading_note(
                        f"this heading is on line {first} too; both parts are read as one deck",
                        line,
                    )
                )
            self.headings.setdefault(heading.zone, line)
        zone = heading.zone if heading.major else self._zone_of_minor(heading)
        self._close(major_too=heading.major or zone != self.zone)
        self._open.append((line, heading, len(self.card_lines)))
        self.zone = zone

    def _names_spares(self, heading: Heading) -> bool:
        """Whether this is a one-card zone's heading over again, within a reserve zone."""
        game = self.heading_reader.game
        again = heading.zone in self._filled
        return bool(
            again
            and game
            and self.zone
            and game.zone(heading.zone).holds_one_card
            and game.zone(self.zone).is_reserve
        )

    def _zone_of_minor(self, heading: Heading) -> str:
        """A heading such as `Spells` groups the cards of a Side Deck as well as those of the Main Deck."""
        game = self.heading_reader.game
        if not game or self.zone in (None, game.main_zone) or self.zone not in self.headings:
            return heading.zone
        zone = game.zone(self.zone)
        just_opened = self.zone not in self._filled and not zone.holds_one_card
        grouped = len(self._open) > 1
        stays = just_opened or (zone.is_reserve and (grouped or game.main_zone in self._filled))
        return self.zone if stays else heading.zone

    def _close(self, major_too: bool) -> None:
        while self._open and (major_too or not self._open[-1][1].major):
            line, heading, first = self._open.pop()
            if heading.size is not None:
                self._claims.append(
                    HeadingCount(line, heading.size, range(first, len(self.card_lines)))
                )

    def finish(self, syntax: str, text: str) -> Decklist:
        self._close(major_too=True)
        return Decklist(
            syntax,
            text,
            self.card_lines,
            self.lines,
            self.headings,
            self.headers,
            self._claims,
            self.notes,
        )
