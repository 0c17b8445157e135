"""Edits and tidies a JSON deck item by item, so that keys which deckcli does not know are kept."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from deckcli.base.errors import DeckcliError
from deckcli.base.words import with_controls_escaped
from deckcli.decklists.contents import (
    CardItem,
    PoolForWriting,
    card_item,
    card_item_with_remark,
    tidy_order,
)
from deckcli.decklists.editing.edits import DeckEdit, EditPlan, plan_edit
from deckcli.decklists.editing.rewriter import Rewriter
from deckcli.decklists.syntaxes.json.cards import JsonObject, card_object, count_keys
from deckcli.decklists.syntaxes.json.writer import card_json
from deckcli.model import Card, Deck, Entry

_LEADING_COMMENTS = r"\A(?:\s*(?://|#)[^\n]*\n)*"
_ANY_ID = 0


class JsonRewriter(Rewriter):
    def edited_texts(self, edit: DeckEdit) -> Iterator[str]:
        plan = plan_edit(edit, self.deck)
        yield _JsonDeck(self.text, self.deck, self.card_pool).edited_text(plan)

    def tidied_text(self) -> str:
        return _JsonDeck(self.text, self.deck, self.card_pool).tidied_text()


class _JsonItem(NamedTuple):
    """One element of a zone's array."""

    zone_key: str
    value: object


class _JsonDeck:
    """A loaded file, good for writing one new text."""

    def __init__(self, text: str, deck: Deck, card_pool: PoolForWriting) -> None:
        self._deck = deck
        self._card_pool = card_pool
        self._body = re.sub(_LEADING_COMMENTS, "", text, count=1)
        self._leading_comments = text.removesuffix(self._body)
        try:
            self._document: JsonObject = json.loads(self._body)
        except ValueError:
            raise DeckcliError(
                f"{deck.source}: an edit would lose the comments inside this JSON"
            ) from None

        self._has_zones_key = self._keeps_cards_under_zones()
        self._zones: JsonObject = self._document
        if self._has_zones_key:
            self._zones = self._document["zones"]
        self._key_by_zone = self._find_zone_keys()
        self._items: list[_JsonItem] = []
        """One for each of the deck's entries, in their order."""
        for key in self._key_by_zone.values():
            values = self._zones[key] or []
            if not isinstance(values, list):
                raise self._shape_error()
            self._items.extend(_JsonItem(key, value) for value in values)
        if len(self._items) != len(deck.decklist.card_lines):
            raise self._shape_error()
        if len(self._items) != len(deck.entries):
            raise DeckcliError(f"{deck.source}: remove the cards whose count is 0 before editing")

    def edited_text(self, plan: EditPlan) -> str:
        items = []
        for index, item in enumerate(self._items):
            if index in plan.renamed or index in plan.new_counts:
                entry = plan.renamed.get(index, self._deck.entries[index])
                count = plan.new_counts.get(index, entry.count)
                items.extend(self._items_like(item, entry, count))
            else:
                items.append(item)

        for entry, origin in plan.insertions:
            value = self._usual_value(entry) if origin is None else self._items[origin].value
            model = _JsonItem(self._key_for_new_card(entry.zone), value)
            items.extend(self._items_like(model, entry, entry.count))
        return self._text_with(items)

    def tidied_text(self) -> str:
        sort_key = tidy_order(self._deck.game)
        entries = self._deck.entries
        items = []
        for index in sorted(range(len(entries)), key=lambda index: sort_key(entries[index].card)):
            entry = entries[index]
            items.extend(self._items_like(self._items[index], entry, entry.count))
        return self._text_with(items)

    def _keeps_cards_under_zones(self) -> bool:
        """`"zones": null` or `"zones": {}` may stand beside `"main"`."""
        zones = self._document.get("zones")
        if not isinstance(zones, dict):
            return False
        zone_named = self._card_pool.heading_reader.zone_named
        return bool(zones) or not any(zone_named(key) for key in self._document)

    def _shape_error(self) -> DeckcliError:
        return DeckcliError(
            f"{self._deck.source}: JSON of this shape cannot be edited in place; "
            "convert it first, with `deckcli convert --to json`"
        )

    def _find_zone_keys(self) -> dict[str, str]:
        key_by_zone = {}
        for key in self._zones:
            heading = self._card_pool.heading_reader.zone_named(key)
            if heading:
                key_by_zone[heading.zone] = key
            elif self._has_zones_key:
                key_by_zone[key] = key
        return key_by_zone

    def _key_for_new_card(self, zone: str) -> str:
        """Where a zone's cards are sorted out of Main, a new one joins them there."""
        if any(entry.sorted_into_zone and entry.zone == zone for entry in self._deck.entries):
            zone = self._deck.game.main_zone
        return self._key_by_zone.get(zone, zone)

    def _usual_value(self, entry: Entry) -> object:
        """A value in the shape that a new card should have in this file."""
        has_only_ids = all(isinstance(item.value, int) for item in self._items)
        if has_only_ids and not self._has_zones_key and not entry.tags:
            return _ANY_ID
        return card_json(card_item(entry, self._card_pool))

    def _items_like(self, model: _JsonItem, entry: Entry, count: int) -> list[_JsonItem]:
        """The items for some copies of an entry, in the zone and the shape of a model."""
        if not count:
            return []
        copies = card_item_with_remark(entry, self._card_pool)._replace(copies=count)
        if isinstance(model.value, dict):
            return [_JsonItem(model.zone_key, _updated_object(model.value, entry.card, copies))]
        if isinstance(model.value, list):
            pair = [copies.name if isinstance(part, str) else count for part in model.value]
            return [_JsonItem(model.zone_key, pair)]
        if isinstance(model.value, str) or copies.id is None:
            return [_JsonItem(model.zone_key, _as_text(copies))]
        return [_JsonItem(model.zone_key, copies.id)] * count

    def _text_with(self, items: list[_JsonItem]) -> str:
        for key in self._key_by_zone.values():
            self._zones[key] = []
        for item in items:
            self._zones.setdefault(item.zone_key, []).append(item.value)
        is_one_line = "\n" not in self._body.strip()
        indent = None if is_one_line else 2
        body = json.dumps(self._document, indent=indent, ensure_ascii=False)
        return f"{self._leading_comments}{with_controls_escaped(body)}\n"


def _updated_object(model: JsonObject, card: Card, item: CardItem) -> JsonObject:
    """The model with the card's true name and id where it has those keys, and with the count."""
    written = card_object(model)
    if written and list(model) == written.names:  # `{"Sangan": 3}`
        [details] = model.values()
        if isinstance(details, dict):
            return {item.name: _updated_object(details, card, item)}
        return {item.name: item.copies}

    updated = dict(model)
    if card.known and "name" in model:
        updated["name"] = item.name
    if card.known and "id" in model and model["id"] not in card.ids and item.id is not None:
        updated["id"] = item.id
    for key in count_keys(model):
        updated[key] = item.copies
    if item.copies > 1 and not count_keys(model):
        updated["count"] = item.copies
    return updated


def _as_text(item: CardItem) -> str:
    text = f"{item.copies} {item.name}"
    if item.tags:
        text += f" [{', '.join(item.tags)}]"
    return text
