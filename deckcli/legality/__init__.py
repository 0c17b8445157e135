"""Says whether a deck is legal: the checkers here, and a module for each rule in `rules`."""

from deckcli.legality.deck_checker import DeckChecker

__all__ = ["DeckChecker"]
