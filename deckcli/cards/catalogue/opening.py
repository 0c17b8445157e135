"""Puts a game's catalogue together: the user's own cards, over the synced cards or else the starter cards."""

import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from deckcli import __version__
from deckcli.base import files, limits, places
from deckcli.base.errors import DeckcliError, UnreadableError
from deckcli.cards.catalogue.lookup import Catalogue
from deckcli.cards.catalogue.store import Store
from deckcli.model import Game

CORRECTIONS = "corrections.toml"


def synced_path(game: Game) -> Path:
    return places.home() / "catalogue" / f"{game.id}.sqlite"


def imports_folder(game: Game) -> Path:
    return places.home() / "cardsets" / game.id


def starter_files(game: Game) -> list[Path]:
    return [path for path in _cardsets_under(places.bundled(), game) if path.name != CORRECTIONS]


def open_catalogue(game: Game, roots: Sequence[Path]) -> Catalogue:
    stores = []
    if own := _own_files(game, roots):
        stores.append(compiled_store(game, "own", own))
    synced = game.synced and synced_path(game).is_file()
    if synced:
        stores.append(Store.open(synced_path(game)))
    elif starter := starter_files(game):
        stores.append(compiled_store(game, "starter", starter))
    return Catalogue(game, stores)


def _cardsets_under(root: Path, game: Game) -> list[Path]:
    return sorted((root / "cardsets" / game.id).glob("*.toml"))


def _own_files(game: Game, roots: Sequence[Path]) -> list[Path]:
    """The user's cardsets, the one that wins last. A checkout's copies of the bundled ones are not the user's."""
    bundled = {path.name for path in _cardsets_under(places.bundled(), game)}
    found = [game.path.parent / name for name in game.cardsets]
    for root in reversed(roots):
        found += [
            path
            for path in _cardsets_under(root, game)
            if root == places.home() or path.name not in bundled
        ]
    return found


def compiled_store(game: Game, kind: str, paths: Sequence[Path]) -> Store:
    """Cardsets as a store, which is kept until one of them changes."""
    stamp = [__version__, *map(_fingerprint, [game.path, *paths])]
    name = zlib.crc32(str(paths).encode(errors="replace"))
    kept = places.home() / "cache" / f"{game.id}-{kind}-{name:08x}.sqlite"
    with suppress(DeckcliError):
        if (store := Store.open(kept)).meta.get("stamp") == stamp:
            return store
        store.close()

    from deckcli.cards.catalogue.building import memory_store, write_store
    from deckcli.cards.catalogue.cardsets import read_cardset

    cardsets = [read_cardset(path, game) for path in paths]
    records = {record.key: record for cardset in cardsets for record in cardset.records}.values()
    meta = {
        "kind": kind,
        "stamp": stamp,
        "as_of": min(
            (cardset.about["as_of"] for cardset in cardsets if "as_of" in cardset.about),
            default=None,
        ),
        "omits": sorted(
            {field for cardset in cardsets for field in cardset.about.get("omits", [])}
        ),
    }
    try:
        write_store(kept, records, meta)
    except OSError:  # a read-only or full home only makes the next run slower
        return memory_store(records, meta)
    return Store.open(kept)


def _fingerprint(path: Path) -> str:
    try:
        data = files.read_bytes(path, limits.DATA_FILE_BYTES)
    except UnreadableError as error:
        raise error.at(path) from None
    return f"{len(data)}:{zlib.crc32(data):08x}"
