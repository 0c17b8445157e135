"""Refuses a download that is much smaller than it should be, although it can be read."""

import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple, NoReturn

from deckcli.cards.sources.download.origins import Origin
from deckcli.cards.sources.download.source import (
    CHUNK_BYTES,
    ShrunkenError,
    Source,
    SourceError,
    open_content,
)

LEAST_SHARE_OF_KNOWN = 0.5
"""Of the size at deckcli's release. It is low, as a mirror may be years older."""
_LEAST_SHARE_OF_COPY = 0.9
_LEAST_SHARE_OF_OPTIONAL_COPY = 0.25
"""The optional files are mostly about prereleases, which come and go."""
_FEW_RECORDS = 10
"""An optional file with no more than these may lose them all."""
_ALWAYS_ALLOWED_LOSS = 2
_LARGE_BYTES = 100_000
_PADDING = b" \t\r\n\0"


class Size(NamedTuple):
    amount: int
    unit: Literal["records", "bytes"]


def measure(content: object, path: Path) -> Size:
    """The records of a file that is read as a list, or else its bytes without indentation."""
    if isinstance(content, list):
        return Size(len(content), "records")
    amount = 0
    with open_content(path) as file:
        for chunk in iter(lambda: file.read(CHUNK_BYTES), b""):
            amount += len(chunk.translate(None, _PADDING))
    return Size(amount, "bytes")


def has_shrunk(amount: int, earlier_amount: int, least_share: float) -> bool:
    loss = earlier_amount - amount
    return loss > _ALWAYS_ALLOWED_LOSS and amount < least_share * earlier_amount


def compare_with_copy(source: Source[Any], size: Size, copy_size: Size) -> None:
    least_share = _LEAST_SHARE_OF_COPY if source.needed else _LEAST_SHARE_OF_OPTIONAL_COPY
    if not source.needed and copy_size.amount <= _FEW_RECORDS:
        return
    if has_shrunk(size.amount, copy_size.amount, least_share):
        raise ShrunkenError(
            f"it has only {size.amount:,} {size.unit}, "
            f"and the last good copy has {copy_size.amount:,}"
        )


def is_far_below(size: Size, known_amount: int) -> bool:
    return has_shrunk(size.amount, known_amount, LEAST_SHARE_OF_KNOWN)


def refuse_as_far_below(size: Size, known_amount: int) -> NoReturn:
    raise ShrunkenError(
        f"it has only {size.amount:,} {size.unit}, and about {known_amount:,} are expected"
    )


def has_large_file(origin: Origin, addresses: Iterable[str]) -> bool:
    """Whether any of these files is larger than one that is made by hand."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "download")
        for address in addresses:
            source = Source(title=address, address=address, read=_is_large, bulk=True)
            with suppress(SourceError):
                origin.fetch(source, path, validators={})
                if source.parse(path):
                    return True
    return False


def _is_large(path: Path) -> bool:
    with open_content(path) as content:
        return len(content.read(_LARGE_BYTES)) == _LARGE_BYTES
