"""Results go to stdout or a file; progress and complaints go to stderr."""

import os
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import click

from deckcli.base import files
from deckcli.base.words import safe
from deckcli.reports.style import ASCII_BARS, marked

T = TypeVar("T")

_PROGRESS_AFTER_SECONDS = 0.5


def _colour() -> bool | None:
    """None leaves it to whether the stream is a terminal."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    return True if os.environ.get("FORCE_COLOR") else None


def emit(text: Iterable[str], output: Path | None = None) -> None:
    """Give a result, whole or in pieces. It ends in its own newline."""
    chunks = _chunks([text] if isinstance(text, str) else text)
    if output and str(output) != "-":
        files.write(output, (click.unstyle(chunk) if "\x1b" in chunk else chunk for chunk in chunks))
        return
    blocks = (sys.stdout.encoding or "").lower().startswith("utf")
    for chunk in chunks:
        click.echo(
            chunk if blocks else chunk.translate(ASCII_BARS), nl=False, color=_colour() if "\x1b" in chunk else True
        )


def _chunks(pieces: Iterable[str]) -> Iterator[str]:
    rest = iter(pieces)
    while batch := list(islice(rest, 500)):
        yield "".join(batch)


def emit_json(output: Path | None = None, /, **data: Any) -> None:
    from deckcli.reports.json import document

    emit(document(**data), output)


def say(line: str) -> None:
    """Give one line of result that has no colour."""
    emit(f"{safe(line)}\n")


def complain(kind: str, message: str) -> None:
    first, *rest = message.split("\n")
    click.echo(
        "\n".join([f"{marked(kind)}: {safe(first)}", *(f"  {safe(line)}" for line in rest)]), err=True, color=_colour()
    )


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
