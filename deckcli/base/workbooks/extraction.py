"""A program that is given a workbook on stdin, and prints its sheets or an error as JSON.

Whatever the library raises for a damaged file ends the program, and its caller reports that.
"""

import io
import json
import sys
import zipfile
from contextlib import suppress
from datetime import datetime, time

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from deckcli.base import limits
from deckcli.base.errors import UnreadableError
from deckcli.base.sheets import without_text_marks
from deckcli.base.workbooks import TOO_LARGE, unpacks_too_far
from deckcli.base.workbooks.markup import SheetMarkup, read_markup

_MOST_MEMORY_BYTES = 400 * 1024 * 1024
_SIGNIFICANT_DIGITS = 15
"""As many as a spreadsheet shows, so that a sum of 2.9999999999999996 is 3."""

Grid = list[list[str]]
"""Every cell from A1 on."""
CellRange = tuple[tuple[int, int], tuple[int, int]]
"""The row and column of the first cell, and of the last."""


def main() -> None:
    _limit_memory()
    answer: dict[str, object]
    try:
        answer = {"sheets": _read_sheets(sys.stdin.buffer.read(), most_chars=int(sys.argv[1]))}
    except UnreadableError as error:
        answer = {"error": error.cause}
    sys.stdout.write(json.dumps(answer))


def _limit_memory() -> None:
    """Where the system allows it."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY_BYTES, _MOST_MEMORY_BYTES))


def _read_sheets(data: bytes, most_chars: int) -> list[dict[str, object]]:
    markup_by_name = _markup_by_sheet_name(data)
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    if len(workbook.sheet_names) > limits.WORKBOOK_SHEETS:
        raise UnreadableError(TOO_LARGE)

    sheets: list[dict[str, object]] = []
    cells_left = limits.SHEET_CELLS
    chars_left = most_chars
    for facts in workbook.sheets_metadata:
        if facts.typ != SheetTypeEnum.WorkSheet:
            continue
        markup = markup_by_name.get(facts.name) or SheetMarkup(set(), {})
        loaded_sheet, merged_ranges = _load_sheet(workbook, facts.name)
        grid = _grid_of(loaded_sheet, merged_ranges, markup, most_cells=cells_left)
        cells_left -= sum(len(cells) for cells in grid)
        chars_left -= sum(len("".join(cells)) for cells in grid)
        if chars_left < 0:
            raise unpacks_too_far(most_chars)

        rows = [(line, cells) for line, cells in enumerate(grid, start=1) if any(cells)]
        if rows:
            sheet: dict[str, object] = {
                "name": facts.name,
                "rows": rows,
                "is_hidden": facts.visible != SheetVisibleEnum.Visible,
                "hidden_rows": [line for line, _ in rows if line in markup.hidden_rows],
            }
            sheets.append(sheet)
    return sheets


def _markup_by_sheet_name(data: bytes) -> dict[str, SheetMarkup]:
    if not data.startswith(b"PK"):
        return {}
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > limits.WORKBOOK_UNPACKED_BYTES:
        raise unpacks_too_far(limits.WORKBOOK_UNPACKED_BYTES)
    return read_markup(archive)


def _load_sheet(workbook: CalamineWorkbook, name: str) -> tuple[CalamineSheet, list[CellRange]]:
    """With its merged cells, which the library cannot tell in an OpenDocument file."""
    try:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:
        return workbook.get_sheet_by_name(name, load_merged_cells=False), []
    return sheet, sheet.merged_cell_ranges


def _grid_of(
    sheet: CalamineSheet, merged_ranges: list[CellRange], markup: SheetMarkup, most_cells: int
) -> Grid:
    corners = [*markup.valueless_cells, sheet.end or (0, 0)]
    height = max(row for row, _ in corners) + 1
    width = max(column for _, column in corners) + 1
    if height > limits.SHEET_ROWS or height * width > most_cells:
        raise UnreadableError(TOO_LARGE)

    grid = [[""] * width for _ in range(height)]
    for row, values in enumerate(sheet.to_python(skip_empty_area=False)):
        grid[row][: len(values)] = [_as_text(value) for value in values]
    for (row, column), text in markup.valueless_cells.items():
        grid[row][column] = text
    for (top, column), (bottom, _) in merged_ranges:
        if top < height and column < width:
            _repeat_merged_cell(grid[top][column], grid[top + 1 : bottom + 1], column)
    return grid


def _as_text(value: object) -> str:
    if isinstance(value, str):
        return without_text_marks(value.replace("\r\n", "\n").strip())
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.{_SIGNIFICANT_DIGITS}g}"
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return str(value)


def _repeat_merged_cell(text: str, rows_below: Grid, column: int) -> None:
    """A name that spans rows holds for each that has a number of its own.

    A number that spans rows may be meant for each or for all, so it does not stay a number.
    """
    for cells in rows_below:
        if text.isdecimal() and any(cells):
            cells[column] = f"{text} (merged with the cell above)"
        elif any(cell.isdecimal() for cell in cells):
            cells[column] = text


if __name__ == "__main__":
    main()
