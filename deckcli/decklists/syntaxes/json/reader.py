"""Reads a JSON deck. A zone is a list of cards, or an object from each card to its count."""

from collections.abc import Iterator

from deckcli.base.errors import UnreadableError
from deckcli.base.words import fold, quoted
from deckcli.decklists.headings import HeadingReader
from deckcli.decklists.outline import Outline
from deckcli.decklists.syntaxes.json import cards
from deckcli.decklists.syntaxes.json.cards import CardObject, JsonObject
from deckcli.decklists.syntaxes.json.loading import CHARS_TO_NEXT_ZONE, LineFinder, load
from deckcli.decklists.syntaxes.json.unused_keys import CardKeys, weigh_deck_key
from deckcli.decklists.syntaxes.json.writer import SCHEMA, TOP_LEVEL_HEADERS
from deckcli.model import Decklist

_MOST_NESTED_GROUPS = 4


def parse(text: str, heading_reader: HeadingReader) -> Decklist:
    document = load(text)
    if not isinstance(document, dict):
        raise UnreadableError('this JSON is not a deck: it should be one object, with a "main"')
    _check_schema(document)
    zones = _zones_of(document, heading_reader)

    outline = Outline(heading_reader)
    outline.headers.update(_headers_of(document))
    key_finder = LineFinder(text)
    for key, value in document.items():
        if key != "zones" and not heading_reader.zone_named(key):
            weigh_deck_key(key, value, key_finder, outline)

    zone_reader = _ZoneReader(outline, LineFinder(text))
    for key, items in zones:
        zone_reader.read(key, items)
    zone_reader.card_keys.refuse_possible_counts()
    return outline.finish("json", text)


def _check_schema(document: JsonObject) -> None:
    schema = document.get("schema", SCHEMA)
    if isinstance(schema, int) and schema > SCHEMA:
        raise UnreadableError(
            "this JSON deck has a schema from a newer deckcli; upgrade to read it"
        )
    if schema != SCHEMA:
        raise UnreadableError(f'the "schema" of a JSON deck is the number {SCHEMA}')


def _headers_of(document: JsonObject) -> dict[str, str]:
    headers = {key: document.get(key) for key in TOP_LEVEL_HEADERS}
    if isinstance(document.get("headers"), dict):
        headers.update(document["headers"])
    return {key: value for key, value in headers.items() if isinstance(value, str) and value}


def _zones_of(document: JsonObject, heading_reader: HeadingReader) -> list[tuple[str, object]]:
    """Each zone's key and value: those under `zones`, and then those of the deck itself."""
    nested = document.get("zones") or {}
    top_level = [(key, value) for key, value in document.items() if heading_reader.zone_named(key)]
    has_zones = "zones" in document or bool(top_level)
    if not has_zones or not isinstance(nested, dict):
        raise UnreadableError('this JSON is not a deck: it has no "zones" and no "main"')
    return list(nested.items()) + top_level


class _ZoneReader:
    def __init__(self, outline: Outline, line_finder: LineFinder) -> None:
        self._outline = outline
        self._heading_reader = outline.heading_reader
        self._line_finder = line_finder
        self.card_keys = CardKeys(outline.heading_reader)

    def read(self, key: str, items: object, outer_zone: str = "", depth: int = 0) -> None:
        """A zone may hold groups, as `deck` may hold `main` and `side`, and those `monsters`."""
        line = self._line_finder.line_of(key, within=CHARS_TO_NEXT_ZONE)
        if items is None:
            items = []
        if not isinstance(items, list | dict) or depth > _MOST_NESTED_GROUPS:
            raise UnreadableError(f"the zone {quoted(key)} should be a list of cards", line)

        zone = self._zone_of(key, outer_zone, line)
        if isinstance(items, list):
            for item in items:
                self._read_card(item, cards.card_object(item), zone)
            return
        for name, value in _without_totals(items):
            if self._is_group(name, value):
                self.read(name, value, outer_zone=zone, depth=depth + 1)
            else:
                self._read_card({name: value}, cards.card_under_name(name, value), zone)

    def _zone_of(self, key: str, outer_zone: str, line: int) -> str:
        heading = self._heading_reader.zone_named(key)
        game = self._heading_reader.game
        if outer_zone and not (heading and heading.starts_later_zone):
            return outer_zone
        if outer_zone not in ("", self._heading_reader.main_zone):
            return outer_zone
        if not heading and game:
            zones = ", ".join(game.zones)
            raise UnreadableError(f"{quoted(key)} is not a zone; the zones are {zones}", line)
        zone = heading.zone if heading else key
        self._outline.headings[zone] = line
        return zone

    def _is_group(self, key: str, value: object) -> bool:
        if value is not None and not isinstance(value, list | dict):
            return False
        if fold(key) == "cards" or self._heading_reader.zone_named(key):
            return True
        # Without a game, the words for its groups are unknown.
        return isinstance(value, list) and not self._heading_reader.game

    def _read_card(self, value: object, card: CardObject | None, zone: str) -> None:
        line = self._line_finder.line_of(card.names[-1] if card else value)
        try:
            self._outline.add_card(line, cards.card_line_of(value, card, zone))
            if card:
                self.card_keys.refuse_other_zone(card, zone)
                self.card_keys.add(card, line)
        except UnreadableError as error:
            raise UnreadableError(error.cause, line) from None


def _without_totals(zone: JsonObject) -> Iterator[tuple[str, object]]:
    """`{"count": 40, "cards": [...]}` has no card named `count`."""
    for key, value in zone.items():
        if fold(key) not in ("count", "total", "size"):
            yield key, value
