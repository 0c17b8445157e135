"""Reads one SQLite file of cards. A store never changes: a new one is renamed into its place.

`building.py` describes the tables.
"""

import json
import os
import sqlite3
from contextlib import suppress
from datetime import date
from functools import cached_property
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from deckcli.base import places
from deckcli.base.errors import DeckcliError
from deckcli.cards.query.tree import ValueTest
from deckcli.model import BanList, Card, Caveat, Restrictions, Value

STORE_VERSION = 1
_MAPPED_BYTES = 256 * 1024 * 1024


class DamagedError(DeckcliError):
    """A store that cannot be read."""


class Store:
    def __init__(self, connection: sqlite3.Connection, path: Path | None = None) -> None:
        self._connection = connection
        self._path = path
        # Mapping the file is safe, as it never changes, and halves the cost of a look-up.
        self.rows(f"PRAGMA mmap_size = {_MAPPED_BYTES}")
        [(version,)] = self.rows("PRAGMA user_version")
        if version > STORE_VERSION:
            raise DeckcliError(
                f"{path} was written by a newer deckcli; upgrade, or run `deckcli db sync` again"
            )
        self.meta: dict[str, Any] = {}
        for key, value in self.rows("SELECT key, value FROM meta"):
            self.meta[key] = json.loads(value)
        if path and "kind" not in self.meta:
            raise self._damaged("it does not say what it holds")

    @classmethod
    def open(cls, path: Path) -> "Store":
        try:
            uri = read_only_uri(path.absolute())
            connection = sqlite3.connect(uri, uri=True, check_same_thread=False)
        except (sqlite3.Error, ValueError) as error:
            raise DamagedError(
                f"the card catalogue {path} cannot be opened ({error}); check that you may read it"
            ) from None
        try:
            return cls(connection, path)
        except (ValueError, TypeError) as error:
            connection.close()
            raise _damaged(path, error) from None

    def close(self) -> None:
        self._connection.close()

    def rows(self, sql: str, *parameters: object) -> list[Any]:
        try:
            return self._connection.execute(sql, parameters).fetchall()
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise self._damaged(error) from None

    def verify(self) -> None:
        """Read the whole file, as no look-up does."""
        from deckcli.cards.catalogue.verifying import find_damage  # a check does without it

        if self._path is None:
            return
        damage = find_damage(self._path, self.rows)
        if damage:
            raise self._damaged(damage)

    def card(self, key: str) -> Card | None:
        """A new object each time. The catalogue keeps the one that everybody gets."""
        rows = self.rows("SELECT card FROM cards WHERE key = ?", key)
        if not rows:
            return None
        name, fields, ids, counts_as = self._from_json(rows[0][0])
        return Card(key=key, name=name, fields=fields, ids=ids, counts_as=counts_as)

    def column(self, field: str) -> list[tuple[Value, str]]:
        """Each value of a field, with the rows that have it as space-separated numbers."""
        if field == "name":
            return self.rows("SELECT name, CAST(row AS TEXT) FROM listed")
        if field == "id":
            return self.rows("SELECT id, CAST(row AS TEXT) FROM ids")
        return self.rows("SELECT value, rows FROM facts WHERE field = ?", field)

    @cached_property
    def keys_by_row(self) -> dict[int, str]:
        """Of the cards that a search can find."""
        return dict(self.rows("SELECT row, key FROM listed"))

    def all_rows(self) -> set[int]:
        return set(self.keys_by_row)

    def rows_where(self, field: str, test: ValueTest) -> set[int]:
        passing = [rows for value, rows in self.column(field) if test(value)]
        row_numbers = " ".join(passing).split()  # one split for all is what makes a search quick
        return set(map(int, row_numbers))

    def ban_lists(self, series: str) -> list[BanList]:
        """A series' ban lists with their entries left empty. `restrictions` loads those of one."""
        sql = "SELECT effective, until, source, held, ended, caveat FROM lists WHERE series = ?"
        ban_lists = []
        for effective, until, source, is_downloaded, ended, caveat in self.rows(sql, series):
            ban_list = BanList(
                series=series,
                effective=date.fromisoformat(effective),
                until=date.fromisoformat(until),
                source=source,
                restrictions=Restrictions() if is_downloaded else None,
                ended=bool(ended),
                caveat=_caveat(self._from_json(caveat)),
            )
            ban_lists.append(ban_list)
        return ban_lists

    def restrictions(self, ban_list: BanList) -> Restrictions:
        sql = "SELECT entries FROM lists WHERE series = ? AND effective = ?"
        rows = self.rows(sql, ban_list.series, ban_list.effective.isoformat())
        return Restrictions.from_table(self._from_json(rows[0][0]))

    def _from_json(self, text: str) -> Any:
        try:
            return json.loads(text)
        except (ValueError, TypeError) as error:
            raise self._damaged(error) from None

    def _damaged(self, cause: object) -> DamagedError:
        if self._path and self._path.parent == places.cache_folder():
            self.close()  # Windows removes no file that is open
        return _damaged(self._path, cause)


def read_only_uri(path: PurePath) -> str:
    """SQLite takes no host in a URI, so that of a Windows network share goes in the path."""
    location = quote(os.fsencode(path.as_posix()), safe="/:")
    if not location.startswith("/"):  # it starts with a drive
        location = f"/{location}"
    return f"file://{location}?mode=ro&immutable=1"


def _caveat(table: dict[str, str] | None) -> Caveat | None:
    if table is None:
        return None
    return Caveat(first_day=table["from"], last_day=table["until"], text=table["text"])


def _damaged(path: Path | None, cause: object) -> DamagedError:
    """A damaged store in the cache is removed, as the next run can make it again."""
    if path and path.parent == places.cache_folder():
        with suppress(OSError):
            path.unlink()
            return DamagedError(
                f"{path} was damaged ({cause}) and has been removed; run the command again"
            )
    return DamagedError(
        f"the card catalogue {path} is damaged ({cause}); "
        "run `deckcli db sync`, or delete that file"
    )
