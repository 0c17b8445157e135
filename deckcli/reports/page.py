"""A result made of tables, bars and remarks, which can be shown in a terminal or as a web page."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from deckcli.base.words import printable
from deckcli.reports.style import bar, bold, dim, marked, table


class Table(NamedTuple):
    title: str
    headers: Sequence[str]
    rows: Sequence[Sequence[object]]
    left: Sequence[int] = (0,)
    """The columns of words. The others are numbers."""


class Bars(NamedTuple):
    title: str
    rows: Sequence[tuple[str, float, str]]
    """A label, a value, and the value in words."""
    full: float = 0
    """The value of a whole bar; by default the largest."""

    def share(self, value: float) -> float:
        return value / (self.full or max(row[1] for row in self.rows) or 1)


class Plot(NamedTuple):
    """Lines over turns. A terminal has the table that they are drawn from instead."""

    title: str
    series: Mapping[str, Sequence[float]]
    percent: bool = False


class Remarks(NamedTuple):
    title: str
    lines: Sequence[str]


Block = Table | Bars | Plot | Remarks


class Page(NamedTuple):
    title: str
    blocks: Sequence[Block]
    subtitle: str = ""
    notes: Sequence[str] = ()

    def text(self) -> str:
        parts = ["\n".join([bold(self.title), *([dim(self.subtitle)] if self.subtitle else [])])]
        for block in self.blocks:
            if body := _text(block):
                parts.append(f"{bold(block.title)}\n{body}" if block.title else body)
        parts.append("\n".join(f"{marked('note')}: {printable(note)}" for note in self.notes))
        return "\n\n".join(filter(None, parts)) + "\n"

    def html(self) -> Iterator[str]:
        from deckcli.reports.html import fill

        return fill(
            "page.html", page=self, title=self.title, kind=lambda block: type(block).__name__
        )


def _text(block: Block) -> str:
    if isinstance(block, Table) and block.rows:
        return table(
            block.rows, block.headers, [i for i in range(len(block.headers)) if i not in block.left]
        )
    if isinstance(block, Bars) and block.rows:
        return table(
            [(label, words, bar(block.share(value))) for label, value, words in block.rows],
            [],
            right=[1],
        )
    return "\n".join(map(printable, block.lines)) if isinstance(block, Remarks) else ""
