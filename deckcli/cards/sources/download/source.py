"""What an upstream file is, the ways that it can fail, and helpers for reading it."""

import gzip
import json
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Generic, TypeVar, cast

import ijson
from pydantic import BaseModel, ValidationError

Content = TypeVar("Content")
Record = TypeVar("Record", bound=BaseModel)

GZIP_SIGNATURE = b"\x1f\x8b"
CHUNK_BYTES = 256 * 1024
MAX_FILE_MIB = 32
MAX_BULK_FILE_MIB = 512
MEBIBYTE = 1024 * 1024
_MAX_BAD_RECORDS_PER_GOOD = 0.02
_MAX_CAUSE_CHARS = 80
DAMAGED_FILE_ERRORS = (
    ValueError,
    EOFError,
    RecursionError,
    zlib.error,
    gzip.BadGzipFile,
    ijson.JSONError,
)


class SourceError(Exception):
    """A file could not be fetched, or is no good."""


class MissingFileError(SourceError):
    """The folder or the server has no such file."""


class RefusedError(SourceError):
    """A file can be read, and contradicts what is known of it."""


class ShrunkenError(RefusedError):
    """A file has lost much of its content, which only the user can say is right."""

    def __init__(self, evidence: str) -> None:
        super().__init__(f"refused, as {evidence} (if that is right, add --accept-shrinking)")


class EmptyBanListError(SourceError):
    """A well-formed ban list with no entries, which upstream publishes when its scraper fails."""

    def __init__(self) -> None:
        super().__init__("the list is empty")


@dataclass(frozen=True, kw_only=True)
class Source(Generic[Content]):
    """One upstream file."""

    title: str
    address: str
    """`HOST/PATH`: where the file lies in a mirror, and its URL after `https://`."""
    read: Callable[[Path], Content]
    """Raises for a file that is no good."""
    cost_if_lost: str = ""
    """What the user does without, if there is no earlier copy either."""
    needed: bool = True
    """Whether losing it is an error rather than a warning."""
    bulk: bool = False
    """Whether it is too large to hold in memory, and so is streamed and kept compressed."""
    query_string: str = ""
    """Ends its upstream URL. A mirror's URL has none."""
    ban_list_series: str = ""
    """The series, if the file is a ban list."""
    may_shrink: bool = False
    """Whether it is spared the comparison with the size of its last good copy."""

    def parse(self, path: Path) -> Content:
        """As `read`, but whatever is wrong with the content is a SourceError."""
        try:
            return self.read(path)
        except ValidationError as error:
            first_error = error.errors()[0]
            place = ".".join(str(part) for part in first_error["loc"])
            raise SourceError(f"malformed ({place} {first_error['msg']})") from None
        except DAMAGED_FILE_ERRORS as error:
            first_line = str(error).partition("\n")[0]
            raise SourceError(f"cut off or malformed ({first_line[:_MAX_CAUSE_CHARS]})") from None


def is_compressed(path: Path) -> bool:
    with open(path, "rb") as file:
        return file.read(len(GZIP_SIGNATURE)) == GZIP_SIGNATURE


@contextmanager
def open_content(path: Path) -> Iterator[IO[bytes]]:
    """A file's content, whether or not it is compressed."""
    open_file = gzip.open if is_compressed(path) else open
    with open_file(path, "rb") as content:
        if not content.read(1):
            raise SourceError("empty")
        content.seek(0)
        yield cast(IO[bytes], content)


def read_whole(path: Path) -> bytes:
    """The content of a file that is not bulk."""
    limit = MAX_FILE_MIB * MEBIBYTE
    with open_content(path) as content:
        whole = bytearray()
        for chunk in iter(lambda: content.read(CHUNK_BYTES), b""):
            whole += chunk
            if len(whole) > limit:
                raise SourceError(f"larger than {MAX_FILE_MIB} MiB")
    return bytes(whole)


def read_json(path: Path) -> Any:
    return json.loads(read_whole(path))


def stream_records(path: Path, model: type[Record], prefix: str = "item") -> Iterator[Record]:
    """The records of a JSON array, one at a time. `prefix` is ijson's path to them.

    A few records that do not validate are left out: their cards are then just unknown.
    """
    good_count = 0
    bad_count = 0
    first_error = None
    with open_content(path) as content:
        for item in ijson.items(content, prefix, use_float=True):
            try:
                record = model.model_validate(item)
            except ValidationError as error:
                bad_count += 1
                if first_error is None:
                    first_error = error
                continue
            good_count += 1
            yield record
    if first_error is not None and bad_count > _MAX_BAD_RECORDS_PER_GOOD * good_count:
        raise first_error
    if good_count == 0:
        raise SourceError("empty: it has no records")
