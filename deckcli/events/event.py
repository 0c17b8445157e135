"""`event.toml`: finding it and reading it."""

import os
import re
from collections.abc import Mapping, Sequence
from datetime import date, datetime
from pathlib import Path
from typing import Literal, NamedTuple

from deckcli.base import documents
from deckcli.base.documents import Document
from deckcli.base.errors import DeckcliError
from deckcli.model import Ruling

SCHEMA = "deckcli.events.schema:EventFile"
FILE_NAME = "event.toml"
_DEFAULT_DECKLIST_PATH = "lists"


class SetupError(DeckcliError):
    """The event or its repository is not there as asked. It tells nothing of any player."""


class Event(NamedTuple):
    """What an `event.toml` says. Its paths are relative to `folder`."""

    document: Document
    name: str
    format_name: str
    day: date
    list_date: date | None
    """The day whose ban list applies, if that is not the event's day."""
    already_released: Sequence[str]
    """The cards that count as released, whatever their date."""
    decklist_paths: Sequence[str]
    """The folders, zips, sign-up sheets and files that the decklists are in."""
    required_details: Sequence[str]
    """The headers that each decklist must have, such as `player`, in lower case."""
    roster_file: str | None
    roster_names: Sequence[str]
    """The players, if `event.toml` names them itself instead of naming a file."""
    column_titles: Mapping[str, str]
    """The titles of a sign-up sheet's columns, such as `player` and `deck`, if given."""
    resubmissions: Literal["latest", "unverified"]
    deadline: datetime | None
    date_order: Literal["day-first", "month-first"] | None
    decks_per_player: int
    shared_copies: Literal["player", "team"] | None
    pools: str
    """The path of a player's card pool, with `{player}` or the like in it; or empty."""
    aliases: Mapping[str, str]
    """A card's name, by the name that stands for it."""
    rulings: Sequence[Ruling]

    @property
    def folder(self) -> Path:
        return self.document.path.parent

    @property
    def lock_path(self) -> Path:
        return self.document.path.with_suffix(".lock")

    @property
    def looks_across_decks(self) -> bool:
        return bool(self.shared_copies or self.pools)

    def is_pool_file(self, source: str) -> bool:
        pattern = ".*".join(re.escape(part) for part in re.split(r"\{\w*\}", self.pools))
        return bool(self.pools and re.fullmatch(pattern.removeprefix(r"\./"), source))

    def source_name(self, path: str | Path) -> str:
        """A path as the event's reports name it: from the event's folder, with forward slashes."""
        return os.path.relpath(path, self.folder).replace(os.sep, "/")


class EventSettings(NamedTuple):
    """What an organiser chooses for a new event. None takes the default."""

    name: str | None = None
    format_name: str | None = None
    day: date | None = None
    list_date: date | None = None
    decklist_paths: Sequence[str] = (_DEFAULT_DECKLIST_PATH,)
    required_details: Sequence[str] = ()
    roster_file: str | None = None


def find_event(path: Path | None) -> Event:
    """The event at a file or in a folder; by default the nearest, from the current folder up."""
    candidates = [path] if path else [Path.cwd(), *Path.cwd().parents]
    for candidate in candidates:
        file = candidate / FILE_NAME if candidate.is_dir() else candidate
        if file.is_file():
            return _read_event(documents.load(file.absolute(), SCHEMA))

    where = path or "this folder or above"
    raise SetupError(f"there is no {FILE_NAME} at {where}; `deckcli event init` writes one")


def parse_event(path: Path, text: str) -> Event:
    """The event that a file would hold if this text were written to it."""
    from deckcli.base.validation import validate

    return _read_event(validate(path.absolute(), text, SCHEMA))


def _read_event(document: Document) -> Event:
    data = document.data
    list_date = None
    if "list_date" in data:
        list_date = date.fromisoformat(data["list_date"])
    decklist_paths = data.get("lists", _DEFAULT_DECKLIST_PATH)
    if isinstance(decklist_paths, str):
        decklist_paths = [decklist_paths]
    roster = data.get("roster", [])

    return Event(
        document=document,
        name=data["name"],
        format_name=data["format"],
        day=date.fromisoformat(data["date"]),
        list_date=list_date,
        already_released=data.get("already_released", []),
        decklist_paths=[path.replace("\\", "/") for path in decklist_paths],
        required_details=[_header_key(detail) for detail in data.get("require", [])],
        roster_file=roster if isinstance(roster, str) else None,
        roster_names=[] if isinstance(roster, str) else roster,
        column_titles=data.get("columns", {}),
        resubmissions=data.get("resubmissions", "unverified"),
        deadline=_deadline(data["deadline"]) if "deadline" in data else None,
        date_order=data.get("date_order"),
        decks_per_player=data.get("decks_per_player", 1),
        shared_copies=data.get("shared_copies"),
        pools=data.get("pools", "").replace("\\", "/"),
        aliases=data.get("aliases", {}),
        rulings=[Ruling(**table) for table in data.get("rulings", [])],
    )


def _deadline(text: str) -> datetime:
    """A date by itself means the end of that day."""
    return datetime.fromisoformat(text if "T" in text else f"{text}T23:59:59")


def _header_key(detail: str) -> str:
    """`Player  ID` is the header `player id`."""
    return " ".join(detail.lower().split())
