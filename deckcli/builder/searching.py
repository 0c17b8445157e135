"""Searches a catalogue. Only the cards that are shown are ever loaded."""

from collections.abc import Sequence
from typing import NamedTuple

from deckcli.base.errors import DeckcliError
from deckcli.base.words import did_you_mean
from deckcli.cards import query
from deckcli.cards.query.tree import AllOf
from deckcli.formats import FormatOnDate
from deckcli.model import Card, Value


class Found(NamedTuple):
    format_on_date: FormatOnDate
    total: int
    cards: Sequence[Card]
    asked: Sequence[str] = ()
    """The fields that the query tests."""


def search(
    format_on_date: FormatOnDate,
    wanted: query.Query,
    legal: bool = False,
    sort: str = "name",
    limit: int | None = None,
) -> Found:
    """`sort` is a field, with `-` before it for the largest first. Cards without the field come last."""
    catalogue, format = format_on_date.card_pool.catalogue, format_on_date.format
    keys = catalogue.matching_keys(
        AllOf(
            [
                wanted,
                *(format_on_date.card_pool.queries[pool.query] for pool in format.pool_queries),
            ]
        )
        if legal
        else wanted
    )
    if legal:
        keys = _legal(keys, format_on_date)
    field, backwards = sort.removeprefix("-"), sort.startswith("-")
    if field == "name":
        keys = keys[::-1] if backwards else keys
    else:
        known = {
            name: one.name
            for one in format.game.fields.values()
            for name in (one.name, *one.aliases)
        }
        if field not in known:
            raise DeckcliError(
                f'{format.game.name} cards have no field "{field}" to sort by{did_you_mean(field, known)}'
            )
        values = catalogue.column(known[field])
        kind: type[Value] = int if format.game.fields[known[field]].kind == "number" else str
        ranked = sorted(
            (key for key in keys if isinstance(values.get(key), kind)),
            key=values.__getitem__,
            reverse=backwards,
        )
        keys = list(dict.fromkeys([*ranked, *keys]))
    return Found(
        format_on_date,
        len(keys),
        [catalogue.card(key) for key in keys[:limit]],
        [term.field for term in wanted.terms()],
    )


def _legal(keys: Sequence[str], format_on_date: FormatOnDate) -> list[str]:
    """Of cards in the pool, those that are released and allowed."""
    field = format_on_date.format.game.release_field
    released = format_on_date.card_pool.catalogue.column(field) if field else {}
    barred = format_on_date.excluded | {
        key for key, limit in format_on_date.limits.items() if not limit.copies
    }
    late = {day for day in {None, *released.values()} if format_on_date.why_too_new(day)}
    keys = [
        key
        for key in keys
        if key not in barred
        and (released.get(key) not in late or key in format_on_date.already_released)
    ]
    return (
        [key for key in keys if all(key in whitelist for whitelist in format_on_date.whitelists)]
        if format_on_date.whitelists
        else keys
    )
