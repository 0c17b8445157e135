"""Colour and tables for terminals. Every text that passes through here is made safe to print."""

from collections.abc import Iterable, Sequence

import click

from deckcli.base.words import printable

_EIGHTHS = " ▏▎▍▌▋▊▉"
ASCII_BARS = str.maketrans("█▌▋▊▉", "#####", "▏▎▍")
_COLOURS = {
    "legal": "green",
    "illegal": "red",
    "error": "red",
    "banned": "red",
    "unverified": "yellow",
    "warning": "yellow",
    "note": "cyan",
}


def marked(kind: str, text: str = "") -> str:
    """Text in the colour of a verdict or a severity."""
    return click.style(printable(text or kind), fg=_COLOURS.get(kind), bold=kind in _COLOURS)


def bold(text: str) -> str:
    return click.style(printable(text), bold=True)


def dim(text: str) -> str:
    return click.style(printable(text), dim=True)


def bar(share: float, width: int = 24) -> str:
    whole, eighths = divmod(round(8 * width * min(1, max(0, share))), 8)
    return "█" * whole + _EIGHTHS[eighths].strip()


class Styled(str):
    """A table cell that is already safe, and has colour."""


def table(
    rows: Iterable[Sequence[object]], headers: Sequence[str], right: Sequence[int] = ()
) -> str:
    """`right` has the columns to align as numbers."""
    from tabulate import tabulate

    cells = [
        [cell if isinstance(cell, Styled) else printable(str(cell)) for cell in row] for row in rows
    ]
    align = (
        ["right" if column in right else "left" for column in range(len(cells[0]))]
        if cells
        else None
    )
    lines = tabulate(
        cells,
        list(map(printable, headers)),
        "simple" if headers else "plain",
        disable_numparse=True,
        colalign=align,
    )
    return "\n".join(line.rstrip() for line in lines.split("\n"))
