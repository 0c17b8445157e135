"""Finds a game's cards in a stack of stores, where the first store to have a card wins."""

import re
from collections.abc import Sequence
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple

from deckcli.base.words import fold, normalize
from deckcli.cards.catalogue.store import Store
from deckcli.cards.catalogue.suggestions import Suggester
from deckcli.cards.query import Query, parse
from deckcli.model import Card, Game, Value

_ID = re.compile(r"[0-9]{1,18}")
_SET_NUMBER = re.compile(r"[A-Za-z0-9/]{2,8}-[A-Za-z0-9]{2,7}")


class Match(NamedTuple):
    """The cards that some text could mean."""

    keys: Sequence[str] = ()
    exact: bool = False
    """Whether the text is spelt as they are, apart from case and typography."""
    printing: str = ""
    guessed_from: int | None = None
    """For an unknown id that was taken for an artwork: the card's own id."""


class Catalogue:
    def __init__(self, game: Game, stores: Sequence[Store]) -> None:
        self.game = game
        self.stores = stores
        self.synced = next((store for store in stores if store.meta["kind"] == "synced"), None)
        self.partial = bool(self.synced and self.synced.meta.get("partial"))
        """Whether a sync lost a source, so that a card which seems to be outside a pool may not be."""
        self.complete = not game.synced or (self.synced is not None and not self.partial)
        """Whether a name that is not here is no card at all."""
        self._cards: dict[str, Card] = {}
        self._homes: dict[str, Store] = {}

    @cached_property
    def suggester(self) -> Suggester:
        return Suggester(self.stores)

    @property
    def as_of(self) -> date | None:
        """The day that the card data dates from."""
        days = [
            store.meta["as_of"]
            for store in self.stores
            if store.meta["kind"] != "own" and store.meta.get("as_of")
        ]
        return date.fromisoformat(days[0]) if days else None

    @property
    def missing_card_advice(self) -> str:
        """What to do about a card that is missing."""
        if not self.complete:
            return "run `deckcli db sync` to get every card"
        return (
            "if the card is new, run `deckcli db sync`"
            if self.game.synced
            else "add it with `deckcli db import`"
        )

    def identity(self) -> list[dict[str, Any]]:
        """What a report needs to say for its verdicts to be reproduced."""
        keys = ("kind", "cards", "as_of", "digest")
        return [
            {"game": self.game.id, **{key: store.meta.get(key) for key in keys}}
            for store in self.stores
        ]

    def card(self, key: str) -> Card:
        """The card with this key, which a look-up gave."""
        if card := self.get(key):
            return card
        raise KeyError(key)

    def get(self, key: str) -> Card | None:
        if key not in self._cards:
            for store in self.stores:
                for (card,) in store.rows("SELECT card FROM cards WHERE key = ?", key):
                    self._homes[key] = store
                    return self._cards.setdefault(key, Card(key, *store.decoded(card)))
        return self._cards.get(key)

    def name_of(self, key: str) -> str:
        """A key as people read it: for a stand-in, the name as it was written."""
        return self._cards[key].name if key.startswith("?") and key in self._cards else key

    def store_of(self, card: Card) -> Store:
        return self._homes[card.key]

    def unknown_card(self, written: str) -> Card:
        """The one object for a card that could not be identified, however its name or id is written."""
        key = "?" + (str(int(written)) if _ID.fullmatch(written) else fold(written) or written)
        return self._cards.setdefault(key, Card(key, written, {}, known=False))

    def find(self, text: str) -> Match:
        """Look text up as a name, then as an id, then as a set number."""
        match = self.find_name(text)
        if not match.keys and _ID.fullmatch(text):
            return self.find_id(int(text))
        if not match.keys and _SET_NUMBER.fullmatch(text):
            sql = "SELECT key FROM printings JOIN cards USING (row) WHERE number = ?"
            return Match(
                list({key: None for (key,) in self._rows(sql, text.upper())}), True, text.upper()
            )
        return match

    def find_name(self, name: str) -> Match:
        """A card's own name beats another's translation, and an exact spelling beats a loose one."""
        folded = fold(name) or name.encode(errors="replace").decode()
        rows = self._rows("SELECT rank, key, spelling FROM names WHERE folded = ?", folded)
        if not rows:
            return Match()
        best, typed = min(rows)[0], normalize(name)
        exact = {
            key: None
            for rank, key, spelling in rows
            if rank == best and normalize(spelling) == typed
        }
        return Match(
            list(exact or {key: None for rank, key, _ in rows if rank == best}), bool(exact)
        )

    def find_id(self, card_id: int) -> Match:
        for (key,) in self._rows(
            "SELECT key FROM ids JOIN cards USING (row) WHERE id = ?", card_id
        ):
            return Match([key], True)
        sql = "SELECT key, id FROM ids JOIN cards USING (row) WHERE anchor AND id BETWEEN ? AND ?"
        below = self._rows(sql, card_id - self.game.id_slack, card_id)
        return Match([below[0][0]], True, guessed_from=below[0][1]) if len(below) == 1 else Match()

    def begins_like_a_name(self, text: str) -> bool:
        """Whether text is near the name of a card that itself begins with the same number."""
        number, _, rest = text.partition(" ")
        if not (number.isascii() and number.isdigit() and rest):
            return False
        sql = (
            "SELECT folded FROM names WHERE folded BETWEEN ? AND ? AND rank = 0 AND spelling LIKE ?"
        )
        if not (
            names := [name for (name,) in self._rows(sql, number, f"{number}~", f"{number} %")]
        ):
            return False
        from difflib import get_close_matches

        return bool(get_close_matches(fold(text), names, 1, 0.8))

    def omitted_fields(self, card: Card) -> Sequence[str]:
        """The fields that a card may have and its data leaves out."""
        fields: Sequence[str] = self.store_of(card).meta.get("omits", ())
        return fields

    def starting_with(self, start: str, most: int = 100) -> list[str]:
        sql = (
            "SELECT DISTINCT name FROM listed WHERE folded BETWEEN ? AND ? ORDER BY folded LIMIT ?"
        )
        return [name for (name,) in self._rows(sql, fold(start), f"{fold(start)}\U0010ffff", most)]

    def column(self, field: str) -> dict[str, Value]:
        """A field's value by key, without loading the cards. Of several values, any one."""
        values: dict[str, Value] = {}
        for store in reversed(self.stores):
            keys = store.keys
            values.update(
                (keys[int(row)], value)
                for value, rows in store.column(field)
                for row in rows.split()
            )
        return values

    def cards(self) -> list[Card]:
        """Every card, by name."""
        return [self.card(key) for key in self.matching_keys(parse("", self.game))]

    def matching_keys(self, query: Query) -> list[str]:
        """The keys of all the cards that match, by name."""
        found: list[str] = []
        hidden: set[str] = set()
        for store in self.stores:
            keys = store.keys
            found += [
                keys[row]
                for row in sorted(query.select(store))
                if row in keys and keys[row] not in hidden
            ]
            if store is not self.stores[-1]:
                hidden.update(keys.values())
        return found if len(self.stores) == 1 else sorted(found, key=fold)

    def _rows(self, sql: str, *parameters: object) -> list[Any]:
        return [row for store in self.stores for row in store.rows(sql, *parameters)]
