"""A spreadsheet with a card to a row, under a header row that names its columns."""

from typing import TYPE_CHECKING

from deckcli.base import sheets
from deckcli.decklists.syntaxes.csv.reader import parse
from deckcli.model import Deck

if TYPE_CHECKING:
    from deckcli.decklists.contents import DeckContents, PoolForWriting
    from deckcli.decklists.editing.rewriter import Rewriter

__all__ = ["HOLDS", "parse", "rewriter", "write"]

HOLDS = frozenset({"names", "ids", "tags", "zones"})


def write(contents: "DeckContents") -> str:
    rows = [["zone", "count", "name", "id", "tags"]]
    for zone, items in contents.zones.items():
        for item in items:
            card_id = "" if item.id is None else str(item.id)
            rows.append([zone, str(item.copies), item.name, card_id, ", ".join(item.tags)])
    return sheets.write_rows(rows)


def rewriter(text: str, deck: Deck, card_pool: "PoolForWriting") -> "Rewriter":
    from deckcli.decklists.syntaxes.csv.editing import CsvRewriter

    return CsvRewriter(text, deck, card_pool)
