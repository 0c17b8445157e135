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
_HEADER_WITHIN = 30
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Sheet(NamedTuple):
    """A table with its empty rows left out."""

    separator: str
    above: list[Row]
    header: Row
    rows: list[Row]


def find_sheet(text: str, is_header: Callable[[list[str]], bool]) -> Sheet | None:
    """The table under the first row that `is_header` accepts, with the separator that splits that row best."""
    text = without_fences(text)
    start = "\n".join(text[: 1 << 16].split("\n")[:200])
    headers = []
    for separator in SEPARATORS:
        try:
            rows = islice(rows_of(start, separator), _HEADER_WITHIN)
            if header := next((row for row in rows if is_header(row.cells)), None):
                headers.append((separator, header))
        except UnreadableError:
            continue
    if not headers:
        return None
    separator, header = max(headers, key=lambda found: len(found[1].cells))
    every = list(rows_of(text, separator))
    above = [
        row
        for row in every
        if row.line < header.line and not row.cells[0].lower().startswith("sep=")
    ]
    return Sheet(separator, above, header, [row for row in every if row.line > header.line])


def rows_of(text: str, separator: str) -> Iterator[Row]:
    csv.field_size_limit(limits.DATA_FILE_BYTES)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != "\t")
    line = 1
    try:
        for cells in reader:
            cells = [_unguarded(cell.strip()) for cell in cells]
            if any(cells):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise UnreadableError(f"not valid CSV: {error}", line) from None


def whole_number(cell: str) -> int | None:
    """A whole number however a spreadsheet shows it: `3`, `3,0`, `3E+00`, `26,202,165`."""
    if len(cell) < 30 and re.fullmatch(r"-?\d{1,3}(?:[,.'\s]\d{3})+(?:[.,]0{1,2})?", cell):
        return int(re.sub(r"[.,]0{1,2}$|[,.'\s]", "", cell))
    if len(cell) < 30 and re.fullmatch(r"-?\d+(?:[.,]\d+)?(?:[eE][+-]?\d{1,2})?", cell):
        number = float(cell.replace(",", "."))
        return int(number) if number.is_integer() else None
    return None


def write_rows(rows: list[list[str]], separator: str = ",") -> str:
    """CSV in which no cell is a formula."""
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator="\n").writerows(
        [map(_guarded, row) for row in rows]
    )
    return out.getvalue()


def _guarded(cell: str) -> str:
    return f"'{cell}" if cell.lstrip(" ").startswith(_FORMULA_STARTS) else cell


def _unguarded(cell: str) -> str:
    if cell.startswith('="') and cell.endswith(
        '"'
    ):  # how spreadsheets are made to keep leading zeros
        return cell[2:-1]
    return (
        cell[1:]
        if cell[:1] == "'" and (cell[1:].startswith(_FORMULA_STARTS) or cell[1:].isdigit())
        else cell
    )
