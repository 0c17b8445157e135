"""What the library does not tell of a sheet: its hidden rows, and its cells that lack a value.

To the library a formula that failed, or that was never worked out, is an empty cell.
"""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring, iterparse

from deckcli.base import limits

_NO_RESULT = "=(a formula with no saved result)"
_WORTH_PARSING = rb"hidden=|[<:]f[ >/]|t=.e\b"
_CELL_NAME = r"([A-Z]+)(\d+)"  # `B12`
_LETTERS = 26
_TRUE = ("1", "true")
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


class SheetMarkup(NamedTuple):
    hidden_rows: set[int]
    """Counted from 1."""
    valueless_cells: dict[tuple[int, int], str]
    """What to show in each, by row and column, counted from 0."""


def read_markup(archive: zipfile.ZipFile) -> dict[str, SheetMarkup]:
    """By the name of the sheet."""
    if "xl/workbook.xml" in archive.namelist():
        return _read_excel(archive)
    if "content.xml" in archive.namelist():
        return _read_open_document(archive)
    return {}


def _read_excel(archive: zipfile.ZipFile) -> dict[str, SheetMarkup]:
    workbook = fromstring(archive.read("xl/workbook.xml"))
    # A program that cannot work formulas out saves 0 for each, and asks Excel to do it.
    settings = workbook.find("{*}calcPr")
    distrusts_zeros = settings is not None and settings.get("fullCalcOnLoad") in _TRUE

    markup_by_name = {}
    for name, path in _sheet_paths(archive, workbook):
        markup = SheetMarkup(set(), {})
        if re.search(_WORTH_PARSING, archive.read(path)):
            for number, row in _excel_rows(archive, path):
                _read_excel_row(number, row, markup, distrusts_zeros)
        markup_by_name[name] = markup
    return markup_by_name


def _sheet_paths(archive: zipfile.ZipFile, workbook: Element) -> Iterator[tuple[str, str]]:
    relations = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target_by_id = {relation.get("Id"): relation.get("Target", "") for relation in relations}
    for sheet in workbook.iterfind("{*}sheets/{*}sheet"):
        for key, value in sheet.items():
            if key.endswith("}id") and value in target_by_id:
                path = posixpath.normpath(posixpath.join("/xl", target_by_id[value]))
                yield sheet.get("name", ""), path.lstrip("/")


def _excel_rows(archive: zipfile.ZipFile, path: str) -> Iterator[tuple[int, Element]]:
    number = 0
    for _, element in iterparse(archive.open(path)):
        if element.tag.endswith("}row"):
            number = int(element.get("r", number + 1))
            yield number, element
            element.clear()


def _read_excel_row(number: int, row: Element, markup: SheetMarkup, distrusts_zeros: bool) -> None:
    if row.get("hidden") in _TRUE:
        markup.hidden_rows.add(number)
    namespace = row.tag.removesuffix("row")
    for index, cell in enumerate(row):
        value = cell.findtext(f"{namespace}v")
        is_formula = cell.find(f"{namespace}f") is not None
        is_empty_text = value == "" and cell.get("t") == "str"
        lacks_result = not (value or is_empty_text) or (distrusts_zeros and value == "0")
        if cell.get("t") == "e":
            markup.valueless_cells[number - 1, _column_of(cell, index)] = f"={value}"
        elif is_formula and lacks_result:
            markup.valueless_cells[number - 1, _column_of(cell, index)] = _NO_RESULT


def _column_of(cell: Element, index: int) -> int:
    name = re.fullmatch(_CELL_NAME, cell.get("r", ""))
    if not name:
        return index
    column = 0
    for letter in name[1]:
        column = column * _LETTERS + ord(letter) - ord("A") + 1
    return column - 1


def _read_open_document(archive: zipfile.ZipFile) -> dict[str, SheetMarkup]:
    markup_by_name = {}
    markup = SheetMarkup(set(), {})
    rows_above = 0
    for _, element in iterparse(archive.open("content.xml")):
        if element.tag == f"{_TABLE}table-row":
            repeats = int(element.get(f"{_TABLE}number-rows-repeated", 1))
            if element.get(f"{_TABLE}visibility", "visible") != "visible":
                last_row = min(rows_above + repeats, limits.SHEET_ROWS)
                markup.hidden_rows.update(range(rows_above + 1, last_row + 1))
            _read_open_document_row(rows_above, element, markup)
            rows_above += repeats
            element.clear()
        elif element.tag == f"{_TABLE}table":
            markup_by_name[element.get(f"{_TABLE}name", "")] = markup
            markup = SheetMarkup(set(), {})
            rows_above = 0
    return markup_by_name


def _read_open_document_row(rows_above: int, row: Element, markup: SheetMarkup) -> None:
    column = 0
    for cell in row:
        if cell.get(f"{_TABLE}formula"):
            types = [value for key, value in cell.items() if key.endswith("}value-type")]
            if "error" in types:
                markup.valueless_cells[rows_above, column] = "=" + "".join(cell.itertext())
            elif not types and not len(cell):
                markup.valueless_cells[rows_above, column] = _NO_RESULT
        column += int(cell.get(f"{_TABLE}number-columns-repeated", 1))
