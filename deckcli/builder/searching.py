"""Searches a catalogue. Only the cards that are shown are ever loaded."""

from collections.abc import Sequence
from typing import NamedTuple

from deckcli.base.errors import DeckcliError
from deckcli.base.words import did_you_mean
from deckcli.cards import query
from deckcli.cards.query.tree import AllOf
from deckcli.formats import Rulebook
from deckcli.model import Card, Value


class Found(NamedTuple):
    book: Rulebook
    total: int
    cards: Sequence[Card]
    asked: Sequence[str] = ()
    """The fields that the query tests."""


def search(
    book: Rulebook, wanted: query.Query, legal: bool = False, sort: str = "name", limit: int | None = None
) -> Found:
    """`sort` is a field, with `-` before it for the largest first. Cards without the field come last."""
    catalogue, ruleset = book.layout.catalogue, book.ruleset
    keys = catalogue.select(
        AllOf([wanted, *(book.layout.queries[pool.query] for pool in ruleset.pools)]) if legal else wanted
    )
    if legal:
        keys = _legal(keys, book)
    field, backwards = sort.removeprefix("-"), sort.startswith("-")
    if field == "name":
        keys = keys[::-1] if backwards else keys
    else:
        known = {name: one.name for one in ruleset.game.fields.values() for name in (one.name, *one.aliases)}
        if field not in known:
            raise DeckcliError(
                f'{ruleset.game.name} cards have no field "{field}" to sort by{did_you_mean(field, known)}'
            )
        values = catalogue.column(known[field])
        kind: type[Value] = int if ruleset.game.fields[known[field]].kind == "number" else str
        ranked = sorted(
            (key for key in keys if isinstance(values.get(key), kind)), key=values.__getitem__, reverse=backwards
        )
        keys = list(dict.fromkeys([*ranked, *keys]))
    return Found(
        book, len(keys), [catalogue.card(key) for key in keys[:limit]], [term.field for term in wanted.terms()]
    )


def _legal(keys: Sequence[str], book: Rulebook) -> list[str]:
    """Of cards in the pool, those that are released and allowed."""
    field = book.ruleset.game.release_field
    released = book.layout.catalogue.column(field) if field else {}
    barred = book.excluded | {key for key, limit in book.limits.items() if not limit.copies}
    late = {day for day in {None, *released.values()} if book.too_new(day)}
    keys = [
        key for key in keys if key not in barred and (released.get(key) not in late or key in book.already_released)
    ]
    return [key for key in keys if all(key in whitelist for whitelist in book.whitelists)] if book.whitelists else keys
