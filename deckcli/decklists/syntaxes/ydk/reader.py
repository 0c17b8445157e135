"""Reads a file of only ids, `.ydk` headings and comments. The text syntax reads any looser one.

The 8,000-deck benchmarks spend much of their time here, which is the reason for each trick.
"""

import re
from collections.abc import Sequence
from itertools import takewhile

from deckcli.base import limits
from deckcli.base.memo import Memo
from deckcli.base.words import pluralize
from deckcli.decklists.headings import Header, HeadingReader
from deckcli.decklists.readings import id_line
from deckcli.model import CardLine, Decklist, Finding, reading_note

ZONE_BY_HEADING = {"#main": "main", "#extra": "extra", "!side": "side"}
COSMETIC = re.compile(r"\$\d+\$|#\d+|\d+#")
"""`$123$`, `#123` or `123#`: how some clients store sleeves and the like, after a deck's cards."""

_ID = re.compile(r"[0-9]{1,15}")
_MOST_REMEMBERED_LINES = 100_000


class _NotYdkError(Exception):
    """The text has a line that no `.ydk` has."""


def _new_line_memo(zone: str | None) -> Memo[str, CardLine]:
    def parse_id(line: str) -> CardLine:
        if not _ID.fullmatch(line):
            raise _NotYdkError
        return id_line(int(line), zone)

    return Memo(parse_id)


_CARD_LINES_BY_ZONE = Memo(_new_line_memo)
"""For each zone, the `CardLine` of every line that any decklist has had there."""


def parse(text: str, heading_reader: HeadingReader) -> Decklist | None:
    try:
        return _parse(text, heading_reader)
    except _NotYdkError:
        return None


def cosmetics_note(lines: Sequence[int]) -> Finding:
    skipped = pluralize(len(lines), "line")
    return reading_note(f"skipped {skipped} of a client's cosmetics, such as sleeves", *lines)


def _parse(text: str, heading_reader: HeadingReader) -> Decklist:
    card_lines: list[CardLine] = []
    line_numbers: list[int] = []
    cosmetic_lines: list[int] = []
    headings: dict[str, int] = {}
    headers: dict[str, str] = {}
    comments: dict[int, str] = {}
    card_line_of = _CARD_LINES_BY_ZONE[None]

    # A run of ids that have been seen before is taken in C, and only the line that ends it is
    # looked at. An added empty line ends the last run.
    lines = f"{text}\n".split("\n")
    unread_lines = iter(lines)
    number = 0
    while number < len(lines):
        run = list(takewhile(bool, map(card_line_of.get, unread_lines)))
        if run:
            card_lines += run  # type: ignore[arg-type]  # a run ends before any None
            line_numbers += range(number + 1, number + 1 + len(run))
        number += len(run) + 1

        line = lines[number - 1].strip()
        if not line or line.startswith("#created by"):
            continue
        zone = ZONE_BY_HEADING.get(line)
        if zone and zone not in headings:
            headings[zone] = number
            card_line_of = _CARD_LINES_BY_ZONE[zone]
        elif "side" in headings and COSMETIC.fullmatch(line):
            cosmetic_lines.append(number)
        elif line.startswith("#"):
            header = _header_in_comment(line, heading_reader)
            if header:
                headers.setdefault(header.key, header.value)
            elif lines[number].isdigit() or len(line) <= len("# s"):
                comments[number] = line
        else:  # a new id, one with space around it, or else no .ydk
            card_lines.append(card_line_of[line])
            line_numbers.append(number)

    if len(card_line_of) > _MOST_REMEMBERED_LINES:
        _CARD_LINES_BY_ZONE.clear()
    if not card_lines and not headings:
        raise _NotYdkError
    notes = []
    if cosmetic_lines:
        notes.append(cosmetics_note(cosmetic_lines))
    decklist = Decklist(
        "ydk", text, card_lines, line_numbers, headings, headers, notes=notes, ids_only=True
    )
    if not comments:
        return decklist
    from deckcli.decklists.syntaxes.ydk.comments import doubts

    return decklist._replace(doubts=doubts(comments, decklist, heading_reader))


def _header_in_comment(line: str, heading_reader: HeadingReader) -> Header | None:
    """A comment that could be a heading is for the text syntax to weigh."""
    if len(line) > limits.LINE_CHARS or heading_reader.heading(line):
        raise _NotYdkError
    header = heading_reader.header(line, is_comment=True)
    if not header and heading_reader.zone_mentioned_in(line):
        raise _NotYdkError
    return header
