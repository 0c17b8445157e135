"""A format, and the ban lists that apply to it."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import Any, Literal, NamedTuple

from deckcli.base.documents import Document
from deckcli.model.games import Game, Setup, Zone


class SharedLimit(NamedTuple):
    """Several cards that together may fill only `max` places in a deck."""

    max: int
    cards: Collection[str]


class Restrictions(NamedTuple):
    """The entries of a ban list, or of a format file's `[list]` table."""

    banned: Sequence[str] = ()
    limits: Mapping[str, int] = {}
    points: Mapping[str, int] = {}
    shared: Mapping[str, SharedLimit] = {}
    only: Sequence[str] | None = None
    exclude: Sequence[str] = ()
    already_released: Sequence[str] = ()
    allow_unknown_ids: bool = False
    cap: int | None = None
    """The `copies` of a format that extends this one, which no limit here can exceed."""
    document: Document | None = None
    """The file that names the cards. Without one, the names are catalogue keys already."""
    unread: Sequence[str] = ()
    """The entries of a synced ban list that could not be applied, as they are written."""
    in_doubt: Sequence[str] = ()
    """The cards that a synced ban list may restrict more than its entries say."""

    @classmethod
    def from_table(
        cls, table: Mapping[str, Any], document: Document | None = None
    ) -> "Restrictions":
        """From a validated table of a file or of the catalogue."""
        shared = {}
        for name, limit in table.get("shared", {}).items():
            shared[name] = SharedLimit(max=limit["max"], cards=limit["cards"])
        return cls(
            banned=table.get("banned", ()),
            limits=table.get("limits", {}),
            points=table.get("points", {}),
            shared=shared,
            only=table.get("only"),
            exclude=table.get("exclude", ()),
            already_released=table.get("already_released", ()),
            allow_unknown_ids=table.get("allow_unknown_ids", False),
            document=document,
            unread=table.get("unread", ()),
            in_doubt=table.get("in_doubt", ()),
        )

    def names(self) -> list[str]:
        """Every card that it names."""
        names = [*self.banned, *self.limits, *self.points]
        for limit in self.shared.values():
            names.extend(limit.cards)
        names.extend(self.only or ())
        names.extend(self.exclude)
        names.extend(self.already_released)
        return names


class Caveat(NamedTuple):
    """A note for the days on which it is doubtful which ban list held."""

    first_day: str
    last_day: str
    """ISO dates, compared as text: stored catalogues end every month on the 31st."""
    text: str


class BanList(NamedTuple):
    """One dated list of a series, such as the TCG's of 2026-05-18."""

    series: str
    effective: date
    until: date
    """The last day that the list is known to hold."""
    source: str
    restrictions: Restrictions | None
    """None for a list that is known to exist but could not be downloaded."""
    ended: bool = False
    """Whether another list is known to follow `until`."""
    caveat: Caveat | None = None


class PoolQuery(NamedTuple):
    """One format file's `pool`. A card is in the pool if it matches that of every file."""

    query: str
    description: str
    document: Document


class Rule(NamedTuple):
    """An entry of a format's `[rules]` table."""

    id: str
    kind: str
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
    needs: str = ""
    among: str = ""
    each: str = ""
    unless: str = ""


class Printings(NamedTuple):
    """The printings that a format lets a player bring."""

    sets: tuple[str, ...]
    """How their set numbers begin."""
    why: str = ""


class SimulatorIds(NamedTuple):
    """Which of a card's ids a simulator's list for a format accepts."""

    versions: Sequence[str] = ()
    """Names from the game's `id_versions`. The first that a card has replaces its usual ids."""
    skip: Sequence[int] = ()
    """Ids that are never accepted."""


class Format(NamedTuple):
    """A format with its parents merged in."""

    id: str
    name: str
    game: Game
    zones: Mapping[str, Zone]
    setup: Setup
    pool_queries: Sequence[PoolQuery]
    own_lists: Sequence[Restrictions]
    """The `[list]` table of each of its files, to be laid over the ban list in this order."""
    rules: Sequence[Rule]
    documents: Sequence[Document]
    """The files that it was merged from, the format's own last."""
    origins: Mapping[tuple[str, ...], tuple[Any, Document]]
    """Each merged value by its key, with the file that set it."""
    dropped_shared: Sequence[str] = ()
    """The shared limits of the ban list that the format drops."""
    description: str = ""
    copies: int | None = None
    ban_list_series: str = ""
    list_date: date | None = None
    released_by: date | None = None
    release_dates: bool = True
    forbidden_copies: int = 0
    craft_points: int = 0
    """What one copy of a card takes to craft; 0 where cards are not crafted."""
    shared_exempt: str = ""
    shared_unconfirmed: str = ""
    printings: Printings | None = None
    simulator_ids: SimulatorIds | None = None
    """None if every id of a card will do."""

    def __hash__(self) -> int:
        """Equal formats share an id, so a format can be a dictionary's key."""
        return hash(self.id)

    @property
    def path(self) -> Path:
        """The format's own file."""
        return self.documents[-1].path
