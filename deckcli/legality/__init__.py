"""The rules, one module each, and the check that runs them."""

from deckcli.legality.deck_checker import DeckChecker

__all__ = ["DeckChecker"]
