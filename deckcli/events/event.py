"""`event.toml`."""

import os
from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from deckcli.base import documents
from deckcli.base.documents import Document
from deckcli.base.errors import DeckcliError
from deckcli.model import Ruling

SCHEMA = "deckcli.events.schema:EventFile"
FILE_NAME = "event.toml"


class Event(NamedTuple):
    document: Document
    name: str
    format: str
    day: date
    list_date: date | None
    lists: Sequence[str]
    require: Sequence[str]
    roster: str | Sequence[str]
    columns: Mapping[str, str]
    rulings: Sequence[Ruling]

    @property
    def folder(self) -> Path:
        return self.document.path.parent

    @property
    def lock_path(self) -> Path:
        return self.document.path.with_suffix(".lock")

    def relative(self, path: str | Path) -> str:
        """A path as the event's reports name it."""
        return os.path.relpath(path, self.folder).replace(os.sep, "/")


def find_event(path: Path | None) -> Event:
    """The event at a file or in a folder; by default the nearest, from the current folder up."""
    places = [path] if path else [Path.cwd(), *Path.cwd().parents]
    for place in places:
        if (file := place / FILE_NAME if place.is_dir() else place).is_file():
            return event_of(documents.load(file.absolute(), SCHEMA))
    raise DeckcliError(
        f"there is no {FILE_NAME} at {path or 'this folder or above'}; `deckcli event init` writes one"
    )


def event_of(document: Document) -> Event:
    data = document.data
    lists = data.get("lists", "lists")
    return Event(
        document,
        data["name"],
        data["format"],
        date.fromisoformat(data["date"]),
        date.fromisoformat(data["list_date"]) if "list_date" in data else None,
        [place.replace("\\", "/") for place in ([lists] if isinstance(lists, str) else lists)],
        [" ".join(key.lower().split()) for key in data.get("require", [])],
        data.get("roster", []),
        data.get("columns", {}),
        [Ruling(**ruling) for ruling in data.get("rulings", [])],
    )
