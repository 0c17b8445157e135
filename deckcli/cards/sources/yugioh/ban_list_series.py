"""Fetches one series of ban lists, and works out how long each is known to hold."""

from collections.abc import Mapping
from datetime import date
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from deckcli.cards.sources.download.source import (
    EmptyBanListError,
    MissingFileError,
    RefusedError,
    Source,
    SourceError,
)
from deckcli.cards.sources.download.store import DownloadStore
from deckcli.cards.sources.progress import SyncProblem
from deckcli.cards.sources.yugioh.ban_list_files import (
    CURRENT,
    INDEX,
    UPCOMING,
    IndexEntry,
    ListFile,
    UpstreamSeries,
    ban_list_source,
    stored_days,
)
from deckcli.cards.sources.yugioh.ban_list_vetting import ListVetter

_MAX_EMPTY_DAYS = 30
"""How many daily files are tried in the search for one that is not empty."""


class BanListPeriod(NamedTuple):
    """What is known of one ban list, in upstream's dates."""

    day: date
    file: ListFile | None
    """None for a ban list that exists and could not be fetched."""
    next_day: date | None
    """The date of the next ban list that is known."""
    confirmed_until: date
    """Up to this day, no unknown ban list can have come."""


class SeriesFetcher:
    """The index and the current ban list may each be fresh, left by an earlier sync, or missing."""

    def __init__(
        self,
        series: UpstreamSeries,
        index: Mapping[date, IndexEntry],
        vetter: ListVetter,
        downloads: DownloadStore,
    ) -> None:
        """`index` is the series' own part of the index."""
        self.series = series
        self.vetter = vetter
        self._downloads = downloads
        self._index = {day: entry for day, entry in index.items() if series.has_day(day)}
        self._has_fresh_index = bool(index) and downloads.is_fresh(INDEX)
        self._current: ListFile | None = None
        self._upcoming: ListFile | None = None
        self._files: dict[date, ListFile | None] = {}
        """None for a ban list that could not be fetched."""
        self._refused_days: set[date] = set()

    def fetch(self) -> None:
        self._current = self._fetch_current()
        self._upcoming = self._fetch_upcoming()
        if self.series.is_daily:
            self._fetch_newest_daily()
            self._report_empty_days()
        else:
            self._fetch_all_dated()
        for file in (*self._read_earlier_copies(), self._current, self._upcoming):
            if file is None or file.date in self.series.false_days:
                continue
            if self._files.get(file.date) is None:
                self._files[file.date] = file
        # A new ban list that is refused still shows that the one before it has ended.
        newest_day = max(self._files, default=date.min)
        for day in self._refused_days:
            if day > newest_day:
                self._files[day] = None

    @property
    def current_day(self) -> date | None:
        return self._current.date if self._current else None

    def days_passed(self) -> list[date]:
        """Days that had come when the origin's files were taken.

        The day of an announced ban list may not have come, so it is not among them.
        """
        days: list[date] = []
        if self._has_fresh_index and self.series.is_daily:
            days.extend(self._index)
        if self._current and self._has_fresh_current():
            days.append(self._current.date)
        return days

    def periods(self) -> list[BanListPeriod]:
        """The oldest first."""
        known_days = sorted(self._files.keys() | self._index.keys())
        periods = []
        for day, next_day in zip_longest(known_days, known_days[1:]):
            if day not in self._files:
                continue
            period = BanListPeriod(
                day=day,
                file=self._files[day],
                next_day=next_day,
                confirmed_until=self._confirmed_until(day, next_day),
            )
            periods.append(period)
        return periods

    def _confirmed_until(self, day: date, next_day: date | None) -> date:
        confirmations: list[date | None] = [day]
        if self._index:
            # The index names every ban list that there was on the day that it was taken.
            confirmations.append(self._downloads.as_of(INDEX))
            if next_day in self._index:
                confirmations.append(next_day)
        if self._current and self._current.date == day:
            confirmations.append(self._downloads.as_of(self._source(CURRENT)))
            # An old copy of the current ban list does not show that none came in between.
            if self._upcoming and self._upcoming.date == next_day and self._has_fresh_current():
                confirmations.append(next_day)
        return max(confirmation for confirmation in confirmations if confirmation)

    def _source(self, name: date | str) -> Source[ListFile]:
        return ban_list_source(self.series.name, name)

    def _has_fresh_current(self) -> bool:
        return self._downloads.is_fresh(self._source(CURRENT))

    def _fetch(self, source: Source[ListFile]) -> ListFile:
        try:
            return self._downloads.fetch(source, vet=partial(self._vet, source))
        except EmptyBanListError as error:
            if self.series.is_daily:
                raise
            raise RefusedError(str(error)) from None

    def _vet(self, source: Source[ListFile], file: ListFile) -> None:
        try:
            self.vetter.vet(source, file)
        except RefusedError:
            self._refused_days.add(file.date)
            raise

    def _fetch_current(self) -> ListFile | None:
        source = self._source(CURRENT)
        try:
            current = self._fetch(source)
        except RefusedError as error:
            return self._downloads.fall_back(source, error)
        except SourceError as error:
            if self._has_fresh_index:  # nothing is lost: the index leads to the dated file
                return self._downloads.read_copy(source)
            return self._downloads.fall_back(source, error)
        # Filing it under its date too spares that download, and keeps it once it is replaced.
        self._downloads.duplicate(source, self._source(current.date))
        return current

    def _fetch_upcoming(self) -> ListFile | None:
        source = self._source(UPCOMING)
        try:
            return self._fetch(source)
        except MissingFileError:  # the file exists only while a ban list is announced
            self._downloads.discard(source)
            return None
        except SourceError as error:
            if self._has_fresh_index:
                return None
            return self._downloads.fall_back(source, error)

    def _fetch_all_dated(self) -> None:
        """The newest first, as a site that keeps failing is given up on."""
        for day in sorted(self._index, reverse=True):
            file = self._read_unchanged_copy(day)
            if file is None:
                try:
                    file = self._fetch(self._source(day))
                except SourceError as error:
                    file = self._downloads.fall_back(self._source(day), error)
            self._files[day] = file

    def _fetch_newest_daily(self) -> None:
        """Fetch only the newest file that is not empty."""
        days = [day for day, entry in self._index.items() if not entry.is_empty]
        for day in sorted(days, reverse=True)[:_MAX_EMPTY_DAYS]:
            source = self._source(day)
            try:
                self._files[day] = self._read_unchanged_copy(day) or self._fetch(source)
            except EmptyBanListError:
                continue
            except SourceError as error:
                self._files[day] = self._downloads.fall_back(source, error)
            return

    def _report_empty_days(self) -> None:
        """Warn of the daily files that are newer than the newest one that is not empty."""
        newest_day = max(self._files, default=date.min)
        empty_days = [day for day in self._index if day > newest_day]
        if not empty_days:
            return
        if self._files:
            cost = f"the list of {newest_day} is the newest known"
        else:
            cost = "no newer list is known"
        problem = SyncProblem(
            source=f"{self.series.name} lists from {min(empty_days)} on",
            cause="empty upstream",
            cost=cost,
            needed=False,
        )
        self._downloads.problems.append(problem)

    def _read_unchanged_copy(self, day: date) -> ListFile | None:
        """The last good copy, if it is the very file that the index names. It needs no request."""
        copy = self._downloads.read_copy(self._source(day))
        if copy is not None and self.vetter.is_confirmed(copy):
            return copy
        return None

    def _read_earlier_copies(self) -> list[ListFile | None]:
        """The ban lists of earlier syncs, unless this sync has fetched them all."""
        if self._has_fresh_index and not self.series.is_daily:
            return []
        days = stored_days(self.series, self._downloads)
        return [self._downloads.read_copy(self._source(day)) for day in days]
