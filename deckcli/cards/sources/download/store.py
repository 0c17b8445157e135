"""The last good copy of every upstream file.

A download replaces that copy only once the source's reader has read it whole, and it is not
much smaller than that copy.
"""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any

from deckcli.base import files
from deckcli.cards.sources.download import mirrors, sizes
from deckcli.cards.sources.download.origins import Origin, Validators
from deckcli.cards.sources.download.source import (
    DAMAGED_FILE_ERRORS,
    Content,
    EmptyBanListError,
    Source,
    SourceError,
)
from deckcli.cards.sources.download.state import (
    DownloadState,
    checksum_of,
    read_states,
    write_states,
)
from deckcli.cards.sources.progress import Announce, SyncProblem, SyncStep

Vet = Callable[[Content], None]
"""Given what a file says, raises SourceError if it must not be used."""


def _accept(content: object) -> None:
    """For a source with no checks of its own."""


class _UnchangedError(Exception):
    """The origin's file is the same as the copy. Leaves `files.replacing` without replacing."""


class DownloadStore:
    """The `downloads/` folder, during one sync."""

    def __init__(
        self, folder: Path, origin: Origin, announce: Announce, accepts_shrinking: bool = False
    ) -> None:
        self.origin = origin
        self.accepts_shrinking = accepts_shrinking
        self.known_sizes: dict[str, int] = {}
        """By address, how large a file is when there is no copy to compare it with."""
        self.problems: list[SyncProblem] = []
        self.inferred_day: date | None = None
        """The newest day that the fetched files speak of. It dates a mirror with no manifest."""
        self.folder = folder
        self._announce = announce
        self._is_real: bool | None = None
        self._states = read_states(folder)
        self._manifest_dates: dict[str, date] = {}
        self._fresh_addresses: set[str] = set()
        self._discarded_addresses: set[str] = set()

    def fetch_manifest(self) -> None:
        """Learn the dates of a mirror's files, if it states them."""
        if self.origin.is_live:
            return
        with suppress(SourceError):
            self._manifest_dates = self._refresh(mirrors.MANIFEST, _accept)

    def fetch(self, source: Source[Content], vet: Vet[Content] = _accept) -> Content:
        """The origin's file, which becomes the last good copy. Raises SourceError if it fails."""
        self._announce(SyncStep(title=source.title, ban_list_series=source.ban_list_series))
        return self._refresh(source, vet)

    def fetch_or_fall_back(
        self, source: Source[Content], vet: Vet[Content] = _accept
    ) -> Content | None:
        """The origin's file, else the last good copy, else None."""
        try:
            return self.fetch(source, vet)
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
        with suppress(SourceError, OSError):
            if not self._has_changed(source.address):
                return source.parse(self.path(source))
        return None

    def path(self, source: Source[Any]) -> Path:
        return self.folder / source.address

    def duplicate(self, source: Source[Content], twin: Source[Content]) -> None:
        """Keep a source's copy as the copy of another source too."""
        checksum = checksum_of(self.path(source))
        state = self._states.setdefault(twin.address, DownloadState())
        if state.checksum != checksum:
            self._forget_content(state)
        files.write(self.path(twin), self.path(source).read_bytes())
        state.checksum = checksum

    def discard(self, source: Source[Any]) -> None:
        """Drop a file that upstream has withdrawn, here and in a mirror that is saved."""
        self.path(source).unlink(missing_ok=True)
        self._discarded_addresses.add(source.address)

    def has_checksum(self, source: Source[Any]) -> bool:
        """Whether damage to the last good copy would show."""
        return self._states.get(source.address, DownloadState()).checksum is not None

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
        write_states(self.folder, self._states)

    def save_mirror(self, mirror: Path) -> None:
        """Write every last good copy in the layout that `--from` reads."""
        dates = {}
        # The state and the manifest lie at the top, so this finds only the upstream files.
        for path in sorted(self.folder.glob("*/**/*")):
            if not path.is_file():
                continue
            address = path.relative_to(self.folder).as_posix()
            if not self._copy_to_mirror(mirror, address):
                continue
            day = self._date_of(address)
            if day:
                dates[address] = day
        for address in self._discarded_addresses:
            mirrors.remove_from_mirror(mirror, address)
        mirrors.write_manifest(mirror, dates)

    def _copy_to_mirror(self, mirror: Path, address: str) -> bool:
        """Returns whether the copy was sound. A damaged one must not replace the mirror's."""
        with suppress(SourceError, *DAMAGED_FILE_ERRORS):
            if not self._has_changed(address):
                mirrors.copy_to_mirror(mirror, address, download=self.folder / address)
                return True
        problem = SyncProblem(
            source=address,
            cause="the stored download is damaged",
            cost="it is not saved in the mirror",
            needed=False,
        )
        self.problems.append(problem)
        return False

    def _has_changed(self, address: str) -> bool:
        """Whether a copy is known to differ from what was downloaded."""
        checksum = self._states.get(address, DownloadState()).checksum
        return checksum is not None and checksum != checksum_of(self.folder / address)

    def _refresh(self, source: Source[Content], vet: Vet[Content]) -> Content:
        try:
            content = self._download(source, vet)
        except _UnchangedError:
            copy = self.read_copy(source)
            if copy is None:
                # The copy is damaged. Without it, the origin is asked for the whole file.
                self.path(source).unlink()
                return self.fetch(source, vet)
            vet(copy)
            content = copy
        self._fresh_addresses.add(source.address)
        if source.bulk:
            # Written at once, so that a sync which is interrupted need not download it again.
            write_states(self.folder, self._states)
        return content

    def _download(self, source: Source[Content], vet: Vet[Content]) -> Content:
        state = self._states.setdefault(source.address, DownloadState())
        with files.replacing(self.path(source)) as download:
            new_validators = self._fetch_if_changed(source, download)
            try:
                content, size = self._parse_and_measure(source, download)
                vet(content)
            except EmptyBanListError:
                state.empty_validators = new_validators
                raise
            except SourceError:
                self.origin.forget(source)  # it may have been damaged on the way
                raise
            checksum = checksum_of(download)
            if state.checksum != checksum:
                self._forget_content(state)
        state.validators = new_validators
        state.checksum = checksum
        state.size = size
        return content

    def _fetch_if_changed(self, source: Source[Any], download: Path) -> Validators:
        state = self._states[source.address]
        old_validators = state.empty_validators
        # A copy with no checksum may be damaged, so then the whole file is asked for.
        if not old_validators and self.path(source).exists() and self.has_checksum(source):
            old_validators = state.validators
        new_validators = self.origin.fetch(source, download, old_validators)
        if new_validators is not None:
            state.empty_validators = {}
            return new_validators
        if state.empty_validators:
            raise EmptyBanListError
        raise _UnchangedError

    def _parse_and_measure(
        self, source: Source[Content], download: Path
    ) -> tuple[Content, sizes.Size]:
        if self.accepts_shrinking or source.may_shrink:
            content = source.parse(download)
            return content, sizes.measure(content, download)

        copy_size = self._size_of_copy(source)  # first, so that only one of the two is in memory
        content = source.parse(download)
        size = sizes.measure(content, download)
        known_amount = self.known_sizes.get(source.address, 0)
        if copy_size and copy_size.unit == size.unit:
            sizes.compare_with_copy(source, size, copy_size)
        elif sizes.is_far_below(size, known_amount) and self._has_real_files():
            sizes.refuse_as_far_below(size, known_amount)
        return content, size

    def _has_real_files(self) -> bool:
        """A mirror in which every file is small is made by hand, and was not cut short."""
        if self._is_real is None:
            self._is_real = self.origin.is_live or sizes.has_large_file(
                self.origin, self.known_sizes
            )
            if not self._is_real:
                problem = SyncProblem(
                    source=self.origin.name,
                    cause="all its files are far smaller than the real sources'",
                    cost="most cards and bans may be missing",
                    needed=False,
                )
                self.problems.append(problem)
        return self._is_real

    def _size_of_copy(self, source: Source[Any]) -> sizes.Size | None:
        recorded = self._states[source.address].size
        if recorded:
            return recorded
        copy = self.read_copy(source)
        if copy is None:
            return None
        return sizes.measure(copy, self.path(source))

    def _forget_content(self, state: DownloadState) -> None:
        """Before a copy is replaced, so that a stopped sync leaves no wrong checksum."""
        was_recorded = state.checksum is not None
        state.validators = {}
        state.checksum = None
        state.size = None
        if was_recorded:
            write_states(self.folder, self._states)

    def _date_of(self, address: str) -> date | None:
        if address not in self._fresh_addresses:
            return self._states.get(address, DownloadState()).as_of
        if self.origin.is_live:
            return date.today()
        return self._manifest_dates.get(address, self.inferred_day)
