"""Finds which column of a sheet holds the names, ids, counts, zones and tags."""

from collections.abc import Collection, Iterator

from deckcli.base import sheets
from deckcli.base.errors import UnreadableError
from deckcli.base.words import fold, quoted
from deckcli.decklists.column_names import COLUMN_BY_TITLE, VAGUE_COUNT_TITLES, speaks_of_count
from deckcli.decklists.headings import Heading, HeadingReader
from deckcli.decklists.number_columns import (
    MOST_USUAL_COPIES,
    NumberCell,
    NumberColumn,
    are_row_numbers,
    count_in,
    is_small,
)

MOST_COLUMNS = 100
"""Columns beyond these are not searched for stray cards, counts or zones."""
MOST_COUNT_CHARS = 2

Columns = dict[str, int]
"""The index of each of `name`, `id`, `count`, `zone` and `tags` that a sheet has."""

_ALL_COLUMNS = ("name", "id", "count", "zone", "tags")
_TITLES_OF_ROW_NUMBERS = (*VAGUE_COUNT_TITLES, "id", "")
_FEWEST_NUMBERED_ROWS = 3
_ZONE_BY_ABBREVIATION = {"md": "main", "ed": "extra", "ex": "extra", "sd": "side"}
_TICKS = ("yes", "true", "false")
_MOST_ROWS_WEIGHED = 2_000
"""They tell what a column holds as well as all of a large collection's would."""


def is_header_row(cells: list[str]) -> bool:
    """Whether a row has the title of a column of cards, another title, and no number."""
    columns = {COLUMN_BY_TITLE.get(fold(cell)) for cell in cells if cell}
    names_cards = "name" in columns or "id" in columns
    return names_cards and len(columns) > 1 and not any(cell.isdigit() for cell in cells)


def find_columns(sheet: sheets.Sheet, heading_reader: HeadingReader) -> Columns:
    """A column that seems to hold zones is never passed over: it is used, or refused."""
    columns = columns_by_title(sheet)
    card_rows = [row for row in sheet.rows if len(filled_cells(row)) > 1]
    for index, title in enumerate(sheet.header.cells[:MOST_COLUMNS]):
        cells = {row.cell(index) for row in card_rows} - {""}
        is_count = index == columns.get("count")
        if not cells or (index in columns.values() and not is_count):
            continue

        problem = ""
        if _is_titled_as_a_zone(title, cells, columns, heading_reader):
            problem = (
                f"the column {quoted(title)} is a zone; "
                'give each row a "count" and a "zone" instead'
            )
        elif not is_count and "zone" not in columns and _names_side_zone(cells, heading_reader):
            columns["zone"] = index
            if not all(zone_in_cell(cell, heading_reader) for cell in cells):
                problem = (
                    f'no column is named "zone"; if {quoted(title)} holds the zones, rename it'
                )

        # Without a game, some zones are unknown. The sheet is read again once it has one.
        can_wait = not heading_reader.game and "zone" in columns
        if problem and not can_wait:
            raise UnreadableError(problem, sheet.header.line)
    return columns


def columns_by_title(sheet: sheets.Sheet, wanted: Collection[str] = _ALL_COLUMNS) -> Columns:
    """Of two columns that could hold the same, the one with the plainer title is used."""
    titles = [fold(cell) for cell in sheet.header.cells]
    columns: Columns = {}
    for title, column in COLUMN_BY_TITLE.items():
        if title not in titles or column not in wanted or title in VAGUE_COUNT_TITLES:
            continue
        if titles.count(title) > 1:
            raise UnreadableError(
                f"two columns are named {quoted(title)}; keep one card to a row", sheet.header.line
            )
        index = titles.index(title)
        if not _holds_row_numbers(sheet, index):
            columns.setdefault(column, index)

    if "count" not in columns:
        candidates = _loosely_titled_counts(sheet)
        if candidates:
            columns["count"] = candidates[0]
    return columns


def unused_number_columns(sheet: sheets.Sheet, columns: Columns) -> Iterator[NumberColumn]:
    """The columns that are not read, though most of what they hold is small numbers."""
    rows = [row for row in sheet.rows[:_MOST_ROWS_WEIGHED] if _card_of(row, columns)]
    for index, title in enumerate(sheet.header.cells[:MOST_COLUMNS]):
        if index in columns.values() or _holds_row_numbers(sheet, index):
            continue
        filled_rows = [row for row in rows if row.cell(index).strip("-–—")]
        cells = []
        for row in filled_rows:
            number = count_in(row.cell(index))
            if number is not None and number >= 0:
                cells.append(NumberCell(row.line, _card_of(row, columns), number))
        small_cells = [cell for cell in cells if is_small(cell.number)]
        if small_cells and len(small_cells) >= len(filled_rows) / 2:
            yield NumberColumn(title, cells)


def column_in_words(column: NumberColumn) -> str:
    if column.title:
        return f"the column {quoted(column.title)}"
    return "the column with no title"


def zone_in_cell(cell: str, heading_reader: HeadingReader) -> Heading | None:
    """A cell is narrow, and so may have an abbreviation that would be too little for a heading."""
    return heading_reader.zone_named(_ZONE_BY_ABBREVIATION.get(fold(cell), cell))


def filled_cells(row: sheets.SheetRow) -> list[str]:
    return [cell for cell in row.cells if cell]


def _card_of(row: sheets.SheetRow, columns: Columns) -> str:
    return row.cell(columns.get("name")) or row.cell(columns.get("id"))


def _loosely_titled_counts(sheet: sheets.Sheet) -> list[int]:
    """First those such as `# of copies`, and then a `No.` whose numbers are like counts."""
    plain = []
    vague = []
    for index, title in enumerate(sheet.header.cells[:MOST_COLUMNS]):
        if speaks_of_count(title):
            plain.append(index)
        elif (title == "#" or fold(title) in VAGUE_COUNT_TITLES) and not _holds_row_numbers(
            sheet, index
        ):
            numbers = _numbers_in(sheet, index)
            usual = [number for number in numbers if number <= MOST_USUAL_COPIES]
            if usual and len(usual) >= len(numbers) / 2:
                vague.append(index)
    return plain + vague


def _numbers_in(sheet: sheets.Sheet, index: int) -> list[int]:
    numbers = [count_in(row.cell(index).strip("#.")) for row in sheet.rows[:_MOST_ROWS_WEIGHED]]
    return [number for number in numbers if number is not None]


def _holds_row_numbers(sheet: sheets.Sheet, index: int) -> bool:
    """Whether a column with a title such as `No.` or `#` runs 1, 2, 3."""
    if fold(sheet.header.cells[index]) not in _TITLES_OF_ROW_NUMBERS:
        return False
    return are_row_numbers(_numbers_in(sheet, index), fewest=_FEWEST_NUMBERED_ROWS)


def _is_titled_as_a_zone(
    title: str, cells: set[str], columns: Columns, heading_reader: HeadingReader
) -> bool:
    """`Side`, or a title such as `In side?` over counts or ticks."""
    heading = heading_reader.zone_named(title)
    if not heading and all(_is_count_or_tick(cell) for cell in cells):
        heading = heading_reader.zone_mentioned_in(title)
    if not heading or not heading.starts_zone:
        return False
    # Beside a column of zones, one titled `Deck` is likely the deck's name.
    return not (heading.opens_decklist and "zone" in columns)


def _is_count_or_tick(cell: str) -> bool:
    return len(cell) <= MOST_COUNT_CHARS or fold(cell) in _TICKS


def _names_side_zone(cells: set[str], heading_reader: HeadingReader) -> bool:
    """`SD` among other words may as well be a Structure Deck."""
    are_all_zones = len(cells) > 1 and all(zone_in_cell(cell, heading_reader) for cell in cells)
    for cell in cells:
        heading = zone_in_cell(cell, heading_reader)
        is_plain = are_all_zones or heading_reader.zone_named(cell)
        if heading and heading.zone == "side" and is_plain:
            return True
    return False
