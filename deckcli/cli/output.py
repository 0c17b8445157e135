"""Results go to stdout or a file; progress and complaints go to stderr."""

import os
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from deckcli.base import files
from deckcli.base.errors import DeckcliError
from deckcli.base.words import printable
from deckcli.reports.style import ASCII_BARS, marked

if TYPE_CHECKING:
    from deckcli.reports.page import Page
    from deckcli.services.workspace import Workspace

T = TypeVar("T")

_PROGRESS_AFTER_SECONDS = 0.5


def _colour() -> bool | None:
    """None leaves it to whether the stream is a terminal."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    return True if os.environ.get("FORCE_COLOR") else None


def emit(text: Iterable[str], output: Path | None = None, data: bool = False) -> None:
    """Give a result, whole or in pieces. It ends in its own newline. `data` is UTF-8, whatever the terminal is."""
    chunks = _chunks([text] if isinstance(text, str) else text)
    if output and str(output) != "-":
        if files.is_input(output):
            raise DeckcliError(f"this command reads {output}; write the output elsewhere")
        files.write(
            output, (click.unstyle(chunk) if "\x1b" in chunk else chunk for chunk in chunks)
        )
        return
    if not sys.stdout:
        raise DeckcliError("cannot write the output: it is closed")
    unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    for chunk in chunks:
        if data and not unicode and not sys.stdout.isatty():
            click.echo(chunk.encode(errors="replace"), nl=False)
        else:
            click.echo(
                chunk if unicode else chunk.translate(ASCII_BARS),
                nl=False,
                color=_colour() if "\x1b" in chunk else True,
            )


def emit_product(text: str, output: Path | None, report: str, **about: Any) -> None:
    """Give a deck or a list that the command has made. A JSON report never takes its place in a file."""
    to_file = output and str(output) != "-"
    if to_file or report == "text":
        emit(text, output, data=True)
    if report == "json":
        emit_json(text=text, written=[str(output)] if to_file else [], **about)


def emit_page(page: "Page", report: str, output: Path | None) -> None:
    emit(page.html() if report == "html" else page.text(), output, data=report == "html")


def basis(workspace: "Workspace", day: date | None) -> dict[str, Any]:
    """What a JSON result rests on."""
    return {"date": day or date.today(), "card_data": workspace.card_data()}


def _chunks(pieces: Iterable[str]) -> Iterator[str]:
    rest = iter(pieces)
    while batch := list(islice(rest, 500)):
        yield "".join(batch)


def emit_json(output: Path | None = None, /, **data: Any) -> None:
    from deckcli.reports.json import document

    emit(document(**data), output)


def say(line: str) -> None:
    """Give one line of result that has no colour."""
    emit(f"{printable(line)}\n")


def complain(kind: str, message: str) -> None:
    first, *rest = message.split("\n")
    lines = [f"{marked(kind)}: {printable(first)}", *(f"  {printable(line)}" for line in rest)]
    with suppress(
        OSError
    ):  # there is nowhere left to say it, and the exit status must still be right
        click.echo("\n".join(lines), err=True, color=_colour())


def tracked(items: Sequence[T], label: str) -> Iterator[T]:
    """The items, with a progress bar on a terminal once the work turns out to be slow."""
    rest = iter(items)
    if not sys.stderr.isatty():
        yield from rest
        return
    start, done = time.monotonic(), 0
    for done, item in enumerate(rest, 1):  # noqa: B007
        yield item
        if time.monotonic() - start > _PROGRESS_AFTER_SECONDS:
            break
    if done < len(items):
        with click.progressbar(
            length=len(items), label=label, file=sys.stderr, update_min_steps=len(items) // 200
        ) as bar:
            bar.update(done)
            for item in rest:
                yield item
                bar.update(1)
