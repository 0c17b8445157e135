"""deckcli's own JSON, and the common `{"main": [ids], "extra": [...], "side": [...]}`."""

from typing import TYPE_CHECKING

from deckcli.decklists.syntaxes.json.reader import parse
from deckcli.decklists.syntaxes.json.writer import write
from deckcli.model import Deck

if TYPE_CHECKING:
    from deckcli.decklists.contents import PoolForWriting
    from deckcli.decklists.editing.rewriter import Rewriter

__all__ = ["HOLDS", "parse", "rewriter", "write"]

HOLDS = frozenset({"names", "ids", "headers", "tags", "zones", "escapes"})


def rewriter(text: str, deck: Deck, card_pool: "PoolForWriting") -> "Rewriter":
    from deckcli.decklists.syntaxes.json.editing import JsonRewriter

    return JsonRewriter(text, deck, card_pool)
