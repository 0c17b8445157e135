"""Reads a user's own cards for `db import`, and works out which game they are for."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from deckcli.base import files, limits
from deckcli.base.documents import Document
from deckcli.base.errors import DeckcliError, UnreadableError
from deckcli.base.validation import check_value_count, parse_toml
from deckcli.base.words import fold, join_words, without_fences
from deckcli.cards.catalogue import Catalogue
from deckcli.cards.catalogue.building import CardRecord
from deckcli.cards.catalogue.cardsets import checked_cardset
from deckcli.cards.sources.card_sheets import field_names, find_card_sheet, read_card_sheet
from deckcli.cards.sources.game_sources import CardDatabase, find_game_sources
from deckcli.model import Game

_SQLITE_SIGNATURE = b"SQLite format 3"
_JSON_START = re.compile(r"\s*(?:\{|\[\s*[{\]])")
"""`{`, `[{` or `[]`, but not TOML's `[[cards]]`."""
_TOML_CARDS = re.compile(r"^\s*(?:\[\[\s*cards|cards\s*=)", re.MULTILINE)
"""`[[cards]]` or `cards =`."""


class OwnCards(NamedTuple):
    game: Game
    records: list[CardRecord]
    warnings: Sequence[str] = ()
    cardset: Document | None = None
    """The file, if it is a cardset. Its `effects` have not been checked."""


def read_own_cards(
    path: Path, games: Sequence[Game], catalogues: Mapping[str, Catalogue]
) -> OwnCards:
    """The cards of a TOML, JSON, CSV or database file, for the game that they fit best."""
    try:
        data = files.read_bytes(path, limits.IMPORT_BYTES)
        if data.startswith(_SQLITE_SIGNATURE):
            return _read_database(path, games, catalogues)
        text = without_fences(files.decode(data))
        if _JSON_START.match(text):
            check_value_count(path, text)
            return _read_cardset(Document(path=path, text=text, data=_parse_json(text)), games)
        if path.suffix == ".toml" or _TOML_CARDS.search(text):
            return _read_cardset(Document(path=path, text=text, data=parse_toml(path, text)), games)
        return _read_sheet(path, text, games)
    except UnreadableError as error:
        raise error.at(path) from None


def _parse_json(text: str) -> dict[str, Any]:
    """A cardset's keys. A bare array is its cards."""
    try:
        data = json.loads(text, object_hook=_without_nulls)
        json.dumps(data, ensure_ascii=False).encode()  # fails on half of a surrogate pair
    except json.JSONDecodeError as error:
        raise UnreadableError(f"not valid JSON: {error.msg}", error.lineno) from None
    except (ValueError, RecursionError):
        raise UnreadableError("not valid JSON: it is malformed") from None
    if isinstance(data, dict):
        return data
    return {"cards": data}


def _without_nulls(table: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value is not None}


def _read_cardset(unchecked: Document, games: Sequence[Game]) -> OwnCards:
    cards = unchecked.data.get("cards")
    if isinstance(cards, list):
        _check_card_count(len(cards))
    named_games = [game for game in games if game.id == unchecked.data.get("game")]
    card_keys = _keys_of_cards(cards)
    game = _best_fitting_game(named_games or games, card_keys, unchecked.path)
    records = checked_cardset(unchecked, game).records
    return OwnCards(game=game, records=records, cardset=unchecked)


def _check_card_count(count: int) -> None:
    if count > limits.IMPORTED_CARDS:
        raise UnreadableError(
            f"the file has {count:,} cards, and up to {limits.IMPORTED_CARDS:,} can be imported"
        )


def _keys_of_cards(cards: object) -> set[str]:
    """The file has not been validated yet, so `cards` may be anything."""
    keys: set[str] = set()
    if isinstance(cards, list):
        for card in cards:
            if isinstance(card, dict):
                keys.update(card)
    return keys


def _read_sheet(path: Path, text: str, games: Sequence[Game]) -> OwnCards:
    sheet = find_card_sheet(text)
    if sheet is None:
        databases = [f"a {database.suffix}" for database in _card_databases().values()]
        other_kinds = ", ".join(["TOML", "JSON", *databases])
        raise UnreadableError(f'this is not {other_kinds}, or CSV with a column named "name"')
    _check_card_count(len(sheet.rows))
    game = _best_fitting_game(games, sheet.header.cells, path)
    sheet_cards = read_card_sheet(sheet, game)
    unchecked = Document(path=path, text=text, data={"cards": sheet_cards.tables})
    records = checked_cardset(unchecked, game).records
    return OwnCards(game=game, records=records, warnings=sheet_cards.warnings)


def _best_fitting_game(games: Sequence[Game], titles: Iterable[str], path: Path) -> Game:
    """The game that has a field for the most of these keys or column titles."""
    folded_titles = {fold(title) for title in titles}
    matches = {game.id: len(folded_titles.intersection(field_names(game))) for game in games}
    most_matches = max(matches.values())
    best = [game for game in games if matches[game.id] == most_matches]
    if len(best) > 1:
        choices = join_words([game.id for game in best], "or")
        raise DeckcliError(f"{path} could be for {choices}; say which with --game")
    return best[0]


def _read_database(
    path: Path, games: Sequence[Game], catalogues: Mapping[str, Catalogue]
) -> OwnCards:
    databases = _card_databases()
    for game in games:
        if game.id in databases:
            records, warnings = databases[game.id].read(path, catalogues[game.id])
            return OwnCards(game=game, records=records, warnings=warnings)
    advice = [
        f"a {database.suffix} holds {database.contents}; import it with --game {game_id}"
        for game_id, database in databases.items()
    ]
    raise UnreadableError("; ".join(advice))


def _card_databases() -> dict[str, CardDatabase]:
    """By game id."""
    databases = {}
    for sources in find_game_sources():
        if sources.card_database:
            databases[sources.game_id] = sources.card_database
    return databases
