"""EDOPro's `lflist.conf`, as a parse/write pair."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from deckcli.base.errors import UnreadableError
from deckcli.base.words import quoted

_ENTRY = re.compile(r"([0-9]{1,12})\s+(-1|[0-9]{1,4})(?![0-9.,])\s*(?:--|#|\s|$).*")


class LfList(NamedTuple):
    name: str
    entries: dict[int, int]
    """Copies allowed for each id, or points under `$genesys`."""
    flags: set[str]
    """`whitelist` makes every unlisted card illegal."""


def parse(text: str) -> list[LfList]:
    lists: list[LfList] = []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line or line.startswith(("#", "--")):
            continue
        if line.startswith("!"):
            lists.append(LfList(line[1:].strip(), {}, set()))
        elif not lists:
            raise UnreadableError('a list must start with its name, as in "!My list"', number)
        elif (flag := line.split()[0].lower()) in ("$whitelist", "$genesys"):
            lists[-1].flags.add(flag[1:])
        elif entry := _ENTRY.fullmatch(line):
            lists[-1].entries[int(entry[1])] = max(
                0, int(entry[2])
            )  # -1 bans like 0, and the last entry wins
        else:
            raise UnreadableError(
                f"{quoted(line)} is not an id and a count, nor $whitelist or $genesys", number
            )
    if not lists:
        raise UnreadableError("the file holds no list")
    return lists


def write(found: LfList, names: Mapping[int, str]) -> str:
    name = " ".join(found.name.split())
    lines = [f"#[{name}]", f"!{name}", *(f"${flag}" for flag in sorted(found.flags))]
    lines += [
        f"{card} {count} --{' '.join(names.get(card, '').split())}"
        for card, count in found.entries.items()
    ]
    return "\n".join(lines) + "\n"
