"""The forms that the library's arguments take, and how each becomes what a service takes."""

import datetime
import os
from collections.abc import Mapping, Sequence

from deckcli.base.errors import DeckcliError
from deckcli.decklists import submissions
from deckcli.formats.deck_reader import OpenedDeck
from deckcli.model import Deck, Format, Submission
from deckcli.services.workspace import Workspace

PathLike = str | os.PathLike[str]
FormatLike = Format | PathLike | None
DeckLike = Deck | PathLike
DateLike = datetime.date | str | None
CardLines = str | Sequence[str]
"""Written as in a decklist: `2 Sangan [starter]`."""
GroupDefinitions = Mapping[str, str | Sequence[str]]


def open_deck(workspace: Workspace, deck: DeckLike, format: FormatLike) -> OpenedDeck:
    chosen_format = find_format(workspace, format)
    if isinstance(deck, Deck):
        return workspace.reader.reopen(deck, chosen_format)
    return workspace.reader.read(submission_of(deck), chosen_format)


def as_deck(opened: OpenedDeck) -> Deck:
    """A `Deck` remembers its format, so that it can be handed back without one."""
    return opened.deck._replace(format_path=opened.format.path, format_from=opened.format_from)


def submission_of(path: PathLike) -> Submission:
    return submissions.from_argument(os.fspath(path))


def find_format(workspace: Workspace, format: FormatLike) -> Format | None:
    format_name = name_of_format(format)
    if format_name is None:
        return None
    return workspace.formats.find(format_name)


def name_of_format(format: FormatLike) -> str | None:
    if format is None:
        return None
    if isinstance(format, Format):
        return str(format.path)
    return os.fspath(format)


def parse_date(date: DateLike) -> datetime.date | None:
    if not date:
        return None
    without_time = str(date)[: len("2026-05-18")]
    try:
        return datetime.date.fromisoformat(without_time)
    except ValueError:
        raise DeckcliError(f'"{date}" is not a date such as 2026-05-18') from None


def as_list(texts: str | Sequence[str]) -> list[str]:
    """One text by itself is a list of one, not of its letters."""
    if isinstance(texts, str):
        return [texts]
    return list(texts)
