"""Writes a text decklist in deckcli's own style."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from deckcli.decklists.contents import CardItem, DeckContents


def write(contents: "DeckContents") -> str:
    game = contents.game
    needs_headings = list(contents.zones) != [game.main_zone]
    blocks = [contents.header_comments()]
    for zone, items in contents.zones.items():
        block = [plain_line(item) for item in items]
        if needs_headings:
            block.insert(0, game.zone(zone).heading)
        blocks.append(block)
    if not any(blocks):  # an empty file could not be read back
        blocks = [[game.zone(game.main_zone).heading]]
    return join_blocks(blocks)


def join_blocks(blocks: list[list[str]]) -> str:
    """Blocks of lines, with an empty line between them."""
    texts = ["\n".join(block) for block in blocks if block]
    return "\n\n".join(texts) + "\n"


def plain_line(item: "CardItem") -> str:
    """`3 Sangan (MRD-069)  [starter]`"""
    return f"{item.copies} {name_with_printing(item)}{tags_text(item)}"


def name_with_printing(item: "CardItem") -> str:
    if item.printing:
        return f"{item.name} ({item.printing})"
    return item.name


def tags_text(item: "CardItem") -> str:
    """The tags that end a line, with the space before them."""
    if item.tags:
        return f"  [{', '.join(item.tags)}]"
    return ""
