from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from deckcli.cards.catalogue.building import CardRecord
from deckcli.model import BanList


class FetchedCards(NamedTuple):
    """All that a game's sources gave."""

    records: Sequence[CardRecord]
    as_of: date | None
    lists: Sequence[BanList] = ()
    omits: Sequence[str] = ()
    """Fields that are missing because their source was lost."""
    partial: bool = False
    """Whether cards are missing for that reason."""
