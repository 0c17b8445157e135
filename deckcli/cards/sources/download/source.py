"""What an upstream file is, and the ways that it can fail."""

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

T = TypeVar("T")
Model = TypeVar("Model", bound=BaseModel)

_TOLERATED_SHARE = 0.02


class SourceError(Exception):
    """A file could not be had, or is no good."""


class MissingError(SourceError):
    """The folder or the server has no such file."""


class EmptyListError(SourceError):
    """A well-formed list with no entries, which upstream publishes when its scraper fails."""


@dataclass(frozen=True)
class Source(Generic[T]):
    title: str
    address: str
    """`HOST/PATH`: where the file lies in a mirror, and its URL after `https://`."""
    read: Callable[[Path], T]
    """The adapter. It raises for a file that is no good."""
    cost: str = ""
    """What is lost without the file."""
    needed: bool = True
    bulk: bool = False
    """Too large to hold in memory: streamed, and kept compressed."""
    query: str = ""

    def parse(self, path: Path) -> T:
        try:
            return self.read(path)
        except ValidationError as error:
            first = error.errors()[0]
            raise SourceError(
                f"malformed ({'.'.join(map(str, first['loc']))} {first['msg']})"
            ) from None
        except (
            ValueError,
            EOFError,
            RecursionError,
            zlib.error,
            gzip.BadGzipFile,
            ijson.JSONError,
        ) as error:
            raise SourceError(f"cut off or malformed ({str(error).splitlines()[0][:80]})") from None


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    """A file's content, whether or not it is compressed."""
    with open(path, "rb") as file:
        compressed = file.read(2) == b"\x1f\x8b"
        file.seek(0)
        content = cast(IO[bytes], gzip.GzipFile(fileobj=file)) if compressed else file
        if not content.read(1):
            raise SourceError("empty")
        content.seek(0)
        yield content


def read_json(path: Path) -> Any:
    with opened(path) as file:
        return json.load(file)


def stream_records(path: Path, model: type[Model], prefix: str = "item") -> Iterator[Model]:
    """The records of a JSON array, one at a time. A few odd ones are left out: their cards are then just unknown."""
    good, first_error, bad = 0, None, 0
    with opened(path) as file:
        for item in ijson.items(file, prefix, use_float=True):
            try:
                record = model.model_validate(item)
            except ValidationError as error:
                first_error, bad = first_error or error, bad + 1
                continue
            good += 1
            yield record
    if first_error and bad > _TOLERATED_SHARE * good:
        raise first_error
    if not good:
        raise SourceError("empty: it has no records")
