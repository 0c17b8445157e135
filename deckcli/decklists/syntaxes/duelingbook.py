"""DuelingBook's XML export: a `<card passcode="...">Name</card>` per copy, under `<main>`, `<extra>` and `<side>`."""

from xml.parsers import expat
from xml.sax.saxutils import escape, quoteattr

from deckcli.base.errors import UnreadableError
from deckcli.decklists.contents import CardItem, DeckContents
from deckcli.decklists.headings import HeadingReader
from deckcli.decklists.outline import Outline
from deckcli.decklists.syntaxes.csv import refuse_unread_keys
from deckcli.model import CardLine, Decklist, Reading

HOLDS = frozenset({"names"})


def parse(text: str, heading_reader: HeadingReader) -> Decklist:
    reader = _Reader(heading_reader, text[: len(text) - len(text.lstrip())].count("\n"))
    try:
        reader.parser.Parse(text.lstrip().encode(errors="replace"), True)
    except expat.ExpatError as error:
        raise UnreadableError(
            f"not valid XML: {expat.ErrorString(error.code)}", reader.line
        ) from None
    return reader.outline.finish("duelingbook", text)


def write(contents: DeckContents) -> str:
    zones: dict[str, list[str]] = {"main": [], "side": [], "extra": []}
    for zone, items in contents.zones.items():
        for item in items:
            zones.get(zone, zones["main"]).extend([f"{line_of(item)}\n"] * item.copies)
    body = "".join(f" <{zone}>\n{''.join(cards)} </{zone}>\n" for zone, cards in zones.items())
    name = quoteattr(contents.headers.get("name", ""))
    return f'<?xml version="1.0" encoding="utf-8" ?>\n<deck name={name}>\n{body}</deck>\n'


def line_of(item: CardItem) -> str:
    passcode = "" if item.id is None else f"{item.id:08}"
    return f'  <card passcode="{passcode}">{escape(item.name)}</card>'


class _Reader:
    def __init__(self, heading_reader: HeadingReader, skipped_lines: int) -> None:
        self.outline = Outline(heading_reader)
        self.parser = expat.ParserCreate("utf-8")
        self.parser.StartDoctypeDeclHandler = self._refuse_doctype
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self._name: list[str] = []
        self.parser.CharacterDataHandler = self._name.append
        self._skipped_lines = skipped_lines
        self._depth = 0
        self._passcode = ""

    @property
    def line(self) -> int:
        return self.parser.CurrentLineNumber + self._skipped_lines

    def _refuse_doctype(self, *_: object) -> None:
        """Entities can only be declared in a DOCTYPE, so none can expand or reach a file."""
        raise UnreadableError("XML with a DOCTYPE or entities is not a deck export", self.line)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth == 1 and tag == "deck":
            self.outline.headers.update(
                {"name": attributes["name"]} if attributes.get("name") else {}
            )
        elif self._depth == 2 and tag in ("main", "extra", "side"):
            self.outline.zone = tag
            self.outline.headings[tag] = self.line
        elif self._depth == 3 and tag == "card":
            refuse_unread_keys(
                attributes, self.outline.zone or "", self.outline.heading_reader, self.line
            )
            self._passcode = attributes.get("passcode", "").strip()
            self._name.clear()
        else:
            raise UnreadableError(
                f"this XML is not a DuelingBook export: <{tag[:40]}> has no place here", self.line
            )

    def _end(self, tag: str) -> None:
        self._depth -= 1
        if tag == "card":
            names = filter(None, (self._passcode, " ".join("".join(self._name).split())))
            if not (readings := tuple(Reading(name) for name in names)):
                raise UnreadableError("this <card> has neither a passcode nor a name", self.line)
            self.outline.add(self.line, CardLine(readings, self.outline.zone))
