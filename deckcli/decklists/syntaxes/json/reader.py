"""Reads a JSON deck. A card is an id, a line of text, or an object."""

import json
import re
from typing import Any

from deckcli.base import limits
from deckcli.base.errors import UnreadableError
from deckcli.base.words import quoted
from deckcli.decklists.column_names import refuse_unread_keys
from deckcli.decklists.headings import HeadingReader
from deckcli.decklists.outline import Outline
from deckcli.decklists.readings import id_line, parse_card_line
from deckcli.decklists.syntaxes.json.writer import SCHEMA, TOP_LEVEL_HEADERS
from deckcli.model import CardLine, Decklist, Reading, reading_note

JsonObject = dict[str, Any]
"""An object as the user wrote it, with any keys and values."""

_COUNT_KEYS = ("count", "quantity", "qty", "copies", "amount")
_COMMENT_LINE = r"(?m)^[ \t]*(?://|#).*"
_ID_LIMIT = 10**15
_CHARS_TO_NEXT_CARD = 2_000
_CHARS_TO_NEXT_ZONE = 20_000


def parse(text: str, heading_reader: HeadingReader) -> Decklist:
    document = _load(text)
    _check_schema(document)
    zones = _zones_of(document, heading_reader)

    outline = Outline(heading_reader)
    outline.headers.update(_headers_of(document))
    for key, value in document.items():
        if isinstance(value, list) and value and not heading_reader.zone_named(key):
            message = f"{quoted(key)} is not a zone, so what it holds is skipped"
            outline.notes.append(reading_note(message))

    line_finder = _LineFinder(text)
    for key, items in zones:
        _read_zone(key, items, outline, line_finder)
    return outline.finish("json", text)


def count_key_of(card: JsonObject) -> str:
    """The key under which a card has its count, or would have it."""
    for key in _COUNT_KEYS:
        if key in card:
            return key
    return "count"


class _LineFinder:
    """Follows values through the text to tell their lines, which the json module does not keep."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._position = 0
        self._line = 1

    def line_of(self, value: object, within: int = _CHARS_TO_NEXT_CARD) -> int:
        """The line of a value that comes soon, or else that of the last one found."""
        if not isinstance(value, str | int):
            return self._line
        token = json.dumps(value, ensure_ascii=False)
        start = self._text.find(token, self._position, self._position + within)
        if start >= 0:
            self._line += self._text.count("\n", self._position, start)
            self._position = start + len(token)
        return self._line


def _load(text: str) -> JsonObject:
    try:
        document = json.loads(
            re.sub(_COMMENT_LINE, "", text),
            parse_float=_parse_number,
            object_pairs_hook=_object_without_repeats,
        )
        # Half of a surrogate pair loads, but could never be printed.
        json.dumps(document, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise UnreadableError(f"not valid JSON: {error.msg}", error.lineno) from None
    except (ValueError, RecursionError):
        raise UnreadableError(
            "not valid JSON: it has too long a number, an invalid character or too deep nesting"
        ) from None
    if not isinstance(document, dict):
        raise UnreadableError("this JSON is not a deck: it should be one object")
    return document


def _parse_number(text: str) -> float | int:
    """`3.0` is a whole number."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _object_without_repeats(pairs: list[tuple[str, Any]]) -> JsonObject:
    json_object = dict(pairs)
    if len(json_object) < len(pairs):
        raise UnreadableError(
            "a key appears twice in one JSON object, so one of its values would be lost"
        )
    return json_object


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


def _read_zone(key: str, items: object, outline: Outline, line_finder: _LineFinder) -> None:
    if not isinstance(items, list):
        cause = f"the zone {quoted(key)} should be a list of cards"
        raise UnreadableError(cause, line_finder.line_of(key))

    heading_reader = outline.heading_reader
    heading_line = line_finder.line_of(key, within=_CHARS_TO_NEXT_ZONE)
    heading = heading_reader.zone_named(key)
    if not heading and heading_reader.game:
        zones = ", ".join(heading_reader.game.zones)
        raise UnreadableError(f"{quoted(key)} is not a zone; the zones are {zones}", heading_line)
    zone = heading.zone if heading else key
    outline.headings[zone] = heading_line

    for item in items:
        if isinstance(item, dict):
            line = line_finder.line_of(item.get("name", item.get("id")))
            other_keys = {name: value for name, value in item.items() if name not in _COUNT_KEYS}
            refuse_unread_keys(other_keys, zone=zone, heading_reader=heading_reader, line=line)
            outline.add_card(line, _card_line_of_object(item, zone, line))
        else:
            line = line_finder.line_of(item)
            outline.add_card(line, _card_line_of_value(item, zone, line))


def _card_line_of_value(value: object, zone: str, line: int) -> CardLine:
    if type(value) is int and 0 <= value < _ID_LIMIT:  # to isinstance, `true` is an int too
        return id_line(value, zone)
    if isinstance(value, str) and 0 < len(value.strip()) <= limits.LINE_CHARS:
        return parse_card_line(value, zone)
    raise _no_card_error(line)


def _card_line_of_object(card: JsonObject, zone: str, line: int) -> CardLine:
    names = []
    for key in ("id", "name"):
        if type(card.get(key)) in (str, int) and card[key] != "":
            names.append(str(card[key])[: limits.LINE_CHARS])
    if not names:
        raise _no_card_error(line)

    count = card.get(count_key_of(card), 1)
    if type(count) is not int or not 0 <= count <= limits.COUNT:
        raise UnreadableError(f'"count" should be a whole number from 0 to {limits.COUNT:,}', line)

    tags = card.get("tags", [])
    if not isinstance(tags, list) or not all(isinstance(tag, str) for tag in tags):
        raise UnreadableError('"tags" should be a list of strings', line)

    readings = [Reading(name, count=count, tags=tuple(tags), has_count=True) for name in names]
    return CardLine(tuple(readings), zone)


def _no_card_error(line: int) -> UnreadableError:
    return UnreadableError(
        'a card should be an id, a name, or an object with a "name" or an "id"', line
    )
