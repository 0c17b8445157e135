"""Writes a store. Its tables are:

meta       facts about the store, as JSON
cards      each card as JSON. Its `row` is its place in the order of names
listed     the cards that a search can find
names      every spelling that finds a card: rank 0 for its own, 1 for a translation or an old name
ids        every id that finds a card; `anchor` where unknown ids just above it are its artworks
printings  every set number that finds a card
facts      for each value of each field, the rows that have it, as space-separated numbers
lists      the ban lists; `held` is false for one that could not be downloaded
"""

import hashlib
import json
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from deckcli.base import files
from deckcli.base.words import fold
from deckcli.cards.catalogue.store import STORE_VERSION, Store
from deckcli.cards.catalogue.verifying import DIGEST_CHARS, seal
from deckcli.model import BanList, Card, Caveat, Restrictions, Value

_TABLES = f"""
PRAGMA user_version = {STORE_VERSION};
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT);
CREATE TABLE cards (row INTEGER PRIMARY KEY, key TEXT UNIQUE, card TEXT);
CREATE TABLE listed (row INTEGER PRIMARY KEY, name TEXT, key TEXT, folded TEXT);
CREATE TABLE names (folded TEXT, key TEXT, spelling TEXT, rank INTEGER,
                    PRIMARY KEY (folded, key)) WITHOUT ROWID;
CREATE TABLE ids (id INTEGER PRIMARY KEY, row INTEGER, anchor INTEGER);
CREATE TABLE printings (number TEXT, row INTEGER, PRIMARY KEY (number, row)) WITHOUT ROWID;
CREATE TABLE facts (field TEXT, value, rows TEXT);
CREATE INDEX facts_by_field ON facts (field);
CREATE TABLE lists (series TEXT, effective TEXT, until TEXT, source TEXT, held INTEGER,
                    ended INTEGER, caveat TEXT, entries TEXT, PRIMARY KEY (series, effective));
"""
_OWN_NAME_RANK = 0
_ALIAS_RANK = 1


@dataclass(slots=True)
class CardRecord:
    """A card with everything that it can be found by."""

    name: str
    fields: dict[str, Any] = field(default_factory=dict)
    variant: str = ""
    ids: list[int] = field(default_factory=list)
    counts_as: str = ""
    aliases: list[str] = field(default_factory=list)
    """Translations and former names."""
    printings: str = ""
    """Set numbers, space-separated: a string each would take more memory than all the rest."""
    anchor: bool = False
    """Whether unknown ids just above its first id are taken for its artworks."""
    searchable: bool = True
    """False for a card that no format has. Then only its key or an id finds it."""

    @classmethod
    def from_card(cls, card: Card, omit: Collection[str] = ()) -> "CardRecord":
        fields = {name: value for name, value in card.fields.items() if name not in omit}
        variant = card.key.removeprefix(card.name).removeprefix(" (").removesuffix(")")
        return cls(
            name=card.name,
            fields=fields,
            variant=variant,
            ids=list(card.ids),
            counts_as=card.counts_as,
        )

    @property
    def key(self) -> str:
        if self.variant:
            return f"{self.name} ({self.variant})"
        return self.name


def write_store(
    path: Path,
    records: Iterable[CardRecord],
    meta: Mapping[str, Any],
    ban_lists: Iterable[BanList] = (),
) -> None:
    """Build a store beside `path` and rename it into place, so that no reader sees half of it."""
    with files.replacing(path) as temporary:
        try:
            with closing(sqlite3.connect(temporary)) as connection:
                _StoreWriter(connection).write(records, meta, ban_lists)
        except sqlite3.OperationalError as error:
            raise OSError(str(error)) from None
        seal(temporary)


def memory_store(records: Iterable[CardRecord], meta: Mapping[str, Any]) -> Store:
    connection = sqlite3.connect(":memory:", check_same_thread=False)
    _StoreWriter(connection).write(records, meta, ban_lists=())
    return Store(connection)


def restrictions_table(restrictions: Restrictions) -> dict[str, Any]:
    """A ban list's entries as a `[list]` table has them, without the keys that are empty."""
    shared = {}
    for name, limit in restrictions.shared.items():
        shared[name] = {"max": limit.max, "cards": limit.cards}
    table = {
        "banned": sorted(restrictions.banned),
        "limits": dict(sorted(restrictions.limits.items())),
        "points": dict(sorted(restrictions.points.items())),
        "shared": shared,
        "unread": list(restrictions.unread),
        "in_doubt": list(restrictions.in_doubt),
    }
    return {key: value for key, value in table.items() if value}


class _StoreWriter:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection
        self._digest = hashlib.sha256()
        self._rows_by_fact: defaultdict[tuple[str, Value], list[int]] = defaultdict(list)
        self._searchable_cards = 0
        self._volatile_fields: set[str] = set()

    def write(
        self, records: Iterable[CardRecord], meta: Mapping[str, Any], ban_lists: Iterable[BanList]
    ) -> None:
        self._db.executescript(_TABLES)
        self._volatile_fields = set(meta.get("volatile", ()))
        by_name = sorted(records, key=lambda record: (fold(record.name), record.key))
        for row, record in enumerate(by_name):
            self._write_card(row, record)
        self._write_facts()
        for ban_list in ban_lists:
            self._write_ban_list(ban_list)
        self._write_meta(meta)
        self._db.commit()

    def _write_card(self, row: int, record: CardRecord) -> None:
        as_json = _card_json(record, record.fields)
        self._digest.update(self._digested_json(record, as_json).encode())
        self._db.execute("INSERT INTO cards VALUES (?, ?, ?)", (row, record.key, as_json))
        _index(self._db, row, record)
        if record.searchable:
            self._make_searchable(row, record)

    def _digested_json(self, record: CardRecord, whole_json: str) -> str:
        """Without the volatile fields, so that a day's prices do not make the data another."""
        volatile = self._volatile_fields
        if volatile.isdisjoint(record.fields):
            return whole_json
        fields = {name: value for name, value in record.fields.items() if name not in volatile}
        return _card_json(record, fields)

    def _make_searchable(self, row: int, record: CardRecord) -> None:
        self._searchable_cards += 1
        listing = (row, record.name, record.key, fold(record.name))
        self._db.execute("INSERT INTO listed VALUES (?, ?, ?, ?)", listing)
        for field_name, stored in record.fields.items():
            values = stored if isinstance(stored, list) else [stored]
            for value in values:
                self._rows_by_fact[field_name, value].append(row)

    def _write_facts(self) -> None:
        # With a field's values side by side in the file, a search reads few pages.
        for field_name, value in sorted(self._rows_by_fact, key=lambda fact: fact[0]):
            rows = " ".join(map(str, self._rows_by_fact[field_name, value]))
            self._db.execute("INSERT INTO facts VALUES (?, ?, ?)", (field_name, value, rows))

    def _write_ban_list(self, ban_list: BanList) -> None:
        entries = json.dumps(restrictions_table(ban_list.restrictions or Restrictions()))
        self._digest.update(f"{ban_list.series}{ban_list.effective}{entries}".encode())
        self._db.execute(
            "INSERT INTO lists VALUES "
            "(:series, :effective, :until, :source, :held, :ended, :caveat, :entries)",
            {
                "series": ban_list.series,
                "effective": ban_list.effective.isoformat(),
                "until": ban_list.until.isoformat(),
                "source": ban_list.source,
                "held": ban_list.restrictions is not None,
                "ended": ban_list.ended,
                "caveat": json.dumps(_caveat_table(ban_list.caveat)),
                "entries": entries,
            },
        )

    def _write_meta(self, meta: Mapping[str, Any]) -> None:
        whole_meta = dict(meta)
        whole_meta["cards"] = self._searchable_cards
        whole_meta["digest"] = self._digest.hexdigest()[:DIGEST_CHARS]
        for key, value in whole_meta.items():
            self._db.execute("INSERT INTO meta VALUES (?, ?)", (key, json.dumps(value)))


def _card_json(record: CardRecord, fields: Mapping[str, Any]) -> str:
    return json.dumps([record.name, fields, record.ids, record.counts_as], ensure_ascii=False)


def _index(db: sqlite3.Connection, row: int, record: CardRecord) -> None:
    """Write the names, ids and set numbers that find a card. The first card with an id keeps it."""
    key = record.key
    ranked_names = [(key, _OWN_NAME_RANK)]
    if record.searchable:
        ranked_names.append((record.name, _OWN_NAME_RANK))
        ranked_names.extend((alias, _ALIAS_RANK) for alias in record.aliases)
    names = [(fold(name) or name, key, name, rank) for name, rank in ranked_names]
    db.executemany("INSERT OR IGNORE INTO names VALUES (?, ?, ?, ?)", names)

    ids = [(card_id, row, record.anchor and index == 0) for index, card_id in enumerate(record.ids)]
    db.executemany("INSERT OR IGNORE INTO ids VALUES (?, ?, ?)", ids)

    printings = [(set_number, row) for set_number in record.printings.upper().split()]
    db.executemany("INSERT OR IGNORE INTO printings VALUES (?, ?)", printings)


def _caveat_table(caveat: Caveat | None) -> dict[str, str] | None:
    if caveat is None:
        return None
    return {"from": caveat.first_day, "until": caveat.last_day, "text": caveat.text}
