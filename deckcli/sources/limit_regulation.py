"""YAML Yugi's dated lists, and GitHub's index of them."""

import hashlib
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, NonNegativeInt

from deckcli.base import files
from deckcli.model import DatedList, Restrictions
from deckcli.sources.holdings import Holdings, Problem
from deckcli.sources.source import EmptyListError, Source, SourceError, opened, read_json

SERIES = ("tcg", "ocg", "master-duel", "rush", "genesys")

_SITE = "dawnbrandbots.github.io/yaml-yugi-limit-regulation"
_DATED_FILE = re.compile(r"(?:data/([\w-]+)/)?(\d{4}-\d\d-\d\d)\.vector\.json")
_DAILY = "genesys"
"""Its lists give points, and it has a file for each day that it was scraped."""
_MOST_EMPTY_DAYS = 30
_EMPTY_BELOW_BYTES = 60
# Before 2014 `tcg/` holds OCG lists. The three that equal a retro format's list are bundled.
_TCG_FROM = date(2014, 1, 1)
_TCG_ROUNDED_BEFORE = date(2022, 2, 7)
_MISFILED = {("tcg", date(2022, 5, 23)): date(2022, 5, 17)}
_EARLIER_IN_THE_AMERICAS = {("tcg", date(2024, 4, 22)): date(2024, 4, 15)}


class _List(BaseModel):
    date: date
    regulation: dict[int, NonNegativeInt]


class _Blob(BaseModel):
    path: str
    sha: str = ""
    size: int | None = None


class _Tree(BaseModel):
    tree: list[_Blob]
    truncated: bool = False


Index = Mapping[str, Mapping[date, _Blob]]


def _read_list(path: Path) -> _List:
    found = _List.model_validate(read_json(path))
    if not found.regulation:
        raise EmptyListError("the list is empty")
    return found


def _read_index(path: Path) -> Index:
    tree = _Tree.model_validate(read_json(path))
    index: dict[str, dict[date, _Blob]] = {}
    for blob in tree.tree:
        if (found := _DATED_FILE.fullmatch(blob.path)) and found[1] in SERIES:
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


def _source(series: str, name: object, needed: bool = True) -> Source[_List]:
    cost = "decks get no verdict on the days that it held"
    return Source(f"{series} list {name}", f"{_SITE}/{series}/{name}.vector.json", _read_list, cost, needed)


class _Fetched(NamedTuple):
    lists: dict[date, _List | None]
    """None for one that exists and could not be had."""
    certain: set[date]
    """The dates of lists that are known to follow their predecessor directly."""
    confirmed_by: Source[_List] | Source[Index]


def harvest(holdings: Holdings, keys: Mapping[int, str]) -> list[DatedList]:
    """`keys` gives the catalogue key for each Konami id."""
    index = holdings.get(INDEX) or {}
    fetched = {series: _fetch(holdings, series, index.get(series, {})) for series in SERIES}
    seen = [day for found in fetched.values() if found.confirmed_by.address in holdings.fresh for day in found.lists]
    seen += [day for days in index.values() for day in days] if INDEX.address in holdings.fresh else []
    holdings.evidence = max((day for day in seen if day <= date.today()), default=None)
    return [dated for series in SERIES for dated in _dated(holdings, series, fetched[series], index, keys)]


def _fetch(holdings: Holdings, series: str, blobs: Mapping[date, _Blob]) -> _Fetched:
    indexed = INDEX.address in holdings.fresh
    current_source = _source(series, "current", needed=not indexed)
    current = holdings.get(current_source) if not indexed else None
    upcoming = None
    with suppress(SourceError):
        current = current or (holdings.fetch(current_source) if indexed and series != _DAILY else None)
    with suppress(SourceError):  # there is one only while a list is announced
        upcoming = holdings.fetch(_source(series, "upcoming"))

    wanted = {day: blob for day, blob in blobs.items() if series != "tcg" or day >= _TCG_FROM}
    lists = (
        _newest(holdings, series, wanted)
        if series == _DAILY
        else {d: _one(holdings, series, d, b) for d, b in wanted.items()}
    )
    for name, found in (("current", current), ("upcoming", upcoming)):
        if found and not lists.get(found.date):
            lists[found.date] = found
            with files.replacing(holdings.path(_source(series, found.date))) as copy:
                shutil.copyfile(holdings.path(_source(series, name)), copy)
    if series == _DAILY or not indexed:
        for path in holdings.path(current_source).parent.glob("????-??-??.vector.json"):
            if held := holdings.held(_source(series, day := date.fromisoformat(path.name[:10]))):
                lists[day] = held
    certain = {*blobs, *([upcoming.date] if upcoming and current else [])}
    certain |= set(lists) if indexed and series != _DAILY else set()
    return _Fetched(lists, certain, INDEX if indexed and blobs else current_source)


def _one(holdings: Holdings, series: str, day: date, blob: _Blob) -> _List | None:
    """A dated list, with no request at all if the copy held is the one that the index names."""
    source = _source(series, day)
    with suppress(OSError, SourceError), opened(holdings.path(source)) as file:
        content = file.read()
        if hashlib.sha1(b"blob %d\0%s" % (len(content), content), usedforsecurity=False).hexdigest() == blob.sha:
            return source.parse(holdings.path(source))
    return holdings.get(source)


def _newest(holdings: Holdings, series: str, blobs: Mapping[date, _Blob]) -> dict[date, _List | None]:
    """The newest daily list that is not empty."""
    days = sorted(blobs, reverse=True)
    newest: dict[date, _List | None] = {}
    for day in [day for day in days if (blobs[day].size or _EMPTY_BELOW_BYTES) >= _EMPTY_BELOW_BYTES][
        :_MOST_EMPTY_DAYS
    ]:
        before = len(holdings.problems)
        found = _one(holdings, series, day, blobs[day])
        if found or any(problem.needed for problem in holdings.problems[before:]):
            newest[day] = found
            break
        del holdings.problems[before:]
    if empty := [day for day in days if day > max(newest, default=date.min)]:
        cost = f"the list of {max(newest)} is the newest known" if newest else "no newer list is known"
        holdings.problems.append(Problem(f"{series} lists from {empty[-1]} on", "empty upstream", cost, needed=False))
    return newest


def _dated(
    holdings: Holdings, series: str, fetched: _Fetched, index: Index, keys: Mapping[int, str]
) -> Iterator[DatedList]:
    known = sorted({*fetched.lists, *index.get(series, {})})
    following = dict(zip(known, [*known[1:], None], strict=False))
    for day, found in fetched.lists.items():
        after = following[day]
        until = holdings.as_of(fetched.confirmed_by) or day
        if after:
            eve = _MISFILED.get((series, after), after) - timedelta(1)
            # Without the index, other lists may have come and gone since this one was last seen in force.
            until = eve if after in fetched.certain else min(eve, holdings.as_of(INDEX) or day)
        effective = _MISFILED.get((series, day), day)
        if found and (strangers := len(found.regulation.keys() - keys.keys())) and not after:
            cause = f"{strangers} of its cards are not in the card data"
            holdings.problems.append(Problem(f"{series} list {day}", cause, "those cards stay unknown", needed=False))
        restrictions = _restrictions(series, found, keys) if found else None
        source = f"https://{_source(series, day).address}"
        yield DatedList(series, effective, max(until, effective), source, restrictions, caveat=_caveat(series, day))


def _restrictions(series: str, found: _List, keys: Mapping[int, str]) -> Restrictions:
    entries = {keys[konami_id]: value for konami_id, value in found.regulation.items() if konami_id in keys}
    if series == _DAILY:
        return Restrictions(points=entries)
    return Restrictions([key for key, n in entries.items() if not n], {key: n for key, n in entries.items() if n})


def _caveat(series: str, day: date) -> dict[str, str] | None:
    if earlier := _EARLIER_IN_THE_AMERICAS.get((series, day)):
        text = f"the list of {day} began on {earlier} in the Americas; for an event there, check with --date {day}"
        return {"from": earlier.isoformat(), "until": (day - timedelta(1)).isoformat(), "text": text}
    if series == "tcg" and day < _TCG_ROUNDED_BEFORE:
        text = f"the list of {day} is known only to the month; the one before it may still have held"
        return {"from": day.isoformat(), "until": f"{day:%Y-%m}-31", "text": text}
    return None
