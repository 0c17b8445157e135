"""OCTGN's `.o8d`, which is read but not written.

A `<deck>` has a `<section name="Main">` for each zone, with a `<card qty="3">Sangan</card>` for
each card. A card's `id` is OCTGN's own, and is passed over.
"""

from deckcli.decklists.contents import PoolForWriting
from deckcli.decklists.editing.rewriter import Rewriter
from deckcli.decklists.headings import HeadingReader
from deckcli.decklists.outline import Outline
from deckcli.decklists.syntaxes import xml_tree
from deckcli.model import Deck, Decklist

HOLDS = frozenset({"names"})

_PROGRAM = "OCTGN"

write = xml_tree.refuse_to_write


def parse(text: str, heading_reader: HeadingReader) -> Decklist | None:
    if "<section" not in text:
        return None
    root = xml_tree.parse_xml(text)
    if root.tag != "deck" or not any(child.tag == "section" for child in root.children):
        return None

    outline = Outline(heading_reader)
    for element in root.children:
        if element.tag == "section":
            _read_section(outline, element)
        else:
            xml_tree.refuse_cards_within(element, _PROGRAM)
    return outline.finish("octgn", text)


def rewriter(text: str, deck: Deck, card_pool: PoolForWriting) -> Rewriter:
    return xml_tree.ReadOnlyRewriter(text, deck, card_pool)


def _read_section(outline: Outline, section: xml_tree.Element) -> None:
    xml_tree.start_named_zone(outline, section)
    for card in section.children:
        if card.tag != "card" or card.children:
            raise xml_tree.unexpected(card, _PROGRAM)
        xml_tree.add_counted_card(outline, card, name=card.text, count_key="qty")
