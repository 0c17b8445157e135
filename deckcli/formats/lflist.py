"""Parses and writes EDOPro's `lflist.conf`, a file of one or more ban lists:

!My list
$whitelist
26202165 1 --Sangan
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from deckcli.base.errors import UnreadableError
from deckcli.base.words import quoted

WHITELIST = "whitelist"
"""The flag that makes every unlisted card illegal."""
GENESYS = "genesys"
"""The flag that makes the numbers points, not copies."""

_COMMENT_STARTS = ("#", "--")
_ENTRY = re.compile(
    r"""
    (?P<id> [0-9]{1,12} ) \s+
    (?P<count> -1 | [0-9]{1,4} ) (?! [0-9.,] )
    \s* (?: -- | \# | \s | $ ) .*    # the rest of the line is a comment
    """,
    re.VERBOSE,
)


class LfList(NamedTuple):
    name: str
    entries: dict[int, int]
    """The copies allowed for each id, or its points."""
    flags: set[str]


def parse(text: str) -> list[LfList]:
    lflists: list[LfList] = []
    for line_number, raw_line in enumerate(text.split("\n"), 1):
        line = raw_line.strip()
        if not line or line.startswith(_COMMENT_STARTS):
            continue
        if line.startswith("!"):
            lflists.append(LfList(name=line[1:].strip(), entries={}, flags=set()))
        elif lflists:
            _add_line(lflists[-1], line, line_number)
        else:
            raise UnreadableError('a list must start with its name, as in "!My list"', line_number)
    if not lflists:
        raise UnreadableError("the file holds no list")
    return lflists


def _add_line(lflist: LfList, line: str, line_number: int) -> None:
    first_word = line.split()[0].lower()
    if first_word in (f"${WHITELIST}", f"${GENESYS}"):
        lflist.flags.add(first_word.removeprefix("$"))
        return
    entry = _ENTRY.fullmatch(line)
    if not entry:
        problem = f"{quoted(line)} is not an id and a count, nor $whitelist or $genesys"
        raise UnreadableError(problem, line_number)
    # A count of -1 bans like 0, and the last entry for an id wins.
    lflist.entries[int(entry["id"])] = max(0, int(entry["count"]))


def write(lflist: LfList, card_names: Mapping[int, str]) -> str:
    """`card_names` has the comment for each id."""
    name = _on_one_line(lflist.name)
    lines = [f"#[{name}]", f"!{name}"]
    for flag in sorted(lflist.flags):
        lines.append(f"${flag}")
    for card_id, count in lflist.entries.items():
        card_name = _on_one_line(card_names.get(card_id, ""))
        lines.append(f"{card_id} {count} --{card_name}")
    return "\n".join(lines) + "\n"


def _on_one_line(text: str) -> str:
    return " ".join(text.split())
