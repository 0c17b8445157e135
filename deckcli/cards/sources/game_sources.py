"""What a game's folder declares, and how the folders are found.

A folder is a game's if it has a `declaration.py`, which sets `SOURCES` to a `GameSources`.
"""

from collections.abc import Callable, Sequence
from datetime import date
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from deckcli.cards.catalogue import Catalogue
from deckcli.cards.catalogue.building import CardRecord
from deckcli.cards.sources.corrections import Corrections
from deckcli.cards.sources.download.store import DownloadStore
from deckcli.model import BanList


class FetchedCards(NamedTuple):
    """All that a game's sources gave."""

    records: Sequence[CardRecord]
    as_of: date | None
    ban_lists: Sequence[BanList] = ()
    omitted_fields: Sequence[str] = ()
    """Fields that are missing because their source was lost."""
    partial: bool = False
    """Whether cards are missing because their source was lost."""


class DatabaseCards(NamedTuple):
    records: list[CardRecord]
    warnings: list[str]


class CardDatabase(NamedTuple):
    """A kind of SQLite file in which players keep their own cards, for `db import`."""

    suffix: str
    contents: str
    """What such a file holds, for messages."""
    read: Callable[[Path, Catalogue], DatabaseCards]
    """Raises UnreadableError for a file that is no good."""


class GameSources(NamedTuple):
    game_id: str
    fetch_cards: Callable[[DownloadStore, Corrections], FetchedCards | None]
    """Gives None if too much is lost to build a catalogue."""
    dates_mirrors: bool = False
    """Whether `fetch_cards` sets `DownloadStore.inferred_day`.

    Such a game is synced first, as the other games' files may be dated by that day.
    """
    card_database: CardDatabase | None = None


def find_game_sources() -> list[GameSources]:
    """The declaration of every game's folder, in the order of a sync."""
    declarations: list[GameSources] = []
    for path in Path(__file__).parent.glob("*/declaration.py"):
        module = import_module(f"{__package__}.{path.parent.name}.declaration")
        declarations.append(module.SOURCES)
    return sorted(declarations, key=lambda sources: (not sources.dates_mirrors, sources.game_id))
