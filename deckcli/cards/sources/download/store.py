"""The last good copy of every upstream file. A download replaces it only once its adapter has read it whole."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, TypeAdapter

from deckcli.base import files
from deckcli.cards.sources.download.origins import Origin, Validators
from deckcli.cards.sources.download.source import (
    EmptyListError,
    Source,
    SourceError,
    opened,
    read_json,
)

T = TypeVar("T")


class Problem(NamedTuple):
    source: str
    cause: str
    cost: str
    needed: bool


class _Manifest(BaseModel):
    """What `--save` writes beside the files, so that a copy never looks newer than it is."""

    version: int = 1
    as_of: dict[str, date]


MANIFEST = Source(
    "mirror dates", "deckcli-mirror.json", lambda path: _Manifest.model_validate(read_json(path))
)


class _Held(BaseModel):
    validators: Validators = {}
    as_of: date | None = None


_STATE = TypeAdapter(dict[str, _Held])


class _UnchangedError(Exception):
    """Leaves `files.replacing` without replacing."""


class DownloadStore:
    def __init__(self, folder: Path, origin: Origin, announce: Callable[[str], None]) -> None:
        self.folder = folder
        self.origin = origin
        self.problems: list[Problem] = []
        self.evidence: date | None = None
        """The newest day that the fetched files speak of, which dates a mirror that has no manifest."""
        self._announce = announce
        self._fresh: set[str] = set()
        self._discarded: set[str] = set()
        self._manifest: dict[str, date] = {}
        self._state: dict[str, _Held] = {}
        with suppress(OSError, ValueError):
            self._state = _STATE.validate_json((folder / "state.json").read_bytes())

    def read_manifest(self) -> None:
        with suppress(SourceError):
            self._manifest = {} if self.origin.live else self.fetch(MANIFEST).as_of

    def path(self, source: Source[Any]) -> Path:
        return self.folder / source.address

    def get(self, source: Source[T]) -> T | None:
        """The file's content: new if that can be had, else the last good copy, with the problem recorded."""
        try:
            return self.fetch(source)
        except SourceError as error:
            return self.fall_back(source, error)

    def fall_back(self, source: Source[T], error: SourceError) -> T | None:
        held = self.held(source)
        cost = (
            source.cost
            if held is None
            else f"the copy of {self.as_of(source) or 'the last sync'} is kept"
        )
        needed = source.needed and not isinstance(error, EmptyListError)
        self.problems.append(
            Problem(f"{source.title} ({source.address})", str(error), cost, needed)
        )
        return held

    def held(self, source: Source[T]) -> T | None:
        with suppress(SourceError, OSError):
            return source.parse(self.path(source))
        return None

    def fetch(self, source: Source[T]) -> T:
        if source is not MANIFEST:
            self._announce(source.title)
        path = self.path(source)
        state = self._state.setdefault(source.address, _Held())
        try:
            with files.replacing(path) as download:
                validators = self.origin.fetch(
                    source, download, state.validators if path.exists() else {}
                )
                if validators is None:
                    raise _UnchangedError
                content = self._checked(source, download)
            state.validators = validators
        except _UnchangedError:
            if (held := self.held(source)) is None:
                path.unlink()
                return self.fetch(source)
            content = held
        self._fresh.add(source.address)
        if source.bulk:  # so that an interrupted sync does not download it again
            self._write_state()
        return content

    def _checked(self, source: Source[T], download: Path) -> T:
        try:
            return source.parse(download)
        except EmptyListError:
            raise
        except SourceError:
            self.origin.forget(source)
            raise

    def copy(self, source: Source[T], twin: Source[T]) -> None:
        files.write(self.path(twin), self.path(source).read_bytes())

    def discard(self, source: Source[Any]) -> None:
        """Drop a file that upstream has withdrawn, here and in a mirror that is saved."""
        self.path(source).unlink(missing_ok=True)
        self._discarded.add(source.address)

    def is_fresh(self, source: Source[Any]) -> bool:
        """Whether this sync has had the file, or confirmed it."""
        return source.address in self._fresh

    def as_of(self, source: Source[Any]) -> date | None:
        """The day on which the held copy was upstream's newest."""
        return self._as_of(source.address)

    def _as_of(self, address: str) -> date | None:
        if address in self._fresh:
            return date.today() if self.origin.live else self._manifest.get(address, self.evidence)
        return self._state.get(address, _Held()).as_of

    def record_dates(self) -> None:
        for address in self._fresh:
            self._state[address].as_of = self._as_of(address)
        self._write_state()

    def _write_state(self) -> None:
        files.write(self.folder / "state.json", _STATE.dump_json(self._state))

    def save_mirror(self, target: Path) -> None:
        """Write every held file in the layout that `--from` reads."""
        dates = {}
        for held in sorted(path for path in self.folder.glob("*/**/*") if path.is_file()):
            address = held.relative_to(self.folder).as_posix()
            with open(held, "rb") as raw:
                # A plain file is read before a compressed one, so an old plain one must not be left to hide the new.
                packed = raw.read(2) == b"\x1f\x8b" and not (target / address).exists()
                raw.seek(0)
                with (
                    files.replacing(target / f"{address}{'.gz' * packed}") as copy,
                    open(copy, "wb") as out,
                    opened(held) as plain,
                ):
                    shutil.copyfileobj(raw if packed else plain, out)
            if day := self._as_of(address):
                dates[address] = day
        for address in self._discarded:
            for name in (address, f"{address}.gz"):
                (target / name).unlink(missing_ok=True)
        files.write(target / MANIFEST.address, _Manifest(as_of=dates).model_dump_json(indent=1))
