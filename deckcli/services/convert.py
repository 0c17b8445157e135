"""Writes a deck in another syntax."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from deckcli import decklists
from deckcli.builder import converting
from deckcli.formats.deck_reader import OpenedDeck
from deckcli.services.workspace import Workspace


class Conversion(NamedTuple):
    source: str
    format_id: str
    syntax: str
    text: str
    warnings: Sequence[str]
    """What the deck has that the text does not."""


def convert_deck(workspace: Workspace, opened: OpenedDeck, syntax: str) -> Conversion:
    """`syntax` is one of `decklists.WRITABLE`. It is an error if it cannot hold every card.

    A format that the user chose goes into the text's headers, where the syntax has any.
    """
    deck = opened.deck
    headers = dict(deck.decklist.headers)
    if opened.format_from == "option" and "headers" in decklists.load_syntax(syntax).HOLDS:
        headers.update(converting.format_header(opened.format, workspace.checker))
    text, losses = converting.convert(deck, opened.format, workspace.checker, syntax, headers)

    warnings = [*losses, *deck.line_notes()]
    if any(not entry.card.known for entry in deck.entries):
        advice = workspace.catalogues[deck.game.id].missing_card_advice
        warnings.append(f"unknown cards are copied unchanged; {advice}")
    return Conversion(
        source=deck.source, format_id=opened.format.id, syntax=syntax, text=text, warnings=warnings
    )


def syntax_for_file(path: Path | None) -> str:
    """The syntax that a file's name suggests, else `text`. A name such as `a.pdf` is refused."""
    return converting.syntax_for_path(path)
