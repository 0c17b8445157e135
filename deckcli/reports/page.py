"""A result made of tables, bars, plots and remarks, for a terminal or as a web page."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from deckcli.base.words import printable
from deckcli.reports.style import bold, coloured, dim, text_bar, text_table

_NOTE_INDENT = " " * len("note: ")
_NARROWEST_COLUMN = 12
_NARROWEST_BAR = 4


class TableBlock(NamedTuple):
    title: str
    headers: Sequence[str]
    rows: Sequence[Sequence[object]]
    text_columns: Sequence[int] = (0,)
    """The columns of words. The others are numbers."""

    def is_empty(self) -> bool:
        return not self.rows

    def text(self) -> str:
        right = [column for column in range(len(self.headers)) if column not in self.text_columns]
        return text_table(self.rows, self.headers, right=right)

    def width(self) -> int:
        return max(map(len, self.text().split("\n")))

    def fitted(self, width: int | None, bar_column: int | None = None) -> "TableBlock":
        """If it is wider than this, it loses its bars, and then its widest words are wrapped."""
        if width is None or self.is_empty():
            return self
        if self.width() <= width or not self.text_columns:
            return self
        if bar_column is not None:
            return self._without_column(bar_column).fitted(width)

        widths = {
            column: max(len(str(row[column])) for row in self.rows) for column in self.text_columns
        }
        rooms = dict(widths)
        for _ in range(self.width() - width):
            widest = max(rooms, key=rooms.__getitem__)
            if rooms[widest] <= _NARROWEST_COLUMN:
                break
            rooms[widest] -= 1
        narrowed = {column: room for column, room in rooms.items() if room < widths[column]}
        rows = [line for row in self.rows for line in _wrapped_row(row, narrowed)]
        return self._replace(rows=rows)

    def _without_column(self, gone: int) -> "TableBlock":
        others = [column for column in self.text_columns if column != gone]
        return self._replace(
            headers=[*self.headers[:gone], *self.headers[gone + 1 :]],
            rows=[[*row[:gone], *row[gone + 1 :]] for row in self.rows],
            text_columns=[column if column < gone else column - 1 for column in others],
        )


class BarChart(NamedTuple):
    title: str
    rows: Sequence[tuple[str, float, str]]
    """A label, a value, and the value in words."""
    full_value: float = 0
    """The value of a whole bar; by default the largest."""
    bar_width: int = 24

    def is_empty(self) -> bool:
        return not self.rows

    def share(self, value: float) -> float:
        """How much of a whole bar a value fills."""
        full = self.full_value or max(row_value for _, row_value, _ in self.rows)
        return value / (full or 1)

    def text(self) -> str:
        rows = []
        for label, value, words in self.rows:
            rows.append((label, words, text_bar(self.share(value), self.bar_width)))
        return text_table(rows, headers=[], right=[1])

    def fitted(self, width: int) -> "BarChart":
        """If it is wider than this, its bars are shortened."""
        if self.is_empty():
            return self
        labels = max(len(label) for label, _, _ in self.rows)
        figures = max(len(words) for _, _, words in self.rows)
        room = width - labels - figures - len("    ")
        return self._replace(bar_width=min(self.bar_width, max(room, _NARROWEST_BAR)))


class LinePlot(NamedTuple):
    """Lines over turns."""

    title: str
    series: Mapping[str, Sequence[float]]
    """Each line's name, and its value on each turn."""
    percent: bool = False

    def is_empty(self) -> bool:
        return not self.series

    def text(self) -> str:
        """Nothing, as a terminal has the table that the lines are drawn from."""
        return ""


class TextBlock(NamedTuple):
    title: str
    lines: Sequence[str]

    def is_empty(self) -> bool:
        return not self.lines

    def text(self) -> str:
        return "\n".join(printable(line) for line in self.lines)

    def fitted(self, width: int) -> "TextBlock":
        """The rest of a line that is too long goes on below it, indented."""
        lines = []
        for line in self.lines:
            lines.extend(_wrapped(line, width, later_indent="  ") or [""])
        return self._replace(lines=lines)


Block = TableBlock | BarChart | LinePlot | TextBlock


class Page(NamedTuple):
    title: str
    blocks: Sequence[Block]
    subtitle: str = ""
    notes: Sequence[str] = ()
    width: int | None = None
    """If it is given, the text's subtitle and notes are broken into lines of this length."""

    def fitted(self, width: int | None) -> "Page":
        """With each of its blocks fitted to this width too."""
        if width is None:
            return self
        blocks = []
        for block in self.blocks:
            blocks.append(block if isinstance(block, LinePlot) else block.fitted(width))
        return self._replace(blocks=blocks, width=width)

    def text(self) -> str:
        return "".join(self.text_pieces())

    def text_pieces(self) -> Iterator[str]:
        """The text a block at a time, for a page that may be very long."""
        yield bold(self.title)
        if self.subtitle:
            yield from (f"\n{dim(line)}" for line in _wrapped(self.subtitle, self.width))
        for block in self._blocks_with_content():
            body = block.text()
            if not body:
                continue
            if block.title:
                body = f"{bold(block.title)}\n{body}"
            yield f"\n\n{body}"
        if self.notes:
            note_lines = [self._note_text(note) for note in self.notes]
            yield "\n\n" + "\n".join(note_lines)
        yield "\n"

    def html(self, template: str = "page.html", **values: object) -> Iterator[str]:
        """Another `template` extends page.html, and is given the `values` too."""
        # Only a web page needs jinja2, which is slow to load.
        from deckcli.reports.html import fill_template

        return fill_template(
            template,
            page=self,
            title=self.title,
            blocks=self._blocks_with_content(),
            class_of=_html_class,
            **values,
        )

    def _note_text(self, note: str) -> str:
        lines = [note]
        if self.width:
            room = self.width - len(_NOTE_INDENT)
            lines = _wrapped(note, room)
        return f"{coloured('note')}: " + f"\n{_NOTE_INDENT}".join(map(printable, lines))

    def _blocks_with_content(self) -> list[Block]:
        return [block for block in self.blocks if not block.is_empty()]


def names_in_lines(items: Sequence[str], width: int) -> Iterator[str]:
    """A line never ends within a card's name. Semicolons part them, as names have commas."""
    line = ""
    for item in items:
        if line and len(f"{line}; {item};") > width:
            yield f"{line};"
            line = ""
        line = f"{line}; {item}" if line else item
    if line:
        yield line


def _wrapped_row(row: Sequence[object], rooms: Mapping[int, int]) -> Iterator[Sequence[object]]:
    """`rooms` has the width of each column that is to be wrapped."""
    cells: list[Sequence[object]] = [[cell] for cell in row]
    for column, room in rooms.items():
        cells[column] = _wrapped(str(row[column]), room) or [""]
    return zip_longest(*cells, fillvalue="")


def _wrapped(text: str, width: int | None, later_indent: str = "") -> list[str]:
    """A word, such as a file's name, is never broken."""
    if not width:
        return [text]
    return textwrap.wrap(
        printable(text),
        width,
        subsequent_indent=later_indent,
        break_on_hyphens=False,
        break_long_words=False,
    )


def _html_class(block: Block) -> str:
    """What page.html knows a block by, in its macros and in its styles."""
    match block:
        case TableBlock():
            return "Table"
        case BarChart():
            return "Bars"
        case LinePlot():
            return "Plot"
        case TextBlock():
            return "Remarks"
