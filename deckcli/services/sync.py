"""Downloads the card data, and says what card data is here."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from deckcli.base import places
from deckcli.cards.catalogue import Catalogue
from deckcli.cards.sources.progress import (
    DEFAULT_TIMEOUT_SECONDS,
    Announce,
    SyncResult,
    announce_nothing,
)
from deckcli.model import BanList, Game
from deckcli.services.workspace import Workspace


class StoreStatus(NamedTuple):
    """One part of a game's catalogue."""

    game_id: str
    kind: str
    """`synced`, `starter` or `own`."""
    card_count: int
    as_of: date | None
    """The day that the data dates from."""
    digest: str
    synced_on: date | None
    origin: str | None
    """The folder or the server that it was synced from."""
    catalogue_is_complete: bool
    """Whether the whole catalogue has every card of the game."""


class SeriesStatus(NamedTuple):
    """One series of ban lists."""

    name: str
    ban_list_count: int
    first: date
    newest: date
    confirmed_until: date
    """The last day that the newest ban list is known to hold."""
    missing: Sequence[date]
    """The ban lists that exist and could not be downloaded."""


class CardDataStatus(NamedTuple):
    home: Path
    stores: Sequence[StoreStatus]
    series: Sequence[SeriesStatus]

    @property
    def is_complete(self) -> bool:
        return all(store.catalogue_is_complete for store in self.stores)


def sync(
    workspace: Workspace,
    mirror: str | None = None,
    *,
    save_to: Path | None = None,
    timeout: float = DEFAULT_TIMEOUT_SECONDS,
    announce: Announce = announce_nothing,
    accept_shrinking: bool = False,
) -> SyncResult:
    """Fetch every source, and build each game's catalogue anew.

    `mirror` is a folder or a URL to read in place of the sources, and `save_to` a folder to write
    a mirror in. A workspace keeps the catalogues that it has opened, so make a new one afterwards.
    With `accept_shrinking`, a file that has lost much of its content is used all the same.
    """
    from deckcli.cards.sources import sync as syncing  # slow to import, and `status` needs none

    return syncing.sync(
        workspace.games,
        mirror,
        save_to=save_to,
        timeout=timeout,
        announce=announce,
        accept_shrinking=accept_shrinking,
    )


def status(workspace: Workspace, *, verify: bool = True) -> CardDataStatus:
    """With `verify`, every catalogue is first read whole, and a damaged one is an error."""
    if verify:
        for game in workspace.games:
            for store in workspace.catalogues[game.id].stores:
                store.verify()

    stores = []
    series = []
    for game in workspace.games:
        stores.extend(_store_statuses(workspace.catalogues[game.id]))
        series.extend(_series_statuses(workspace, game))
    return CardDataStatus(home=places.home(), stores=stores, series=series)


def _store_statuses(catalogue: Catalogue) -> list[StoreStatus]:
    return [
        StoreStatus(
            game_id=catalogue.game.id,
            kind=store.meta["kind"],
            card_count=store.meta["cards"],
            as_of=_optional_date(store.meta.get("as_of")),
            digest=store.meta["digest"],
            synced_on=_optional_date(store.meta.get("synced")),
            origin=store.meta.get("origin"),
            catalogue_is_complete=catalogue.complete,
        )
        for store in catalogue.stores
    ]


def _optional_date(iso_date: str | None) -> date | None:
    return date.fromisoformat(iso_date) if iso_date else None


def _series_statuses(workspace: Workspace, game: Game) -> list[SeriesStatus]:
    """Those of the series that the game's formats use."""
    formats_by_series = {}
    for format in workspace.formats.of_game(game, skip_broken=True):
        if format.ban_list_series:
            formats_by_series[format.ban_list_series] = format

    statuses = []
    for name, format in formats_by_series.items():
        ban_lists = workspace.formats.ban_list_series(format).ban_lists
        statuses.append(_series_status(name, ban_lists))
    return statuses


def _series_status(name: str, ban_lists: Sequence[BanList]) -> SeriesStatus:
    available = [ban_list for ban_list in ban_lists if ban_list.restrictions is not None]
    missing = [ban_list for ban_list in ban_lists if ban_list.restrictions is None]
    counted = available or missing  # a series that is wholly lost still has dates to show
    return SeriesStatus(
        name=name,
        ban_list_count=len(counted),
        first=counted[0].effective,
        newest=counted[-1].effective,
        confirmed_until=counted[-1].until,
        missing=[ban_list.effective for ban_list in missing],
    )
