"""`db sync`: refresh every source, then build each game's catalogue from the last good copies."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path

from filelock import FileLock, Timeout

from deckcli.base import places
from deckcli.base.errors import DeckcliError, reason
from deckcli.cards.catalogue import synced_path
from deckcli.cards.catalogue.building import CardRecord, write_store
from deckcli.cards.catalogue.cardsets import read_cardset
from deckcli.cards.catalogue.opening import starter_files
from deckcli.cards.sources.corrections import Corrections, read_corrections
from deckcli.cards.sources.download.origins import open_origin
from deckcli.cards.sources.download.store import DownloadStore
from deckcli.cards.sources.game_sources import FetchedCards, GameSources, find_game_sources
from deckcli.cards.sources.progress import (
    DEFAULT_TIMEOUT_SECONDS,
    Announce,
    SyncProblem,
    SyncResult,
    SyncStep,
    announce_nothing,
)
from deckcli.model import BanList, Game

_WINDOWS_IN_USE_ERRORS = (5, 32)
"""ERROR_ACCESS_DENIED and ERROR_SHARING_VIOLATION."""


def sync(
    games: Iterable[Game],
    mirror: str | None = None,
    *,
    save_to: Path | None = None,
    timeout: float = DEFAULT_TIMEOUT_SECONDS,
    announce: Announce = announce_nothing,
    accept_shrinking: bool = False,
) -> SyncResult:
    """`mirror` is a folder or a URL. Without one, the sources themselves are asked."""
    games_by_id = {game.id: game for game in games}
    home = places.home()
    try:
        home.mkdir(parents=True, exist_ok=True)
        with _sync_lock(home, announce), closing(open_origin(mirror, timeout)) as origin:
            _remove_temporary_files(home)
            downloads = DownloadStore(home / "downloads", origin, announce, accept_shrinking)
            downloads.fetch_manifest()
            built = _build_catalogues(games_by_id, downloads, announce)
            if save_to:
                downloads.save_mirror(save_to)
            return SyncResult(built=built, problems=downloads.problems)
    except OSError as error:
        raise DeckcliError(
            f"cannot write {error.filename or home}: {reason(error)}; the previous data is safe"
        ) from None


@contextmanager
def _sync_lock(home: Path, announce: Announce) -> Iterator[None]:
    lock = FileLock(home / "sync.lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        announce(SyncStep("waiting for another sync to finish"))
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _remove_temporary_files(home: Path) -> None:
    """A sync that is killed leaves them behind."""
    for pattern in ("downloads/**/.*.tmp", "catalogue/.*.tmp"):
        for path in list(home.glob(pattern)):
            path.unlink()


def _build_catalogues(
    games_by_id: dict[str, Game], downloads: DownloadStore, announce: Announce
) -> list[str]:
    """Returns the ids of the games whose catalogue was written."""
    built = []
    for sources in find_game_sources():
        game = games_by_id.get(sources.game_id)
        if game is not None and _sync_game(game, sources, downloads, announce):
            built.append(game.id)
    return built


def _sync_game(
    game: Game, sources: GameSources, downloads: DownloadStore, announce: Announce
) -> bool:
    """Returns whether enough was fetched to write the game's catalogue."""
    corrections = read_corrections(game)
    downloads.known_sizes.update(corrections.known_sizes)
    fetched = sources.fetch_cards(downloads, corrections)
    downloads.record_dates()
    if fetched is None:
        return False
    announce(SyncStep(f"{game.name} catalogue"))
    try:
        _write_catalogue(game, fetched, corrections, origin_name=downloads.origin.name)
    except PermissionError as error:
        if not _is_in_use(error):
            raise
        downloads.problems.append(_in_use_problem(game))
        return False
    return True


def _is_in_use(error: PermissionError) -> bool:
    """Whether Windows refused to rename a file over one that a program has open."""
    is_rename = error.filename2 is not None
    return is_rename and getattr(error, "winerror", None) in _WINDOWS_IN_USE_ERRORS


def _in_use_problem(game: Game) -> SyncProblem:
    return SyncProblem(
        source=f"{game.name} catalogue ({synced_path(game)})",
        cause="Windows cannot replace it while it is open in another program, or read-only",
        cost="the old one is kept; close `deckcli edit` and any other deckcli, and sync again",
        needed=True,
    )


def _write_catalogue(
    game: Game, fetched: FetchedCards, corrections: Corrections, origin_name: str
) -> None:
    records = {record.key: record for record in fetched.records}
    for correction in corrections.cards:
        _apply_correction(records, correction)
    synced_keys = set(records)
    _add_starter_cards(records, game)
    starter_keys = records.keys() - synced_keys
    ban_lists = [_with_doubts(ban_list, starter_keys) for ban_list in fetched.ban_lists]
    meta = {
        "kind": "synced",
        "as_of": fetched.as_of.isoformat() if fetched.as_of else None,
        "synced": date.today().isoformat(),
        "origin": origin_name,
        "omits": fetched.omitted_fields,
        "partial": fetched.partial,
        "volatile": [field.name for field in game.fields.values() if field.volatile],
    }
    write_store(synced_path(game), records.values(), meta, ban_lists)


def _with_doubts(ban_list: BanList, starter_keys: set[str]) -> BanList:
    """An entry that matches no synced card may be meant for a starter card that is put back."""
    restrictions = ban_list.restrictions
    if not restrictions or not restrictions.unread:
        return ban_list
    unlisted_keys = starter_keys.difference(restrictions.names())
    in_doubt = sorted(unlisted_keys.union(restrictions.in_doubt))
    return ban_list._replace(restrictions=restrictions._replace(in_doubt=in_doubt))


def _apply_correction(records: dict[str, CardRecord], correction: CardRecord) -> None:
    """A correction's aliases are the wrong names that upstream may have for the card."""
    for key in (correction.key, *correction.aliases):
        record = records.pop(key, None)
        if record is None:
            continue
        record.name = correction.name
        record.fields.update(correction.fields)
        new_ids = [card_id for card_id in correction.ids if card_id not in record.ids]
        record.ids.extend(new_ids)
        records[record.key] = record


def _add_starter_cards(records: dict[str, CardRecord], game: Game) -> None:
    """Keep the bundled ban lists working where upstream has since renamed a card, or lacks it."""
    records_by_id = {}
    for record in records.values():
        for card_id in record.ids:
            records_by_id[card_id] = record

    for path in starter_files(game):
        for starter in read_cardset(path, game).records:
            if starter.key in records:
                continue
            if starter.ids and starter.ids[0] in records_by_id:
                renamed = records_by_id[starter.ids[0]]
                renamed.aliases.extend((starter.name, starter.key))
            else:
                records[starter.key] = starter
