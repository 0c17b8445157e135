"""`.ydk`, the simulators' file: an id to a line, under `#main`, `#extra` and `!side`."""

from typing import TYPE_CHECKING

from deckcli.decklists.syntaxes.ydk.reader import ZONE_BY_HEADING, parse
from deckcli.model import Deck

if TYPE_CHECKING:
    from deckcli.decklists.contents import DeckContents, PoolForWriting
    from deckcli.decklists.editing.rewriter import Rewriter

__all__ = ["HOLDS", "parse", "rewriter", "write"]

HOLDS = frozenset({"ids", "versions", "headers"})


def write(contents: "DeckContents") -> str:
    lines = ["#created by deckcli"]
    lines.extend(contents.header_comments())
    ids_by_zone = contents.ids_by_zone()
    for heading, zone in ZONE_BY_HEADING.items():
        lines.append(heading)
        lines.extend(str(card_id) for card_id in ids_by_zone[zone])
    return "\n".join(lines) + "\n"


def rewriter(text: str, deck: Deck, card_pool: "PoolForWriting") -> "Rewriter":
    from deckcli.decklists.syntaxes.ydk.editing import YdkRewriter

    return YdkRewriter(text, deck, card_pool)
