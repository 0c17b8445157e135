"""Holds a ban list against what else is known: its hash, its earlier copy and its neighbours."""

import tomllib
from collections.abc import Mapping
from datetime import date

from deckcli.base import files, places
from deckcli.base.words import join_words, pluralize
from deckcli.cards.sources.download.sizes import has_shrunk
from deckcli.cards.sources.download.source import RefusedError, ShrunkenError, Source
from deckcli.cards.sources.download.store import DownloadStore
from deckcli.cards.sources.yugioh.ban_list_entries import (
    EntryReader,
    ListEntries,
    Numbers,
    loosened,
)
from deckcli.cards.sources.yugioh.ban_list_files import (
    INDEX,
    IndexEntry,
    ListFile,
    UpstreamSeries,
    ban_list_source,
    stored_days,
)

_NEIGHBOURS_WITHIN_DAYS = 730
# Real neighbours differ by up to a sixth. The first Rush lists grew from 3 entries to 9.
_LEAST_SHARE_BY_NEIGHBOUR_SIZE = ((50, 0.7), (10, 0.5), (0, 0.0))


def bundled_lists(series: UpstreamSeries) -> dict[date, Numbers]:
    """Without the retro lists, which a sync does not fetch."""
    lists: dict[date, Numbers] = {}
    for path in (places.bundled() / "formats" / "ygo" / "lists" / series.name).glob("*.toml"):
        table = tomllib.loads(files.read_text(path))
        numbers = dict.fromkeys(table.get("banned", ()), 0)
        numbers.update(table.get("limits", {}))
        numbers.update(table.get("points", {}))
        if table["effective"] >= series.first_day:
            lists[table["effective"]] = numbers
    return lists


class ListVetter:
    """For one series."""

    def __init__(
        self,
        series: UpstreamSeries,
        index: Mapping[date, IndexEntry],
        reader: EntryReader,
        downloads: DownloadStore,
    ) -> None:
        self._reader = reader
        self._series = series
        self._index = index
        self._downloads = downloads
        self._bundled: dict[date, Numbers] = {}
        for day, bundled in bundled_lists(series).items():
            numbers = reader.by_current_keys(bundled)
            # A mirror of other cards altogether has nothing to do with the bundled lists.
            if 2 * len(reader.cards_of(numbers)) > len(numbers):
                self._bundled[day] = numbers

    def vet(self, source: Source[ListFile], file: ListFile) -> None:
        """Raises RefusedError for a file that must not replace the source's last good copy."""
        entry = self._index.get(file.date)
        is_confirmed = self.is_confirmed(file)
        if entry and entry.git_hash and not is_confirmed and self._downloads.is_fresh(INDEX):
            raise RefusedError("refused, as it is not the file that the index of lists describes")
        if self._downloads.accepts_shrinking:
            return
        numbers = self.entries(file).numbers
        earlier = self._earlier_version(source, file)
        if earlier is None:
            self._compare_with_neighbour(file, numbers)
            return
        freed = loosened(self._series, earlier, numbers)
        if freed:
            cards = join_words(sorted(freed), most=3)
            raise ShrunkenError(f"it frees {cards}, unlike the known list of {file.date}")

    def is_confirmed(self, file: ListFile) -> bool:
        """Whether it is the very file that the index names."""
        entry = self._index.get(file.date)
        return entry is not None and entry.git_hash in file.git_hashes

    def entries(self, file: ListFile) -> ListEntries:
        """What a list cannot say is taken from any bundled list of the same day."""
        entries = self._reader.read(self._series, file)
        if entries.unread:
            bundled = self._bundled.get(file.date, {})
            for key in loosened(self._series, bundled, entries.numbers):
                entries.numbers[key] = bundled[key]
        return entries

    def entries_with_doubts(self, file: ListFile, is_current: bool) -> ListEntries:
        """A list that may be damaged is not believed where it alone frees a card."""
        entries = self.entries(file)
        if entries.unread or not self.is_confirmed(file):
            expected = self._expected_numbers(file.date, is_current)
            entries.in_doubt.update(loosened(self._series, expected, entries.numbers))
        if not self._series.gives_points:
            entries.in_doubt.difference_update(
                key for key, copies in entries.numbers.items() if copies == 0
            )
        return entries

    def _expected_numbers(self, day: date, is_current: bool) -> Numbers:
        if day in self._bundled:
            return self._bundled[day]
        expected: dict[str, int] = {}
        earlier_days = [other for other in self._known_days() if other < day]
        if earlier_days:
            expected.update(self._numbers_on(max(earlier_days)))
        if is_current:
            expected.update(self._reader.statuses(self._series))
        return expected

    def _earlier_version(self, source: Source[ListFile], file: ListFile) -> Numbers | None:
        for held in (ban_list_source(self._series.name, file.date), source):
            # The index is a better witness than a copy that may have been damaged on the disk.
            if self.is_confirmed(file) and not self._downloads.has_checksum(held):
                continue
            copy = self._downloads.read_copy(held)
            if copy and copy.date == file.date:
                return self.entries(copy).numbers
        return self._bundled.get(file.date)

    def _compare_with_neighbour(self, file: ListFile, numbers: Numbers) -> None:
        days = [day for day in self._known_days() if day != file.date]
        day = min(days, key=lambda day: abs(day - file.date), default=None)
        if day is None or abs(day - file.date).days > _NEIGHBOURS_WITHIN_DAYS:
            return
        neighbour = self._numbers_on(day)
        least_share = _least_share(len(neighbour))
        count = len(file.entries)
        if has_shrunk(count, len(neighbour), least_share):
            raise ShrunkenError(
                f"it has only {pluralize(count, 'entry', 'entries')}, "
                f"and the list of {day} has {len(neighbour)}"
            )
        shared_count = len(neighbour.keys() & numbers.keys())
        if not self.is_confirmed(file) and has_shrunk(shared_count, len(neighbour), least_share):
            raise ShrunkenError(
                f"it has only {shared_count} of the {len(neighbour)} cards on the list of {day}"
            )

    def _known_days(self) -> list[date]:
        return sorted({*self._bundled, *stored_days(self._series, self._downloads)})

    def _numbers_on(self, day: date) -> Numbers:
        copy = self._downloads.read_copy(ban_list_source(self._series.name, day))
        if copy:
            return self.entries(copy).numbers
        return self._bundled.get(day, {})


def _least_share(neighbour_size: int) -> float:
    return max(share for size, share in _LEAST_SHARE_BY_NEIGHBOUR_SIZE if neighbour_size >= size)
