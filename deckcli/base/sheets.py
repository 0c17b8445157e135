"""CSV as spreadsheets save it."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from deckcli.base import limits
from deckcli.base.errors import UnreadableError
from deckcli.base.words import without_fences

SEPARATORS = ",;\t|"
_HEADER_WITHIN_ROWS = 30
_HEADER_WITHIN_LINES = 200
_HEADER_WITHIN_CHARS = 64 * 1024
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_SEMICOLON_BEFORE_A_FORMULA = re.compile(r';(?=[ "]*[=+@-])')
"""As in `a;=1+2`."""
_MARKED_SEMICOLON = re.compile(r""";'(?=[ "]*[=+@-])""")
_LONGEST_NUMBER = 29
_GROUPED_NUMBER = r"-?\d{1,3}(?:[,.'\s]\d{3})+(?:[.,]0{1,2})?"
"""`26,202,165` or `26.202.165,00`."""
_ZERO_DECIMALS_OR_SEPARATOR = r"[.,]0{1,2}$|[,.'\s]"
_DECIMAL_NUMBER = r"-?\d+(?:[.,]\d+)?(?:[eE][+-]?\d{1,2})?"
"""`3`, `3,0` or `3E+00`."""


class SheetRow(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        """Empty for a column that the sheet lacks, or that the row stops short of."""
        if column is None or column >= len(self.cells):
            return ""
        return self.cells[column]


class Sheet(NamedTuple):
    """A table with its empty rows left out."""

    separator: str
    above: list[SheetRow]
    """The rows above the header, such as a title."""
    header: SheetRow
    rows: list[SheetRow]


def find_sheet(text: str, is_header: Callable[[list[str]], bool]) -> Sheet | None:
    """The table under the first row that `is_header` accepts.

    Its separator is the one that splits that row into the most cells.
    """
    text = without_fences(text)
    first_lines = text[:_HEADER_WITHIN_CHARS].split("\n")[:_HEADER_WITHIN_LINES]
    start = "\n".join(first_lines)
    headers = {}
    for separator in SEPARATORS:
        header = _find_header(start, separator, is_header)
        if header:
            headers[separator] = header
    if not headers:
        return None

    separator = max(headers, key=lambda separator: len(headers[separator].cells))
    header = headers[separator]
    if text.count(separator) > limits.DATA_FILE_VALUES:
        raise UnreadableError(f"the sheet has more than {limits.DATA_FILE_VALUES:,} cells")
    above = []
    below: list[SheetRow] = []
    for row in rows_of(text, separator):
        if len(below) == limits.SHEET_ROWS:
            raise UnreadableError(f"the sheet has more than {limits.SHEET_ROWS:,} rows")
        is_hint_for_excel = row.cells[0].lower().startswith("sep=")
        if row.line > header.line:
            below.append(row)
        elif row.line < header.line and not is_hint_for_excel:
            above.append(row)
    return Sheet(separator=separator, above=above, header=header, rows=below)


def _find_header(
    text: str, separator: str, is_header: Callable[[list[str]], bool]
) -> SheetRow | None:
    try:
        for row in islice(rows_of(text, separator), _HEADER_WITHIN_ROWS):
            if is_header(row.cells):
                return row
    except UnreadableError:
        return None  # the text may still be CSV with another separator
    return None


def rows_of(text: str, separator: str) -> Iterator[SheetRow]:
    csv.field_size_limit(limits.DATA_FILE_BYTES)
    # `io.StringIO` would copy the text, at four bytes to a character.
    lines = (match.group() for match in re.finditer(r"[^\n]*\n|[^\n]+", text))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator != "\t")
    line = 1
    try:
        for raw_cells in reader:
            cells = [without_text_marks(cell.strip()) for cell in raw_cells]
            if any(cells):
                yield SheetRow(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise UnreadableError(f"not valid CSV: {error}", line) from None


def refuse_unclosed_quote(sheet: Sheet) -> None:
    """A quote that is left open takes the rows below it into one cell, where they would be lost."""
    separators_in_a_row = max(1, len(sheet.header.cells) - 1)
    for row in sheet.rows:
        for cell in row.cells:
            if "\n" not in cell:
                continue
            later_lines = cell.split("\n")[1:]
            if any(line.count(sheet.separator) >= separators_in_a_row for line in later_lines):
                raise UnreadableError(
                    "a quote opens here and runs on over other rows; close it or remove it",
                    row.line,
                )


def table_in(rows: list[SheetRow], is_header: Callable[[list[str]], bool]) -> Sheet | None:
    """Like `find_sheet`, for rows that are split into cells already."""
    for index, row in enumerate(rows[:_HEADER_WITHIN_ROWS]):
        if is_header(row.cells):
            return Sheet(separator="\t", above=rows[:index], header=row, rows=rows[index + 1 :])
    return None


def whole_number(cell: str) -> int | None:
    """A whole number however a spreadsheet shows it, or None for anything else."""
    if len(cell) > _LONGEST_NUMBER:
        return None
    if re.fullmatch(_GROUPED_NUMBER, cell):
        return int(re.sub(_ZERO_DECIMALS_OR_SEPARATOR, "", cell))
    if re.fullmatch(_DECIMAL_NUMBER, cell):
        number = float(cell.replace(",", "."))
        if number.is_integer():
            return int(number)
    return None


def write_rows(rows: list[list[str]], separator: str = ",") -> str:
    """CSV in which no cell is a formula."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    for row in rows:
        writer.writerow([_marked_as_text(cell) for cell in row])
    return text.getvalue()


def _marked_as_text(cell: str) -> str:
    # Some spreadsheets split rows at semicolons, and then a formula can start after any of them.
    cell = _SEMICOLON_BEFORE_A_FORMULA.sub(";'", cell)
    if cell.lstrip(" ").startswith(_FORMULA_STARTS):
        return f"'{cell}"
    return cell


def without_text_marks(cell: str) -> str:
    """`="007"` and `'007` are how a spreadsheet is made to keep a cell as it was typed."""
    if ";'" in cell:
        cell = _MARKED_SEMICOLON.sub(";", cell)
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    if cell.startswith("'"):
        rest = cell[1:]
        if rest.startswith(_FORMULA_STARTS) or rest.isdigit():
            return rest
    return cell
