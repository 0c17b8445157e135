"""Printing. Results go to stdout or a file; progress and complaints go to stderr."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from deckcli.base import files
from deckcli.base.errors import DeckcliError, guesses_so_far
from deckcli.base.words import printable
from deckcli.reports.style import ASCII_ARROWS, ASCII_BARS, coloured

if TYPE_CHECKING:
    from deckcli.cli.status_line import StatusLine
    from deckcli.reports.page import Page

_WIDTH_OF_A_FILE = 80
_NARROWEST = 50
_WIDEST = 160
_PIECES_IN_A_WRITE = 40
"""With more, each write of a large report takes fresh memory from the system, which is slow."""
_ESCAPE = "\x1b"
"""Begins every colour code. Taking colours out is slow, so it is done only where there are some."""

_status_lines: list["StatusLine"] = []
"""The one that is running, if any."""


def names_a_file(output: Path | None) -> bool:
    """`-o -` is stdout."""
    return output is not None and str(output) != "-"


def text_width(output: Path | None) -> int:
    """The columns that a text report should fit in."""
    if names_a_file(output):
        return _WIDTH_OF_A_FILE
    import shutil  # a check does without it

    return min(max(shutil.get_terminal_size().columns, _NARROWEST), _WIDEST)


def terminal_width(output: Path | None) -> int | None:
    """For a report that leaves things out to fit. None for a file or a pipe, which get it whole."""
    if names_a_file(output) or not sys.stdout or not sys.stdout.isatty():
        return None
    return text_width(output)


def in_a_terminal() -> bool:
    """Whether a person can both see the command's output and type to it."""
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))


def emit(text: Iterable[str], output: Path | None = None, data: bool = False) -> None:
    """Give a result, whole or in pieces. It ends in its own newline.

    `data` is for a result that programs read: it is UTF-8 whatever the terminal's encoding is.
    """
    pieces = [text] if isinstance(text, str) else text
    if output and names_a_file(output):
        _write_to_file(_in_chunks(pieces), output)
    else:
        _print(_in_chunks(pieces), data)


def emit_json(result: Mapping[str, Any], output: Path | None = None) -> None:
    from deckcli.reports.json import json_pieces

    guesses = guesses_so_far()
    if guesses:
        result = {**result, "notes": [*guesses, *result.get("notes", ())]}
    emit(json_pieces(result), output)


def emit_page(page: "Page", report: str, output: Path | None) -> None:
    if report == "html":
        emit(page.html(), output, data=True)
    else:
        emit(page.text(), output)


def say(line: str) -> None:
    """Give one line of result that has no colour."""
    emit(f"{printable(line)}\n")


def print_remark(label: str, message: str) -> None:
    """Print an `error`, a `warning` or a `note` on stderr."""
    first_line, *other_lines = message.split("\n")
    lines = [f"{coloured(label)}: {printable(first_line)}"]
    lines.extend(f"  {printable(line)}" for line in other_lines)
    was_showing_progress = bool(_status_lines)
    stop_progress()
    with suppress(OSError):  # there is nowhere left to say it, and the exit status must be right
        click.echo("\n".join(lines), err=True, color=_wants_colour())
    if was_showing_progress:
        start_progress()


def start_progress() -> None:
    """On a terminal, show progress from a second from now until a result is printed."""
    if _status_lines or not sys.stderr or not sys.stderr.isatty():
        return
    from deckcli.cli.status_line import StatusLine

    _status_lines.append(StatusLine(sys.stderr))
    _status_lines[0].start()


def stop_progress() -> None:
    """Whatever writes to the terminal or reads from it calls this first."""
    if _status_lines:
        _status_lines.pop().stop()


def _in_chunks(pieces: Iterable[str]) -> Iterator[str]:
    """Joins small pieces, as each write has a cost of its own."""
    remaining = iter(pieces)
    while True:
        batch = list(islice(remaining, _PIECES_IN_A_WRITE))
        if not batch:
            return
        yield "".join(batch)


def _write_to_file(chunks: Iterable[str], path: Path) -> None:
    if files.is_input(path):
        raise DeckcliError(f"this command reads {path}; write the output elsewhere")
    without_colour = (click.unstyle(chunk) if _ESCAPE in chunk else chunk for chunk in chunks)
    files.write(path, without_colour)


def _print(chunks: Iterable[str], data: bool) -> None:
    if not sys.stdout:
        raise DeckcliError("cannot write the output: it is closed")
    takes_unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    for chunk in chunks:
        stop_progress()
        if data and not takes_unicode and not sys.stdout.isatty():
            click.echo(chunk.encode(errors="replace"), nl=False)
            continue
        if not takes_unicode:
            chunk = chunk.translate(ASCII_BARS).translate(ASCII_ARROWS)
        keep_colour = _wants_colour() if _ESCAPE in chunk else True
        click.echo(chunk, nl=False, color=keep_colour)


def _wants_colour() -> bool | None:
    """None leaves it to whether the stream is a terminal."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    if os.environ.get("FORCE_COLOR"):
        return True
    return None
