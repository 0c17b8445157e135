"""The files of YAML Yugi's ban lists, and GitHub's index of them.

A series has a file for each date, and two more: `current`, and at times `upcoming`.
"""

import hashlib
import json
import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path
from sys import intern
from typing import Any, NamedTuple

from pydantic import BaseModel

from deckcli.cards.sources.download.source import (
    EmptyBanListError,
    RefusedError,
    Source,
    SourceError,
    read_json,
    read_whole,
)
from deckcli.cards.sources.download.store import DownloadStore

CURRENT = "current"
UPCOMING = "upcoming"

_SITE = "dawnbrandbots.github.io/yaml-yugi-limit-regulation"
_DATED_PATH = re.compile(r"data/(?P<series>[\w-]+)/(?P<day>\d{4}-\d\d-\d\d)\.vector\.json")
"""`data/tcg/2024-04-22.vector.json`"""
_EMPTY_BELOW_BYTES = 60
_MOST_ENTRIES = 10_000
_COSTS_IF_LOST = {
    CURRENT: "a new list may be missed",
    UPCOMING: "an announced list may be missed",
}
_COST_IF_DATED_FILE_IS_LOST = "decks get no verdict on the days that it held"


class UpstreamSeries(NamedTuple):
    """How upstream keeps a series of ban lists."""

    name: str
    first_day: date = date.min
    """Ban lists from before it are not fetched."""
    false_days: Collection[date] = ()
    """The dates of files that are copies of a later ban list."""
    is_daily: bool = False
    """Whether it has a file for each day that it was scraped, and not one for each change."""
    gives_points: bool = False
    """Whether its numbers are points, and not copies."""
    is_rush: bool = False

    def has_day(self, day: date) -> bool:
        return day >= self.first_day and day not in self.false_days


class ListFile(NamedTuple):
    date: date
    entries: Sequence[tuple[str, object]]
    """As written. They should be Konami ids, each with the copies allowed or the points."""
    git_hashes: Collection[str]
    """Of the file as it is, and with the line ends that git on Windows changes put back."""


class _JsonObject(dict[str, Any]):
    """Also keeps the values of a key that is written twice."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


class _ListTable(BaseModel):
    date: date
    regulation: dict[str, Any]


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
        read=partial(_read_ban_list, name=name),
        cost_if_lost=_COSTS_IF_LOST.get(str(name), _COST_IF_DATED_FILE_IS_LOST),
        needed=name != UPCOMING,
        ban_list_series=series,
        may_shrink=True,
    )


def stored_days(series: UpstreamSeries, downloads: DownloadStore) -> list[date]:
    """The dates of the series' files that have been downloaded."""
    folder = downloads.path(ban_list_source(series.name, CURRENT)).parent
    days = []
    for path in folder.glob("????-??-??.vector.json"):
        with suppress(ValueError):
            days.append(date.fromisoformat(path.name.removesuffix(".vector.json")))
    return sorted(day for day in days if series.has_day(day))


def _read_ban_list(path: Path, name: date | str) -> ListFile:
    content = read_whole(path)
    written = json.loads(content, object_pairs_hook=_JsonObject)
    table = _ListTable.model_validate(written)
    if not table.regulation:
        raise EmptyBanListError
    if len(table.regulation) > _MOST_ENTRIES:
        raise SourceError(f"it has over {_MOST_ENTRIES:,} entries")
    if isinstance(name, date) and table.date != name:
        raise RefusedError(f"refused, as it holds the list of {table.date}")
    return ListFile(
        date=table.date,
        entries=[(intern(key), value) for key, value in written["regulation"].pairs],
        git_hashes={_git_hash(content), _git_hash(content.replace(b"\r\n", b"\n"))},
    )


def _git_hash(content: bytes) -> str:
    git_object = b"blob %d\0%s" % (len(content), content)
    return hashlib.sha1(git_object, usedforsecurity=False).hexdigest()
