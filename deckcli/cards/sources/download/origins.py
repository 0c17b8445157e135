"""Where a sync gets its files: a local folder, or a server, which `web` talks to."""

import gzip
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import IO, Any, Protocol

from deckcli.base.errors import DeckcliError
from deckcli.cards.sources.download.source import (
    GZIP_SIGNATURE,
    MissingFileError,
    Source,
    SourceError,
)

CHUNK_BYTES = 256 * 1024
_MAX_DOWNLOAD_BYTES = 1024**3

Validators = dict[str, str]
"""What tells whether a file has changed since it was fetched: its URL, ETag and Last-Modified."""


class Origin(Protocol):
    name: str
    is_live: bool
    """Whether its files are today's. A mirror's may be of any age."""

    def fetch(self, source: Source[Any], target: Path, validators: Validators) -> Validators | None:
        """Write the file to `target`, or return None if it has not changed."""

    def forget(self, source: Source[Any]) -> None:
        """Drop whatever is cached of a file that turned out to be no good."""

    def close(self) -> None: ...


def open_origin(mirror: str | None, timeout: float) -> Origin:
    """A mirror's folder or URL, or else the sources themselves."""
    if mirror and not mirror.lower().startswith(("http://", "https://")):
        return FolderOrigin(Path(mirror.removeprefix("file://")).expanduser())

    from deckcli.cards.sources.download.web import WebOrigin  # requests is slow to import

    return WebOrigin(mirror, timeout)


class FolderOrigin:
    is_live = False

    def __init__(self, root: Path) -> None:
        if not root.is_dir():
            raise DeckcliError(f"there is no folder {root} to sync from")
        self.name = str(root.resolve())
        self._root = root

    def fetch(self, source: Source[Any], target: Path, validators: Validators) -> Validators | None:
        with self._open(source) as file:
            write_download(_read_chunks(file), target, compress=source.bulk)
        return {}

    def forget(self, source: Source[Any]) -> None:
        """A folder has no cache."""

    def close(self) -> None:
        """A folder keeps nothing open."""

    def _open(self, source: Source[Any]) -> IO[bytes]:
        for name in (source.address, f"{source.address}.gz"):
            try:
                return open(self._root / name, "rb")
            except (FileNotFoundError, NotADirectoryError):
                continue
            except OSError as error:
                raise SourceError(f"cannot be opened: {error.strerror}") from None
        raise MissingFileError(f"not in {self._root}")


def write_download(chunks: Iterable[bytes], target: Path, compress: bool) -> None:
    """Write a download to a file, compressing it if asked and if it is not compressed already."""
    later_chunks = iter(chunks)
    first_chunk = next(later_chunks, b"")
    all_chunks = chain([first_chunk], later_chunks)
    with open(target, "wb") as file:
        if compress and first_chunk and not first_chunk.startswith(GZIP_SIGNATURE):
            # With no name and no time in the header, the same content gives the same bytes.
            with gzip.GzipFile("", "wb", compresslevel=1, fileobj=file, mtime=0) as compressed:
                compressed.writelines(_limit_size(all_chunks))
        else:
            file.writelines(_limit_size(all_chunks))


def _read_chunks(file: IO[bytes]) -> Iterator[bytes]:
    while True:
        chunk = file.read(CHUNK_BYTES)
        if not chunk:
            return
        yield chunk


def _limit_size(chunks: Iterable[bytes]) -> Iterator[bytes]:
    size = 0
    for chunk in chunks:
        size += len(chunk)
        if size > _MAX_DOWNLOAD_BYTES:
            raise SourceError("larger than 1 GiB")
        yield chunk
