"""Writes deckcli's own JSON."""

import json
from typing import TYPE_CHECKING

from deckcli.base.words import with_controls_escaped

if TYPE_CHECKING:
    from deckcli.decklists.contents import CardItem, DeckContents

SCHEMA = 1
TOP_LEVEL_HEADERS = ("name", "format", "player")
"""These are keys of the deck itself. Any other header is under `headers`."""


def write(contents: "DeckContents") -> str:
    document: dict[str, object] = {"schema": SCHEMA}
    other_headers = dict(contents.headers)
    for key in TOP_LEVEL_HEADERS:
        if key in other_headers:
            document[key] = other_headers.pop(key)
    if other_headers:
        document["headers"] = other_headers

    zones = {}
    for zone, items in contents.zones.items():
        zones[zone] = [card_json(item) for item in items]
    document["zones"] = zones
    return with_controls_escaped(json.dumps(document, indent=2, ensure_ascii=False)) + "\n"


def card_json(item: "CardItem") -> dict[str, object]:
    card: dict[str, object] = {"name": item.name, "count": item.copies}
    if item.id is not None:
        card["id"] = item.id
    if item.tags:
        card["tags"] = item.tags
    return card
