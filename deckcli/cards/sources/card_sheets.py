"""Reads a spreadsheet of cards, with a card to a row and a field to a column."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from deckcli.base import sheets
from deckcli.base.errors import UnreadableError
from deckcli.base.words import did_you_mean, fold, quoted
from deckcli.cards.catalogue.cardsets import field_value
from deckcli.model import Game, Value

_COMMON_KEYS = {
    "name": "name",
    "card": "name",
    "cardname": "name",
    "id": "id",
    "passcode": "id",
    "variant": "variant",
    "countsas": "counts_as",
    "aliases": "aliases",
}
"""The keys that a card of any game may have, by folded column title."""
_COMMON_KINDS = {"id": "number", "aliases": "list"}
_TOTAL_NAMES = ("total", "totals", "grandtotal", "sum")
_LIST_SEPARATOR = re.compile("[/,;|]")


class SheetCards(NamedTuple):
    tables: list[dict[str, Value | Sequence[Value]]]
    """Each card as a cardset file would have it."""
    warnings: list[str]


def find_card_sheet(text: str) -> sheets.Sheet | None:
    return sheets.find_sheet(text, _has_name_column)


def field_names(game: Game) -> dict[str, str]:
    """The name of each of a game's fields, by every folded title that means it."""
    names = {}
    for field in game.fields.values():
        for title in (field.name, *field.aliases):
            names[fold(title)] = field.name
    return names


def read_card_sheet(sheet: sheets.Sheet, game: Game) -> SheetCards:
    keys_by_title = field_names(game) | _COMMON_KEYS
    column_keys = []
    warnings = []
    for title in sheet.header.cells:
        key = keys_by_title.get(fold(title))
        column_keys.append(key)
        if title and not key:
            hint = did_you_mean(title, game.fields)
            warnings.append(
                f"the column {quoted(title)} is not a card field, so it is skipped{hint}"
            )

    tables = []
    for row in sheet.rows:
        cells = _cells_by_key(row.cells, column_keys, row.line)
        if row is sheet.rows[-1] and _is_total(cells):
            warnings.append(f"line {row.line} is a total, and is skipped")
        else:
            tables.append(_card_table(cells, game, row.line))
    return SheetCards(tables=tables, warnings=warnings)


def _has_name_column(titles: list[str]) -> bool:
    return any(_COMMON_KEYS.get(fold(title)) == "name" for title in titles)


def _cells_by_key(
    cells: Sequence[str], column_keys: Sequence[str | None], line: int
) -> dict[str, str]:
    """A row's cells, without the empty ones and those of skipped columns."""
    surplus_cells = cells[len(column_keys) :]
    if any(surplus_cells):
        raise UnreadableError(
            "the row has more cells than the header; put quotes round a name with a comma", line
        )
    cells_by_key = {}
    for key, cell in zip(column_keys, cells, strict=False):
        if key and cell:
            cells_by_key[key] = cell
    if "name" not in cells_by_key:
        raise UnreadableError("this row has no name", line)
    return cells_by_key


def _is_total(cells: Mapping[str, str]) -> bool:
    if fold(cells["name"]) not in _TOTAL_NAMES:
        return False
    other_cells = [cell for key, cell in cells.items() if key != "name"]
    return all(sheets.whole_number(cell) is not None for cell in other_cells)


def _card_table(
    cells: Mapping[str, str], game: Game, line: int
) -> dict[str, Value | Sequence[Value]]:
    table = {}
    for key, cell in cells.items():
        try:
            table[key] = _cell_value(game, key, cell)
        except ValueError as error:
            raise UnreadableError(f"{cells['name']}: {key}: {error}", line) from None
    return table


def _cell_value(game: Game, key: str, cell: str) -> Value | Sequence[Value]:
    if key not in game.fields:
        return _parse_cell(cell, _COMMON_KINDS.get(key, "text"))
    return field_value(game, key, _parse_cell(cell, game.fields[key].kind))


def _parse_cell(cell: str, kind: str) -> Value | list[str]:
    """A cell that is not of its kind stays text, and validation then says what is wrong."""
    if kind == "list":
        parts = [part.strip() for part in _LIST_SEPARATOR.split(cell)]
        return [part for part in parts if part]
    if kind == "number":
        number = sheets.whole_number(cell.removesuffix("+"))  # a power such as 3000+
        if number is not None:
            return number
    return cell
