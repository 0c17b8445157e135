"""`downloads/state.json`: what is known of each download, by its address."""

import json
import zlib
from collections.abc import Mapping
from datetime import date
from pathlib import Path

from pydantic import BaseModel, TypeAdapter

from deckcli.base import files
from deckcli.cards.sources.download.origins import Validators
from deckcli.cards.sources.download.sizes import Size
from deckcli.cards.sources.download.source import CHUNK_BYTES

_FILE_NAME = "state.json"


class DownloadState(BaseModel):
    validators: Validators = {}
    as_of: date | None = None
    """The day on which the download was upstream's newest."""
    checksum: int | None = None
    """Of the stored file, which is damaged if it has another."""
    size: Size | None = None
    empty_validators: Validators = {}
    """Of an empty ban list that the origin has in place of the stored one."""


_STATES = TypeAdapter(dict[str, DownloadState])


def checksum_of(path: Path) -> int:
    checksum = 0
    with open(path, "rb") as file:
        for chunk in iter(lambda: file.read(CHUNK_BYTES), b""):
            checksum = zlib.crc32(chunk, checksum)
    return checksum


def read_states(folder: Path) -> dict[str, DownloadState]:
    """A missing or damaged file counts as empty, and a sync then fetches everything anew."""
    try:
        content = (folder / _FILE_NAME).read_bytes()
        return _STATES.validate_json(content)
    except (OSError, ValueError):
        return {}


def write_states(folder: Path, states: Mapping[str, DownloadState]) -> None:
    tables = {}
    for address, state in states.items():
        tables[address] = {
            "validators": state.validators,
            "as_of": state.as_of.isoformat() if state.as_of else None,
            "checksum": state.checksum,
            "size": state.size,
            "empty_validators": state.empty_validators,
        }
    files.write(folder / _FILE_NAME, json.dumps(tables, separators=(",", ":"), ensure_ascii=False))
