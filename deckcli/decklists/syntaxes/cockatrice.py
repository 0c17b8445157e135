"""Cockatrice's `.cod`, which is read but not written.

A `<cockatrice_deck>` has a `<zone name="main">` and a `<zone name="side">`, with a
`<card number="3" name="Sangan"/>` for each card.
"""

from deckcli.base.words import quoted
from deckcli.decklists.contents import PoolForWriting
from deckcli.decklists.editing.rewriter import Rewriter
from deckcli.decklists.headings import HeadingReader
from deckcli.decklists.outline import Outline
from deckcli.decklists.syntaxes import xml_tree
from deckcli.model import Deck, Decklist, Doubt, OtherReading

HOLDS = frozenset({"names"})

_PROGRAM = "Cockatrice"
_ZONES_OUTSIDE_THE_DECK = ("tokens", "maybeboard")

write = xml_tree.refuse_to_write


def parse(text: str, heading_reader: HeadingReader) -> Decklist | None:
    if "<cockatrice_deck" not in text:
        return None
    root = xml_tree.parse_xml(text)
    if root.tag != "cockatrice_deck":
        return None

    outline = Outline(heading_reader)
    for element in root.children:
        if element.tag == "zone":
            _read_zone(outline, element)
        elif element.tag == "deckname" and element.text:
            outline.headers["name"] = element.text
        else:
            xml_tree.refuse_cards_within(element, _PROGRAM)
    decklist = outline.finish("cockatrice", text)
    return decklist._replace(doubts=[*decklist.doubts, *_doubts(decklist, heading_reader)])


def rewriter(text: str, deck: Deck, card_pool: PoolForWriting) -> Rewriter:
    return xml_tree.ReadOnlyRewriter(text, deck, card_pool)


def _read_zone(outline: Outline, zone: xml_tree.Element) -> None:
    zone_name = zone.attributes.get("name", "")
    if zone_name in _ZONES_OUTSIDE_THE_DECK:
        outline.add_note(f"{quoted(zone_name)} is no part of the deck, and is skipped", zone.line)
        return
    xml_tree.start_named_zone(outline, zone)
    for card in zone.children:
        if card.tag != "card" or card.children:
            raise xml_tree.unexpected(card, _PROGRAM)
        name = card.attributes.get("name", "").strip()
        xml_tree.add_counted_card(outline, card, name=name, count_key="number")


def _doubts(decklist: Decklist, heading_reader: HeadingReader) -> list[Doubt]:
    """Cockatrice has only two zones, so players often keep an Extra Deck in its `side`."""
    zones_in_use = {heading_reader.main_zone, *decklist.headings}
    own_zones = {}
    for line, card_line in zip(decklist.line_numbers, decklist.card_lines, strict=True):
        own_zone = heading_reader.zone_of_card(card_line.readings[0].name)
        if own_zone and card_line.zone == "side":
            own_zones[line] = own_zone
        elif own_zone:
            zones_in_use.add(own_zone)
    moves = {line: zone for line, zone in own_zones.items() if zone not in zones_in_use}
    if not moves or not heading_reader.game:
        return []

    zone = heading_reader.game.zone(next(iter(moves.values())))
    has_a_line_for_each_card = len(set(decklist.line_numbers)) == len(decklist.line_numbers)
    doubt = Doubt(
        lines=list(moves),
        message=f"these cards are read as the Side Deck's, but they may be the {zone.name}",
        fix=f"in Cockatrice, move the {zone.name} to the main deck",
        other_readings=[OtherReading(zones=moves)] if has_a_line_for_each_card else [],
    )
    return [doubt]
