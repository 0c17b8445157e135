"""Colours, and text that stays text: Textual reads a bare `str` as markup, and a terminal obeys control codes."""

from collections.abc import Iterable

from rich.text import Text

from deckcli.base.words import printable
from deckcli.cards.query.kinds import OTHER, kinds_of
from deckcli.model import Game

GOOD, BAD, DOUBTFUL, CHART = "#7fd08a", "#ff7b86", "#f0c674", "#6cb6ff"
_MEANINGS = {
    "legal": GOOD,
    "illegal": BAD,
    "error": BAD,
    "banned": BAD,
    "not in pool": BAD,
    "note": CHART,
}
_KINDS = ("#e5a55d", "#4fc1a6", "#d783c4", "#6cb6ff", "#c5d16b", "#a99cf5")


def plain(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def marked(meaning: str, text: str = "") -> Text:
    """Text in the colour of a verdict, a severity or a card's status."""
    return plain(text or meaning, _MEANINGS.get(meaning, DOUBTFUL))


def lines(texts: Iterable[Text]) -> Text:
    return Text("\n").join(texts)


def colour_of(kind: str, game: Game) -> str:
    return "#808080" if kind == OTHER else _KINDS[kinds_of(game).names.index(kind) % len(_KINDS)]
