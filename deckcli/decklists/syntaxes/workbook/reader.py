"""Reads a workbook's sheets as one decklist, whose line numbers are the sheets' row numbers."""

from collections.abc import Sequence
from contextlib import suppress

from deckcli.base import limits, sheets
from deckcli.base.errors import UnreadableError
from deckcli.base.words import fold, join_words, pluralize, quoted
from deckcli.base.workbooks import Worksheet
from deckcli.decklists import syntaxes
from deckcli.decklists.column_names import COLUMN_BY_TITLE
from deckcli.decklists.headings import HeadingReader, is_total
from deckcli.decklists.outline import Outline
from deckcli.decklists.readings import parse_card_line
from deckcli.decklists.syntaxes.csv.columns import filled_cells, is_header_row
from deckcli.decklists.syntaxes.csv.reader import read_sheet, refuse_sign_up_sheet
from deckcli.decklists.syntaxes.workbook.choosing import heading_of, sheets_of_the_deck
from deckcli.model import Decklist, Doubt, OtherReading, reading_note

_SYNTAX = "workbook"


def read_deck(worksheets: Sequence[Worksheet], heading_reader: HeadingReader) -> Decklist:
    if len(worksheets) > 1 and not heading_reader.game:
        return _all_cards(worksheets, heading_reader)

    chosen = sheets_of_the_deck(worksheets, heading_reader)
    if len(chosen) == 1:
        decklist = _read_only_sheet(chosen[0], heading_reader)
    else:
        decklist = _read_zone_sheets(chosen, heading_reader)

    doubts = [*decklist.doubts, *_hidden_row_doubts(chosen, decklist)]
    if len(chosen) > 1:
        # Other readings go by line numbers, and each sheet has rows of the same numbers.
        doubts = [doubt._replace(other_readings=()) for doubt in doubts]
    notes = list(decklist.notes)
    skipped = [quoted(sheet.name) for sheet in worksheets if sheet not in chosen]
    if skipped:
        read = join_words([quoted(sheet.name) for sheet in chosen])
        message = f"the deck is read from {read}; nothing is read from {join_words(skipped, 'or')}"
        notes.append(reading_note(message))
    return decklist._replace(
        syntax=_SYNTAX, notes=notes, doubts=doubts, worksheets=worksheets, ids_only=False
    )


def text_of(worksheet: Worksheet) -> str:
    """A line for each row, with tabs between its filled cells."""
    lines = [""] * worksheet.rows[-1].line
    for row in _on_single_lines(worksheet.rows):
        lines[row.line - 1] = "\t".join(filled_cells(row))
    return "\n".join(lines) + "\n"


def table_of(worksheet: Worksheet) -> sheets.Sheet | None:
    """None for a sheet with no header row."""
    return sheets.table_in(_on_single_lines(worksheet.rows), is_header_row)


def _on_single_lines(rows: list[sheets.SheetRow]) -> list[sheets.SheetRow]:
    """A long name may be broken over two lines of its cell."""
    single_rows = []
    for row in rows:
        if not "".join(row.cells).isprintable():
            row = row._replace(cells=[" ".join(cell.split()) for cell in row.cells])
        single_rows.append(row)
    return single_rows


def _all_cards(worksheets: Sequence[Worksheet], heading_reader: HeadingReader) -> Decklist:
    """Enough to tell the game and the format by. The sheets are chosen once those are known."""
    outline = Outline(heading_reader)
    for worksheet in sorted(worksheets, key=lambda sheet: not heading_of(sheet, heading_reader)):
        with suppress(UnreadableError):
            _read_into(outline, worksheet)
    if not outline.card_lines:
        _read_into(outline, worksheets[0])
    return outline.finish(_SYNTAX, "")._replace(worksheets=worksheets)


def _read_only_sheet(worksheet: Worksheet, heading_reader: HeadingReader) -> Decklist:
    text = text_of(worksheet)
    if not table_of(worksheet):
        if len(worksheet.rows) > 1:
            refuse_sign_up_sheet(worksheet.rows)
        return syntaxes.parse(text, heading_reader)
    outline = Outline(heading_reader)
    _read_into(outline, worksheet)
    return outline.finish(_SYNTAX, text)


def _read_zone_sheets(worksheets: Sequence[Worksheet], heading_reader: HeadingReader) -> Decklist:
    outline = Outline(heading_reader)
    for worksheet in worksheets:
        heading = heading_of(worksheet, heading_reader)
        assert heading  # only such sheets are chosen together
        outline.zone = None  # a sheet of Spells does not continue the Side Deck before it
        outline.add_heading(worksheet.rows[0].line, heading)
        try:
            _read_into(outline, worksheet)
        except UnreadableError as error:
            cause = f"on the sheet {quoted(worksheet.name)}, {error.cause}"
            raise UnreadableError(cause, error.line) from None
    text = "".join(f"{worksheet.name}\n{text_of(worksheet)}" for worksheet in worksheets)
    return outline.finish(_SYNTAX, text)


def _read_into(outline: Outline, worksheet: Worksheet) -> None:
    refuse_sign_up_sheet(worksheet.rows)
    table = table_of(worksheet)
    if table:
        read_sheet(table._replace(above=_without_own_name(table.above, outline)), outline)
        return
    for row in _without_own_name(_on_single_lines(worksheet.rows), outline):
        _read_loose_row(row, outline)


def _without_own_name(rows: list[sheets.SheetRow], outline: Outline) -> list[sheets.SheetRow]:
    """The sheet `Side` often begins with that heading, which starts nothing new."""
    if rows:
        heading = outline.heading_reader.zone_named(" ".join(rows[0].cells))
        if heading and heading.zone == outline.zone:
            return rows[1:]
    return rows


def _read_loose_row(row: sheets.SheetRow, outline: Outline) -> None:
    """A row of a sheet with no header row is like a line of text."""
    heading_reader = outline.heading_reader
    text = "\t".join(filled_cells(row))[: limits.LINE_CHARS]
    heading = heading_reader.heading(text, cards_have_counts=True)
    header = heading_reader.header(text, is_comment=text.startswith("#"))
    if heading and not heading.rest:
        outline.add_heading(row.line, heading)
    elif header:
        outline.add_header(header)
    elif is_total(text):
        outline.add_note(f"{quoted(text)} is read as a total, and skipped", row.line)
    elif COLUMN_BY_TITLE.get(fold(text)) not in ("name", "id"):
        outline.add_card(row.line, parse_card_line(text, outline.zone))


def _hidden_row_doubts(worksheets: Sequence[Worksheet], decklist: Decklist) -> list[Doubt]:
    """A row may be hidden by a filter, or because its card was cut."""
    card_rows = set(decklist.line_numbers)
    doubts = []
    for worksheet in worksheets:
        lines = [line for line in worksheet.hidden_rows if line in card_rows]
        if worksheet.is_hidden:
            lines = [row.line for row in worksheet.rows if row.line in card_rows]
        if not lines:
            continue
        rows = pluralize(len(lines), "hidden row")
        doubt = Doubt(
            lines=lines,
            message=f"the deck is read with the {rows} of the sheet {quoted(worksheet.name)}",
            fix="show the rows that belong to the deck, and delete the others",
            other_readings=[OtherReading(counts=dict.fromkeys(lines, 0))],
        )
        doubts.append(doubt)
    return doubts
