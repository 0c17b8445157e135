"""`.ydk`, the simulators' file: an id to a line, under `#main`, `#extra` and `!side`."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress, count
from operator import not_

from deckcli.base import limits
from deckcli.base.memo import Memo
from deckcli.base.words import pluralize
from deckcli.decklists.contents import DeckContents
from deckcli.decklists.headings import HeadingReader
from deckcli.model import CardLine, Decklist, Finding, Reading, reading_note

HOLDS = frozenset({"headers"})
COSMETIC = re.compile(r"\$\d+\$|#\d+")

HEADINGS = {"#main": "main", "#extra": "extra", "!side": "side"}
_ID = re.compile(r"[0-9]{1,15}")
_MOST_REMEMBERED = 100_000


@lru_cache(maxsize=1 << 16)
def id_line(card_id: int, zone: str | None) -> CardLine:
    return CardLine((Reading(str(card_id), is_id=True),), zone)


def _mentions_in(zone: str | None) -> Memo[str, CardLine]:
    def card_line(line: str) -> CardLine:
        if not _ID.fullmatch(line):
            raise _NotYdkError
        return id_line(int(line), zone)

    return Memo(card_line)


_MENTIONS = Memo(_mentions_in)


class _NotYdkError(Exception):
    pass


def parse(text: str, heading_reader: HeadingReader) -> Decklist | None:
    """Only a file of ids, these headings and comments is read here; the text syntax reads every looser one."""
    try:
        return _parse(text, heading_reader)
    except _NotYdkError:
        return None


def _parse(text: str, heading_reader: HeadingReader) -> Decklist | None:
    rows = f"{text}\n".split("\n")
    card_lines: list[CardLine] = []
    lines: list[int] = []
    cosmetics: list[int] = []
    headings: dict[str, int] = {}
    headers: dict[str, str] = {}
    known, previous = _MENTIONS[None], 0
    # Each run of bare ids is taken whole, and only the lines between the runs are looked at.
    for number in compress(count(1), map(not_, map(str.isdigit, rows))):
        if number > previous + 1:
            card_lines += map(known.__getitem__, rows[previous : number - 1])
            lines += range(previous + 1, number)
        line, previous = rows[number - 1].strip(), number
        if not line or line.startswith("#created by"):
            continue
        if (zone := HEADINGS.get(line)) and zone not in headings:
            headings[zone], known = number, _MENTIONS[zone]
        elif "side" in headings and COSMETIC.fullmatch(line):
            cosmetics.append(number)
        elif line[0] != "#":
            card_lines.append(known[line])
            lines.append(number)
        elif len(line) > limits.LINE_CHARS or heading_reader.heading(line):
            return None
        elif header := heading_reader.header(line, commented=True):
            headers.setdefault(*header)
        elif heading_reader.mentioned(line):
            return None
    if len(known) > _MOST_REMEMBERED:
        _MENTIONS.clear()
    notes = [cosmetics_note(cosmetics)] if cosmetics else []
    return (
        Decklist("ydk", text, card_lines, lines, headings, headers, (), notes, True)
        if card_lines or headings
        else None
    )


def write(contents: DeckContents) -> str:
    lines = [
        "#created by deckcli",
        *(f"# {key}: {' '.join(value.split())}" for key, value in contents.headers.items()),
    ]
    for heading, ids in zip(HEADINGS, contents.id_zones(), strict=True):
        lines += [heading, *map(str, ids)]
    return "\n".join(lines) + "\n"


def cosmetics_note(lines: Sequence[int]) -> Finding:
    return reading_note(
        f"skipped {pluralize(len(lines), 'line')} of a client's cosmetics, such as sleeves", *lines
    )
