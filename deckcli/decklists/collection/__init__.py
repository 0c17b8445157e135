"""Reads the cards that a player owns, in any syntax that a deck can have.

A collection has no zones, titles, formats or sizes, so only cards and counts are looked for. A row
that cannot be read does not stop the others, and is reported.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from deckcli.base import files, limits, sheets
from deckcli.base.errors import UnreadableError
from deckcli.base.words import join_words, quoted, without_fences
from deckcli.decklists import syntaxes
from deckcli.decklists.collection.json_rows import read_json
from deckcli.decklists.collection.sheet_rows import read_table
from deckcli.decklists.collection.tally import Tally, too_large
from deckcli.decklists.collection.text_rows import read_lines
from deckcli.decklists.identification import PoolForReading
from deckcli.decklists.syntaxes import workbook
from deckcli.decklists.syntaxes.csv.columns import is_header_row
from deckcli.model import Card

if TYPE_CHECKING:
    from deckcli.base.workbooks import Worksheet

_SYNTAXES_READ_BY_ROW = ("csv", "text")
_NAMES_OF_UNOWNED_SHEETS = r"(?i)wish|want|need|missing|to buy|sold"


class CardCollection(NamedTuple):
    copies: Counter[Card]
    """Over all of a card's printings."""
    unknown_names: Sequence[str]
    unread: Sequence[str]
    """Each row that could not be read: where it is, and why."""
    remarks: Sequence[str]
    """What else its owner should know of how it is read."""


class CollectionFile:
    """It is read anew in each format, where a name may mean another card."""

    def __init__(self, data: bytes) -> None:
        self._text = ""
        self._worksheets: list[Worksheet] = []
        try:
            self._text = without_fences(files.decode(data))
        except UnreadableError:
            self._worksheets = workbook.open_sheets(data, limits.COLLECTION_BYTES) or []
            if not self._worksheets:
                raise

    def read(self, card_pool: PoolForReading) -> CardCollection:
        tally = Tally(card_pool)
        if self._worksheets:
            _read_workbook(self._worksheets, tally)
        else:
            _read_text(self._text, tally)
        return CardCollection(
            copies=tally.copies,
            unknown_names=list(tally.unknown_names),
            unread=tally.unread,
            remarks=tally.remarks,
        )


def _read_text(text: str, tally: Tally) -> None:
    if not text.strip():
        raise UnreadableError("the file is empty")
    syntax = _likely_syntax(text)
    if syntax == "json":
        read_json(text, tally)
        return

    if text.count("\n") > limits.SHEET_ROWS:
        raise too_large()
    if max(text.count(separator) for separator in sheets.SEPARATORS) > limits.SHEET_CELLS:
        raise too_large()
    table = sheets.find_sheet(text, is_header_row)
    if table:
        read_table(table, tally)
    elif syntax in _SYNTAXES_READ_BY_ROW:
        read_lines(text, tally)
    else:
        files.check_size(limits.FILE_BYTES, text.encode())
        decklist = syntaxes.parse(text, tally.heading_reader)
        for line, card_line in zip(decklist.line_numbers, decklist.card_lines, strict=True):
            tally.add_line(line, card_line)


def _likely_syntax(text: str) -> str:
    for name, facts in syntaxes.SYNTAXES.items():
        if facts.sign is not None and re.search(facts.sign, text):
            return name
    raise AssertionError("the last syntax accepts any text")


def _read_workbook(worksheets: "Sequence[Worksheet]", tally: Tally) -> None:
    """Its sheets add up, as a sheet to a binder or a set is usual. Hidden rows count."""
    from deckcli.decklists.syntaxes.workbook.choosing import holds_cards

    if len(worksheets) == 1:
        _read_worksheet(worksheets[0], tally)
        return

    read = []
    skipped = []
    for worksheet in worksheets:
        is_unowned = worksheet.is_hidden or re.search(_NAMES_OF_UNOWNED_SHEETS, worksheet.name)
        if is_unowned or not holds_cards(worksheet, tally.heading_reader):
            skipped.append(quoted(worksheet.name))
            continue
        read.append(quoted(worksheet.name))
        tally.place = f"{quoted(worksheet.name)}, row"
        try:
            _read_worksheet(worksheet, tally)
        except UnreadableError as error:
            cause = f"on the sheet {quoted(worksheet.name)}, {error.cause}"
            raise UnreadableError(cause, error.line) from None
    if len(read) > 1:
        tally.remarks.append(f"its sheets {join_words(read, most=5)} are added up")
    if skipped:
        tally.remarks.append(f"nothing is read from {join_words(skipped, 'or', most=5)}")


def _read_worksheet(worksheet: "Worksheet", tally: Tally) -> None:
    from deckcli.decklists.syntaxes.workbook.reader import table_of, text_of

    table = table_of(worksheet)
    if table:
        read_table(table, tally)
    else:
        _read_text(text_of(worksheet), tally)
