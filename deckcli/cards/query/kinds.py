"""Sorts cards into the kinds that their game's lists are divided by."""

from pathlib import Path

from deckcli.cards.query.parser import parse
from deckcli.model import Card, Game

OTHER = "other"


class Kinds:
    def __init__(self, game: Game) -> None:
        self._queries = {kind: parse(f"is:{kind}", game) for kind in game.display.get("kinds", ())}
        self.names = [*self._queries, OTHER]

    def __call__(self, card: Card) -> str:
        return next((kind for kind, query in self._queries.items() if card.known and query.matches(card)), OTHER)


_LOADED: dict[Path, tuple[Game, Kinds]] = {}


def kinds_of(game: Game) -> Kinds:
    """Parsed once for all the decks of an event."""
    if game.path not in _LOADED or _LOADED[game.path][0] is not game:
        _LOADED[game.path] = game, Kinds(game)
    return _LOADED[game.path][1]
