"""Decklists as people type them.

Reading has four steps. `habits` looks at how the whole decklist is written. `recognition` has a
test for each thing that a line can be, and `reader` acts on the first that fits. `titles` then
marks the card lines that may be no cards.
"""

from typing import TYPE_CHECKING

from deckcli.decklists.syntaxes.text.reader import parse
from deckcli.decklists.syntaxes.text.writer import write
from deckcli.model import Deck

if TYPE_CHECKING:
    from deckcli.decklists.contents import PoolForWriting
    from deckcli.decklists.editing.rewriter import Rewriter

__all__ = ["HOLDS", "parse", "rewriter", "write"]

HOLDS = frozenset({"names", "headers", "tags", "printings", "zones"})


def rewriter(text: str, deck: Deck, card_pool: "PoolForWriting") -> "Rewriter":
    from deckcli.decklists.syntaxes.text.editing import TextRewriter

    return TextRewriter(text, deck, card_pool)
