"""Puts a game's catalogue together: the user's own cards, over the synced or the starter cards."""

import zlib
from collections.abc import Sequence
from pathlib import Path

from deckcli.base import documents, files, limits, places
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
    own_paths = _own_files(game, roots)
    if own_paths:
        stores.append(compiled_store(game, "own", own_paths))

    if game.synced and synced_path(game).is_file():
        stores.append(Store.open(synced_path(game)))
    else:
        starter_paths = starter_files(game)
        if starter_paths:
            stores.append(compiled_store(game, "starter", starter_paths))
    return Catalogue(game, stores)


def compiled_store(game: Game, kind: str, paths: Sequence[Path]) -> Store:
    """Cardsets as a store, which is cached until one of them changes, or deckcli's code does."""
    stamp = [documents.code_stamp()]
    stamp.extend(_fingerprint(path) for path in [game.path, *paths])
    whole_paths = [path.absolute() for path in paths]
    checksum = zlib.crc32(str(whole_paths).encode(errors="replace"))
    cache_path = places.cache_folder() / f"{game.id}-{kind}-{checksum:08x}.sqlite"
    return _cached_store(cache_path, stamp) or _compile(game, kind, paths, cache_path, stamp)


def _cardsets_under(root: Path, game: Game) -> list[Path]:
    return sorted((root / "cardsets" / game.id).glob("*.toml"))


def _own_files(game: Game, roots: Sequence[Path]) -> list[Path]:
    """The user's cardsets, the one that wins last."""
    bundled_names = {path.name for path in _cardsets_under(places.bundled(), game)}
    paths = [game.path.parent / name for name in game.cardsets]
    for root in reversed(roots):
        for path in _cardsets_under(root, game):
            # In a clone of deckcli, the copies of the bundled cardsets are not the user's.
            if root == places.home() or path.name not in bundled_names:
                paths.append(path)
    return paths


def _cached_store(cache_path: Path, stamp: list[str]) -> Store | None:
    try:
        store = Store.open(cache_path)
    except DeckcliError:
        return None
    if store.meta.get("stamp") == stamp:
        return store
    store.close()
    return None


def _compile(
    game: Game, kind: str, paths: Sequence[Path], cache_path: Path, stamp: list[str]
) -> Store:
    # Reading a cardset loads pydantic, which a run with a warm cache does without.
    from deckcli.cards.catalogue.building import memory_store, write_store
    from deckcli.cards.catalogue.cardsets import read_cardset

    records_by_key = {}
    dates = []
    omitted_fields = set()
    files_with_effects = []
    for path in paths:
        cardset = read_cardset(path, game)
        for record in cardset.records:
            records_by_key[record.key] = record
        if "as_of" in cardset.file_data:
            dates.append(cardset.file_data["as_of"])
        omitted_fields.update(cardset.file_data.get("omits", []))
        if cardset.file_data.get("effects"):
            files_with_effects.append(str(path.absolute()))

    meta = {
        "kind": kind,
        "stamp": stamp,
        "as_of": min(dates, default=None),
        "omits": sorted(omitted_fields),
        "files_with_effects": files_with_effects,
    }
    try:
        write_store(cache_path, records_by_key.values(), meta)
    except OSError:  # a read-only or full home only makes the next run slower
        return memory_store(records_by_key.values(), meta)
    return Store.open(cache_path)


def _fingerprint(path: Path) -> str:
    try:
        data = files.read_bytes(path, limits.DATA_FILE_BYTES)
    except UnreadableError as error:
        raise error.at(path) from None
    return f"{len(data)}:{zlib.crc32(data):08x}"
