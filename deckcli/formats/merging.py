"""Flattens a chain of format files into one `Format`, each value remembering its file."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import Any

from deckcli.base.documents import Document
from deckcli.base.errors import DeckcliError
from deckcli.base.words import did_you_mean, quoted
from deckcli.formats.consistency import KeyPath, Origins, check_consistency
from deckcli.model import Format, Game, PoolQuery, Printings, Restrictions, Rule, SimulatorIds, Zone

_KEYS_ABOUT_THE_FILE = ("version", "name", "description", "game", "extends", "drop")
_LAYERED_KEYS = ("pool", "pool_description", "list")
"""A child's value for these adds to its parent's, where any other value replaces it."""
_DROPPABLE_LIST_KEYS = (
    "banned",
    "limits",
    "points",
    "shared",
    "only",
    "exclude",
    "already_released",
)


def merge(chain: Sequence[Document], game: Game) -> Format:
    """`chain` runs from the furthest parent to the format itself."""
    merged = _MergedFiles()
    for document in chain:
        merged.add(document)
    own_file = chain[-1]
    values = _as_tables(merged.origins)
    check_consistency(
        values=values,
        origins=merged.origins,
        pool_queries=merged.pool_queries,
        game=game,
        own_file=own_file,
    )
    return Format(
        id=own_file.path.stem,
        name=own_file.data.get("name") or own_file.path.stem,
        description=own_file.data.get("description", ""),
        game=game,
        zones=_zones(values["zones"], game),
        setup=game.setup.updated(values.get("setup", {})),
        pool_queries=merged.pool_queries,
        own_lists=merged.own_lists,
        rules=[Rule(id=rule_id, **table) for rule_id, table in values.get("rules", {}).items()],
        documents=chain,
        origins=merged.origins,
        dropped_shared=merged.dropped_shared,
        copies=values.get("copies"),
        ban_list_series=values.get("lists", ""),
        list_date=_optional_date(values.get("list_date")),
        released_by=_optional_date(values.get("released_by")),
        release_dates=values.get("release_dates", True),
        forbidden_copies=values.get("forbidden_copies", 0),
        craft_points=values.get("craft_points", 0),
        shared_exempt=values.get("shared_exempt", ""),
        shared_unconfirmed=values.get("shared_unconfirmed", ""),
        printings=_printings(values.get("printings", {})),
        simulator_ids=_simulator_ids(values.get("simulator_ids"), merged.origins, game),
    )


class _MergedFiles:
    """What the files of a chain have set so far."""

    def __init__(self) -> None:
        self.origins: Origins = {}
        self.pool_queries: list[PoolQuery] = []
        self.own_lists: list[Restrictions] = []
        self.dropped_shared: list[str] = []

    def add(self, document: Document) -> None:
        data = document.data
        for dotted_key in data.get("drop", []):
            self._drop(dotted_key, document)
        for key, value in _flatten(data):
            if key[0] not in _KEYS_ABOUT_THE_FILE and key[0] not in _LAYERED_KEYS:
                self.origins[key] = (value, document)
        if data.get("pool"):
            description = data.get("pool_description", "")
            self.pool_queries.append(PoolQuery(data["pool"], description, document))
        if "copies" in data:  # an inherited limit never exceeds a child's `copies`
            self.own_lists = [layer._replace(cap=data["copies"]) for layer in self.own_lists]
        if "list" in data:
            self.own_lists.append(Restrictions.from_table(data["list"], document))

    def _drop(self, dotted_key: str, document: Document) -> None:
        # No further than this, since a card's name may have dots, as in `list.limits.D.D. Crow`.
        parts = dotted_key.split(".", maxsplit=2)
        if dotted_key == "pool" and self.pool_queries:
            self.pool_queries = []
        elif parts[0] != "list":
            self._drop_value(dotted_key, document)
        elif len(parts) == 1:
            self._drop_own_lists(document)
        elif parts[1] not in _DROPPABLE_LIST_KEYS:
            hint = did_you_mean(parts[1], _DROPPABLE_LIST_KEYS)
            problem = f"[list] has no key {quoted(parts[1])}{hint}"
            raise document.error(["drop", dotted_key], problem)
        elif len(parts) == 2:
            self._drop_list_key(parts[1], document)
        else:
            self._drop_list_entry(parts[1], parts[2], document)

    def _drop_value(self, dotted_key: str, document: Document) -> None:
        """Drop one value, or a table with all that is in it."""
        dropped_keys = [key for key in self.origins if _is_at_or_under(key, dotted_key)]
        if not dropped_keys:
            hint = did_you_mean(dotted_key, self._dotted_keys())
            raise document.error(["drop", dotted_key], f"the parent has no such key{hint}")
        for key in dropped_keys:
            _value, set_by = self.origins.pop(key)
            table_key = key[:-1]
            if table_key and ".".join(key) == dotted_key:
                # The table stays, so that a zone still exists after its last size is dropped.
                self.origins.setdefault(table_key, ({}, set_by))

    def _dotted_keys(self) -> set[str]:
        """The key of every value and of every table."""
        dotted_keys = set()
        for key in self.origins:
            for length in range(1, len(key) + 1):
                dotted_keys.add(".".join(key[:length]))
        return dotted_keys

    def _drop_own_lists(self, document: Document) -> None:
        if not self.own_lists:
            raise _not_inherited_error("list", document)
        self.own_lists = []

    def _drop_list_key(self, list_key: str, document: Document) -> None:
        """Drop, for example, `list.banned`."""
        unset = getattr(Restrictions(), list_key)
        if all(getattr(layer, list_key) == unset for layer in self.own_lists):
            raise _not_inherited_error(f"list.{list_key}", document)
        self.own_lists = [layer._replace(**{list_key: unset}) for layer in self.own_lists]

    def _drop_list_entry(self, list_key: str, name: str, document: Document) -> None:
        """Drop, for example, `list.limits.Sangan`."""
        if list_key == "shared":
            # It may be the dated ban list's, so `FormatOnDate` checks that it exists.
            self.dropped_shared.append(name)
        elif not any(name in (getattr(layer, list_key) or ()) for layer in self.own_lists):
            raise _not_inherited_error(f"list.{list_key}.{name}", document)
        self.own_lists = [_without_entry(layer, list_key, name) for layer in self.own_lists]


def _without_entry(layer: Restrictions, list_key: str, name: str) -> Restrictions:
    entries = getattr(layer, list_key)
    if not entries:
        return layer
    remaining: Any
    if isinstance(entries, Mapping):
        remaining = {other: value for other, value in entries.items() if other != name}
    else:
        remaining = [other for other in entries if other != name]
    return layer._replace(**{list_key: remaining})


def _not_inherited_error(dotted_key: str, document: Document) -> DeckcliError:
    problem = (
        "no parent's [list] has this; to allow a card that the dated ban list bans, "
        'give it a limit, or drop "lists" to remove that whole ban list'
    )
    return document.error(["drop", dotted_key], problem)


def _is_at_or_under(key: KeyPath, dotted_key: str) -> bool:
    joined = ".".join(key)
    return joined == dotted_key or joined.startswith(f"{dotted_key}.")


def _flatten(table: Mapping[str, Any], table_key: KeyPath = ()) -> Iterator[tuple[KeyPath, Any]]:
    """Every value that is not a table, and every empty table, with its whole key."""
    for name, value in table.items():
        key = (*table_key, name)
        if isinstance(value, dict) and value:
            yield from _flatten(value, key)
        else:
            yield key, value


def _as_tables(origins: Origins) -> dict[str, Any]:
    """The reverse of `_flatten`."""
    root: dict[str, Any] = {}
    for key, (value, _document) in origins.items():
        table = root
        for name in key[:-1]:
            table = table.setdefault(name, {})
        if value == {}:
            table.setdefault(key[-1], {})
        else:
            table[key[-1]] = value
    return root


def _zones(tables: Mapping[str, Any], game: Game) -> dict[str, Zone]:
    """The zones that the format uses, in the game's order."""
    zones = {}
    for zone in game.zones.values():
        if zone.id in tables:
            zones[zone.id] = zone._replace(**tables[zone.id])
    return zones


def _optional_date(iso_date: str | None) -> date | None:
    return date.fromisoformat(iso_date) if iso_date else None


def _simulator_ids(
    table: Mapping[str, Any] | None, origins: Origins, game: Game
) -> SimulatorIds | None:
    if table is None:
        return None
    for version in table.get("versions", ()):
        if version not in game.id_versions:
            key = ("simulator_ids", "versions")
            _value, document = origins[key]
            hint = did_you_mean(version, game.id_versions)
            raise document.error(key, f"the game's id_versions lack {quoted(version)}{hint}")
    return SimulatorIds(**table)


def _printings(table: Mapping[str, Any]) -> Printings | None:
    if not table:
        return None
    sets = table.get("sets", ())  # a child may have dropped them
    return Printings(sets=tuple(sets), why=table.get("why", ""))
