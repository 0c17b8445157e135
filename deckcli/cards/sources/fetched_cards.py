from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from deckcli.cards.catalogue.building import Record
from deckcli.model import DatedList


class Harvest(NamedTuple):
    """All that a game's sources gave."""

    records: Sequence[Record]
    as_of: date | None
    lists: Sequence[DatedList] = ()
    omits: Sequence[str] = ()
    """Fields that are missing because their source was lost."""
    partial: bool = False
    """Whether cards are missing for that reason."""
