"""Turns a sheet with several cards to a row into plain tables, which have one."""

from deckcli.base.sheets import Sheet, SheetRow
from deckcli.base.words import fold
from deckcli.decklists.column_names import COLUMN_BY_TITLE, speaks_of_owned_copies
from deckcli.decklists.headings import HeadingReader
from deckcli.decklists.number_columns import count_in
from deckcli.decklists.syntaxes.csv.columns import (
    MOST_COLUMNS,
    columns_by_title,
    is_header_row,
    zone_in_cell,
)

_NO_COPIES = ("", "0", "-", "–")


def tables_side_by_side(sheet: Sheet) -> list[Sheet]:
    """The tables of a paper form, which all begin with one title. Empty for any other sheet."""
    titles = [fold(cell) or cell for cell in sheet.header.cells]
    first_title = next(title for title in titles if title)
    starts = [index for index, title in enumerate(titles) if title == first_title]
    if len(starts) < 2 or len(titles) > MOST_COLUMNS:
        return []

    ends: list[int | None] = [*starts[1:], None]
    tables = []
    for start, end in zip([0, *starts[1:]], ends, strict=True):
        [header] = _cut([sheet.header], start, end)
        if not is_header_row(header.cells):
            return []
        above = _cut(sheet.above, start, end)
        tables.append(sheet._replace(above=above, header=header, rows=_cut(sheet.rows, start, end)))
    return tables


def with_zone_columns_as_rows(sheet: Sheet, heading_reader: HeadingReader) -> Sheet | None:
    """`Card, Main, Side` as `zone, count, Card`. None unless the counts are in such columns."""
    titles = sheet.header.cells
    index_by_zone: dict[str, int] = {}
    for index, title in enumerate(titles[:MOST_COLUMNS]):
        heading = zone_in_cell(title, heading_reader)
        if heading and heading.starts_zone and _holds_counts(sheet, index):
            if _holds_editions(sheet, index, heading_reader):
                continue
            if heading.zone in index_by_zone:
                return None
            index_by_zone[heading.zone] = index
    zone_indexes = list(index_by_zone.values())
    if not any(row.cell(index) for index in zone_indexes for row in sheet.rows):
        return None
    if "count" in columns_by_title(sheet, wanted=("name", "id", "count")):
        return None
    if any(speaks_of_owned_copies(title) for title in titles) and len(zone_indexes) == 1:
        return None

    def other_cells(row: SheetRow) -> list[str]:
        return [cell for index, cell in enumerate(row.cells) if index not in zone_indexes]

    header = SheetRow(sheet.header.line, ["zone", "count", *other_cells(sheet.header)])
    if "zone" in [COLUMN_BY_TITLE.get(fold(title)) for title in other_cells(sheet.header)]:
        return None
    rows = []
    for index in zone_indexes:
        for row in sheet.rows:
            if row.cell(index) not in (*_NO_COPIES, titles[index]):
                rows.append(SheetRow(row.line, [titles[index], row.cell(index), *other_cells(row)]))
    for row in sheet.rows:
        if all(row.cell(index) in _NO_COPIES for index in zone_indexes) and any(other_cells(row)):
            rows.append(SheetRow(row.line, ["", "0", *other_cells(row)]))
    return sheet._replace(header=header, rows=rows)


def _holds_editions(sheet: Sheet, index: int, heading_reader: HeadingReader) -> bool:
    """`Ed` is the Extra Deck only beside the Main Deck's column, with which it shares no card."""
    titles = sheet.header.cells[:MOST_COLUMNS]
    if fold(titles[index]) != "ed":
        return False
    filled_rows = [row for row in sheet.rows if row.cell(index) not in _NO_COPIES]
    for main_index, title in enumerate(titles):
        heading = zone_in_cell(title, heading_reader)
        if heading and heading.opens_decklist:
            shared = [row for row in filled_rows if row.cell(main_index) not in _NO_COPIES]
            return len(shared) > len(filled_rows) / 2
    return True


def _holds_counts(sheet: Sheet, index: int) -> bool:
    cells = {row.cell(index) for row in sheet.rows} - {sheet.header.cells[index]}
    return all(not cell.strip(":-–") or count_in(cell) is not None for cell in cells)


def _cut(rows: list[SheetRow], start: int, end: int | None) -> list[SheetRow]:
    """The rows that have anything in these columns, with only those."""
    cut_rows = [SheetRow(row.line, row.cells[start:end]) for row in rows]
    return [row for row in cut_rows if any(row.cells)]
