"""Reads a sheet's rows as cards."""

from deckcli.base import limits, sheets
from deckcli.base.errors import UnreadableError
from deckcli.base.words import quoted
from deckcli.decklists.headings import HeadingReader, is_total
from deckcli.decklists.number_columns import MOST_USUAL_COPIES, count_in
from deckcli.decklists.outline import Outline
from deckcli.decklists.readings import parse_card_line, split_tags
from deckcli.decklists.skipping import title_note
from deckcli.decklists.syntaxes.csv.columns import (
    MOST_COLUMNS,
    MOST_COUNT_CHARS,
    filled_cells,
    find_columns,
    is_header_row,
    zone_in_cell,
)
from deckcli.decklists.syntaxes.csv.layouts import tables_side_by_side, with_zone_columns_as_rows
from deckcli.decklists.syntaxes.csv.row_marks import doubt_marked_rows
from deckcli.decklists.syntaxes.csv.unused_columns import weigh_unused_columns
from deckcli.model import CardLine, Decklist, Doubt, OtherReading, Reading

_MOST_LINE_BREAKS_IN_A_CELL = 8
_OTHER_COUNTS = (0, 2, 3)
_FORMULA_ERRORS = ("#N/A", "#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!", "#ERROR!")
"""They begin as a comment does."""


def parse(text: str, heading_reader: HeadingReader) -> Decklist | None:
    sheet = sheets.find_sheet(text, is_header_row)
    if not sheet:
        return None
    outline = Outline(heading_reader)
    read_sheet(sheet, outline)
    return outline.finish("csv", text)


def read_sheet(sheet: sheets.Sheet, outline: Outline) -> None:
    refuse_sign_up_sheet(sheet.rows)
    sheets.refuse_unclosed_quote(sheet)
    tables = tables_side_by_side(sheet)
    by_zone = None if tables else with_zone_columns_as_rows(sheet, outline.heading_reader)
    if tables:
        _read_side_by_side(tables, outline)
    elif by_zone:
        _read_table(by_zone, outline, has_counts_by_zone=True)
    else:
        _read_table(sheet, outline)
        return
    # Other readings go by line numbers, and these lines have several cards.
    outline.doubts = [doubt._replace(other_readings=()) for doubt in outline.doubts]


def _read_side_by_side(tables: list[sheets.Sheet], outline: Outline) -> None:
    heading_reader = outline.heading_reader
    zone_of_sheet = outline.zone
    for table in tables:
        above = [" ".join(filled_cells(row)) for row in table.above]
        has_heading = any(heading_reader.heading(text) for text in above)
        has_zones = "zone" in find_columns(table, heading_reader)
        if heading_reader.game and table.rows and not (has_heading or has_zones):
            raise UnreadableError(
                'these tables stand side by side; put a heading such as "Side" above each',
                table.header.line,
            )
        outline.zone = zone_of_sheet
        _read_table(table, outline)


def _read_table(sheet: sheets.Sheet, outline: Outline, has_counts_by_zone: bool = False) -> None:
    heading_reader = outline.heading_reader
    for row in sheet.above:
        _read_row_above_header(row, outline)

    rows = [row for row in sheet.rows if not _is_filler(row, sheet, heading_reader)]
    sheet = sheet._replace(rows=rows)
    columns = find_columns(sheet, heading_reader)
    weigh_unused_columns(sheet, columns, outline, has_counts_by_zone)
    row_reader = _RowReader(outline, columns, width=len(sheet.header.cells))
    for row in rows:
        row_reader.read(row)
    row_reader.weigh_missing_counts()
    doubt_marked_rows(sheet, columns, outline)


def refuse_sign_up_sheet(rows: list[sheets.SheetRow]) -> None:
    for row in rows:
        for cell in row.cells:
            if "ydke:" in cell.lower() or cell.count("\n") > _MOST_LINE_BREAKS_IN_A_CELL:
                raise UnreadableError(
                    "this sheet has a whole decklist in a cell; "
                    "give a sign-up sheet, as CSV, to `deckcli event init --lists`",
                    row.line,
                )


def _read_row_above_header(row: sheets.SheetRow, outline: Outline) -> None:
    heading_reader = outline.heading_reader
    text = " ".join(filled_cells(row))
    is_comment = text.startswith("#")

    header = heading_reader.header(text, is_comment)
    if header:
        outline.add_header(header)
        return
    heading = heading_reader.heading(text)
    if heading:
        outline.add_heading(row.line, heading)
    elif _has_card_and_count(row, heading_reader):
        raise UnreadableError("this card is above the header row; move it down", row.line)
    elif not is_comment:
        outline.notes.append(title_note(text, row.line))


def _has_card_and_count(row: sheets.SheetRow, heading_reader: HeadingReader) -> bool:
    """They may be in one cell or in two."""
    has_count_cell = any(len(cell) <= MOST_COUNT_CHARS and cell.isdigit() for cell in row.cells)
    for cell in row.cells[:MOST_COLUMNS]:
        if not cell:
            continue
        for reading in parse_card_line(cell[: limits.LINE_CHARS], None).readings:
            if (has_count_cell or reading.has_count) and heading_reader.is_card(reading.name):
                return True
    return False


def _is_filler(row: sheets.SheetRow, sheet: sheets.Sheet, heading_reader: HeadingReader) -> bool:
    """Whether a row is only the header row again, a Markdown table's ruler or a comment."""
    is_ruler = not "".join(row.cells).strip(":-")
    if is_ruler or row.cells == sheet.header.cells:
        return True
    first_cell = row.cells[0]
    if not first_cell.startswith("#"):
        return False
    is_row_number = first_cell[1:].isdigit()
    if is_row_number or first_cell in _FORMULA_ERRORS:
        return False
    first_cell = first_cell[: limits.LINE_CHARS]
    is_alone = len(filled_cells(row)) == 1
    may_be_heading = is_alone and heading_reader.zone_mentioned_in(first_cell)
    return not may_be_heading and not heading_reader.heading(first_cell)


class _RowReader:
    """Reads the rows below the header row into an outline."""

    def __init__(self, outline: Outline, columns: dict[str, int], width: int) -> None:
        self._outline = outline
        self._heading_reader = outline.heading_reader
        self._columns = columns
        self._width = width
        self._lines_without_count: list[int] = []
        self._is_one_written_out = False
        self._total = 0
        self._running_totals = {0}
        """The copies so far, after each card's row."""

    def read(self, row: sheets.SheetRow) -> None:
        self._check_size(row)
        filled = filled_cells(row)
        if len(filled) == 1:
            heading = self._heading_reader.heading(filled[0])
            if heading and not heading.rest:
                self._outline.add_heading(row.line, heading)
                return

        name = self._cell(row, "name")
        if is_total(name or filled[0]) or not (name or self._cell(row, "id")):
            self._skip(row)
            return
        self._read_zone(row)
        card_line = self._card_line(row)
        self._outline.add_card(row.line, card_line)
        self._total += card_line.readings[-1].count
        self._running_totals.add(self._total)

    def weigh_missing_counts(self) -> None:
        """Where other rows say 1, an empty cell is not how this sheet writes one copy."""
        lines = self._lines_without_count
        message = "this row has no count, and is read as 1 copy"
        if lines and self._is_one_written_out:
            others = [OtherReading(counts=dict.fromkeys(lines, count)) for count in _OTHER_COUNTS]
            fix = "write its count, or delete the row"
            self._outline.doubts.append(Doubt(lines, message, fix=fix, other_readings=others))
            return
        for line in lines:
            self._outline.add_note(message, line)

    def _skip(self, row: sheets.SheetRow) -> None:
        """A row with no name may still start a zone, or be a card that has slipped or been lost."""
        message = "this row names no card, and is skipped"
        if zone_in_cell(self._cell(row, "zone"), self._heading_reader):
            self._read_zone(row)
        if self._may_matter(row):
            fix = "put its card's name in the column of names, or delete the row"
            self._outline.doubts.append(Doubt(lines=[row.line], message=message, fix=fix))
        else:
            self._outline.add_note(message, row.line)

    def _may_matter(self, row: sheets.SheetRow) -> bool:
        filled = filled_cells(row)[:MOST_COLUMNS]
        if any(is_total(cell) for cell in filled):
            return False
        count = count_in(self._cell(row, "count"))
        if count:
            return not self._is_sum_of_rows_above(count)
        if len(filled) == 1 and self._heading_reader.zone_mentioned_in(filled[0]):
            return True
        if any(self._heading_reader.is_card(cell) for cell in filled if not cell.isdecimal()):
            return True
        return _has_card_and_count(row, self._heading_reader)

    def _is_sum_of_rows_above(self, number: int) -> bool:
        """A small number is such a sum by chance."""
        total_before_them = self._total - number
        return number > MOST_USUAL_COPIES and total_before_them in self._running_totals

    def _cell(self, row: sheets.SheetRow, column: str) -> str:
        return row.cell(self._columns.get(column))

    def _check_size(self, row: sheets.SheetRow) -> None:
        if any(row.cells[self._width :]):
            raise UnreadableError(
                "the row has more cells than the header; put quotes round a name with a comma",
                row.line,
            )
        if any(len(cell) > limits.LINE_CHARS for cell in row.cells):
            raise UnreadableError(
                f"a cell is longer than the limit of {limits.LINE_CHARS:,} characters", row.line
            )

    def _read_zone(self, row: sheets.SheetRow) -> None:
        """An empty cell continues the zone above."""
        outline = self._outline
        cell = self._cell(row, "zone")
        if not cell:
            if "zone" in self._columns and outline.zone not in (
                None,
                self._heading_reader.main_zone,
            ):
                message = f"this row has no zone, and is read as {outline.zone} like the one above"
                outline.add_note(message, row.line)
            return

        heading = zone_in_cell(cell, self._heading_reader)
        game = self._heading_reader.game
        if heading:
            outline.zone = heading.zone
            if heading.starts_zone:
                outline.headings.setdefault(heading.zone, row.line)
        elif game:
            zones = ", ".join(game.zones)
            raise UnreadableError(f"{quoted(cell)} is not a zone; the zones are {zones}", row.line)
        else:
            outline.zone = None

    def _card_line(self, row: sheets.SheetRow) -> CardLine:
        name = self._cell(row, "name")
        id_cell = self._cell(row, "id")
        tags_cell = self._cell(row, "tags")
        if "count" not in self._columns and not id_cell and not tags_cell:
            # The name's cell may hold a count and tags too, as a line of text does.
            return parse_card_line(name, self._outline.zone)

        count = self._read_count(row)
        tags = split_tags(tags_cell)
        card_id = str(sheets.whole_number(id_cell) or id_cell)
        readings = []
        for text in (card_id, name):
            if text:
                readings.append(Reading(text, count=count, tags=tags, has_count=True))
        return CardLine(tuple(readings), self._outline.zone)

    def _read_count(self, row: sheets.SheetRow) -> int:
        cell = self._cell(row, "count")
        if not cell:
            if "count" in self._columns:
                self._lines_without_count.append(row.line)
            return 1
        count = count_in(cell)
        if count is None or not 0 <= count <= limits.COUNT:
            advice = f"write a whole number up to {limits.COUNT:,}"
            raise UnreadableError(f"{quoted(cell)} is not a possible count; {advice}", row.line)
        if count == 1:
            self._is_one_written_out = True
        return count
