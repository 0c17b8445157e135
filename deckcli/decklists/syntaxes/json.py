"""deckcli's own JSON, and the common `{"main": [ids], "extra": [...], "side": [...]}`."""

import json
import re
from typing import Any

from deckcli.base import limits
from deckcli.base.errors import UnreadableError
from deckcli.base.words import quoted
from deckcli.decklists import readings
from deckcli.decklists.contents import CardItem, DeckContents
from deckcli.decklists.headings import HeadingReader
from deckcli.decklists.outline import Outline
from deckcli.decklists.syntaxes.csv import refuse_unread_keys
from deckcli.decklists.syntaxes.ydk import id_line
from deckcli.model import CardLine, Decklist, Reading, reading_note

HOLDS = frozenset({"names", "headers", "tags", "zones"})
SCHEMA = 1

_HEADERS = ("name", "format", "player")
COUNT_KEYS = ("count", "quantity", "qty", "copies", "amount")
_LOOK_AHEAD = 2000


def parse(text: str, heading_reader: HeadingReader) -> Decklist:
    data = _load(text)
    outline = Outline(heading_reader)
    more = data.get("headers")
    headers = {key: data.get(key) for key in _HEADERS} | (more if isinstance(more, dict) else {})
    outline.headers.update(
        {key: value for key, value in headers.items() if isinstance(value, str) and value}
    )
    nested, outer = (
        data.get("zones") or {},
        [pair for pair in data.items() if heading_reader.zone_named(pair[0])],
    )
    if not isinstance(nested, dict) or not (outer or "zones" in data):
        raise UnreadableError('this JSON is not a deck: it has no "zones" and no "main"')
    cursor = _Cursor(text)
    for key, value in data.items():
        if isinstance(value, list) and value and not heading_reader.zone_named(key):
            outline.notes.append(reading_note(f"{quoted(key)} is no zone, and its list is skipped"))
    for name, items in (*nested.items(), *outer):
        if not isinstance(items, list):
            raise UnreadableError(
                f"the zone {quoted(name)} should be a list of cards", cursor.find(name)
            )
        heading = heading_reader.zone_named(name)
        if not heading and heading_reader.game:
            zones = ", ".join(heading_reader.game.zones)
            raise UnreadableError(
                f"{quoted(name)} is not a zone; the zones are {zones}", cursor.find(name, far=True)
            )
        zone = heading.zone if heading else name
        outline.headings[zone] = cursor.find(name, far=True)
        for item in items:
            line = cursor.find(item.get("name", item.get("id")) if isinstance(item, dict) else item)
            if isinstance(item, dict):
                refuse_unread_keys(
                    {key: item[key] for key in item if key not in COUNT_KEYS},
                    zone,
                    heading_reader,
                    line,
                )
            outline.add(line, _mention(item, zone, line))
    return outline.finish("json", text)


def write(contents: DeckContents) -> str:
    headers = dict(contents.headers)
    data: dict[str, Any] = {
        "schema": SCHEMA,
        **{key: headers.pop(key) for key in _HEADERS if key in headers},
    }
    data |= {"headers": headers} if headers else {}
    data["zones"] = {
        zone: [card_object(item) for item in items] for zone, items in contents.zones.items()
    }
    return json.dumps(data, indent=2, ensure_ascii=False) + "\n"


def card_object(item: CardItem) -> dict[str, Any]:
    card: dict[str, Any] = {"name": item.name, "count": item.copies}
    return (
        card
        | ({"id": item.id} if item.id is not None else {})
        | ({"tags": item.tags} if item.tags else {})
    )


def _load(text: str) -> dict[str, Any]:
    try:
        data = json.loads(
            re.sub(r"(?m)^[ \t]*(?://|#).*", "", text),
            parse_float=_number,
            object_pairs_hook=_table,
        )
        json.dumps(data, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise UnreadableError(f"not valid JSON: {error.msg}", error.lineno) from None
    except (ValueError, RecursionError):
        raise UnreadableError(
            "not valid JSON: it has an impossible number, character or nesting"
        ) from None
    if not isinstance(data, dict):
        raise UnreadableError("this JSON is not a deck: it should be one object")
    schema = data.get("schema", SCHEMA)
    if isinstance(schema, int) and schema > SCHEMA:
        raise UnreadableError(
            "this JSON deck has a schema from a newer deckcli; upgrade to read it"
        )
    if schema != SCHEMA:
        raise UnreadableError(f'the "schema" of a JSON deck is the number {SCHEMA}')
    return data


def _table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(table := dict(pairs)) < len(pairs):
        raise UnreadableError(
            "a key stands twice in one JSON object, so one of its values would be lost"
        )
    return table


def _number(text: str) -> float | int:
    return int(number) if (number := float(text)).is_integer() else number


def _mention(item: object, zone: str, line: int) -> CardLine:
    if type(item) is int and 0 <= item < 10**15:
        return id_line(item, zone)
    if isinstance(item, str) and 0 < len(item.strip()) <= limits.LINE_CHARS:
        return readings.card_line(item, zone)
    card = item if isinstance(item, dict) else {}
    count, tags = next((card[key] for key in COUNT_KEYS if key in card), 1), card.get("tags", [])
    names = [
        str(card[key])[: limits.LINE_CHARS]
        for key in ("id", "name")
        if type(card.get(key)) in (str, int)
    ]
    if not any(names):
        raise UnreadableError(
            'a card should be an id, a name, or an object with a "name" or an "id"', line
        )
    if type(count) is not int or not 0 <= count <= limits.COUNT:
        raise UnreadableError(f'"count" should be a whole number from 0 to {limits.COUNT:,}', line)
    if not isinstance(tags, list) or not all(isinstance(tag, str) for tag in tags):
        raise UnreadableError('"tags" should be a list of texts', line)
    return CardLine(
        tuple(Reading(name, count, tuple(tags), has_count=True) for name in names if name), zone
    )


class _Cursor:
    """Follows values through the text to tell their lines, which the json module does not keep."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._position = 0
        self._line = 1

    def find(self, value: object, far: bool = False) -> int:
        token = json.dumps(value, ensure_ascii=False) if isinstance(value, str | int) else "\0"
        found = self._text.find(
            token, self._position, self._position + _LOOK_AHEAD * (10 if far else 1)
        )
        if found >= 0:
            self._line += self._text.count("\n", self._position, found)
            self._position = found + len(token)
        return self._line
