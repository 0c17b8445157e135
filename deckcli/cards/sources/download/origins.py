"""Where a sync gets its files: a folder here, a mirror or the sources themselves in `web`."""

import gzip
from collections.abc import Iterable
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, Protocol

from deckcli.base.errors import DeckcliError
from deckcli.cards.sources.download.source import MissingError, Source, SourceError

CHUNK = 1 << 18
_MOST_BYTES = 1 << 30

Validators = dict[str, str]
"""What tells whether a file has changed since it was fetched."""


class Origin(Protocol):
    name: str
    live: bool
    """Whether its files are today's. A copy may be of any age."""

    def fetch(self, source: Source[Any], target: Path, validators: Validators) -> Validators | None:
        """Write the file to `target`, or return None if it has not changed."""

    def forget(self, source: Source[Any]) -> None:
        """Drop whatever is cached of a file that turned out to be no good."""

    def close(self) -> None: ...


def origin_for(location: str | None, timeout: float) -> Origin:
    if location and not location.lower().startswith(("http://", "https://")):
        return Folder(Path(location.removeprefix("file://")).expanduser())
    from deckcli.cards.sources.download.web import Web

    return Web(location, timeout)


class Folder:
    live = False

    def __init__(self, root: Path) -> None:
        if not root.is_dir():
            raise DeckcliError(f"there is no folder {root} to sync from")
        self.name = str(root.resolve())
        self._root = root

    def fetch(self, source: Source[Any], target: Path, validators: Validators) -> Validators | None:
        for path in (self._root / source.address, self._root / f"{source.address}.gz"):
            try:
                file = open(path, "rb")  # noqa: SIM115
            except (FileNotFoundError, NotADirectoryError):
                continue
            except OSError as error:
                raise SourceError(f"cannot be opened: {error.strerror}") from None
            with file:
                keep(iter(partial(file.read, CHUNK), b""), target, source.bulk)
            return {}
        raise MissingError(f"not in {self._root}")

    def forget(self, source: Source[Any]) -> None:
        """A folder has no cache."""

    def close(self) -> None:
        """Nor anything open."""


def keep(chunks: Iterable[bytes], target: Path, compress: bool) -> None:
    """Write a download down, compressing it if asked and if it is not already."""
    rest = iter(chunks)
    first = next(rest, b"")
    size = 0
    with open(target, "wb") as raw:
        packing = compress and first and not first.startswith(b"\x1f\x8b")
        with gzip.GzipFile("", "wb", 1, raw, mtime=0) if packing else raw as file:
            for chunk in chain([first], rest):
                if (size := size + len(chunk)) > _MOST_BYTES:
                    raise SourceError("larger than 1 GiB")
                file.write(chunk)
