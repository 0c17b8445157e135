"""Edits and tidies a sheet, with its own separator and columns."""

import re
from collections.abc import Iterator

from deckcli.base import sheets
from deckcli.base.errors import DeckcliError
from deckcli.decklists.contents import PoolForWriting, card_item_with_remark
from deckcli.decklists.editing.edits import DeckEdit
from deckcli.decklists.editing.line_editor import LineEditor
from deckcli.decklists.editing.rewriter import Rewriter
from deckcli.decklists.syntaxes.csv.columns import find_columns, is_header_row
from deckcli.decklists.syntaxes.csv.layouts import tables_side_by_side, with_zone_columns_as_rows
from deckcli.model import Deck, Entry

_QUOTED_CELL = r' *"(?:[^"]|"")*" *'


class CsvRewriter(Rewriter):
    def edited_texts(self, edit: DeckEdit) -> Iterator[str]:
        yield _CsvLineEditor(self.text, self.deck, self.card_pool).edited_text(edit)

    def tidied_text(self) -> str:
        """Only the names change: the order of a sheet's rows may matter to its other columns."""
        line_editor = _CsvLineEditor(self.text, self.deck, self.card_pool)
        lines = self.text.split("\n")
        for number, entry in self.deck.numbered_entries():
            is_by_name = not entry.written.isdecimal()
            if entry.card.known and is_by_name and entry.written != entry.card.name:
                rows = line_editor.new_lines(entry, old_line=lines[number - 1])
                lines[number - 1] = "\n".join(rows)
        return "\n".join(lines)


class _CsvLineEditor(LineEditor):
    def __init__(self, text: str, deck: Deck, card_pool: PoolForWriting) -> None:
        super().__init__(text, deck, card_pool)
        sheet = sheets.find_sheet(text, is_header_row)
        assert sheet  # the text has just been read as one
        heading_reader = card_pool.heading_reader
        if tables_side_by_side(sheet) or with_zone_columns_as_rows(sheet, heading_reader):
            raise DeckcliError(
                f"{deck.source}: a sheet with several zones to a row cannot be edited in place; "
                "convert it first, with `deckcli convert --to csv`"
            )
        for row in sheet.rows:
            if any("\n" in cell for cell in row.cells):
                raise DeckcliError(
                    f"{deck.source}: "
                    "a sheet with a line break inside a cell cannot be edited in place"
                )
        self._separator = sheet.separator
        self._width = len(sheet.header.cells)
        self._columns = find_columns(sheet, heading_reader)

    def new_lines(self, entry: Entry, old_line: str = "") -> list[str]:
        item = card_item_with_remark(entry, self.card_pool)
        values = {
            "count": str(entry.count),
            "name": item.name,
            "id": str(item.id or ""),
            "zone": entry.zone,
            "tags": ", ".join(item.tags),
        }
        return self._rows_for_copies(self._with_cells(old_line, values), entry.count)

    def recounted_lines(self, line: str, entry: Entry, count: int) -> list[str]:
        return self._rows_for_copies(self._with_cells(line, {"count": str(count)}), count)

    def renamed_lines(self, line: str, old_entry: Entry, new_entry: Entry) -> list[str]:
        return self.new_lines(new_entry, old_line=line)

    def with_new_zone(self, lines: list[str], zone: str, card_lines: list[str]) -> list[str]:
        """Without a column of zones, only a heading can tell spare cards from the others."""
        game_zone = self.deck.game.zone(zone)
        if game_zone.is_reserve and "zone" not in self._columns:
            return [*lines, game_zone.heading, *card_lines]
        return lines + card_lines

    def _rows_for_copies(self, row: str, count: int) -> list[str]:
        """A sheet with no column of counts has a row for each copy."""
        if "count" in self._columns:
            return [row]
        return [row] * count

    def _with_cells(self, line: str, values: dict[str, str]) -> str:
        """The cells that are not changed stay exactly as they were, formulas and all."""
        cells = self._cells_as_written(line)
        for column, value in values.items():
            if column in self._columns:
                cells[self._columns[column]] = self._as_cell(value)
        return self._separator.join(cells)

    def _cells_as_written(self, line: str) -> list[str]:
        """With their quotes and spaces, and no fewer than the header row has."""
        separator = self._separator
        cell_after_separator = rf"[{separator}]({_QUOTED_CELL}|[^{separator}]*)"
        cells: list[str] = re.findall(cell_after_separator, separator + line)
        missing = self._width - len(cells)
        return cells + [""] * missing

    def _as_cell(self, value: str) -> str:
        if not value:
            return ""
        return sheets.write_rows([[value]], self._separator).rstrip("\n")
