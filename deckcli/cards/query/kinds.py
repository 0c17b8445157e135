"""Sorts cards into the kinds that their game's decklists are divided by, such as monsters."""

from functools import cache

from deckcli.cards.query.parser import parse
from deckcli.model import Card, Game

OTHER = "other"


class KindSorter:
    def __init__(self, game: Game) -> None:
        self._queries = {kind: parse(f"is:{kind}", game) for kind in game.display.kinds}
        self.names = [*self._queries, OTHER]

    def __call__(self, card: Card) -> str:
        if card.known:
            for kind, query in self._queries.items():
                if query.matches(card):
                    return kind
        return OTHER


@cache
def kind_sorter(game: Game) -> KindSorter:
    """Parsed once for all the decks of an event."""
    return KindSorter(game)
