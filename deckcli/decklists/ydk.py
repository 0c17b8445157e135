"""`.ydk`, the simulators' file: an id to a line, under `#main`, `#extra` and `!side`."""

import re
from collections.abc import Sequence

from deckcli.base import limits
from deckcli.base.memo import Memo
from deckcli.base.words import counted
from deckcli.decklists.contents import Contents
from deckcli.decklists.headings import Dialect
from deckcli.decklists.readings import id_mention
from deckcli.model import Decklist, Finding, Mention, note

HOLDS = frozenset({"headers"})
COSMETIC = re.compile(r"\$\d+\$|#\d+")

_HEADINGS = {"#main": "main", "#extra": "extra", "!side": "side"}
_ID = re.compile(r"\s*[0-9]{1,15}\s*")
_MOST_REMEMBERED = 100_000


def _mentions_in(zone: str | None) -> Memo[str, Mention | None]:
    return Memo(lambda line: id_mention(int(line), zone) if _ID.fullmatch(line) else None)


_MENTIONS = Memo(_mentions_in)


def parse(text: str, dialect: Dialect) -> Decklist | None:
    """Only a file of ids, these headings and comments is read here; the text syntax reads every looser one."""
    mentions, lines, cosmetics = [], [], []
    headings: dict[str, int] = {}
    headers: dict[str, str] = {}
    known = _MENTIONS[None]
    for number, line in enumerate(text.split("\n"), 1):
        if mention := known[line]:
            mentions.append(mention)
            lines.append(number)
        elif zone := _HEADINGS.get(line := line.strip()):
            if zone in headings:
                return None
            headings[zone] = number
            known = _MENTIONS[zone]
        elif not line or line.startswith("#created by"):
            continue
        elif COSMETIC.fullmatch(line) and "side" in headings:
            cosmetics.append(number)
        elif line[0] != "#" or len(line) > limits.LINE_CHARS or dialect.heading(line):
            return None
        elif header := dialect.header(line, commented=True):
            headers.setdefault(*header)
    if len(known) > _MOST_REMEMBERED:
        _MENTIONS.clear()
    if not mentions and not headings:
        return None
    return Decklist(
        "ydk", text, mentions, lines, headings, headers, (), [cosmetics_note(cosmetics)] if cosmetics else (), True
    )


def write(contents: Contents) -> str:
    lines = ["#created by deckcli", *(f"# {key}: {' '.join(value.split())}" for key, value in contents.headers.items())]
    for heading, ids in zip(_HEADINGS, contents.id_zones(), strict=True):
        lines += [heading, *map(str, ids)]
    return "\n".join(lines) + "\n"


def cosmetics_note(lines: Sequence[int]) -> Finding:
    return note(f"skipped {counted(len(lines), 'line')} of a client's cosmetics, such as sleeves", *lines)
