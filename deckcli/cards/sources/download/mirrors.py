"""The layout of a mirror: each file at its address, perhaps with `.gz`, and a manifest of dates."""

import json
import shutil
from collections.abc import Mapping
from datetime import date
from pathlib import Path

from pydantic import BaseModel

from deckcli.base import files
from deckcli.cards.sources.download.source import Source, is_compressed, open_content, read_json

_MANIFEST_VERSION = 1


class _Manifest(BaseModel):
    version: int = _MANIFEST_VERSION
    as_of: dict[str, date]


def _read_manifest(path: Path) -> dict[str, date]:
    return _Manifest.model_validate(read_json(path)).as_of


MANIFEST = Source(
    title="mirror dates", address="deckcli-mirror.json", read=_read_manifest, may_shrink=True
)
"""Each file's date by its address, so that a mirror never looks newer than it is."""


def write_manifest(mirror: Path, dates: Mapping[str, date]) -> None:
    manifest = {
        "version": _MANIFEST_VERSION,
        "as_of": {address: day.isoformat() for address, day in dates.items()},
    }
    files.write(mirror / MANIFEST.address, json.dumps(manifest, indent=1, ensure_ascii=False))


def copy_to_mirror(mirror: Path, address: str, download: Path) -> None:
    # A sync reads a plain file in preference to a compressed one. So where the mirror has a plain
    # file already, that one is replaced, or it would hide the new one.
    stays_compressed = is_compressed(download) and not (mirror / address).exists()
    name = f"{address}.gz" if stays_compressed else address
    with files.replacing(mirror / name) as temporary, open_content(download) as content:
        if stays_compressed:
            shutil.copyfile(download, temporary)
        else:
            with open(temporary, "wb") as copy:
                shutil.copyfileobj(content, copy)


def remove_from_mirror(mirror: Path, address: str) -> None:
    (mirror / address).unlink(missing_ok=True)
    (mirror / f"{address}.gz").unlink(missing_ok=True)
