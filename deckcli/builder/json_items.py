"""Edits a JSON deck item by item, so that keys which deckcli does not know are kept."""

import json
import re
from collections.abc import Callable
from typing import Any

from deckcli.base.errors import DeckcliError
from deckcli.builder.change import Steps
from deckcli.builder.contents import item_of
from deckcli.decklists.syntaxes.json import COUNT_KEYS, card_object
from deckcli.formats import CardPool
from deckcli.model import Card, Deck, Entry


class JsonItems:
    def __init__(self, text: str, deck: Deck, card_pool: CardPool) -> None:
        self._deck, self._card_pool = deck, card_pool
        self._preamble, self._body = re.findall(r"(?s)\A((?:\s*(?://|#)[^\n]*\n)*)(.*)", text)[0]
        try:
            self._data = json.loads(self._body)
        except ValueError:
            raise DeckcliError(
                f"{deck.source}: an edit would lose the comments inside this JSON"
            ) from None
        self._table: dict[str, Any] = self._data.get("zones", self._data)
        headings = {key: card_pool.heading_reader.zone_named(key) for key in self._table}
        self._keys = {
            h.zone if h else key: key
            for key, h in headings.items()
            if h or self._table is not self._data
        }
        self._items = [(key, item) for key in self._keys.values() for item in self._table[key]]
        """In the order of the deck's entries."""
        if len(self._items) != len(deck.entries):
            raise DeckcliError(f"{deck.source}: take out the cards that have no copies first")

    def edited(self, steps: Steps) -> str:
        items = []
        for index, (key, item) in enumerate(self._items):
            entry = steps.renamed.get(index, self._deck.entries[index])
            changed = index in steps.renamed or index in steps.counts
            items += (
                [
                    (key, new)
                    for new in self._like(item, entry, steps.counts.get(index, entry.count))
                ]
                if changed
                else [(key, item)]
            )
        for entry, was in steps.new:
            # A zone that the file has no key for holds cards that are sorted out of Main, if it holds any.
            sorted_out = any(
                other.sorted_into_zone and other.zone == entry.zone for other in self._deck.entries
            )
            zone = self._deck.game.main_zone if sorted_out else entry.zone
            model = self._items[was][1] if was is not None else self._blank(entry)
            items += [
                (self._keys.get(zone, zone), new) for new in self._like(model, entry, entry.count)
            ]
        return self._written(items)

    def tidied(self, order: Callable[[Card], Any]) -> str:
        rows = sorted(
            zip(self._deck.entries, self._items, strict=True), key=lambda row: order(row[0].card)
        )
        return self._written(
            [
                (key, new)
                for entry, (key, item) in rows
                for new in self._like(item, entry, entry.count)
            ]
        )

    def _blank(self, entry: Entry) -> Any:
        """An item of the file's usual shape."""
        by_id = self._table is self._data and all(isinstance(item, int) for _, item in self._items)
        return 0 if by_id and not entry.tags else card_object(item_of(entry, self._card_pool))

    def _like(self, model: Any, entry: Entry, count: int) -> list[Any]:
        """The items for some copies of an entry, in the shape of an item that is there."""
        item = item_of(entry, self._card_pool)
        if not count:
            return []
        if isinstance(model, dict):
            count_key = next((key for key in COUNT_KEYS if key in model), "count")
            true = {
                "name": item.name,
                "id": model.get("id") if model.get("id") in entry.card.ids else item.id,
            }
            known = {
                key: value
                for key, value in true.items()
                if key in model and entry.card.known and value is not None
            }
            return [model | known | ({count_key: count} if count > 1 or count_key in model else {})]
        if isinstance(model, str) or item.id is None:
            tags = f" [{', '.join(item.tags)}]" if item.tags else ""
            return [f"{count} {item.name}{tags}"]
        return [item.id] * count

    def _written(self, items: list[tuple[str, Any]]) -> str:
        self._table.update({key: [] for key in self._keys.values()})
        for key, item in items:
            self._table.setdefault(key, []).append(item)
        indent = 2 if "\n" in self._body.strip() else None
        return f"{self._preamble}{json.dumps(self._data, indent=indent, ensure_ascii=False)}\n"
