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
    SyncResult,
    SyncStep,
    announce_nothing,
)
from deckcli.model import Game


def sync(
    games: Iterable[Game],
    mirror: str | None = None,
    *,
    save_to: Path | None = None,
    timeout: float = DEFAULT_TIMEOUT_SECONDS,
    announce: Announce = announce_nothing,
) -> SyncResult:
    """`mirror` is a folder or a URL. Without one, the sources themselves are asked."""
    games_by_id = {game.id: game for game in games}
    home = places.home()
    try:
        home.mkdir(parents=True, exist_ok=True)
        with _sync_lock(home, announce), closing(open_origin(mirror, timeout)) as origin:
            _remove_temporary_files(home)
            downloads = DownloadStore(home / "downloads", origin, announce)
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
    fetched = sources.fetch_cards(downloads, corrections)
    downloads.record_dates()
    if fetched is None:
        return False
    announce(SyncStep(f"{game.name} catalogue"))
    _write_catalogue(game, fetched, corrections, origin_name=downloads.origin.name)
    return True


def _write_catalogue(
    game: Game, fetched: FetchedCards, corrections: Corrections, origin_name: str
) -> None:
    records = {record.key: record for record in fetched.records}
    for correction in corrections.cards:
        _apply_correction(records, correction)
    _add_starter_cards(records, game)
    meta = {
        "kind": "synced",
        "as_of": fetched.as_of.isoformat() if fetched.as_of else None,
        "synced": date.today().isoformat(),
        "origin": origin_name,
        "omits": fetched.omitted_fields,
        "partial": fetched.partial,
        "volatile": [field.name for field in game.fields.values() if field.volatile],
    }
    write_store(synced_path(game), records.values(), meta, fetched.ban_lists)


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
                renamed.aliases.append(starter.name)
            else:
                records[starter.key] = starter
