"""A test for each thing that a line of a text decklist can be. None of them changes anything."""

import re
from typing import NamedTuple

from deckcli.base import limits
from deckcli.decklists.headings import Header, Heading, HeadingReader
from deckcli.decklists.readings import is_comment, parse_card_line, without_comment
from deckcli.decklists.syntaxes.text.habits import HASH_NUMBER, WritingHabits
from deckcli.decklists.syntaxes.ydk.reader import COSMETIC
from deckcli.model import Reading

_RULER = re.compile(r"[\W_]*")  # `-----`, or nothing
_TIMES_COUNT = re.compile(r"[x×] ?\d+", re.IGNORECASE)  # `x3`
_LINK_OR_CREDIT = (  # `https://example.org`, `Created at a site`
    r"(?i)<?https?://\S+|(?:created|exported|generated|made|built) (?:at|by|with|using|from|on) .*"
)
_ZONE_THEN_CARD = r'"?(?P<zone>[^\d,;\t|]+?)"?[,;\t|]+(?P<card>.+)'  # `side,3,Sangan`
_CARD_THEN_ZONE = r"(?P<card>.+)(?:[,;\t|]| \()(?P<zone>[^\d,;\t|(]+)"  # `3 Sangan (side)`
_CELL_SEPARATOR = r"[,;\t|]"
_MARKS_BEFORE_A_ZONE = ",;\t|("

_MOST_LINES_UNDER_A_HEADING = 100
_SIZE_TOLERANCE_DIVISOR = 5
"""A heading's size may be out by a fifth."""


class ZonedCard(NamedTuple):
    """A card whose line names its zone."""

    card_text: str
    zone: str
    is_sheet_row: bool
    """Whether the zone has a cell of its own, which serves as the zone's heading."""


def is_ruler(line: str) -> bool:
    """Whether a line has no letter or digit."""
    return _RULER.fullmatch(line) is not None


def is_cosmetic(line: str, zone: str | None) -> bool:
    """`$123$` is a client's sleeves wherever it stands, and `#123` only in the Side Deck."""
    if not COSMETIC.fullmatch(line):
        return False
    return line.startswith("$") or zone == "side"


def is_times_count(line: str) -> bool:
    """`x3`, which some sites put on the line below its card."""
    return _TIMES_COUNT.fullmatch(line) is not None


def may_be_numbered_card(comment: str) -> bool:
    """`#3 Sangan` may be the third card, and `# 3 Sangan` is commented out."""
    return comment[1:2].isdecimal() and re.match(HASH_NUMBER, comment) is not None


def is_digit_in_brackets(line: str) -> bool:
    """`(3)`, which is a total or else the count of a card on another line."""
    return line[0] + line[2:] in ("()", "[]") and line[1].isdecimal()


def possible_heading(
    line: str, heading_reader: HeadingReader, cards_have_counts: bool
) -> Heading | None:
    """The heading that a line's words make, be it in a comment or before one."""
    if not is_comment(line):
        line = without_comment(line)
    return heading_reader.heading(line, cards_have_counts)


def acts_as_heading(line: str, heading: Heading) -> bool:
    """`# Side` is a heading, but `# Spells` and `# Side: too slow` are comments."""
    return not is_comment(line) or (heading.starts_zone and not heading.rest)


def is_commented_out_zone(line: str, heading: Heading | None) -> bool:
    """`# Side: 1 Raigeki` is a comment, though its writer may think that it adds a card."""
    if not heading or not is_comment(line):
        return False
    return heading.starts_later_zone and bool(heading.rest)


def leading_marks(line: str) -> str:
    """What stands before a line's words, such as `## `."""
    return re.split(r"\w", line, maxsplit=1)[0]


class LineRecognizer:
    """The tests that need the game's headings and cards, or the decklist's other lines."""

    def __init__(
        self, lines: list[str], habits: WritingHabits, heading_reader: HeadingReader
    ) -> None:
        self._lines = lines
        self._habits = habits
        self._heading_reader = heading_reader
        self._is_card = heading_reader.is_card

    def heading(self, number: int, line: str) -> Heading | None:
        """`20 Monsters` heads about that many cards, or else it is cards, in a sketch for odds."""
        heading = possible_heading(line, self._heading_reader, self._habits.cards_have_counts)
        if heading and heading.may_be_card and not self._is_above_its_cards(number, heading):
            return None
        if not heading or heading.starts_zone or not line[0].isdigit():
            return heading
        stated_size = heading.size or 0
        difference = abs(self._cards_below(number) - stated_size)
        if difference <= stated_size // _SIZE_TOLERANCE_DIVISOR:
            return heading
        return None

    def header(self, line: str, heading: Heading | None) -> Header | None:
        """Of lines that are headings too, `Deck: Dragons` is a header, and `Skill: Grit` none."""
        header = self._heading_reader.header(line, is_comment(line))
        if not header or not heading:
            return header
        if heading.rest and (header.key == "name" or is_comment(line)):
            return header
        return None

    def totalled_zone(self, line: str) -> Heading | None:
        """What a line such as `Side Deck Total: 15` is the total of."""
        return self._heading_reader.totalled_zone(line)

    def is_link_or_credit(self, line: str) -> bool:
        if line[0].isdigit() or not re.fullmatch(_LINK_OR_CREDIT, line):
            return False
        return not self._is_card(line)

    def is_lone_digit(self, line: str) -> bool:
        """A count that could belong to the line above, or to the line below."""
        return len(line) == 1 and line in "123456789" and not self._is_card(line)

    def zoned_card(self, line: str) -> ZonedCard | None:
        """A row of a sheet with no header row, such as `Sangan,3,side`, or `3 Sangan (side)`."""
        if not any(mark in line for mark in _MARKS_BEFORE_A_ZONE):
            return None
        for pattern in (_ZONE_THEN_CARD, _CARD_THEN_ZONE):
            match = re.fullmatch(pattern, line)
            if not match:
                continue
            heading = self._heading_reader.zone_named(match["zone"])
            if not heading or not heading.starts_zone or self._is_card(line):
                continue
            is_in_brackets = pattern == _CARD_THEN_ZONE and line.endswith(")")
            if is_in_brackets and self._heading_reader.holds_one_card(heading.zone):
                return None  # `(Skill)` is part of the name
            return ZonedCard(match["card"], heading.zone, is_sheet_row=not is_in_brackets)
        return None

    def has_zones_side_by_side(self, zoned_card: ZonedCard) -> bool:
        """Whether the supposed card is a heading too, as in `Main,Side`."""
        first_cell = re.split(_CELL_SEPARATOR, zoned_card.card_text)[0]
        heading = self._heading_reader.heading(first_cell)
        return heading is not None and heading.starts_zone

    def cards_in_aside(self, aside: str) -> list[Reading]:
        """The cards that are named in a heading's brackets."""
        parts = {part.strip() for part in re.split("[,;]", aside)}
        parts.add(aside)
        parts.discard("")
        cards = []
        for part in parts:
            for reading in parse_card_line(part, None).readings:
                if self._is_card(reading.name):
                    cards.append(reading)
        return cards

    def _is_above_its_cards(self, number: int, heading: Heading) -> bool:
        """`Fusion` is a heading above a Fusion Monster, and anywhere else the card of that name."""
        lines = self._lines[number : number + _MOST_LINES_UNDER_A_HEADING]
        below = [line for line in lines if not is_ruler(line) and not is_comment(line)]
        if not below or self._heading_reader.heading(below[0]):
            return False
        for reading in self._habits.parse_card_line(below[0][: limits.LINE_CHARS], None).readings:
            zone = self._heading_reader.zone_of_card(reading.name)
            if zone:
                return zone == heading.zone
        return True

    def _cards_below(self, number: int) -> int:
        """Roughly how many copies stand between a line and the next heading."""
        copies = 0
        for line in self._lines[number : number + _MOST_LINES_UNDER_A_HEADING]:
            if self._heading_reader.heading(line):
                break
            if line and not is_comment(line):
                card_line = self._habits.parse_card_line(line[: limits.LINE_CHARS], None)
                copies += card_line.readings[-1].count
        return copies
