"""Parses and writes `lflist.conf`, the simulators' file of one or more ban lists:

    !My list
    $whitelist
    26202165 1 --Sangan

Points are written in two ways. After a `$genesys` line, the numbers may be points in place of
copies. Or, as in KoishiPro and the other forks of YGOPro, points have lines of their own under any
name, and a plain number is still copies:

    $genesys 100
    26202165 $genesys 20
    55144522 0
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from deckcli.base.errors import UnreadableError
from deckcli.base.words import quoted, with_controls_escaped

WHITELIST = "whitelist"
"""The flag that makes every unlisted card illegal."""
GENESYS = "genesys"
"""The flag of a list whose points are those of the Genesys format."""
MOST_COPIES = 3
"""What a simulator allows of a card that is not listed, and the most that it allows of any."""

_COMMENT_STARTS = ("#", "--")
_COMMENT = r"\s*(?:(?:--|\#|//).*)?"
_POINTS_NAME = r"\$\s*(?P<name>\w+(?:-\w+)*)"
_DIRECTIVE = re.compile(rf"{_POINTS_NAME}(?:\s+(?P<cap>[0-9]{{1,4}}))?{_COMMENT}")
_ENTRY = re.compile(
    rf"""
    (?P<id> [0-9]{{1,12}} ) \s+
    (?: {_POINTS_NAME} \s+ )?
    (?P<count> -1 | [0-9]{{1,4}} ) (?! [0-9.,] | \s*\$ )
    \s* (?: -- | \# | \s | $ ) .*    # the rest of the line is a comment
    """,
    re.VERBOSE,
)


class LfList(NamedTuple):
    name: str
    entries: dict[int, int]
    """The plain number after each id."""
    flags: set[str]
    marked_points: Mapping[int, int] = {}
    """By id, the points that have lines of their own."""
    point_cap: int | None = None
    warnings: Sequence[str] = ()
    """Where the file could have meant something else."""

    @property
    def entries_are_points(self) -> bool:
        return GENESYS in self.flags and not self.marked_points

    @property
    def copies(self) -> Mapping[int, int]:
        return {} if self.entries_are_points else self.entries

    @property
    def points(self) -> Mapping[int, int]:
        return self.entries if self.entries_are_points else self.marked_points


def parse(text: str) -> list[LfList]:
    readers: list[_ListReader] = []
    for line_number, raw_line in enumerate(text.split("\n"), 1):
        line = raw_line.strip()
        if not line or line.startswith(_COMMENT_STARTS):
            continue
        if line.startswith("!"):
            readers.append(_ListReader(name=line[1:].strip()))
        elif readers:
            readers[-1].read(line, line_number)
        else:
            raise UnreadableError('a list must start with its name, as in "!My list"', line_number)
    if not readers:
        raise UnreadableError("the file holds no list")
    return [reader.finish() for reader in readers]


class _ListReader:
    """What a plain number means is known only at the end of its list."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._flags: set[str] = set()
        self._plain_numbers: dict[int, int] = {}
        self._points: dict[int, int] = {}
        self._points_name = ""
        self._point_cap: int | None = None
        self._line_of_large_number: int | None = None

    def read(self, line: str, line_number: int) -> None:
        entry = _ENTRY.fullmatch(line)
        if entry:
            self._read_entry(entry, line_number)
            return
        directive = _DIRECTIVE.fullmatch(line.lower())
        if directive and directive["name"] == WHITELIST and not directive["cap"]:
            self._flags.add(WHITELIST)
        elif directive and _is_about_points(directive):
            self._read_points_directive(directive, line_number)
        else:
            problem = (
                f"{quoted(line)} is not an id and a count, nor $whitelist, "
                'nor points as in "$genesys 100" and "26202165 $genesys 20"'
            )
            raise UnreadableError(problem, line_number)

    def finish(self) -> LfList:
        if self._points and self._line_of_large_number:
            problem = (
                "this number is too large for copies, and other cards' points are marked; "
                f"if it is points, put ${self._points_name} before it"
            )
            raise UnreadableError(problem, self._line_of_large_number)
        lflist = LfList(
            name=self._name,
            entries=self._plain_numbers,
            flags=self._flags,
            marked_points=self._points,
            point_cap=self._point_cap,
        )
        # The forks write a cap, and they read a plain number as copies.
        could_be_copies = self._point_cap is not None and not self._line_of_large_number
        if lflist.entries and lflist.entries_are_points and could_be_copies:
            warning = (
                f"the numbers of {quoted(self._name)} are read as points, not copies; "
                'to have both, write points as in "26202165 $genesys 20"'
            )
            return lflist._replace(warnings=[warning])
        return lflist

    def _read_entry(self, entry: re.Match[str], line_number: int) -> None:
        """A count of -1 bans like 0, and the last entry for an id wins."""
        number = max(0, int(entry["count"]))
        if entry["name"]:
            self._use_points_name(entry["name"].lower(), line_number)
            self._points[int(entry["id"])] = number
            return
        self._plain_numbers[int(entry["id"])] = number
        if number > MOST_COPIES and not self._line_of_large_number:
            self._line_of_large_number = line_number

    def _read_points_directive(self, directive: re.Match[str], line_number: int) -> None:
        self._use_points_name(directive["name"], line_number)
        if not directive["cap"]:
            return
        cap = int(directive["cap"])
        if self._point_cap not in (None, cap):
            problem = f"the list already has a cap of {self._point_cap} points; keep one"
            raise UnreadableError(problem, line_number)
        self._point_cap = cap

    def _use_points_name(self, name: str, line_number: int) -> None:
        if self._points_name not in ("", name):
            problem = (
                f"a format has one kind of points, and this list has ${self._points_name} "
                f"and ${name}; keep one"
            )
            raise UnreadableError(problem, line_number)
        self._points_name = name
        if name == GENESYS:
            self._flags.add(GENESYS)


def _is_about_points(directive: re.Match[str]) -> bool:
    if directive["name"] == GENESYS:
        return True
    return directive["name"] != WHITELIST and directive["cap"] is not None


def write(lflist: LfList, card_names: Mapping[int, str]) -> str:
    """`card_names` has the comment for each id. Only plain numbers are written."""
    name = _on_one_line(lflist.name)
    lines = [f"#[{name}]", f"!{name}"]
    for flag in sorted(lflist.flags):
        if flag == GENESYS and lflist.point_cap is not None:
            lines.append(f"${flag} {lflist.point_cap}")
        else:
            lines.append(f"${flag}")
    for card_id, number in lflist.entries.items():
        card_name = _on_one_line(card_names.get(card_id, ""))
        lines.append(f"{card_id} {number} --{card_name}")
    return "\n".join(lines) + "\n"


def _on_one_line(text: str) -> str:
    return with_controls_escaped(" ".join(text.split()))
