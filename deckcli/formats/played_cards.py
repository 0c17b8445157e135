"""A format's own cards, and those that are commonly played. They order lists, and judge nothing."""

import tomllib
from functools import cache

from deckcli.base import files, places
from deckcli.formats.card_pool import CardPool
from deckcli.model import Card, Format


def played_names(format: Format) -> list[str]:
    """The commonest first, and the format's own before those of the formats that it extends."""
    names_by_format = _names_by_format(format.game.id)
    names: list[str] = []
    for document in reversed(format.documents):
        names.extend(names_by_format.get(document.path.stem, ()))
    return list(dict.fromkeys(names))


def played_keys(card_pool: CardPool) -> list[str]:
    """Those of the cards of `played_names`, in the same order."""
    keys: list[str] = []
    for name in played_names(card_pool.format):
        keys.extend(card_pool.catalogue.find_name(name).keys)
    return keys


def is_of_format(card: Card, card_pool: CardPool) -> bool:
    """Whether it is in the pool, and old enough for a retro format. It may still be banned."""
    return card_pool.contains(card) and not card_pool.is_certainly_out[card]


@cache
def _names_by_format(game_id: str) -> dict[str, list[str]]:
    path = places.bundled() / "cardsets" / game_id / "names" / "played.toml"
    if not path.is_file():
        return {}
    names: dict[str, list[str]] = tomllib.loads(files.read_text(path))["played"]
    return names
