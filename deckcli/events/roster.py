"""Reads the names in a roster file."""

import re
from pathlib import Path

from deckcli.base import files, sheets
from deckcli.base.errors import UnreadableError
from deckcli.base.sheets import Sheet
from deckcli.base.words import fold
from deckcli.events import cells, columns

_AROUND_A_NAME = ' \t,;"'
"""What a spreadsheet may leave around a name when it saves a single column."""


def read_roster(path: Path) -> list[str]:
    """The names in a file with one to a line, or in a sheet's column of players."""
    text = files.read_text(path)
    try:
        sheet = sheets.find_sheet(text, _is_roster_header)
    except UnreadableError as error:
        raise error.at(path) from None

    lines = text.split("\n")
    if not sheet:
        return _names_in_lines(lines)
    if len(sheet.header.cells) == 1:
        return _names_in_lines(lines[sheet.header.line :])
    # Further down in a text file, what looks like a row of titles is a name with a comma in it.
    if path.suffix.lower() == ".txt" and sheet.header.line != 1:
        return _names_in_lines(lines)
    return _names_in_sheet(sheet, path)


def _is_roster_header(row_cells: list[str]) -> bool:
    """`Player 1` is a name, however much it looks like a title."""
    titles = [row_cells[column] for column in columns.player_columns(row_cells)]
    if not titles:
        return False
    if columns.count_filled(row_cells) == 1:
        return any(re.fullmatch(columns.PLAYER_TITLE, fold(title)) for title in titles)
    return not re.search(r"\d", "".join(titles))


def _names_in_lines(lines: list[str]) -> list[str]:
    names = []
    for line in lines:
        name = line.strip(_AROUND_A_NAME)
        if name and not name.startswith("#"):
            names.append(name)
    return names


def _names_in_sheet(sheet: Sheet, path: Path) -> list[str]:
    if columns.header_is_an_answer(sheet):
        raise UnreadableError('no column names the players; give one the title "Name"').at(path)
    player_columns = columns.player_columns(sheet.header.cells)
    names = [cells.detail_text(row, player_columns) for row in sheet.rows]
    return [name for name in names if name]
