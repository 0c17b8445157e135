from collections.abc import Collection, Mapping, Sequence
from datetime import date
from typing import Any, Literal, NamedTuple

from deckcli.base.documents import Document
from deckcli.model.games import Game, Setup, Zone


class SharedLimit(NamedTuple):
    """Several cards that together may fill only `max` places in a deck."""

    max: int
    cards: Collection[str]


class Restrictions(NamedTuple):
    """One layer of a ban list: a dated list, or a format file's `[list]` table."""

    banned: Sequence[str] = ()
    limits: Mapping[str, int] = {}
    points: Mapping[str, int] = {}
    shared: Mapping[str, SharedLimit] = {}
    only: Sequence[str] | None = None
    exclude: Sequence[str] = ()
    already_released: Sequence[str] = ()
    allow_unknown_ids: bool = False
    cap: int | None = None
    """The `copies` of a later layer, which this one's limits cannot exceed."""
    document: Document | None = None
    """The file that names the cards. Without one they are catalogue keys already."""

    def names(self) -> list[str]:
        """Every card that it names."""
        shared = (name for pool in self.shared.values() for name in pool.cards)
        return [
            *self.banned,
            *self.limits,
            *self.points,
            *shared,
            *(self.only or ()),
            *self.exclude,
            *self.already_released,
        ]

    @classmethod
    def of(cls, table: Mapping[str, Any], document: Document | None = None) -> "Restrictions":
        shared = {name: SharedLimit(**pool) for name, pool in table.get("shared", {}).items()}
        return cls(**{**table, "shared": shared}, document=document)


class DatedList(NamedTuple):
    series: str
    effective: date
    until: date
    """The last day that the list is known to hold."""
    source: str
    restrictions: Restrictions | None
    """None for a list that is known to exist but could not be had."""
    ended: bool = False
    """Whether another list is known to follow `until`."""
    caveat: Mapping[str, str] | None = None
    """A `text` for the dates `from` to `until`, when it is doubtful which list held."""


class Pool(NamedTuple):
    query: str
    description: str
    document: Document


class Rule(NamedTuple):
    id: str
    kind: Literal["count", "distinct", "points"]
    where: str = ""
    field: str = ""
    per: str = ""
    min: int = 0
    max: int | None = None
    sizes: Sequence[int] = ()
    zones: Sequence[str] = ()
    severity: Literal["error", "note"] = "error"
    what: str = ""
    why: str = ""


class Ruleset(NamedTuple):
    """A format with its parents merged in."""

    id: str
    name: str
    game: Game
    zones: Mapping[str, Zone]
    setup: Setup
    pools: Sequence[Pool]
    layers: Sequence[Restrictions]
    rules: Sequence[Rule]
    documents: Sequence[Document]
    """The files that it was merged from, the format's own last."""
    origins: Mapping[tuple[str, ...], tuple[Any, Document]]
    """Each merged value by its key, with the file that set it."""
    dropped_shared: Sequence[str] = ()
    description: str = ""
    copies: int | None = None
    lists: str = ""
    list_date: date | None = None
    released_by: date | None = None
    release_dates: bool = True
    forbidden_copies: int = 0
    shared_exempt: str = ""
    shared_unconfirmed: str = ""
    printings: Mapping[str, Any] | None = None
