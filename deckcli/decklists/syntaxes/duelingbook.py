"""DuelingBook's XML export.

A `<deck>` has `<main>`, `<side>` and `<extra>`, with a `<card passcode="...">Name</card>` for
each copy.
"""

from collections.abc import Iterator
from xml.parsers import expat
from xml.sax.saxutils import escape, quoteattr

from deckcli.base.errors import UnreadableError
from deckcli.decklists.column_names import refuse_unread_keys
from deckcli.decklists.contents import CardItem, DeckContents, PoolForWriting
from deckcli.decklists.editing.edits import DeckEdit
from deckcli.decklists.editing.line_editor import LinePerCopyEditor
from deckcli.decklists.editing.rewriter import Rewriter, WholeDeckRewriter
from deckcli.decklists.headings import HeadingReader
from deckcli.decklists.outline import Outline
from deckcli.model import CardLine, Deck, Decklist, Entry, Reading

HOLDS = frozenset({"names", "ids"})

_ZONES = ("main", "side", "extra")
_DECK_DEPTH = 1
_ZONE_DEPTH = 2
_CARD_DEPTH = 3
_MOST_TAG_CHARS_SHOWN = 40


def parse(text: str, heading_reader: HeadingReader) -> Decklist:
    return _XmlReader(text, heading_reader).read()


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


class _XmlReader:
    def __init__(self, text: str, heading_reader: HeadingReader) -> None:
        self._text = text
        # XML allows nothing before its declaration, not even an empty line.
        self._xml = text.lstrip()
        self._lines_before_xml = text.count("\n") - self._xml.count("\n")
        self._outline = Outline(heading_reader)
        self._depth = 0
        self._passcode = ""
        self._name_pieces: list[str] = []

        self._parser = expat.ParserCreate("utf-8")
        self._parser.StartDoctypeDeclHandler = self._refuse_doctype
        self._parser.StartElementHandler = self._start_element
        self._parser.EndElementHandler = self._end_element
        self._parser.CharacterDataHandler = self._name_pieces.append

    def read(self) -> Decklist:
        is_whole_document = True
        try:
            self._parser.Parse(self._xml.encode(errors="replace"), is_whole_document)
        except expat.ExpatError as error:
            cause = f"not valid XML: {expat.ErrorString(error.code)}"
            raise UnreadableError(cause, self._line) from None
        return self._outline.finish("duelingbook", self._text)

    @property
    def _line(self) -> int:
        return self._parser.CurrentLineNumber + self._lines_before_xml

    def _refuse_doctype(self, *_: object) -> None:
        """Entities can only be declared in a DOCTYPE, so none can expand or reach a file."""
        raise UnreadableError("XML with a DOCTYPE or entities is not a deck export", self._line)

    def _start_element(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth == _DECK_DEPTH and tag == "deck":
            if attributes.get("name"):
                self._outline.headers["name"] = attributes["name"]
        elif self._depth == _ZONE_DEPTH and tag in _ZONES:
            self._outline.zone = tag
            self._outline.headings[tag] = self._line
        elif self._depth == _CARD_DEPTH and tag == "card":
            self._start_card(attributes)
        else:
            shown = tag[:_MOST_TAG_CHARS_SHOWN]
            raise UnreadableError(
                f"this XML is not a DuelingBook export: <{shown}> is not expected here", self._line
            )

    def _end_element(self, tag: str) -> None:
        self._depth -= 1
        if tag == "card":
            self._end_card()

    def _start_card(self, attributes: dict[str, str]) -> None:
        refuse_unread_keys(
            attributes,
            zone=self._outline.zone or "",
            heading_reader=self._outline.heading_reader,
            line=self._line,
        )
        self._passcode = attributes.get("passcode", "").strip()
        self._name_pieces.clear()

    def _end_card(self) -> None:
        name = " ".join("".join(self._name_pieces).split())
        readings = tuple(Reading(text) for text in (self._passcode, name) if text)
        if not readings:
            raise UnreadableError("this <card> has neither a passcode nor a name", self._line)
        self._outline.add_card(self._line, CardLine(readings, self._outline.zone))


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
