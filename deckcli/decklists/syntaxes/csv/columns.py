"""Finds which column of a sheet holds the names, ids, counts, zones and tags."""

from deckcli.base import sheets
from deckcli.base.errors import UnreadableError
from deckcli.base.words import fold, quoted
from deckcli.decklists.column_names import COLUMN_BY_TITLE
from deckcli.decklists.headings import HeadingReader

MOST_COLUMNS = 100
"""Columns beyond these are not searched for stray cards, counts or zones."""
MOST_COUNT_CHARS = 2

_TITLES_OF_ROW_NUMBERS = ("no", "num", "number", "id")
_FEWEST_NUMBERED_ROWS = 3
_TICKS = ("yes", "true", "false")
_USUAL_COUNTS = {"1", "2", "3", "4"}


def is_header_row(cells: list[str]) -> bool:
    """Whether a row has the title of a column of cards, another title, and no number."""
    columns = {COLUMN_BY_TITLE.get(fold(cell)) for cell in cells if cell}
    names_cards = "name" in columns or "id" in columns
    return names_cards and len(columns) > 1 and not any(cell.isdigit() for cell in cells)


def find_columns(sheet: sheets.Sheet, heading_reader: HeadingReader) -> dict[str, int]:
    """The index of each of `name`, `id`, `count`, `zone` and `tags` that the sheet has.

    A column that seems to hold counts or zones is never passed over: it is used, or refused.
    """
    columns = _columns_by_title(sheet)
    card_rows = [row for row in sheet.rows if len(filled_cells(row)) > 1]
    for index, title in enumerate(sheet.header.cells[:MOST_COLUMNS]):
        cells = {row.cell(index) for row in card_rows} - {""}
        if index in columns.values() or not cells or _holds_row_numbers(sheet, index):
            continue

        problem = ""
        if _is_titled_as_a_zone(title, cells, columns, heading_reader):
            problem = (
                f"the column {quoted(title)} is a zone; "
                'give each row a "count" and a "zone" instead'
            )
        elif "count" not in columns and cells <= _USUAL_COUNTS:
            problem = f'no column is named "count"; if {quoted(title)} holds the copies, rename it'
        elif "zone" not in columns and _names_side_zone(cells, heading_reader):
            columns["zone"] = index
            if not all(heading_reader.zone_named(cell) for cell in cells):
                problem = (
                    f'no column is named "zone"; if {quoted(title)} holds the zones, rename it'
                )

        # Without a game, some zones are unknown. The sheet is read again once it has one.
        can_wait = not heading_reader.game and "zone" in columns
        if problem and not can_wait:
            raise UnreadableError(problem, sheet.header.line)
    return columns


def filled_cells(row: sheets.SheetRow) -> list[str]:
    return [cell for cell in row.cells if cell]


def _columns_by_title(sheet: sheets.Sheet) -> dict[str, int]:
    """Of two columns that could hold the same, the one with the plainer title is used."""
    titles = [fold(cell) for cell in sheet.header.cells]
    columns: dict[str, int] = {}
    for title, column in COLUMN_BY_TITLE.items():
        if title not in titles:
            continue
        if titles.count(title) > 1:
            raise UnreadableError(
                f"two columns are named {quoted(title)}; keep one card to a row", sheet.header.line
            )
        index = titles.index(title)
        if title in _TITLES_OF_ROW_NUMBERS and _holds_row_numbers(sheet, index):
            continue
        columns.setdefault(column, index)
    return columns


def _holds_row_numbers(sheet: sheets.Sheet, index: int) -> bool:
    """Whether a column runs 1, 2, 3."""
    cells = [row.cell(index).strip("#.") for row in sheet.rows]
    numbers = [cell for cell in cells if cell.isdigit()]
    if len(numbers) < _FEWEST_NUMBERED_ROWS:
        return False
    return all(cell == str(number) for number, cell in enumerate(numbers, start=1))


def _is_titled_as_a_zone(
    title: str, cells: set[str], columns: dict[str, int], heading_reader: HeadingReader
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
    for cell in cells:
        heading = heading_reader.zone_named(cell)
        if heading and heading.zone == "side":
            return True
    return False
