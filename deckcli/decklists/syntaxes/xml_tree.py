"""What the XML syntaxes share: a safe parser that keeps line numbers, and counted cards."""

from collections.abc import Iterator
from typing import NamedTuple
from xml.parsers import expat

from deckcli.base import limits
from deckcli.base.errors import DeckcliError, UnreadableError
from deckcli.base.words import clipped, quoted
from deckcli.decklists.column_names import refuse_unread_keys
from deckcli.decklists.contents import DeckContents
from deckcli.decklists.editing.edits import DeckEdit
from deckcli.decklists.editing.rewriter import Rewriter
from deckcli.decklists.outline import Outline
from deckcli.model import CardLine, Reading

_MOST_TAG_CHARS_SHOWN = 40
_MOST_COUNT_DIGITS = 9


class Element(NamedTuple):
    tag: str
    attributes: dict[str, str]
    line: int
    children: list["Element"]
    text_pieces: list[str]

    @property
    def text(self) -> str:
        """On one line."""
        return " ".join("".join(self.text_pieces).split())

    @property
    def shown(self) -> str:
        return f"<{clipped(self.tag, _MOST_TAG_CHARS_SHOWN)}>"


def parse_xml(text: str) -> Element:
    """The root element."""
    return _TreeBuilder(text).build()


def unexpected(element: Element, program: str) -> UnreadableError:
    cause = f"{element.shown} is not expected here in a deck from {program}"
    return UnreadableError(cause, element.line)


def refuse_cards_within(element: Element, program: str) -> None:
    """An element that is passed over must hold no card."""
    waiting = [element]
    while waiting:
        inner = waiting.pop()
        if inner.tag.lower() == "card":
            raise unexpected(element, program)
        waiting.extend(inner.children)


def start_named_zone(outline: Outline, zone: Element) -> None:
    """Start the zone that an element's `name` stands for."""
    heading_reader = outline.heading_reader
    name = zone.attributes.get("name", "")[: limits.LINE_CHARS]
    heading = heading_reader.zone_named(name)
    if heading:
        if zone.children or not heading_reader.holds_one_card(heading.zone):
            outline.add_heading(zone.line, heading)
    elif not heading_reader.game:  # the file is read again, once its game is known
        outline.zone = None
    elif zone.children:
        zones = ", ".join(heading_reader.game.zones)
        raise UnreadableError(f"{quoted(name)} is not a zone; the zones are {zones}", zone.line)


def add_counted_card(outline: Outline, card: Element, name: str, count_key: str) -> None:
    """Add a `<card>` that has its number of copies in the attribute `count_key`."""
    other_keys = {key: value for key, value in card.attributes.items() if key != count_key}
    refuse_unread_keys(
        other_keys, zone=outline.zone or "", heading_reader=outline.heading_reader, line=card.line
    )
    if not name:
        raise UnreadableError("this <card> has no name", card.line)
    if len(name) > limits.LINE_CHARS:
        cause = f"the name is longer than the limit of {limits.LINE_CHARS:,} characters"
        raise UnreadableError(cause, card.line)
    reading = Reading(name, count=_count(card, count_key), has_count=True)
    outline.add_card(card.line, CardLine((reading,), outline.zone))


def refuse_to_write(contents: DeckContents) -> str:
    raise DeckcliError("this kind of file can be read but not written; choose another syntax")


class ReadOnlyRewriter(Rewriter):
    """Offers no edited text, so that an edit is refused with the advice to convert the file."""

    def edited_texts(self, edit: DeckEdit) -> Iterator[str]:
        return iter(())

    def tidied_text(self) -> str:
        """The file is left as its program wrote it."""
        return self.text

    def has_comments(self) -> bool:
        children = parse_xml(self.text).children
        return any(child.text for child in children if child.tag in ("comments", "notes"))


def _count(card: Element, key: str) -> int:
    if key not in card.attributes:
        raise UnreadableError(f"this <card> has no {quoted(key)} to give its copies", card.line)
    text = card.attributes[key].strip()
    if not text.isdecimal() or len(text) > _MOST_COUNT_DIGITS or int(text) > limits.COUNT:
        advice = f"write a whole number up to {limits.COUNT:,}"
        raise UnreadableError(f"{quoted(text)} is not a possible count; {advice}", card.line)
    return int(text)


class _TreeBuilder:
    def __init__(self, text: str) -> None:
        # XML allows nothing before its declaration, not even an empty line.
        self._xml = text.lstrip()
        self._lines_before_xml = text.count("\n") - self._xml.count("\n")
        self._document = Element(tag="", attributes={}, line=0, children=[], text_pieces=[])
        self._open_elements = [self._document]

        self._parser = expat.ParserCreate("utf-8")
        self._parser.StartDoctypeDeclHandler = self._refuse_doctype
        self._parser.StartElementHandler = self._start_element
        self._parser.EndElementHandler = self._end_element
        self._parser.CharacterDataHandler = self._add_text

    def build(self) -> Element:
        is_whole_document = True
        try:
            self._parser.Parse(self._xml.encode(errors="replace"), is_whole_document)
        except expat.ExpatError as error:
            cause = f"not valid XML: {expat.ErrorString(error.code)}"
            raise UnreadableError(cause, self._line) from None
        return self._document.children[0]

    @property
    def _line(self) -> int:
        return self._parser.CurrentLineNumber + self._lines_before_xml

    def _refuse_doctype(self, *_: object) -> None:
        """Entities can only be declared in a DOCTYPE, so none can expand or reach a file."""
        raise UnreadableError("XML with a DOCTYPE or entities is not a deck export", self._line)

    def _start_element(self, tag: str, attributes: dict[str, str]) -> None:
        element = Element(tag, attributes, line=self._line, children=[], text_pieces=[])
        self._open_elements[-1].children.append(element)
        self._open_elements.append(element)

    def _end_element(self, tag: str) -> None:
        self._open_elements.pop()

    def _add_text(self, text: str) -> None:
        self._open_elements[-1].text_pieces.append(text)
