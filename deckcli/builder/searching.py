"""Searches a catalogue. It works on keys, so that only the cards that are shown are ever loaded."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from deckcli.base.errors import DeckcliError
from deckcli.base.words import did_you_mean
from deckcli.cards.catalogue import Catalogue
from deckcli.cards.query import Query, parse
from deckcli.cards.query.parser import POINTS
from deckcli.cards.query.tree import AllOf
from deckcli.formats import FormatOnDate
from deckcli.formats.played_cards import played_keys
from deckcli.formats.standing import FormatStanding
from deckcli.model import Card, Game

PLAYED = "played"
"""The order that puts the format's own cards first, and of those the commonly played ones."""
OWNED = "owned"
"""The order by the copies in a collection."""


class MatchingCards(NamedTuple):
    """The cards of one game that match a query."""

    format_on_date: FormatOnDate
    total: int
    cards: Sequence[Card]
    """The first of them, up to the search's limit."""
    queried_fields: Sequence[str] = ()
    owned: Mapping[str, int] | None = None
    """If only a collection was searched: its copies, by card key."""


def find_matching_cards(
    format_on_date: FormatOnDate,
    query: Query,
    *,
    legal_only: bool = False,
    sort: str = "name",
    limit: int | None = None,
    owned: Mapping[str, int] | None = None,
) -> MatchingCards:
    """`sort` is a field, with `-` before it for the largest first."""
    catalogue = format_on_date.card_pool.catalogue
    keys = _legal_keys(format_on_date, query) if legal_only else catalogue.matching_keys(query)
    if owned is not None:
        keys = [key for key in keys if owned.get(key)]
    if sort_field(sort) in (POINTS, OWNED) and sort_field(sort) not in catalogue.game.fields:
        numbers = _numbers_to_sort_by(sort_field(sort), format_on_date, owned)
        keys = sorted(keys, key=lambda key: numbers.get(key, 0), reverse=sort.startswith("-"))
    elif sort_field(sort) == PLAYED and PLAYED not in catalogue.game.fields:
        keys = _played_first(keys, format_on_date)
        if sort != PLAYED:
            keys.reverse()
    else:
        keys = _sort_keys(keys, catalogue, sort)
    return MatchingCards(
        format_on_date=format_on_date,
        total=len(keys),
        cards=[catalogue.card(key) for key in keys[:limit]],
        queried_fields=[term.field for term in query.terms()],
        owned=owned,
    )


def sort_field(sort: str) -> str:
    """The field of a sort order: `atk` for both `atk` and `-atk`."""
    return sort.removeprefix("-")


def _numbers_to_sort_by(
    order: str, format_on_date: FormatOnDate, owned: Mapping[str, int] | None
) -> Mapping[str, int]:
    if order == OWNED:
        if owned is None:
            raise DeckcliError("to sort by the copies owned, name a collection with --owned")
        return owned
    try:
        return FormatStanding(lambda: format_on_date).points()
    except ValueError as error:
        raise DeckcliError(str(error)) from None


def _legal_keys(format_on_date: FormatOnDate, query: Query) -> list[str]:
    """The matching cards that are in the format's pool, released, and not banned."""
    card_pool = format_on_date.card_pool
    queries = [query]
    for pool_query in format_on_date.format.pool_queries:
        queries.append(card_pool.queries[pool_query.query])
    keys = card_pool.catalogue.matching_keys(AllOf(queries))

    banned = {key for key, limit in format_on_date.limits.items() if limit.copies == 0}
    not_allowed = banned | format_on_date.excluded
    keys = [key for key in keys if key not in not_allowed]
    for whitelist in format_on_date.whitelists:
        keys = [key for key in keys if key in whitelist]
    return _released_keys(keys, format_on_date)


def _released_keys(keys: list[str], format_on_date: FormatOnDate) -> list[str]:
    release_field = format_on_date.format.game.release_field
    release_dates = {}
    if release_field:
        release_dates = format_on_date.card_pool.catalogue.column(release_field)

    # There are far fewer dates than cards, so each date is tested once. None stands for no date.
    distinct_dates = {None, *release_dates.values()}
    too_new = {day for day in distinct_dates if format_on_date.is_too_new(day)}
    return [
        key
        for key in keys
        if release_dates.get(key) not in too_new or key in format_on_date.already_released
    ]


def _played_first(keys_by_name: list[str], format_on_date: FormatOnDate) -> list[str]:
    ranks = _ranks_of_legal_cards(format_on_date)
    last = len(ranks)
    return sorted(keys_by_name, key=lambda key: ranks.get(key, last))


@lru_cache(maxsize=4)  # the editor searches on every key
def _ranks_of_legal_cards(format_on_date: FormatOnDate) -> dict[str, int]:
    """The commonly played, then those that are strong enough to be restricted, then the rest."""
    catalogue = format_on_date.card_pool.catalogue
    legal = dict.fromkeys(_legal_keys(format_on_date, parse("", catalogue.game)))
    played = played_keys(format_on_date.card_pool)
    limited = format_on_date.limits
    restricted = [key for key in legal if key in limited or format_on_date.points.get(key)]
    in_order = dict.fromkeys(key for key in [*played, *restricted, *legal] if key in legal)
    return {key: rank for rank, key in enumerate(in_order)}


def _sort_keys(keys_by_name: list[str], catalogue: Catalogue, sort: str) -> list[str]:
    """Cards without the field come last. So does a number field's text, such as an ATK of `?`."""
    is_descending = sort.startswith("-")
    if sort_field(sort) == "name":
        return keys_by_name[::-1] if is_descending else keys_by_name

    field_name = _field_to_sort_by(catalogue.game, sort_field(sort))
    values = catalogue.column(field_name)
    value_type = int if catalogue.game.fields[field_name].kind == "number" else str
    with_value = []
    without_value = []
    for key in keys_by_name:
        if isinstance(values.get(key), value_type):
            with_value.append(key)
        else:
            without_value.append(key)
    with_value.sort(key=lambda key: values[key], reverse=is_descending)
    return with_value + without_value


def field_names_by_spelling(game: Game) -> dict[str, str]:
    """Each field's name, by that name and by its aliases."""
    field_names = {}
    for field in game.fields.values():
        for spelling in (field.name, *field.aliases):
            field_names[spelling] = field.name
    return field_names


def _field_to_sort_by(game: Game, name_or_alias: str) -> str:
    field_names = field_names_by_spelling(game)
    if name_or_alias not in field_names:
        hint = did_you_mean(name_or_alias, field_names)
        raise DeckcliError(f'{game.name} cards have no field "{name_or_alias}" to sort by{hint}')
    return field_names[name_or_alias]
