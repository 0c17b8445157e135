"""Reads one SQLite file of cards. A store never changes: a new one is renamed into its place."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any

from deckcli.base import places
from deckcli.base.errors import DeckcliError
from deckcli.model import BanList, Caveat, Restrictions, Value

STORE_VERSION = 1


class DamagedError(DeckcliError):
    pass


class Store:
    def __init__(self, connection: sqlite3.Connection, path: Path | None = None) -> None:
        self._connection = connection
        self._path = path
        self.rows(
            "PRAGMA mmap_size = 268435456"
        )  # safe, as the file never changes, and halves a look-up's cost
        [(version,)] = self.rows("PRAGMA user_version")
        if version > STORE_VERSION:
            raise DeckcliError(
                f"{path} was written by a newer deckcli; upgrade, or run `deckcli db sync` again"
            )
        self.meta: dict[str, Any] = {
            key: json.loads(value) for key, value in self.rows("SELECT * FROM meta")
        }

    @classmethod
    def open(cls, path: Path) -> "Store":
        try:
            uri = f"{path.absolute().as_uri()}?mode=ro&immutable=1"
            return cls(sqlite3.connect(uri, uri=True, check_same_thread=False), path)
        except (sqlite3.Error, ValueError) as error:
            raise _damaged(path, error) from None

    def close(self) -> None:
        self._connection.close()

    def rows(self, sql: str, *parameters: object) -> list[Any]:
        try:
            return self._connection.execute(sql, parameters).fetchall()
        except sqlite3.Error as error:
            raise _damaged(self._path, error) from None

    def verify(self) -> None:
        """Read the whole file, as no look-up does."""
        if (found := self.rows("PRAGMA quick_check(1)")[0][0]) != "ok":
            raise _damaged(self._path, found.splitlines()[-1])

    def decoded(self, text: str) -> Any:
        try:
            return json.loads(text)
        except (ValueError, TypeError) as error:
            raise _damaged(self._path, error) from None

    def column(self, field: str) -> Iterator[tuple[Value, str]]:
        """Each value of a field, with the rows that have it as space-separated numbers."""
        if field == "name":
            return iter(self.rows("SELECT name, CAST(row AS TEXT) FROM listed"))
        if field == "id":
            return iter(self.rows("SELECT id, CAST(row AS TEXT) FROM ids"))
        return iter(self.rows("SELECT value, rows FROM facts WHERE field = ?", field))

    @cached_property
    def keys(self) -> dict[int, str]:
        """The key of each card that searches can find, by row."""
        return dict(self.rows("SELECT row, key FROM listed"))

    def everything(self) -> set[int]:
        return set(self.keys)

    def having(self, field: str, test: Callable[[Value], bool]) -> set[int]:
        return set(
            map(int, " ".join([rows for value, rows in self.column(field) if test(value)]).split())
        )

    def ban_lists(self, series: str) -> list[BanList]:
        """A series' lists without their entries, which `restrictions` loads."""
        return [
            BanList(
                series,
                date.fromisoformat(effective),
                date.fromisoformat(until),
                source,
                Restrictions() if held else None,
                bool(ended),
                _caveat(self.decoded(caveat)),
            )
            for effective, until, source, held, ended, caveat in self.rows(
                "SELECT effective, until, source, held, ended, caveat FROM lists WHERE series = ?",
                series,
            )
        ]

    def restrictions(self, ban_list: BanList) -> Restrictions:
        sql = "SELECT entries FROM lists WHERE series = ? AND effective = ?"
        return Restrictions.from_table(
            self.decoded(self.rows(sql, ban_list.series, ban_list.effective.isoformat())[0][0])
        )


def _caveat(table: dict[str, str] | None) -> Caveat | None:
    if table is None:
        return None
    return Caveat(first_day=table["from"], last_day=table["until"], text=table["text"])


def _damaged(path: Path | None, error: object) -> DamagedError:
    if path and path.parent == places.home() / "cache":
        with suppress(OSError):
            path.unlink()
            return DamagedError(
                f"{path} was damaged ({error}) and has been removed; run the command again"
            )
    return DamagedError(
        f"the card catalogue {path} is damaged ({error}); run `deckcli db sync`, or delete that file"
    )
