"""The rules, one module each, and the check that runs them."""

from deckcli.legality.deck_checker import Judge

__all__ = ["Judge"]
