"""Colour and tables for terminals. Every text that passes through here is made safe to print."""

from collections.abc import Iterable, Sequence

import click

from deckcli.base.words import printable

_FULL_BLOCK = "█"
_BLOCKS_BY_EIGHTHS = ("", "▏", "▎", "▍", "▌", "▋", "▊", "▉")

ASCII_BARS = str.maketrans("█▌▋▊▉", "#####", "▏▎▍")
"""For a terminal without Unicode: half a block or more becomes `#`, and less is dropped."""

_COLOURS = {
    "legal": "green",
    "illegal": "red",
    "error": "red",
    "banned": "red",
    "unverified": "yellow",
    "warning": "yellow",
    "note": "cyan",
}


class StyledCell(str):
    """A table cell that is already safe, and has colour."""


def coloured(meaning: str, text: str = "") -> str:
    """Text in the colour of a verdict or a severity. By default the text is that word itself."""
    colour = _COLOURS.get(meaning)
    return click.style(printable(text or meaning), fg=colour, bold=colour is not None)


def bold(text: str) -> str:
    return click.style(printable(text), bold=True)


def dim(text: str) -> str:
    return click.style(printable(text), dim=True)


def text_bar(share: float, width: int = 24) -> str:
    """A bar that fills this share of `width` characters, to the nearest eighth of one."""
    share = min(1, max(0, share))
    full_blocks, eighths = divmod(round(8 * width * share), 8)
    return _FULL_BLOCK * full_blocks + _BLOCKS_BY_EIGHTHS[eighths]


def text_table(
    rows: Iterable[Sequence[object]], headers: Sequence[str], right: Sequence[int] = ()
) -> str:
    """`right` has the columns to align as numbers."""
    # tabulate takes longer to load than a check takes.
    from tabulate import tabulate

    safe_rows = []
    for row in rows:
        safe_rows.append([_safe_cell(cell) for cell in row])
    alignments = None
    if safe_rows:
        columns = range(len(safe_rows[0]))
        alignments = ["right" if column in right else "left" for column in columns]
    text = tabulate(
        safe_rows,
        headers=[printable(header) for header in headers],
        tablefmt="simple" if headers else "plain",
        disable_numparse=True,
        colalign=alignments,
    )
    return "\n".join(line.rstrip() for line in text.split("\n"))


def _safe_cell(cell: object) -> str:
    if isinstance(cell, StyledCell):
        return cell
    return printable(str(cell))
