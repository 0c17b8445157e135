"""A collection as a sheet with a header row, such as a site's export."""

from deckcli.base import limits, progress, sheets
from deckcli.base.errors import UnreadableError
from deckcli.base.words import fold, pluralize, quoted
from deckcli.decklists.collection.tally import READING, Tally
from deckcli.decklists.column_names import speaks_of_count, speaks_of_owned_copies
from deckcli.decklists.headings import is_total
from deckcli.decklists.number_columns import cannot_be_count, count_in
from deckcli.decklists.readings import parse_card_line
from deckcli.decklists.syntaxes.csv.columns import (
    Columns,
    column_in_words,
    columns_by_title,
    filled_cells,
    unused_number_columns,
)
from deckcli.decklists.syntaxes.csv.layouts import tables_side_by_side, with_zone_columns_as_rows

_TITLE_OF_ADDED_COPIES = "addtoquantity"
"""TCGplayer has the copies under this title, under `Total Quantity`, or some under each."""
_YES = ("yes", "y", "true", "x", "✓", "✔", "✅", "☑")
_NO = ("", "no", "n", "false", "-", "✗", "❌", "☐")


def read_table(sheet: sheets.Sheet, tally: Tally) -> None:
    sheets.refuse_unclosed_quote(sheet)
    for table in tables_side_by_side(sheet) or [sheet]:
        _read_plain_table(with_zone_columns_as_rows(table, tally.heading_reader) or table, tally)


def _read_plain_table(sheet: sheets.Sheet, tally: Tally) -> None:
    for row in sheet.above:
        card_line = parse_card_line("\t".join(filled_cells(row))[: limits.LINE_CHARS], None)
        if tally.names_a_card(card_line):
            tally.add_line(row.line, card_line)

    row_reader = _RowReader(sheet, tally)
    for row in progress.track(sheet.rows, READING):
        try:
            row_reader.read(row)
        except UnreadableError as error:
            tally.add_unread(row.line, error.cause)
    if row_reader.rows_without_count:
        rows = pluralize(row_reader.rows_without_count, "row")
        tally.remarks.append(f"1 copy is counted for {rows} with no count")


class _RowReader:
    def __init__(self, sheet: sheets.Sheet, tally: Tally) -> None:
        self._tally = tally
        self._header = sheet.header.cells
        self._columns = columns_by_title(sheet, wanted=("name", "id", "count"))
        _find_owned_columns(sheet, self._columns)
        self._count_indexes = []
        for column in ("count", "added"):
            if column in self._columns:
                self._count_indexes.append(self._columns[column])
        self._is_one_written_out = any(self._cell(row, "count") == "1" for row in sheet.rows)
        """If so, an empty count is more likely none than one."""
        self.rows_without_count = 0
        self._weigh_unused_columns(sheet)

    def read(self, row: sheets.SheetRow) -> None:
        if row.cells == self._header or not self._is_ticked(row):
            return
        if any(row.cells[len(self._header) :]):
            raise UnreadableError("it has more cells than the header")
        name = self._cell(row, "name")[: limits.LINE_CHARS]
        card_id = self._cell(row, "id")[: limits.LINE_CHARS]
        if self._is_no_card(row, name):
            return
        if not name and not card_id:
            raise UnreadableError("it names no card")

        if not self._count_indexes and not card_id:
            self._tally.add_line(row.line, parse_card_line(name, None))
            return
        if card_id and not card_id.isdecimal():
            card_id = str(sheets.whole_number(card_id) or card_id)
        names = [text for text in (card_id, name) if text]
        self._tally.add(names, self._count(row))

    def _cell(self, row: sheets.SheetRow, column: str) -> str:
        return row.cell(self._columns.get(column))

    def _is_ticked(self, row: sheets.SheetRow) -> bool:
        return "tick" not in self._columns or self._cell(row, "tick").lower() in _YES

    def _is_no_card(self, row: sheets.SheetRow, name: str) -> bool:
        """A total, a ruler, a comment or a heading."""
        filled = filled_cells(row)
        first = filled[0][: limits.LINE_CHARS]
        if is_total(name or first) or not "".join(filled).strip(":-") or first.startswith("# "):
            return True
        heading_reader = self._tally.heading_reader
        return len(filled) == 1 and heading_reader.heading(first) is not None

    def _count(self, row: sheets.SheetRow) -> int:
        cells = [row.cell(index) for index in self._count_indexes if row.cell(index)]
        if not cells:
            if self._is_one_written_out:
                raise UnreadableError("it has no count")
            if self._count_indexes:
                self.rows_without_count += 1
            return 1
        total = 0
        for cell in cells:
            count = count_in(cell)
            if count is None or count < 0:
                raise UnreadableError(f"{quoted(cell)} is not a possible count")
            total += count
        return total

    def _weigh_unused_columns(self, sheet: sheets.Sheet) -> None:
        for column in unused_number_columns(sheet, self._columns):
            name = column_in_words(column)
            if not any(column.numbers):
                continue
            if self._count_indexes:
                if speaks_of_count(column.title) or speaks_of_owned_copies(column.title):
                    used = quoted(self._header[self._count_indexes[0]])
                    self._tally.remarks.append(f"its copies are read from {used}, not from {name}")
            elif not cannot_be_count(column, self._tally.heading_reader):
                raise UnreadableError(
                    f'no column is named "count"; if {name} holds the copies, rename it, '
                    "and if not, remove it",
                    sheet.header.line,
                )


def _find_owned_columns(sheet: sheets.Sheet, columns: Columns) -> None:
    """`Owned` holds the copies even beside `Qty`, which is then what a deck needs; or ticks."""
    for index, title in enumerate(sheet.header.cells):
        if fold(title) == _TITLE_OF_ADDED_COPIES and columns.get("count") != index:
            columns["added"] = index
    for index, title in enumerate(sheet.header.cells):
        if not speaks_of_owned_copies(title):
            continue
        cells = {row.cell(index).lower() for row in sheet.rows} - {"", title.lower()}
        numbers = [cell for cell in cells if count_in(cell) is not None]
        if numbers and len(numbers) >= len(cells) / 2:
            columns["count"] = index
            return
        if cells and cells.issubset(_YES + _NO):
            columns["tick"] = index
            return
