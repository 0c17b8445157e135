"""Where a sync gets its files: a local folder, or a server, which `web` talks to."""

import gzip
import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import IO, Any, Protocol
from urllib.parse import unquote

from deckcli.base.errors import DeckcliError
from deckcli.cards.sources.download.source import (
    CHUNK_BYTES,
    GZIP_SIGNATURE,
    MAX_BULK_FILE_MIB,
    MAX_FILE_MIB,
    MEBIBYTE,
    MissingFileError,
    Source,
    SourceError,
)

_FILE_URL = re.compile(r"file:(?://(?P<host>[^/\\]*))?(?P<path>.*)", re.IGNORECASE)
_DRIVE = re.compile(r"/?(?P<letter>[A-Za-z])[:|](?=[/\\]|$)")
"""The `/C:` of `file:///C:/cards`."""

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
        return FolderOrigin(Path(folder_of(mirror, on_windows=os.name == "nt")).expanduser())

    from deckcli.cards.sources.download.web import WebOrigin  # requests is slow to import

    return WebOrigin(mirror, timeout)


def folder_of(mirror: str, on_windows: bool) -> str:
    """The path that a `file:` URL stands for. Any other text is a path already."""
    url = _FILE_URL.fullmatch(mirror)
    if not url:
        return mirror
    host = url["host"] or ""
    if host.lower() == "localhost":
        host = ""
    written = host + url["path"]
    if not on_windows:
        # People also put `file://` before a path as it is, which may be relative or hold a `%`.
        return written if os.path.isdir(written) else unquote(written)

    path = unquote(written)
    drive = _DRIVE.match(path)
    if drive:
        return f"{drive['letter']}:{path[drive.end() :] or '/'}"
    if host:
        return f"//{path}"  # a network share
    return path


class FolderOrigin:
    is_live = False

    def __init__(self, root: Path) -> None:
        if not root.is_dir():
            raise DeckcliError(f"there is no folder {root} to sync from")
        self.name = str(root.resolve())
        self._root = root

    def fetch(self, source: Source[Any], target: Path, validators: Validators) -> Validators | None:
        with self._open(source) as file:
            write_download(_read_chunks(file), target, bulk=source.bulk)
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


def write_download(chunks: Iterable[bytes], target: Path, bulk: bool) -> None:
    """Write a download to a file. A bulk one is compressed, unless it is so already."""
    later_chunks = iter(chunks)
    first_chunk = next(later_chunks, b"")
    all_chunks = limit_size(chain([first_chunk], later_chunks), bulk)
    with open(target, "wb") as file:
        if bulk and first_chunk and not first_chunk.startswith(GZIP_SIGNATURE):
            # With no name and no time in the header, the same content gives the same bytes.
            with gzip.GzipFile("", "wb", compresslevel=1, fileobj=file, mtime=0) as compressed:
                compressed.writelines(all_chunks)
        else:
            file.writelines(all_chunks)


def _read_chunks(file: IO[bytes]) -> Iterator[bytes]:
    while True:
        chunk = file.read(CHUNK_BYTES)
        if not chunk:
            return
        yield chunk


def limit_size(chunks: Iterable[bytes], bulk: bool) -> Iterator[bytes]:
    most_mib = MAX_BULK_FILE_MIB if bulk else MAX_FILE_MIB
    size = 0
    for chunk in chunks:
        size += len(chunk)
        if size > most_mib * MEBIBYTE:
            raise SourceError(f"larger than {most_mib} MiB")
        yield chunk
