"""`.ydk`, the simulators' file: an id to a line, under `#main`, `#extra` and `!side`."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress, count
from operator import not_

from deckcli.base import limits
from deckcli.base.memo import Memo
from deckcli.base.words import counted
from deckcli.decklists.contents import Contents
from deckcli.decklists.headings import Dialect
from deckcli.model import Decklist, Finding, Mention, Reading, note

HOLDS = frozenset({"headers"})
COSMETIC = re.compile(r"\$\d+\$|#\d+")

HEADINGS = {"#main": "main", "#extra": "extra", "!side": "side"}
_ID = re.compile(r"[0-9]{1,15}")
_MOST_REMEMBERED = 100_000


@lru_cache(maxsize=1 << 16)
def id_mention(card_id: int, zone: str | None) -> Mention:
    return Mention((Reading(str(card_id), is_id=True),), zone)


def _mentions_in(zone: str | None) -> Memo[str, Mention]:
    def mention(line: str) -> Mention:
        if not _ID.fullmatch(line):
            raise _NotYdkError
        return id_mention(int(line), zone)

    return Memo(mention)


_MENTIONS = Memo(_mentions_in)


class _NotYdkError(Exception):
    pass


def parse(text: str, dialect: Dialect) -> Decklist | None:
    """Only a file of ids, these headings and comments is read here; the text syntax reads every looser one."""
    try:
        return _parse(text, dialect)
    except _NotYdkError:
        return None


def _parse(text: str, dialect: Dialect) -> Decklist | None:
    rows = f"{text}\n".split("\n")
    mentions: list[Mention] = []
    lines: list[int] = []
    cosmetics: list[int] = []
    headings: dict[str, int] = {}
    headers: dict[str, str] = {}
    known, previous = _MENTIONS[None], 0
    # Each run of bare ids is taken whole, and only the lines between the runs are looked at.
    for number in compress(count(1), map(not_, map(str.isdigit, rows))):
        if number > previous + 1:
            mentions += map(known.__getitem__, rows[previous : number - 1])
            lines += range(previous + 1, number)
        line, previous = rows[number - 1].strip(), number
        if not line or line.startswith("#created by"):
            continue
        if (zone := HEADINGS.get(line)) and zone not in headings:
            headings[zone], known = number, _MENTIONS[zone]
        elif "side" in headings and COSMETIC.fullmatch(line):
            cosmetics.append(number)
        elif line[0] != "#":
            mentions.append(known[line])
            lines.append(number)
        elif len(line) > limits.LINE_CHARS or dialect.heading(line):
            return None
        elif header := dialect.header(line, commented=True):
            headers.setdefault(*header)
        elif dialect.mentioned(line):
            return None
    if len(known) > _MOST_REMEMBERED:
        _MENTIONS.clear()
    notes = [cosmetics_note(cosmetics)] if cosmetics else []
    return Decklist("ydk", text, mentions, lines, headings, headers, (), notes, True) if mentions or headings else None


def write(contents: Contents) -> str:
    lines = ["#created by deckcli", *(f"# {key}: {' '.join(value.split())}" for key, value in contents.headers.items())]
    for heading, ids in zip(HEADINGS, contents.id_zones(), strict=True):
        lines += [heading, *map(str, ids)]
    return "\n".join(lines) + "\n"


def cosmetics_note(lines: Sequence[int]) -> Finding:
    return note(f"skipped {counted(len(lines), 'line')} of a client's cosmetics, such as sleeves", *lines)
