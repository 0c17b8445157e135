"""A column that is not read may still mark a row as cut from the deck, or as in the Side Deck."""

import re

from deckcli.base import sheets
from deckcli.base.words import fold, quoted
from deckcli.decklists.column_names import title_words
from deckcli.decklists.outline import Outline
from deckcli.decklists.syntaxes.csv.columns import MOST_COLUMNS, Columns
from deckcli.model import Doubt, OtherReading

# Folded.
_MARKS_OF_A_CUT = ("cut", "out", "removed", "dropped", "maybe", "considering", "notplayed")
_TITLES_OVER_TICKS = {"include", "included", "in", "use", "used", "play", "playing", "active"}
_NO_TICKS = ("no", "n", "false", "0")
_MARK_OF_THE_SIDE = r"(?:in|for)?(?:the)?side(?:deck|board)?(?:only|card)?"
_INITIALS_OF_ZONES = {"m", "e", "x", "s"}


def doubt_marked_rows(sheet: sheets.Sheet, columns: Columns, outline: Outline) -> None:
    """For a sheet whose rows have been read into the outline."""
    game = outline.heading_reader.game
    if not game:
        return
    zone_by_line = {
        line: card_line.zone
        for line, card_line in zip(outline.line_numbers, outline.card_lines, strict=True)
    }
    rows = [row for row in sheet.rows if row.line in zone_by_line]
    for index, marks in _marks_by_column(rows).items():
        title = sheet.header.cell(index)
        if index in columns.values() or fold(title) in game.fields:
            continue
        cut_lines = _cut_lines(title, marks)
        if cut_lines:
            other = OtherReading(counts=dict.fromkeys(cut_lines, 0))
            doubt = Doubt(
                lines=cut_lines,
                message=f"the column {quoted(title)} may mean that this card is not in the deck",
                fix="delete the row if it is not, or else empty that cell",
                other_readings=[other],
            )
            outline.doubts.append(doubt)

        side_lines = [line for line in _side_lines(marks) if zone_by_line[line] != "side"]
        if side_lines and "side" in game.zones:
            other = OtherReading(zones=dict.fromkeys(side_lines, "side"))
            doubt = Doubt(
                lines=side_lines,
                message=f"the column {quoted(title)} may mean that this card is in the Side Deck",
                fix='write "side" in a column named "zone" if it is, or else empty that cell',
                other_readings=[other],
            )
            outline.doubts.append(doubt)


def _marks_by_column(rows: list[sheets.SheetRow]) -> dict[int, dict[int, str]]:
    """The filled cells of each column, folded, by line."""
    marks: dict[int, dict[int, str]] = {}
    for row in rows:
        for index, cell in enumerate(row.cells[:MOST_COLUMNS]):
            if cell:
                marks.setdefault(index, {})[row.line] = fold(cell)
    return marks


def _cut_lines(title: str, marks: dict[int, str]) -> list[int]:
    telling_marks: tuple[str, ...] = _MARKS_OF_A_CUT
    if not title_words(title).isdisjoint(_TITLES_OVER_TICKS):
        telling_marks += _NO_TICKS
    return [line for line, mark in marks.items() if mark in telling_marks]


def _side_lines(marks: dict[int, str]) -> list[int]:
    all_marks = set(marks.values()) - {""}
    if all_marks <= _INITIALS_OF_ZONES:
        return [line for line, mark in marks.items() if mark == "s"]
    return [line for line, mark in marks.items() if re.fullmatch(_MARK_OF_THE_SIDE, mark)]
