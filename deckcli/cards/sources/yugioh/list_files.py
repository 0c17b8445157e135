"""Fetches YAML Yugi's dated lists, by GitHub's index of them, and works out how long each is known to hold."""

import hashlib
import re
from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, NonNegativeInt

from deckcli.cards.sources.download.source import (
    EmptyListError,
    MissingError,
    Source,
    SourceError,
    opened,
    read_json,
)
from deckcli.cards.sources.download.store import DownloadStore, Problem

DAILY = "genesys"
"""The series that has a file for each day that it was scraped."""

_SITE = "dawnbrandbots.github.io/yaml-yugi-limit-regulation"
_DATED_FILE = re.compile(r"data/([\w-]+)/(\d{4}-\d\d-\d\d)\.vector\.json")
_MOST_EMPTY_DAYS = 30
_EMPTY_BELOW_BYTES = 60
_COSTS = {"current": "a new list may be missed", "upcoming": "an announced list may be missed"}


class ListFile(BaseModel):
    date: date
    regulation: dict[int, NonNegativeInt]


class _Blob(BaseModel):
    path: str
    sha: str = ""
    size: int = _EMPTY_BELOW_BYTES


class _Tree(BaseModel):
    tree: list[_Blob]
    truncated: bool = False


def _read_list(path: Path) -> ListFile:
    found = ListFile.model_validate(read_json(path))
    if not found.regulation:
        raise EmptyListError("the list is empty")
    return found


def _read_index(path: Path) -> dict[str, dict[date, _Blob]]:
    tree = _Tree.model_validate(read_json(path))
    index: dict[str, dict[date, _Blob]] = {}
    for blob in tree.tree:
        if found := _DATED_FILE.fullmatch(blob.path):
            index.setdefault(found[1], {})[date.fromisoformat(found[2])] = blob
    if tree.truncated or not index:
        raise SourceError("incomplete")
    return index


INDEX = Source(
    "index of lists",
    "api.github.com/repos/DawnbrandBots/yaml-yugi-limit-regulation/git/trees/master",
    _read_index,
    "only the current and the announced lists are fetched; set GITHUB_TOKEN if GitHub refused",
    needed=False,
    query="?recursive=1",
)


class Span(NamedTuple):
    """What is known of one list, in upstream's dates."""

    day: date
    content: ListFile | None
    """None for a list that exists and could not be had."""
    following: date | None
    """The date of the next list that is known."""
    confirmed: date
    """A day up to which no list came that is not known."""


class SeriesFiles:
    """One series' lists. The index and `current` may each be of this sync, held from an earlier one, or missing."""

    def __init__(
        self, downloads: DownloadStore, name: str, blobs: Mapping[date, _Blob], first: date
    ) -> None:
        """`blobs` is the series' part of the index. Lists from before `first` are not fetched."""
        self.name = name
        self._holdings = downloads
        self._blobs = {day: blob for day, blob in blobs.items() if day >= first}
        self._indexed = bool(blobs) and downloads.is_fresh(INDEX)
        self._current = self._fetch_current()
        self._upcoming = self._fetch_upcoming()
        self._lists = self._fetch_newest() if name == DAILY else self._fetch_all()
        for found in filter(None, (*self._held(), self._current, self._upcoming)):
            self._lists[found.date] = self._lists.get(found.date) or found

    def source(self, name: date | str) -> Source[ListFile]:
        cost = _COSTS.get(str(name), "decks get no verdict on the days that it held")
        address = f"{_SITE}/{self.name}/{name}.vector.json"
        return Source(
            f"{self.name} list {name}", address, _read_list, cost, needed=name != "upcoming"
        )

    def days_passed(self) -> list[date]:
        """Days that had come when the origin's files were taken. An announced list's day may not have."""
        days = list(self._blobs) if self._indexed and self.name == DAILY else []
        return days + ([self._current.date] if self._current and self._is_fresh("current") else [])

    def spans(self) -> list[Span]:
        known = sorted({*self._lists, *self._blobs})
        return [
            Span(day, self._lists[day], following, self._confirmed(day, following))
            for day, following in zip(known, [*known[1:], None], strict=False)
            if day in self._lists
        ]

    def _confirmed(self, day: date, following: date | None) -> date:
        days: list[date | None] = [day]
        if self._blobs:
            days += [self._holdings.as_of(INDEX), following if following in self._blobs else None]
        if self._current and self._current.date == day:
            announced = (
                self._upcoming and self._upcoming.date == following and self._is_fresh("current")
            )
            days += [self._holdings.as_of(self.source("current")), following if announced else None]
        return max(filter(None, days))

    def _is_fresh(self, name: str) -> bool:
        return self._holdings.is_fresh(self.source(name))

    def _fetch_current(self) -> ListFile | None:
        """It is filed under its date too, which spares that download and keeps it once it is replaced."""
        source = self.source("current")
        try:
            found = self._holdings.fetch(source)
        except SourceError as error:
            return (
                self._holdings.held(source)
                if self._indexed
                else self._holdings.fall_back(source, error)
            )
        self._holdings.copy(source, self.source(found.date))
        return found

    def _fetch_upcoming(self) -> ListFile | None:
        source = self.source("upcoming")
        try:
            return self._holdings.fetch(source)
        except MissingError:  # there is one only while a list is announced
            self._holdings.discard(source)
            return None
        except SourceError as error:
            return None if self._indexed else self._holdings.fall_back(source, error)

    def _fetch_all(self) -> dict[date, ListFile | None]:
        """The newest first, as a site that keeps failing is given up on."""
        days = sorted(self._blobs, reverse=True)
        return {day: self._unchanged(day) or self._holdings.get(self.source(day)) for day in days}

    def _fetch_newest(self) -> dict[date, ListFile | None]:
        """The newest daily list that is not empty."""
        newest: dict[date, ListFile | None] = {}
        days = sorted(
            (day for day, blob in self._blobs.items() if blob.size >= _EMPTY_BELOW_BYTES),
            reverse=True,
        )
        for day in days[:_MOST_EMPTY_DAYS]:
            try:
                newest[day] = self._unchanged(day) or self._holdings.fetch(self.source(day))
            except EmptyListError:
                continue
            except SourceError as error:
                newest[day] = self._holdings.fall_back(self.source(day), error)
            break
        if empty := [day for day in self._blobs if day > max(newest, default=date.min)]:
            cost = (
                f"the list of {max(newest)} is the newest known"
                if newest
                else "no newer list is known"
            )
            title = f"{self.name} lists from {min(empty)} on"
            self._holdings.problems.append(Problem(title, "empty upstream", cost, needed=False))
        return newest

    def _unchanged(self, day: date) -> ListFile | None:
        """The copy held, if it is the very file that the index names. Then no request is needed."""
        source = self.source(day)
        found = self._holdings.held(source)
        return (
            found
            if found and _git_hash(self._holdings.path(source)) == self._blobs[day].sha
            else None
        )

    def _held(self) -> list[ListFile | None]:
        """The lists of earlier syncs, where this one has not fetched them all."""
        if self._indexed and self.name != DAILY:
            return []
        paths = self._holdings.path(self.source("current")).parent.glob("????-??-??.vector.json")
        return [self._holdings.held(self.source(path.name[:10])) for path in paths]


def _git_hash(path: Path) -> str:
    with opened(path) as file:
        content = file.read()
    return hashlib.sha1(b"blob %d\0%s" % (len(content), content), usedforsecurity=False).hexdigest()
