"""DuelingBook's XML export.

A `<deck>` has `<main>`, `<side>` and `<extra>`, with a `<card passcode="...">Name</card>` for
each copy.
"""

from collections.abc import Iterator
from xml.sax.saxutils import escape, quoteattr

from deckcli.base.errors import UnreadableError
from deckcli.decklists.column_names import refuse_unread_keys
from deckcli.decklists.contents import CardItem, DeckContents, PoolForWriting
from deckcli.decklists.editing.edits import DeckEdit
from deckcli.decklists.editing.line_editor import LinePerCopyEditor
from deckcli.decklists.editing.rewriter import Rewriter, WholeDeckRewriter
from deckcli.decklists.headings import HeadingReader
from deckcli.decklists.outline import Outline
from deckcli.decklists.syntaxes import xml_tree
from deckcli.model import CardLine, Deck, Decklist, Entry, Reading

HOLDS = frozenset({"names", "ids"})

_ZONES = ("main", "side", "extra")
_PROGRAM = "DuelingBook"


def parse(text: str, heading_reader: HeadingReader) -> Decklist:
    """This is the last of the XML syntaxes to be tried, so it refuses any other XML."""
    root = xml_tree.parse_xml(text)
    if root.tag != "deck":
        raise _unknown_kind_error(root)
    if root.children and root.children[0].tag not in _ZONES:
        raise _unknown_kind_error(root.children[0])

    outline = Outline(heading_reader)
    if root.attributes.get("name"):
        outline.headers["name"] = root.attributes["name"]
    for zone in root.children:
        if zone.tag not in _ZONES:
            raise xml_tree.unexpected(zone, _PROGRAM)
        outline.zone = zone.tag
        outline.headings[zone.tag] = zone.line
        for card in zone.children:
            _read_card(outline, card)
    return outline.finish("duelingbook", text)


def write(contents: DeckContents) -> str:
    cards_by_zone: dict[str, list[str]] = {zone: [] for zone in _ZONES}
    for zone, items in contents.zones.items():
        card_lines = cards_by_zone.get(zone, cards_by_zone["main"])
        for item in items:
            card_lines.extend([_card_element(item)] * item.copies)

    name = quoteattr(contents.headers.get("name", ""))
    lines = ['<?xml version="1.0" encoding="utf-8" ?>', f"<deck name={name}>"]
    for zone, card_lines in cards_by_zone.items():
        lines.extend(_zone_element(zone, card_lines))
    lines.append("</deck>")
    return "\n".join(lines) + "\n"


def rewriter(text: str, deck: Deck, card_pool: PoolForWriting) -> Rewriter:
    return _XmlRewriter(text, deck, card_pool)


def _card_element(item: CardItem) -> str:
    passcode = "" if item.id is None else f"{item.id:08}"
    return f'  <card passcode="{passcode}">{escape(item.name)}</card>'


def _zone_element(zone: str, card_lines: list[str]) -> list[str]:
    return [f" <{zone}>", *card_lines, f" </{zone}>"]


def _unknown_kind_error(element: xml_tree.Element) -> UnreadableError:
    return UnreadableError(
        f"this XML, with its {element.shown}, is not a deck from DuelingBook, Cockatrice or OCTGN; "
        "export the deck as text instead",
        element.line,
    )


def _read_card(outline: Outline, card: xml_tree.Element) -> None:
    if card.tag != "card":
        raise xml_tree.unexpected(card, _PROGRAM)
    if card.children:
        raise xml_tree.unexpected(card.children[0], _PROGRAM)
    refuse_unread_keys(
        card.attributes,
        zone=outline.zone or "",
        heading_reader=outline.heading_reader,
        line=card.line,
    )
    passcode = card.attributes.get("passcode", "").strip()
    readings = tuple(Reading(text) for text in (passcode, card.text) if text)
    if not readings:
        raise UnreadableError("this <card> has neither a passcode nor a name", card.line)
    outline.add_card(card.line, CardLine(readings, outline.zone))


class _XmlRewriter(WholeDeckRewriter):
    def write(self, contents: DeckContents) -> str:
        return write(contents)

    def edited_texts(self, edit: DeckEdit) -> Iterator[str]:
        if self._has_one_element_to_a_line():
            yield _XmlLineEditor(self.text, self.deck, self.card_pool).edited_text(edit)
        else:
            yield from super().edited_texts(edit)

    def tidied_text(self) -> str:
        """An export is left as DuelingBook wrote it."""
        return self.text

    def _has_one_element_to_a_line(self) -> bool:
        numbers = [*self.deck.line_numbers, *self.deck.decklist.headings.values()]
        return len(set(numbers)) == len(numbers)


class _XmlLineEditor(LinePerCopyEditor):
    def new_lines(self, entry: Entry, old_line: str = "") -> list[str]:
        line = old_line or _card_element(self.card_item(entry))
        return [line] * entry.count

    def with_new_zone(self, lines: list[str], zone: str, card_lines: list[str]) -> list[str]:
        new_ending = "\n".join([*_zone_element(zone, card_lines), "</deck>"])
        text = "\n".join(lines).replace("</deck>", new_ending)
        return text.split("\n")
