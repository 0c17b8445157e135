"""Reads a user's own cards for `db import`."""

import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from deckcli.base import files, limits, sheets
from deckcli.base.documents import Document
from deckcli.base.errors import DeckcliError, UnreadableError
from deckcli.base.validation import parse_toml
from deckcli.base.words import did_you_mean, fold, join_words, quoted, without_fences
from deckcli.cards.catalogue.building import CardRecord
from deckcli.cards.catalogue.cardsets import checked_cardset, field_value
from deckcli.cards.sources.download.source import SourceError
from deckcli.cards.sources.yugioh.edopro import Row, read_cdb
from deckcli.model import Game

_OWN_COLUMNS = {
    "name": "name",
    "card": "name",
    "cardname": "name",
    "id": "id",
    "passcode": "id",
    "variant": "variant",
}
_OWN_COLUMNS |= {"countsas": "counts_as", "aliases": "aliases"}
_TOTALS = ("total", "totals", "grandtotal", "sum")
_ARTWORKS_WITHIN = 10


class OwnCards(NamedTuple):
    game: Game
    records: list[CardRecord]
    warnings: Sequence[str] = ()


def read_own_cards(path: Path, games: Sequence[Game]) -> OwnCards:
    """The cards of a TOML, JSON, CSV or `.cdb` file, for the one of these games that they fit."""
    try:
        data = files.read_bytes(path, limits.DATA_FILE_BYTES)
        if data.startswith(b"SQLite format 3"):
            return _from_cdb(path, games)
        text = without_fences(files.decode(data))
        is_json = re.match(r"\s*(?:\{|\[\s*[{\]])", text)
        if (
            not is_json
            and not re.search(r"(?m)^\s*(?:\[\[\s*cards|cards\s*=)", text)
            and path.suffix != ".toml"
        ):
            return _from_sheet(path, text, games)
        tables = _json(text) if is_json else parse_toml(path, text)
    except UnreadableError as error:
        raise error.at(path) from None
    cards = tables.get("cards")
    keys = (
        {key for card in cards if isinstance(card, dict) for key in card}
        if isinstance(cards, list)
        else set()
    )
    game = _game_for([game for game in games if game.id == tables.get("game")] or games, keys, path)
    return OwnCards(game, checked_cardset(Document(path, text, tables), game).records)


def _json(text: str) -> dict[str, Any]:
    try:
        data = json.loads(
            text, object_hook=lambda table: {k: v for k, v in table.items() if v is not None}
        )
        json.dumps(data, ensure_ascii=False).encode()
    except (ValueError, RecursionError) as error:
        raise UnreadableError(
            f"not valid JSON: {getattr(error, 'msg', 'it is malformed')}",
            getattr(error, "lineno", None),
        ) from None
    return data if isinstance(data, dict) else {"cards": data}


def _columns(game: Game) -> dict[str, str]:
    return {
        fold(name): field.name
        for field in game.fields.values()
        for name in (field.name, *field.aliases)
    }


def _game_for(games: Sequence[Game], keys: Iterable[str], path: Path) -> Game:
    folded = set(map(fold, keys))
    fit = {game.id: len(folded & _columns(game).keys()) for game in games}
    best = [game for game in games if fit[game.id] == max(fit.values())]
    if len(best) > 1:
        raise DeckcliError(
            f"{path} could be for {join_words([game.id for game in best], 'or')}; say which with --game"
        )
    return best[0]


def _from_sheet(path: Path, text: str, games: Sequence[Game]) -> OwnCards:
    sheet = sheets.find_sheet(
        text, lambda cells: "name" in (_OWN_COLUMNS.get(fold(cell)) for cell in cells)
    )
    if not sheet:
        raise UnreadableError('this is not TOML, JSON, a .cdb, or CSV with a column named "name"')
    game = _game_for(games, sheet.header.cells, path)
    known = _columns(game) | _OWN_COLUMNS
    columns = [known.get(fold(title)) for title in sheet.header.cells]
    skipped = [
        title
        for title, column in zip(sheet.header.cells, columns, strict=True)
        if title and not column
    ]
    warnings = [
        f"the column {quoted(title)} is no field, and is skipped{did_you_mean(title, game.fields)}"
        for title in skipped
    ]
    cards = []
    for row in sheet.rows:
        if any(row.cells[len(columns) :]):
            raise UnreadableError(
                "the row has more cells than the header; put quotes round a name with a comma",
                row.line,
            )
        cells = {
            column: cell
            for column, cell in zip(columns, row.cells, strict=False)
            if column and cell
        }
        if "name" not in cells:
            raise UnreadableError("this row has no name", row.line)
        if row is sheet.rows[-1] and _is_total(cells):
            warnings.append(f"line {row.line} is a total, and is skipped")
            continue
        try:
            cards.append(
                {column: _cell_value(game, column, cell) for column, cell in cells.items()}
            )
        except ValueError as error:
            raise UnreadableError(f"{cells['name']}: {error}", row.line) from None
    return OwnCards(
        game, checked_cardset(Document(path, text, {"cards": cards}), game).records, warnings
    )


def _is_total(cells: dict[str, str]) -> bool:
    figures = (cell for column, cell in cells.items() if column != "name")
    return fold(cells["name"]) in _TOTALS and all(
        sheets.whole_number(cell) is not None for cell in figures
    )


def _cell_value(game: Game, column: str, cell: str) -> Any:
    kind = (
        game.fields[column].kind
        if column in game.fields
        else {"id": "number", "aliases": "list"}.get(column)
    )
    value: Any = cell
    if kind == "number" and (number := sheets.whole_number(cell.removesuffix("+"))) is not None:
        value = number
    elif kind == "list":
        value = [part.strip() for part in re.split("[/,;|]", cell) if part.strip()]
    try:
        return field_value(game, column, value) if column in game.fields else value
    except ValueError as error:
        raise ValueError(f"{column}: {error}") from None


def _from_cdb(path: Path, games: Sequence[Game]) -> OwnCards:
    game = next((game for game in games if game.id == "ygo"), None)
    if not game:
        raise UnreadableError("a .cdb holds Yu-Gi-Oh! cards; import it with --game ygo")
    try:
        rows = read_cdb(path, with_text=True)
    except (SourceError, ValueError) as error:
        raise UnreadableError(str(error).splitlines()[0]) from None
    by_id = {row.id: row for row in rows}
    records: dict[str, CardRecord] = {}
    for row in sorted(rows, key=lambda row: bool(row.alias)):
        original = by_id.get(row.alias)
        name = (
            original.name if original and abs(row.id - row.alias) < _ARTWORKS_WITHIN else row.name
        )
        records.setdefault(name, _record(row, original)).ids.append(row.id)
    return OwnCards(game, list(records.values()))


def _record(row: Row, original: Row | None) -> CardRecord:
    pools = [
        pool
        for bit, pool in ((2, "tcg"), (1, "ocg"), (0x40, "speed"), (0x200, "rush"))
        if row.scope & bit
    ]
    return CardRecord(
        row.name, row.fields() | {"pool": pools}, counts_as=original.name if original else ""
    )
