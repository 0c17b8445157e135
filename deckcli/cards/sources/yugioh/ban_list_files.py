"""The files of YAML Yugi's ban lists, and GitHub's index of them.

A series has a file for each date, and two more: `current`, and at times `upcoming`.
"""

import hashlib
import re
from datetime import date
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, NonNegativeInt

from deckcli.cards.sources.download.source import (
    EmptyBanListError,
    Source,
    SourceError,
    open_content,
    read_json,
)

CURRENT = "current"
UPCOMING = "upcoming"

_SITE = "dawnbrandbots.github.io/yaml-yugi-limit-regulation"
_DATED_PATH = re.compile(r"data/(?P<series>[\w-]+)/(?P<day>\d{4}-\d\d-\d\d)\.vector\.json")
"""`data/tcg/2024-04-22.vector.json`"""
_EMPTY_BELOW_BYTES = 60
_COSTS_IF_LOST = {
    CURRENT: "a new list may be missed",
    UPCOMING: "an announced list may be missed",
}
_COST_IF_DATED_FILE_IS_LOST = "decks get no verdict on the days that it held"


class ListFile(BaseModel):
    date: date
    regulation: dict[int, NonNegativeInt]
    """The copies allowed, or the points, by Konami id."""


class _Blob(BaseModel):
    path: str
    sha: str = ""
    size: int = _EMPTY_BELOW_BYTES
    """A file of unknown size is not taken to be empty."""


class _Tree(BaseModel):
    tree: list[_Blob]
    truncated: bool = False


class IndexEntry(NamedTuple):
    """What the index says of a dated file."""

    git_hash: str
    is_empty: bool

    def describes(self, path: Path) -> bool:
        """Whether a file is the very one that the index names."""
        with open_content(path) as file:
            content = file.read()
        git_object = b"blob %d\0%s" % (len(content), content)
        return hashlib.sha1(git_object, usedforsecurity=False).hexdigest() == self.git_hash


def _read_index(path: Path) -> dict[str, dict[date, IndexEntry]]:
    """The entries by series, and then by date."""
    tree = _Tree.model_validate(read_json(path))
    index: dict[str, dict[date, IndexEntry]] = {}
    for blob in tree.tree:
        match = _DATED_PATH.fullmatch(blob.path)
        if not match:
            continue
        day = date.fromisoformat(match["day"])
        entries = index.setdefault(match["series"], {})
        entries[day] = IndexEntry(git_hash=blob.sha, is_empty=blob.size < _EMPTY_BELOW_BYTES)
    if tree.truncated or not index:
        raise SourceError("incomplete")
    return index


INDEX = Source(
    title="index of lists",
    address="api.github.com/repos/DawnbrandBots/yaml-yugi-limit-regulation/git/trees/master",
    query_string="?recursive=1",
    read=_read_index,
    cost_if_lost=(
        "only the current and the announced lists are fetched; set GITHUB_TOKEN if GitHub refused"
    ),
    needed=False,
)


def ban_list_source(series: str, name: date | str) -> Source[ListFile]:
    """`name` is a date, CURRENT or UPCOMING."""
    return Source(
        title=f"{series} list {name}",
        address=f"{_SITE}/{series}/{name}.vector.json",
        read=_read_ban_list,
        cost_if_lost=_COSTS_IF_LOST.get(str(name), _COST_IF_DATED_FILE_IS_LOST),
        needed=name != UPCOMING,
        ban_list_series=series,
    )


def _read_ban_list(path: Path) -> ListFile:
    ban_list = ListFile.model_validate(read_json(path))
    if not ban_list.regulation:
        raise EmptyBanListError("the list is empty")
    return ban_list
