"""Printing. Results go to stdout or a file; progress and complaints go to stderr."""

import os
import sys
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from deckcli.base import files
from deckcli.base.errors import DeckcliError
from deckcli.base.words import printable
from deckcli.reports.style import ASCII_BARS, coloured

if TYPE_CHECKING:
    from deckcli.reports.page import Page

T = TypeVar("T")

_PROGRESS_AFTER_SECONDS = 0.5
_PROGRESS_UPDATES = 200
_PIECES_IN_A_WRITE = 500
_ESCAPE = "\x1b"
"""Begins every colour code. Taking colours out is slow, so it is done only where there are some."""


def names_a_file(output: Path | None) -> bool:
    """`-o -` is stdout."""
    return output is not None and str(output) != "-"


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
    from deckcli.reports.json import json_document

    emit(json_document(result), output)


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
    with suppress(OSError):  # there is nowhere left to say it, and the exit status must be right
        click.echo("\n".join(lines), err=True, color=_wants_colour())


def with_progress_bar(items: Sequence[T], label: str) -> Iterator[T]:
    """The items, with a progress bar on a terminal once the work turns out to be slow."""
    if not sys.stderr.isatty():
        yield from items
        return

    deadline = time.monotonic() + _PROGRESS_AFTER_SECONDS
    done = 0
    while done < len(items) and time.monotonic() <= deadline:
        yield items[done]
        done += 1
    if done == len(items):
        return

    with click.progressbar(
        length=len(items),
        label=label,
        file=sys.stderr,
        update_min_steps=len(items) // _PROGRESS_UPDATES,
    ) as bar:
        bar.update(done)
        for item in items[done:]:
            yield item
            bar.update(1)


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
        if data and not takes_unicode and not sys.stdout.isatty():
            click.echo(chunk.encode(errors="replace"), nl=False)
            continue
        if not takes_unicode:
            chunk = chunk.translate(ASCII_BARS)
        keep_colour = _wants_colour() if _ESCAPE in chunk else True
        click.echo(chunk, nl=False, color=keep_colour)


def _wants_colour() -> bool | None:
    """None leaves it to whether the stream is a terminal."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    if os.environ.get("FORCE_COLOR"):
        return True
    return None
