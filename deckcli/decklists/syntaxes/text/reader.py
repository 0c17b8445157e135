"""Reads a text decklist from top to bottom. `_TextReader._read_line` decides what each line is."""

from typing import NamedTuple

from deckcli.base import limits
from deckcli.base.errors import UnreadableError
from deckcli.base.words import quoted
from deckcli.decklists.headings import Header, Heading, HeadingReader, is_total
from deckcli.decklists.outline import Outline
from deckcli.decklists.readings import is_comment, parse_card_line
from deckcli.decklists.syntaxes.text import recognition
from deckcli.decklists.syntaxes.text.habits import find_habits, split_lines
from deckcli.decklists.syntaxes.text.titles import mark_doubtful_lines, states_a_count
from deckcli.decklists.syntaxes.ydk.reader import cosmetics_note
from deckcli.model import CardLine, Decklist, Divider, Reading

_MARKDOWN_HEADING_MARKS = ("##", "## ", "### ", "#### ")
_WORDS_FOR_NO_CARD = ("none", "n/a")


def parse(text: str, heading_reader: HeadingReader) -> Decklist:
    outline = _TextReader(split_lines(text), heading_reader).read()
    if not (outline.card_lines or outline.headings or outline.headers):
        raise UnreadableError("the file names no cards")
    mark_doubtful_lines(outline)
    return _with_doubts_of_initials(outline.finish("text", text))


def _with_doubts_of_initials(decklist: Decklist) -> Decklist:
    """`#s` may be a heading here as in a `.ydk`, of which a loose one is read as text."""
    comments = {
        divider.line: divider.text for divider in decklist.dividers if divider.kind == "comment"
    }
    if not comments:
        return decklist
    from deckcli.decklists.syntaxes.ydk.initials import doubts_of_initials

    return decklist._replace(doubts=[*decklist.doubts, *doubts_of_initials(comments, decklist)])


class _DoubtfulComment(NamedTuple):
    """A comment that may be meant as the heading of the cards below it."""

    number: int
    line: str
    zone: str
    is_styled_as_heading: bool


class _TextReader:
    def __init__(self, lines: list[str], heading_reader: HeadingReader) -> None:
        self._lines = lines
        self._heading_reader = heading_reader
        self._habits = find_habits(lines)
        self._recognizer = recognition.LineRecognizer(lines, self._habits, heading_reader)
        self._outline = Outline(heading_reader)
        self._cosmetic_lines: list[int] = []
        self._last_card_text = ""
        self._waiting_dividers: list[Divider] = []
        """The gaps and comments since the last card. They matter only above another card."""
        self._heading_marks: set[str] = set(_MARKDOWN_HEADING_MARKS)
        """How a line begins that looks like a heading: as in Markdown, or as those so far do."""
        self._doubtful_comment: _DoubtfulComment | None = None

    def read(self) -> Outline:
        for number, line in enumerate(self._lines, start=1):
            if len(line) > limits.LINE_CHARS:
                raise UnreadableError(
                    f"the line is longer than the limit of {limits.LINE_CHARS:,} characters", number
                )
            if recognition.is_ruler(line):
                self._read_gap(number)
            else:
                self._read_line(number, line)
        if self._cosmetic_lines:
            self._outline.notes.append(cosmetics_note(self._cosmetic_lines))
        return self._outline

    def _read_line(self, number: int, line: str) -> None:
        """A line is the first of these things that it can be."""
        heading = self._recognizer.heading(number, line)
        header = self._recognizer.header(line, heading)
        if recognition.is_commented_out_zone(line, heading):
            self._note(number, line, "a comment, not as a heading or a card")

        if recognition.is_cosmetic(line, self._outline.zone):
            self._cosmetic_lines.append(number)
        elif header:
            self._read_header(number, line, header)
        elif heading and recognition.acts_as_heading(line, heading):
            self._read_heading(number, line, heading)
        elif is_comment(line):
            self._read_comment(number, line, heading)
        elif is_total(line):
            self._read_gap(number)
            self._note(number, line, "a total, and skipped")
        elif self._recognizer.totalled_zone(line):
            self._read_zone_total(number, line)
        elif self._recognizer.is_link_or_credit(line):
            self._outline.dividers.append(Divider(number, "skipped", line))
            self._note(number, line, "a link or a credit, and skipped")
        elif len(line) == len("(3)") and recognition.is_digit_in_brackets(line):
            self._read_digit_in_brackets(number, line)
        elif len(line) == 1 and self._recognizer.is_lone_digit(line):
            self._read_lone_digit(number, line)
        elif recognition.is_times_count(line) and self._last_card_lacks_count():
            self._read_count_of_last_card(number, line)
        else:
            self._read_card(number, line)

    def _note(self, number: int, text: str, how_it_is_read: str) -> None:
        self._outline.add_note(f"{quoted(text)} is read as {how_it_is_read}", number)

    # Headers, headings and totals.

    def _read_header(self, number: int, line: str, header: Header) -> None:
        if not is_comment(line):
            self._outline.dividers.append(Divider(number, "skipped", line))
        self._outline.add_header(header)
        if header.key == "format" and self._outline.headers["format"] != header.value:
            self._outline.add_note(
                "an earlier line names another format, so this one is ignored", number
            )

    def _read_heading(self, number: int, line: str, heading: Heading) -> None:
        zone_above = self._outline.zone
        self._outline.add_heading(number, heading)
        self._heading_marks.add(recognition.leading_marks(line))
        self._add_heading_divider(number, line, heading)
        if heading.starts_zone:
            self._doubtful_comment = None
        if heading.aside:
            self._read_aside(number, heading.aside)

        if not heading.rest or heading.rest.lower() in _WORDS_FOR_NO_CARD:
            return
        card_line = parse_card_line(
            heading.rest, self._outline.zone, numbered=True, bare_counts=self._habits.bare_counts
        )
        self._add_card_under_heading(number, heading.rest, card_line)
        # `SB: 3 Sangan` and `Skill: Grit` speak of their own line only.
        if line[:3].lower() == "sb:" or self._heading_reader.holds_one_card(heading.zone):
            self._outline.zone = zone_above

    def _add_heading_divider(self, number: int, line: str, heading: Heading) -> None:
        """A heading explains the gap above it. A comment above `Monsters` may head that too."""
        if heading.starts_zone:
            self._waiting_dividers = []
            self._outline.dividers.append(Divider(number, "zone", line))
        else:
            waiting = self._waiting_dividers
            self._waiting_dividers = [divider for divider in waiting if divider.kind != "gap"]
            self._outline.dividers.append(Divider(number, "group", line))

    def _read_aside(self, number: int, aside: str) -> None:
        """A card's name in a heading's brackets may stand for a deck, unless it has a count."""
        cards = self._recognizer.cards_in_aside(aside)
        if any(reading.has_count for reading in cards):
            raise UnreadableError(
                "the heading has cards in its brackets; put each on its own line below it", number
            )
        if cards:
            self._outline.dividers.append(Divider(number, "aside", aside))
            self._note(number, aside, "a remark, not as a card")

    def _read_zone_total(self, number: int, line: str) -> None:
        """`Side Deck Total: 15` also starts that zone, if nothing else has."""
        heading = self._recognizer.totalled_zone(line)
        if heading and heading.zone == "side" and "side" not in self._outline.headings:
            self._outline.add_heading(number, heading)
            self._add_heading_divider(number, line, heading)
        self._read_gap(number)
        self._note(number, line, "a total, and skipped")

    # Gaps and comments.

    def _read_gap(self, number: int) -> None:
        """An empty line, a ruler or a total, which divides cards if one stands right above it."""
        card_numbers = self._outline.line_numbers
        dividers = self._outline.dividers
        waiting = self._waiting_dividers
        if not card_numbers or (waiting and waiting[-1].kind == "gap"):
            return
        follows_heading = dividers and dividers[-1].line > card_numbers[-1]
        if not follows_heading or dividers[-1].kind == "skipped":
            self._waiting_dividers.append(Divider(number, "gap"))

    def _read_comment(self, number: int, line: str, heading: Heading | None) -> None:
        """Were `## My Side Deck` passed over, the cards below it would be in the wrong zone."""
        if recognition.may_be_numbered_card(line):
            self._outline.dividers.append(Divider(number, "skipped", line))
            self._note(number, line, "a comment")
        else:
            self._waiting_dividers.append(Divider(number, "comment", line))
        is_styled_as_heading = recognition.leading_marks(line) in self._heading_marks
        has_a_note = recognition.is_commented_out_zone(line, heading)
        if has_a_note and not is_styled_as_heading:
            return

        meant = self._heading_reader.zone_mentioned_in(line)
        if not meant and not heading and is_styled_as_heading:
            meant = self._heading_reader.zone_resembling(line)
        if meant and self._would_enter_or_leave_side(meant.zone):
            self._doubtful_comment = _DoubtfulComment(
                number=number, line=line, zone=meant.zone, is_styled_as_heading=is_styled_as_heading
            )

    def _would_enter_or_leave_side(self, zone: str) -> bool:
        """Only that matters: the cards of any other zone are sorted into it by their type."""
        return zone != self._outline.zone and "side" in (zone, self._outline.zone)

    def _settle_doubtful_comment(self) -> None:
        """A doubtful comment does no harm until a card stands under it."""
        comment = self._doubtful_comment
        if not comment:
            return
        self._doubtful_comment = None
        advice = f'if it is a heading, write "{comment.zone.title()}"'
        if comment.is_styled_as_heading:
            cause = f"{quoted(comment.line)} could be a comment or a heading; {advice}"
            raise UnreadableError(cause, comment.number)
        if comment.zone not in self._outline.headings:
            self._note(comment.number, comment.line, f"a comment; {advice}")

    # Cards.

    def _read_card(self, number: int, line: str) -> None:
        zoned_card = self._recognizer.zoned_card(line)
        if zoned_card:
            self._add_zoned_card(number, zoned_card)
        else:
            card_line = self._habits.parse_card_line(line, self._outline.zone)
            self._add_card_under_heading(number, line, card_line)

    def _add_card_under_heading(self, number: int, text: str, card_line: CardLine) -> None:
        self._settle_doubtful_comment()
        self._add_card(number, text, card_line)

    def _add_card(self, number: int, text: str, card_line: CardLine) -> None:
        if self._waiting_dividers:
            self._outline.dividers.extend(self._waiting_dividers)
            self._waiting_dividers = []
        self._last_card_text = text
        self._outline.add_card(number, card_line)

    def _read_digit_in_brackets(self, number: int, line: str) -> None:
        if self._outline.card_lines and not self._last_card_lacks_count():
            self._read_gap(number)
            self._note(number, line, "a total, and skipped")
        else:
            self._read_lone_digit(number, line)

    def _read_lone_digit(self, number: int, line: str) -> None:
        """While the game is unknown, so is whether it has a card of that name."""
        problem = "this count stands alone; put each count on its card's line"
        if self._heading_reader.game:
            raise UnreadableError(problem, number)
        card_line = CardLine((Reading(line),), self._outline.zone, problem=problem)
        self._add_card(number, line, card_line)

    def _add_zoned_card(self, number: int, zoned_card: recognition.ZonedCard) -> None:
        if self._recognizer.has_zones_side_by_side(zoned_card):
            raise UnreadableError(
                "the zones are written side by side; put one under the other", number
            )
        if zoned_card.is_sheet_row:
            self._outline.headings.setdefault(zoned_card.zone, number)
        text = zoned_card.card_text.strip()
        card_line = parse_card_line(text, zoned_card.zone, numbered=self._habits.numbered)
        self._add_card(number, text, card_line)

    def _last_card_lacks_count(self) -> bool:
        card_lines = self._outline.card_lines
        return bool(card_lines) and not states_a_count(card_lines[-1])

    def _read_count_of_last_card(self, number: int, line: str) -> None:
        card_lines = self._outline.card_lines
        card_lines[-1] = parse_card_line(f"{self._last_card_text} {line}", card_lines[-1].zone)
        self._note(number, line, "the count of the line above")
