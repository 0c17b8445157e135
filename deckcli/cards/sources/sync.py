"""`db sync`: refresh every source, then build each game's catalogue from the last good copies."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from deckcli.base import places
from deckcli.base.errors import DeckcliError, reason
from deckcli.cards.catalogue import synced_path
from deckcli.cards.catalogue.building import CardRecord, write_store
from deckcli.cards.catalogue.cardsets import read_cardset
from deckcli.cards.catalogue.opening import starter_files
from deckcli.cards.sources.corrections import Corrections, read_corrections
from deckcli.cards.sources.download.origins import origin_for
from deckcli.cards.sources.download.store import DownloadStore, Problem
from deckcli.cards.sources.duel_masters import shobu
from deckcli.cards.sources.fetched_cards import FetchedCards
from deckcli.cards.sources.yugioh import joining
from deckcli.model import Game

HARVESTERS: dict[str, Callable[[DownloadStore, Corrections], FetchedCards | None]] = {
    "ygo": joining.harvest,
    "dm": shobu.harvest,
}


class Synced(NamedTuple):
    built: Sequence[str]
    """The games whose catalogue was written."""
    problems: Sequence[Problem]


def sync(
    games: Iterable[Game],
    location: str | None = None,
    save: Path | None = None,
    timeout: float = 30,
    announce: Callable[[str], None] = lambda _: None,
) -> Synced:
    """`location` is a folder or a mirror's URL; without one, the sources themselves are asked."""
    by_id = {game.id: game for game in games}
    home = places.home()
    try:
        home.mkdir(parents=True, exist_ok=True)
        lock = FileLock(home / "sync.lock")
        try:
            held = lock.acquire(timeout=0)
        except Timeout:
            announce("waiting for another sync to finish")
            held = lock.acquire()
        with held, closing(origin_for(location, timeout)) as origin:
            for leftover in (*home.glob("downloads/**/.*.tmp"), *home.glob("catalogue/.*.tmp")):
                leftover.unlink()
            downloads = DownloadStore(home / "downloads", origin, announce)
            downloads.read_manifest()
            built = [
                game_id
                for game_id in HARVESTERS
                if game_id in by_id and _build(by_id[game_id], downloads, announce)
            ]
            if save:
                downloads.save_mirror(save)
            return Synced(built, downloads.problems)
    except OSError as error:
        raise DeckcliError(
            f"cannot write {error.filename or home}: {reason(error)}; the previous data is whole"
        ) from None


def _build(game: Game, downloads: DownloadStore, announce: Callable[[str], None]) -> bool:
    corrections = read_corrections(game)
    harvest = HARVESTERS[game.id](downloads, corrections)
    downloads.record_dates()
    if harvest is None:
        return False
    announce(f"{game.name} catalogue")
    records = {record.key: record for record in harvest.records}
    _correct(records, corrections)
    _add_starter_cards(records, game)
    meta = {
        "kind": "synced",
        "as_of": harvest.as_of and harvest.as_of.isoformat(),
        "synced": date.today().isoformat(),
        "origin": downloads.origin.name,
        "omits": harvest.omits,
        "partial": harvest.partial,
    }
    write_store(synced_path(game), records.values(), meta, harvest.lists)
    return True


def _correct(records: dict[str, CardRecord], corrections: Corrections) -> None:
    for correction in corrections.cards:
        for name in (correction.key, *correction.aliases):
            if record := records.pop(name, None):
                record.name = correction.name
                record.fields.update(correction.fields)
                record.ids += [card_id for card_id in correction.ids if card_id not in record.ids]
                records[record.key] = record


def _add_starter_cards(records: dict[str, CardRecord], game: Game) -> None:
    """Keep the names in the bundled lists working where upstream has since renamed a card, or lacks it."""
    by_id = {card_id: record for record in records.values() for card_id in record.ids}
    for path in starter_files(game):
        for starter in read_cardset(path, game).records:
            if starter.key in records:
                continue
            if starter.ids and (renamed := by_id.get(starter.ids[0])):
                renamed.aliases.append(starter.name)
            else:
                records[starter.key] = starter
