"""Writes a store."""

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
from deckcli.model import BanList, Card, Caveat, Restrictions, Value

_TABLES = f"""
PRAGMA user_version = {STORE_VERSION};
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT);
CREATE TABLE cards (row INTEGER PRIMARY KEY, key TEXT UNIQUE, card TEXT);
CREATE TABLE listed (row INTEGER PRIMARY KEY, name TEXT, key TEXT, folded TEXT);
CREATE TABLE names (folded TEXT, key TEXT, spelling TEXT, rank INTEGER, PRIMARY KEY (folded, key)) WITHOUT ROWID;
CREATE TABLE ids (id INTEGER PRIMARY KEY, row INTEGER, anchor INTEGER);
CREATE TABLE printings (number TEXT, row INTEGER, PRIMARY KEY (number, row)) WITHOUT ROWID;
CREATE TABLE facts (field TEXT, value, rows TEXT);
CREATE INDEX facts_by_field ON facts (field);
CREATE TABLE lists (series TEXT, effective TEXT, until TEXT, source TEXT, held INTEGER, ended INTEGER, caveat TEXT,
                    entries TEXT, PRIMARY KEY (series, effective));
"""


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
    """False keeps a card that no format has out of searches and suggestions, and its bare name out of look-ups."""

    @classmethod
    def of(cls, card: Card, omit: Collection[str] = ()) -> "CardRecord":
        fields = {name: value for name, value in card.fields.items() if name not in omit}
        variant = card.key.removeprefix(card.name)[2:-1]
        return cls(card.name, fields, variant, list(card.ids), card.counts_as)

    @property
    def key(self) -> str:
        return f"{self.name} ({self.variant})" if self.variant else self.name


def write_store(
    path: Path,
    records: Iterable[CardRecord],
    meta: Mapping[str, Any],
    lists: Iterable[BanList] = (),
) -> None:
    """Build a store beside `path` and rename it into place, so that a reader sees the old one or the new one."""
    with files.replacing(path) as temporary:
        try:
            with closing(sqlite3.connect(temporary)) as connection:
                _fill(connection, records, meta, lists)
        except sqlite3.OperationalError as error:
            raise OSError(str(error)) from None


def memory_store(records: Iterable[CardRecord], meta: Mapping[str, Any]) -> Store:
    connection = sqlite3.connect(":memory:", check_same_thread=False)
    _fill(connection, records, meta, ())
    return Store(connection)


def list_table(restrictions: Restrictions) -> dict[str, Any]:
    """A list's entries as a `[list]` table has them."""
    table = {
        "banned": sorted(restrictions.banned),
        "limits": dict(sorted(restrictions.limits.items())),
        "points": dict(sorted(restrictions.points.items())),
        "shared": {name: pool._asdict() for name, pool in restrictions.shared.items()},
    }
    return {key: value for key, value in table.items() if value}


def _caveat_table(caveat: Caveat | None) -> dict[str, str] | None:
    if caveat is None:
        return None
    return {"from": caveat.first_day, "until": caveat.last_day, "text": caveat.text}


def _fill(
    db: sqlite3.Connection,
    records: Iterable[CardRecord],
    meta: Mapping[str, Any],
    lists: Iterable[BanList],
) -> None:
    db.executescript(_TABLES)
    digest = hashlib.sha256()
    facts: defaultdict[tuple[str, Value], list[int]] = defaultdict(list)
    count = 0
    for row, record in enumerate(
        sorted(records, key=lambda record: (fold(record.name), record.key))
    ):
        card = json.dumps(
            [record.name, record.fields, record.ids, record.counts_as], ensure_ascii=False
        )
        digest.update(card.encode())
        db.execute("INSERT INTO cards VALUES (?, ?, ?)", (row, record.key, card))
        _index(db, row, record)
        if record.searchable:
            count += 1
            for name, value in record.fields.items():
                for one in value if isinstance(value, list) else [value]:
                    facts[name, one].append(row)
    by_field = sorted(facts, key=lambda fact: fact[0])
    db.executemany(
        "INSERT INTO facts VALUES (?, ?, ?)",
        ((*fact, " ".join(map(str, facts[fact]))) for fact in by_field),
    )
    for ban_list in lists:
        entries = json.dumps(list_table(ban_list.restrictions or Restrictions()))
        digest.update(f"{ban_list.series}{ban_list.effective}{entries}".encode())
        when = (ban_list.effective.isoformat(), ban_list.until.isoformat())
        state = (
            ban_list.restrictions is not None,
            ban_list.ended,
            json.dumps(_caveat_table(ban_list.caveat)),
        )
        db.execute(
            "INSERT INTO lists VALUES (?,?,?,?,?,?,?,?)",
            (ban_list.series, *when, ban_list.source, *state, entries),
        )
    described = {**meta, "cards": count, "digest": digest.hexdigest()[:12]}
    db.executemany(
        "INSERT INTO meta VALUES (?, ?)",
        [(key, json.dumps(value)) for key, value in described.items()],
    )
    db.commit()


def _index(db: sqlite3.Connection, row: int, record: CardRecord) -> None:
    key = record.key
    names = [(key, 0)]
    if record.searchable:
        db.execute(
            "INSERT INTO listed VALUES (?, ?, ?, ?)", (row, record.name, key, fold(record.name))
        )
        names += [(record.name, 0), *((alias, 1) for alias in record.aliases)]
    spellings = [(fold(name) or name, key, name, rank) for name, rank in names]
    db.executemany("INSERT OR IGNORE INTO names VALUES (?, ?, ?, ?)", spellings)
    ids = [(card_id, row, record.anchor and not index) for index, card_id in enumerate(record.ids)]
    db.executemany("INSERT OR IGNORE INTO ids VALUES (?, ?, ?)", ids)
    db.executemany(
        "INSERT OR IGNORE INTO printings VALUES (?, ?)",
        [(n, row) for n in record.printings.upper().split()],
    )
