"""No column of small numbers in a deck's sheet is passed over, as it may be the count."""

from deckcli.base import sheets
from deckcli.base.errors import UnreadableError
from deckcli.base.words import quoted
from deckcli.decklists.column_names import speaks_of_count, speaks_of_other_copies
from deckcli.decklists.number_columns import (
    MOST_USUAL_COPIES,
    NumberColumn,
    cannot_be_count,
    count_in,
)
from deckcli.decklists.outline import Outline
from deckcli.decklists.syntaxes.csv.columns import Columns, column_in_words, unused_number_columns
from deckcli.model import Doubt, OtherReading


def weigh_unused_columns(sheet: sheets.Sheet, columns: Columns, outline: Outline) -> None:
    """Refuse the sheet, or add a doubt or a note, for each that nothing explains."""
    if not outline.heading_reader.game:
        return  # the sheet is read again once its cards can be looked up
    for column in unused_number_columns(sheet, columns):
        if "count" in columns:
            _weigh_beside_count(column, sheet, columns["count"], outline)
        elif not cannot_be_count(column, outline.heading_reader):
            _weigh_without_count(column, sheet.header.line, outline)


def _weigh_without_count(column: NumberColumn, header_line: int, outline: Outline) -> None:
    name = column_in_words(column)
    if all(1 <= number <= MOST_USUAL_COPIES for number in column.numbers):
        cause = f'no column is named "count"; if {name} holds the copies, rename it'
        raise UnreadableError(cause, header_line)
    doubt = Doubt(
        lines=[header_line],
        message=f"each row is read as 1 copy, but {name} may hold the copies",
        fix='rename it "count" if it does, or else add a column of that name',
        other_readings=[OtherReading(counts={cell.line: cell.number for cell in column.cells})],
    )
    outline.doubts.append(doubt)


def _weigh_beside_count(
    column: NumberColumn, sheet: sheets.Sheet, count_index: int, outline: Outline
) -> None:
    """It may hold the copies instead, or more of them, unless only the other's title says so."""
    counts = {row.line: count_in(row.cell(count_index)) or 0 for row in sheet.rows}
    instead = {cell.line: cell.number for cell in column.cells}
    if instead.items() <= counts.items() and len(instead) > len(counts) / 2:
        return
    if not any(column.numbers):
        return

    count_title = sheet.header.cells[count_index]
    if not speaks_of_count(column.title):
        if cannot_be_count(column, outline.heading_reader):
            return
        if speaks_of_count(count_title) and speaks_of_other_copies(column.title):
            return
        if speaks_of_count(count_title) and not _may_be_copies_played(column, counts):
            name = column_in_words(column)
            message = f"the copies are read from {quoted(count_title)}, and {name} is skipped"
            outline.add_note(message, sheet.header.line)
            return

    added = {line: counts[line] + number for line, number in instead.items()}
    doubt = Doubt(
        lines=[sheet.header.line],
        message=(
            f"the copies are read from {quoted(count_title)}, "
            f"but {column_in_words(column)} may hold copies too"
        ),
        fix='keep one column of copies, and name it "count"',
        other_readings=[OtherReading(counts=instead), OtherReading(counts=added)],
    )
    outline.doubts.append(doubt)


def _may_be_copies_played(column: NumberColumn, counts: dict[int, int]) -> bool:
    """As in `Quantity, Playing`, where the quantity is what the player has."""
    return all(cell.number <= min(counts[cell.line], MOST_USUAL_COPIES) for cell in column.cells)
