"""A result made of tables, bars, plots and remarks, for a terminal or as a web page."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from deckcli.base.words import printable
from deckcli.reports.style import bold, coloured, dim, text_bar, text_table

_NOTE_INDENT = " " * len("note: ")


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


class BarChart(NamedTuple):
    title: str
    rows: Sequence[tuple[str, float, str]]
    """A label, a value, and the value in words."""
    full_value: float = 0
    """The value of a whole bar; by default the largest."""

    def is_empty(self) -> bool:
        return not self.rows

    def share(self, value: float) -> float:
        """How much of a whole bar a value fills."""
        full = self.full_value or max(row_value for _, row_value, _ in self.rows)
        return value / (full or 1)

    def text(self) -> str:
        rows = [(label, words, text_bar(self.share(value))) for label, value, words in self.rows]
        return text_table(rows, headers=[], right=[1])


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


Block = TableBlock | BarChart | LinePlot | TextBlock


class Page(NamedTuple):
    title: str
    blocks: Sequence[Block]
    subtitle: str = ""
    notes: Sequence[str] = ()
    width: int | None = None
    """If it is given, the notes of the text are broken into lines of at most this length."""

    def text(self) -> str:
        return "".join(self.text_pieces())

    def text_pieces(self) -> Iterator[str]:
        """The text a block at a time, for a page that may be very long."""
        yield bold(self.title)
        if self.subtitle:
            yield f"\n{dim(self.subtitle)}"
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
            lines = textwrap.wrap(printable(note), room, break_on_hyphens=False)
        return f"{coloured('note')}: " + f"\n{_NOTE_INDENT}".join(map(printable, lines))

    def _blocks_with_content(self) -> list[Block]:
        return [block for block in self.blocks if not block.is_empty()]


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
