"""No column of small numbers in a deck's sheet is passed over, as it may be the count."""

from deckcli.base import sheets
from deckcli.base.errors import UnreadableError
from deckcli.base.words import fold, quoted
from deckcli.decklists.column_names import speaks_of_count, speaks_of_other_copies
from deckcli.decklists.number_columns import (
    MOST_USUAL_COPIES,
    NumberColumn,
    cannot_be_count,
    count_in,
)
from deckcli.decklists.outline import Outline
from deckcli.decklists.syntaxes.csv.columns import (
    Columns,
    column_in_words,
    unused_number_columns,
    zone_in_cell,
)
from deckcli.model import Doubt, OtherReading


def weigh_unused_columns(
    sheet: sheets.Sheet, columns: Columns, outline: Outline, has_counts_by_zone: bool
) -> None:
    """Refuse the sheet, or add a doubt or a note, for each that nothing explains."""
    if not outline.heading_reader.game:
        return  # the sheet is read again once its cards can be looked up
    for column in unused_number_columns(sheet, columns):
        is_titled_as_zone = _is_titled_with_initials(column, outline)
        if has_counts_by_zone or is_titled_as_zone:
            lines = _lines_without_other_count(column, sheet, columns)
            if is_titled_as_zone and fold(column.title) != "ed":  # which may be the edition
                lines = [cell.line for cell in column.cells if cell.number]
            if lines and "count" in columns:
                outline.doubts.append(_doubt_of_unread_zone(column, lines))
                continue
        if "count" in columns:
            _weigh_beside_count(column, sheet, columns["count"], outline)
        elif not cannot_be_count(column, outline.heading_reader):
            _weigh_without_count(column, sheet.header.line, outline)


def _is_titled_with_initials(column: NumberColumn, outline: Outline) -> bool:
    heading_reader = outline.heading_reader
    is_zone = zone_in_cell(column.title, heading_reader) is not None
    return is_zone and not heading_reader.zone_named(column.title)


def _lines_without_other_count(
    column: NumberColumn, sheet: sheets.Sheet, columns: Columns
) -> list[int]:
    counted_lines = {row.line for row in sheet.rows if count_in(row.cell(columns.get("count")))}
    return [cell.line for cell in column.cells if cell.number and cell.line not in counted_lines]


def _doubt_of_unread_zone(column: NumberColumn, lines: list[int]) -> Doubt:
    return Doubt(
        lines=sorted(set(lines)),
        message=f"{column_in_words(column)} is not read, but may hold a zone's copies",
        fix='name each column of copies after its zone, as in "Main" and "Side"; or else delete it',
    )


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
