"""Reading formats and decks, and writing decks."""

import os
from pathlib import Path

from deckcli.api.arguments import (
    FormatLike,
    PathLike,
    as_deck,
    find_format,
    open_deck,
)
from deckcli.base import files
from deckcli.base.errors import DeckcliError
from deckcli.decklists import submissions
from deckcli.model import Deck, Format
from deckcli.services.workspace import Workspace


def load_format(id_or_path: PathLike) -> Format:
    """A format with its parents merged in."""
    workspace = Workspace()
    format = workspace.formats.find(os.fspath(id_or_path))
    workspace.format_on_date(format)  # this is what finds a misspelt card in it
    return format


def read_deck(path: PathLike, format: FormatLike = None) -> Deck:
    """The deck in a file of any syntax, or in a `ydke://` URL."""
    workspace = Workspace()
    return as_deck(open_deck(workspace, path, format))


def parse_deck(text: str, format: FormatLike = None, source: str = "<text>") -> Deck:
    """The deck in a text of any syntax."""
    workspace = Workspace()
    submission = submissions.from_text(source, text)
    return as_deck(workspace.reader.read(submission, find_format(workspace, format)))


def write_deck(deck: Deck, path: PathLike) -> None:
    """Write a deck's text as UTF-8. The file is replaced whole, or left as it was."""
    if deck.decklist.worksheets:
        raise DeckcliError(f"{deck.source} is a workbook, which is only read; use `convert`")
    files.write(Path(path), deck.text)
