"""Tells whether a store is as it was written.

A store's header has a checksum of the whole file. Release 1.0.0 wrote none, so its stores are
checked by their digest, and by comparing their tables with each other.
"""

import hashlib
import json
import zlib
from collections import defaultdict
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Any

from deckcli.base.words import fold

DIGEST_CHARS = 12
_CHECKSUM_OFFSET = 68
"""Of SQLite's `application_id`, four bytes that it leaves to the program."""
_CHECKSUM_BYTES = 4
_NO_CHECKSUM = bytes(_CHECKSUM_BYTES)
_CHUNK_BYTES = 256 * 1024

Select = Callable[[str], list[Any]]
"""Gives the rows of an SQL query."""


def seal(path: Path) -> None:
    """Write the checksum into a finished store."""
    _, checksum = _checksums(path)
    with open(path, "rb+") as file:
        file.seek(_CHECKSUM_OFFSET)
        file.write(checksum)


def find_damage(path: Path, select: Select) -> str:
    """What is wrong with a store, or nothing."""
    stated, actual = _checksums(path)
    if stated != _NO_CHECKSUM:
        return "" if stated == actual else "it has changed since it was written"

    [(result,)] = select("PRAGMA integrity_check(1)")
    if result != "ok":
        return str(result).splitlines()[-1]
    try:
        return _find_contradiction(select)
    except (ValueError, TypeError, LookupError, AttributeError):
        return "one of its values cannot be read"


def _checksums(path: Path) -> tuple[bytes, bytes]:
    """The checksum that the header states, and that of the rest of the file."""
    with open(path, "rb") as file:
        crc = zlib.crc32(file.read(_CHECKSUM_OFFSET))
        stated = file.read(_CHECKSUM_BYTES)
        for chunk in iter(lambda: file.read(_CHUNK_BYTES), b""):
            crc = zlib.crc32(chunk, crc)
    return stated, crc.to_bytes(_CHECKSUM_BYTES, "big")


def _find_contradiction(select: Select) -> str:
    meta = {key: json.loads(value) for key, value in select("SELECT key, value FROM meta")}
    if _digest(select) != meta["digest"]:
        return "its cards and ban lists do not match its digest"
    _read_dates(meta, select)
    cards = _Cards(select)
    agreement_by_table = {
        "card names": cards.listing_agrees(meta["cards"]),
        "spellings": cards.spellings_agree(),
        "ids": cards.ids_agree(),
        "facts": cards.facts_agree(),
    }
    for table, agrees in agreement_by_table.items():
        if not agrees:
            return f"its table of {table} does not match its cards"
    return ""


def _digest(select: Select) -> str:
    digest = hashlib.sha256()
    for (card,) in select("SELECT card FROM cards ORDER BY row"):
        digest.update(card.encode())
    for ban_list in select("SELECT series, effective, entries FROM lists ORDER BY rowid"):
        digest.update("".join(ban_list).encode())
    return digest.hexdigest()[:DIGEST_CHARS]


def _read_dates(meta: dict[str, Any], select: Select) -> None:
    """Raises for a date or a caveat that cannot be read."""
    for key in ("as_of", "synced"):
        if meta.get(key):
            date.fromisoformat(meta[key])
    for until, caveat in select("SELECT until, caveat FROM lists"):
        date.fromisoformat(until)
        json.loads(caveat)


class _Cards:
    """The cards, which the digest vouches for. The other tables are made from them."""

    def __init__(self, select: Select) -> None:
        self._select = select
        self._listed_rows = {row for (row,) in select("SELECT row FROM listed")}
        self._keys: dict[int, str] = {}
        self._listing = []
        self._rows_by_id: dict[int, int] = {}
        self._rows_by_fact: defaultdict[tuple[str, Any], list[int]] = defaultdict(list)
        for row, key, card in select("SELECT row, key, card FROM cards ORDER BY row"):
            name, fields, ids, _ = json.loads(card)
            self._keys[row] = key
            for card_id in ids:
                self._rows_by_id.setdefault(card_id, row)
            if row in self._listed_rows:
                self._listing.append((row, name, key, fold(name)))
                self._add_facts(row, fields)

    def listing_agrees(self, card_count: int) -> bool:
        stored = self._select("SELECT row, name, key, folded FROM listed ORDER BY row")
        return stored == self._listing and len(stored) == card_count

    def spellings_agree(self) -> bool:
        keys = set(self._keys.values())
        keys_found_by_themselves = set()
        for folded, key, spelling in self._select("SELECT folded, key, spelling FROM names"):
            if key not in keys or folded != (fold(spelling) or spelling):
                return False
            if spelling == key:
                keys_found_by_themselves.add(key)
        return keys_found_by_themselves == keys

    def ids_agree(self) -> bool:
        return dict(self._select("SELECT id, row FROM ids")) == self._rows_by_id

    def facts_agree(self) -> bool:
        stored = {}
        for field, value, rows in self._select("SELECT field, value, rows FROM facts"):
            stored[field, value] = [int(row) for row in rows.split()]
        return stored == self._rows_by_fact

    def _add_facts(self, row: int, fields: dict[str, Any]) -> None:
        for field, stored in fields.items():
            values = stored if isinstance(stored, list) else [stored]
            for value in values:
                self._rows_by_fact[field, value].append(row)
