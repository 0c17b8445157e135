"""The last good copy of every upstream file.

A download replaces that copy only once the source's reader has read it whole.
"""

from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any

from deckcli.base import files
from deckcli.cards.sources.download import mirrors
from deckcli.cards.sources.download.origins import Origin
from deckcli.cards.sources.download.source import Content, EmptyBanListError, Source, SourceError
from deckcli.cards.sources.download.state import DownloadState, read_states, write_states
from deckcli.cards.sources.progress import Announce, SyncProblem, SyncStep


class _UnchangedError(Exception):
    """The origin's file is the same as the copy. Leaves `files.replacing` without replacing."""


class DownloadStore:
    """The `downloads/` folder, during one sync."""

    def __init__(self, folder: Path, origin: Origin, announce: Announce) -> None:
        self.origin = origin
        self.problems: list[SyncProblem] = []
        self.inferred_day: date | None = None
        """The newest day that the fetched files speak of. It dates a mirror with no manifest."""
        self._folder = folder
        self._announce = announce
        self._states = read_states(folder)
        self._manifest_dates: dict[str, date] = {}
        self._fresh_addresses: set[str] = set()
        self._discarded_addresses: set[str] = set()

    def fetch_manifest(self) -> None:
        """Learn the dates of a mirror's files, if it states them."""
        if self.origin.is_live:
            return
        with suppress(SourceError):
            self._manifest_dates = self._refresh(mirrors.MANIFEST)

    def fetch(self, source: Source[Content]) -> Content:
        """The origin's file, which becomes the last good copy. Raises SourceError if it fails."""
        self._announce(SyncStep(title=source.title, ban_list_series=source.ban_list_series))
        return self._refresh(source)

    def fetch_or_fall_back(self, source: Source[Content]) -> Content | None:
        """The origin's file, else the last good copy, else None."""
        try:
            return self.fetch(source)
        except SourceError as error:
            return self.fall_back(source, error)

    def fall_back(self, source: Source[Content], error: SourceError) -> Content | None:
        """Record that a fetch has failed, and give the last good copy if there is one."""
        content = self.read_copy(source)
        if content is None:
            cost = source.cost_if_lost
        else:
            cost = f"the copy of {self.as_of(source) or 'the last sync'} is kept"
        problem = SyncProblem(
            source=f"{source.title} ({source.address})",
            cause=str(error),
            cost=cost,
            needed=source.needed and not isinstance(error, EmptyBanListError),
        )
        self.problems.append(problem)
        return content

    def read_copy(self, source: Source[Content]) -> Content | None:
        """The last good copy, or None if it is missing or damaged."""
        try:
            return source.parse(self.path(source))
        except (SourceError, OSError):
            return None

    def path(self, source: Source[Any]) -> Path:
        return self._folder / source.address

    def duplicate(self, source: Source[Content], twin: Source[Content]) -> None:
        """Keep a source's copy as the copy of another source too."""
        files.write(self.path(twin), self.path(source).read_bytes())

    def discard(self, source: Source[Any]) -> None:
        """Drop a file that upstream has withdrawn, here and in a mirror that is saved."""
        self.path(source).unlink(missing_ok=True)
        self._discarded_addresses.add(source.address)

    def is_fresh(self, source: Source[Any]) -> bool:
        """Whether this sync has fetched the file, or learnt that it is unchanged."""
        return source.address in self._fresh_addresses

    def as_of(self, source: Source[Any]) -> date | None:
        """The day on which the last good copy was upstream's newest."""
        return self._date_of(source.address)

    def record_dates(self) -> None:
        """Store the dates of the files that this sync has fetched so far."""
        for address in self._fresh_addresses:
            self._states[address].as_of = self._date_of(address)
        write_states(self._folder, self._states)

    def save_mirror(self, mirror: Path) -> None:
        """Write every last good copy in the layout that `--from` reads."""
        dates = {}
        # The state and the manifest lie at the top, so this finds only the upstream files.
        for path in sorted(self._folder.glob("*/**/*")):
            if not path.is_file():
                continue
            address = path.relative_to(self._folder).as_posix()
            mirrors.copy_to_mirror(mirror, address, download=path)
            day = self._date_of(address)
            if day:
                dates[address] = day
        for address in self._discarded_addresses:
            mirrors.remove_from_mirror(mirror, address)
        mirrors.write_manifest(mirror, dates)

    def _refresh(self, source: Source[Content]) -> Content:
        try:
            content = self._download(source)
        except _UnchangedError:
            copy = self.read_copy(source)
            if copy is None:
                # The copy is damaged. Without it, the origin is asked for the whole file.
                self.path(source).unlink()
                return self.fetch(source)
            content = copy
        self._fresh_addresses.add(source.address)
        if source.bulk:
            # Written at once, so that a sync which is interrupted need not download it again.
            write_states(self._folder, self._states)
        return content

    def _download(self, source: Source[Content]) -> Content:
        path = self.path(source)
        state = self._states.setdefault(source.address, DownloadState())
        with files.replacing(path) as download:
            old_validators = state.validators if path.exists() else {}
            new_validators = self.origin.fetch(source, download, old_validators)
            if new_validators is None:
                raise _UnchangedError
            content = self._parse_download(source, download)
        state.validators = new_validators
        return content

    def _parse_download(self, source: Source[Content], download: Path) -> Content:
        try:
            return source.parse(download)
        except EmptyBanListError:
            raise  # the download itself is sound, so it may stay cached
        except SourceError:
            self.origin.forget(source)
            raise

    def _date_of(self, address: str) -> date | None:
        if address not in self._fresh_addresses:
            return self._states.get(address, DownloadState()).as_of
        if self.origin.is_live:
            return date.today()
        return self._manifest_dates.get(address, self.inferred_day)
