"""Searches for cards."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from deckcli.base.errors import DeckcliError
from deckcli.base.words import did_you_mean, join_words, quoted
from deckcli.builder.searching import (
    OWNED,
    PLAYED,
    MatchingCards,
    field_names_by_spelling,
    find_matching_cards,
    sort_field,
)
from deckcli.cards.catalogue import Catalogue
from deckcli.cards.query import Query, QueryError, literal, parse, roles_in
from deckcli.cards.query.parser import POINTS
from deckcli.cards.query.tree import AllOf
from deckcli.formats import FormatOnDate
from deckcli.formats.standing import FormatStanding
from deckcli.model import Format, Game
from deckcli.services.workspace import Workspace

FieldFilters = Mapping[str, Sequence[str]]
"""Values by field, as in `{"civilization": ["fire", "water"], "cost": ["2-4"]}`.

A card must have one of the values of each field.
"""

_NUMBER_FILTERS = ("cost", "level")
_NUMBER_RANGE = r"(\d+)(?:-|\.\.)(\d+)"  # 2-4 or 2..4


class FilterError(DeckcliError):
    """Filters that no card could ever match."""


class SearchResult(NamedTuple):
    by_game: Sequence[MatchingCards]
    sort: str
    notes: Sequence[str]

    @property
    def total(self) -> int:
        return sum(matching.total for matching in self.by_game)


def search_cards(
    workspace: Workspace,
    query_text: str,
    *,
    game_id: str | None = None,
    format_name: str | None = None,
    filters: FieldFilters | None = None,
    legal_only: bool = False,
    sort: str = "name",
    limit: int | None = None,
    owned: str | None = None,
) -> SearchResult:
    """Search the named format's game, else the named game, else each that has the query's fields.

    Without a format, each game's default format says what is legal. `sort` is a field, with `-`
    before it for the largest first. `limit` applies to each game. `owned` is a collection's file,
    and leaves out the cards that it lacks.
    """
    games = workspace.find_games(game_id, format_name)
    named_format = workspace.find_format(format_name)
    queries = _parse_for_each_game(workspace, games, query_text, filters or {}, named_format)
    games = _games_to_sort(list(queries), sort)
    formats = [named_format or workspace.formats.default(game) for game in games]

    by_game = []
    notes: list[str] = []
    owned_copies = None
    if owned is not None:
        from deckcli.services.owned_search import read_for_search  # it loads the collection readers

        format, owned_copies, notes = read_for_search(workspace, owned, formats)
        formats = [format]
    for format in formats:
        game = format.game
        matching = find_matching_cards(
            workspace.format_on_date(format),
            queries[game],
            legal_only=legal_only,
            sort=sort,
            limit=limit,
            owned=owned_copies,
        )
        by_game.append(matching)
        if roles_in(queries[game]):
            workspace.role_indexes[game.id].save()
            roles = [role for role in roles_in(queries[game]) if role not in game.keywords]
            notes.extend(map(_note_on_role, roles))
        catalogue = workspace.catalogues[game.id]
        if not catalogue.complete:
            notes.append(_starter_cards_note(catalogue, matching.queried_fields))
        else:
            notes.extend(_unsynced_field_notes(catalogue, matching.queried_fields))
    return SearchResult(by_game=by_game, sort=sort, notes=notes)


def search_in_format(
    workspace: Workspace,
    format: Format,
    query_texts: Sequence[str],
    *,
    legal_only: bool = False,
    sort: str | None = None,
    limit: int | None = None,
) -> MatchingCards:
    """The cards of a format's game that match all the queries, fast enough to run on every key."""
    query = AllOf([parse_search(workspace, text, format.game, format) for text in query_texts])
    # The checker keeps its ban list, which `workspace.format_on_date` would apply anew each time.
    format_on_date = workspace.checker.format_checker(format).format_on_date
    matching = find_matching_cards(
        format_on_date, query, legal_only=legal_only, sort=sort or PLAYED, limit=limit
    )
    if roles_in(query):
        workspace.role_indexes[format.game.id].save()
    return matching


def parse_search(
    workspace: Workspace, query_text: str, game: Game, format: Format | None = None
) -> Query:
    """A query over a game's whole catalogue, which may ask about roles and granted keywords.

    Points and statuses are those of `format`, or else of the game's default format.
    """

    def load_format() -> FormatOnDate:
        chosen = format or workspace.formats.default(game)
        return workspace.checker.format_checker(chosen).format_on_date

    def has_role(role: str, key: str) -> bool:
        return workspace.role_indexes[game.id].has_role(role, key)

    groups = {name: text for name, text in game.groups.items() if name not in game.keywords}
    return parse(
        query_text, game._replace(groups=groups), has_role, standing=FormatStanding(load_format)
    )


def _parse_for_each_game(
    workspace: Workspace,
    games: Sequence[Game],
    query_text: str,
    filters: FieldFilters,
    format: Format | None,
) -> dict[Game, Query]:
    """The query for each game that understands it. It is an error if none does."""
    filters = {field: values for field, values in filters.items() if values}
    queries = {}
    errors = {}
    for game in games:
        try:
            text = _with_filters(query_text, filters, game)
            queries[game] = parse_search(workspace, text, game, format)
        except QueryError as error:
            errors[game] = error
    if queries:
        return queries

    some_game_has_the_filters = any(set(filters) <= set(game.fields) for game in games)
    if len(games) > 1 and not some_game_has_the_filters:
        flags = [f"--{field}" for field in filters]
        raise FilterError(f"cannot use {join_words(flags)} together: no game has all these fields")
    raise _error_of_likeliest_game(workspace, errors, query_text, filters)


def _error_of_likeliest_game(
    workspace: Workspace, errors: Mapping[Game, QueryError], query_text: str, filters: FieldFilters
) -> DeckcliError:
    """The game that understood most of the search is likely the one that was meant."""
    scores = {}
    for game, error in errors.items():
        has_the_filters = set(filters) <= set(game.fields)
        understood = sum(_finds_cards(workspace, game, term) for term in query_text.split())
        scores[game] = (has_the_filters, understood, error.position, "did you mean" in str(error))
    best_score = max(scores.values())
    likeliest = [game for game in errors if scores[game] == best_score]
    if len({str(errors[game]) for game in likeliest}) == 1:
        return errors[likeliest[0]]

    lines = ["no game can read this search; name one with -g or -f:"]
    lines.extend(str(errors[game]).split("\n")[0] for game in likeliest)
    _, *excerpt = str(errors[likeliest[0]]).split("\n")
    return DeckcliError("\n".join([*dict.fromkeys(lines), *excerpt]))


def _finds_cards(workspace: Workspace, game: Game, term: str) -> bool:
    try:
        query = parse(term.strip("()"), game)
    except QueryError:
        return False
    return bool(workspace.catalogues[game.id].matching_keys(query))


def _with_filters(query_text: str, filters: FieldFilters, game: Game) -> str:
    if not filters:
        return query_text
    parts = [query_text] if query_text else []
    for field, values in filters.items():
        alternatives = [_filter_query(field, value, game) for value in values]
        parts.append(" or ".join(alternatives))
    return " ".join(f"({part})" for part in parts)


def _filter_query(field: str, value: str, game: Game) -> str:
    if field in _NUMBER_FILTERS:
        return _number_query(field, value)
    if field == "set" and "product" in game.fields:
        # A set may be given by its code or by its name.
        return f"set:{literal(value)} or product:{literal(value)}"
    return f"{field}:{literal(value)}"


def _number_query(field: str, value: str) -> str:
    """`value` is a number, a range or a comparison: `3`, `2-4` or `>=5`."""
    number_range = re.fullmatch(_NUMBER_RANGE, value)
    if number_range:
        lowest, highest = number_range.groups()
        if int(lowest) > int(highest):
            raise FilterError(f'--{field} "{value}" runs backwards')
        return f"{field}>={lowest} {field}<={highest}"

    without_spaces = value.replace(" ", "")
    if value[:1].isdecimal():
        return f"{field}={without_spaces}"
    return f"{field}{without_spaces}"


def _games_to_sort(games: list[Game], sort: str) -> list[Game]:
    """The games that have the field to sort by. A lone game is left to report that it has not."""
    field = sort_field(sort)
    sortable_games = [game for game in games if field in _sort_orders(game)]
    if sortable_games or len(games) == 1:
        return sortable_games or games
    orders = [order for game in games for order in _sort_orders(game)]
    hint = did_you_mean(field, orders)
    raise DeckcliError(f"no game that was searched has a field {quoted(field)} to sort by{hint}")


def _sort_orders(game: Game) -> list[str]:
    return ["name", PLAYED, POINTS, OWNED, *field_names_by_spelling(game)]


def _note_on_role(role: str) -> str:
    if role in ("searcher", "draw"):
        return f"is:{role} takes in only effects that are understood; `deckcli card` shows those"
    return f"is:{role} comes from a list of the most played cards, and for others from their text"


def _unsynced_field_notes(catalogue: Catalogue, queried_fields: Sequence[str]) -> list[str]:
    """An older release, or a sync that lost a source, leaves every card without such a field."""
    notes = []
    for field in catalogue.game.fields.values():
        if not field.volatile or field.name not in queried_fields:
            continue
        if not any(store.column(field.name) for store in catalogue.stores):
            notes.append(f"no card has a {field.name} yet; run `deckcli db sync`")
    return notes


def _starter_cards_note(catalogue: Catalogue, queried_fields: Sequence[str]) -> str:
    omitted_fields: set[str] = set()
    for store in catalogue.stores:
        omitted_fields.update(store.meta.get("omits", ()))
    queried_in_vain = omitted_fields.intersection(queried_fields)

    note = f"only the {catalogue.game.name} starter cards were searched"
    if queried_in_vain:
        note += f", and they have no {min(queried_in_vain)}"
    return f"{note}; {catalogue.missing_card_advice}"
