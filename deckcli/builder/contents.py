"""The order in which a tidy decklist has its cards."""

from deckcli.decklists.contents import tidy_order

__all__ = ["tidy_order"]
