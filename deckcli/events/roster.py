"""Reads the players who are expected at an event."""

import re
from pathlib import Path

from deckcli.base import files, sheets
from deckcli.base.errors import UnreadableError
from deckcli.base.sheets import Sheet
from deckcli.base.words import fold
from deckcli.events import columns, sheet_files
from deckcli.events.detail_columns import DetailColumns
from deckcli.model import Player

_AROUND_A_NAME = ' \t,;"'
"""What a spreadsheet may leave around a name when it saves a single column."""
_NO_NAMES = 'no column names the players; give one the title "Name"'
_SUMS = ("total", "totals", "grandtotal")
_OTHER_TITLES = "^(((player|konami)?id)|email(address)?|table|team)$"
_MOST_ROW_NUMBER_DIGITS = 2


def read_roster(path: Path) -> list[Player]:
    """The players in a file with a name to a line, or in a sheet. They have no keys yet."""
    try:
        if sheet_files.is_workbook(path):
            return _players_in_workbook(path)
        return _players_in_text(path)
    except UnreadableError as error:
        raise error.at(path) from None


def _players_in_workbook(path: Path) -> list[Player]:
    """Only the first worksheet with players is read: another may be a waiting list."""
    worksheets = sheet_files.worksheet_rows(path)
    for rows in worksheets:
        sheet = sheets.table_in(rows, _is_roster_header)
        if sheet:
            return _players_in_sheet(sheet)
    rows = worksheets[0] if worksheets else []
    if any(columns.count_filled(row.cells) > 1 for row in rows):
        raise UnreadableError(_NO_NAMES)
    return _players_in_lines(["".join(row.cells) for row in rows])


def _players_in_text(path: Path) -> list[Player]:
    is_zipped = path.suffix.lower() == ".zip"
    text = sheet_files.read_sheet_text(path) if is_zipped else files.read_text(path)
    sheet = sheets.find_sheet(text, _is_roster_header)
    lines = text.split("\n")
    if not sheet:
        if sheets.find_sheet(text, _has_titles_but_no_name):
            raise UnreadableError(_NO_NAMES)
        return _players_in_lines(lines)
    if len(sheet.header.cells) == 1:
        return _players_in_lines(lines[sheet.header.line :])
    # Further down in a text file, what looks like a row of titles is a name with a comma in it.
    if path.suffix.lower() == ".txt" and sheet.header.line != 1:
        return _players_in_lines(lines)
    return _players_in_sheet(sheet)


def _is_roster_header(row_cells: list[str]) -> bool:
    """`Player 1` is a name, however much it looks like a title."""
    titles = [row_cells[column] for column in columns.player_columns(row_cells)]
    if not titles:
        return False
    if columns.count_filled(row_cells) == 1:
        return any(re.fullmatch(columns.PLAYER_TITLE, fold(title)) for title in titles)
    return not re.search(r"\d", "".join(titles))


def _has_titles_but_no_name(row_cells: list[str]) -> bool:
    return len(row_cells) > 1 and columns.find_column(row_cells, _OTHER_TITLES) is not None


def _players_in_lines(lines: list[str]) -> list[Player]:
    players = []
    for line in lines:
        name = line.strip(_AROUND_A_NAME)
        if name and not name.startswith("#"):
            players.append(Player(key="", name=name))
    return players


def _players_in_sheet(sheet: Sheet) -> list[Player]:
    if columns.header_is_an_answer(sheet):
        raise UnreadableError(_NO_NAMES)
    sheets.refuse_unclosed_quote(sheet)
    detail_columns = DetailColumns(sheet.header, given_titles={})
    bare_id_column = _bare_id_column(sheet)
    players = []
    for row in sheet.rows:
        details = detail_columns.headers_in(row, detail_columns.names_in(row))
        if row.cells == sheet.header.cells or fold(details.get("player", "")) in _SUMS:
            continue
        player = Player(
            key="",
            name=details.get("player", ""),
            id=details.get("player id", row.cell(bare_id_column)),
            email=details.get("email", ""),
            table=details.get("table", ""),
            team=details.get("team", ""),
        )
        if player.name or "player id" in details or player.email:
            players.append(player)
    return players


def _bare_id_column(sheet: Sheet) -> int | None:
    """A column titled only `ID`, unless it numbers the rows, as that of Microsoft Forms does."""
    column = columns.find_column(sheet.header.cells, "^id$")
    if column is None or columns.find_column(sheet.header.cells, "^completiontime$") is not None:
        return None
    ids = [row.cell(column) for row in sheet.rows]
    has_small_number = any(
        each.isdecimal() and len(each) <= _MOST_ROW_NUMBER_DIGITS for each in ids
    )
    return None if has_small_number else column
