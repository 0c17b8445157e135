"""Flattens a chain of format files into one `Ruleset`, each value remembering its file."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import Any

from deckcli.base.documents import Document
from deckcli.base.words import did_you_mean, quoted
from deckcli.formats.consistency import Origins, check_consistency
from deckcli.model import Format, Game, PoolQuery, Printings, Restrictions, Rule

# What a file says of itself, and what is layered rather than merged.
_NOT_MERGED = {
    "version",
    "name",
    "description",
    "game",
    "extends",
    "drop",
    "pool",
    "pool_description",
    "list",
}
_DROPPABLE = ("banned", "limits", "points", "shared", "only", "exclude", "already_released")


def merge(chain: Sequence[Document], game: Game) -> Format:
    """`chain` runs from the furthest parent to the format itself."""
    origins: Origins = {}
    pools: list[Document] = []
    layers: list[Restrictions] = []
    dropped_shared: list[str] = []
    for document in chain:
        data = document.data
        for dropped in data.get("drop", []):
            if dropped == "pool" and pools:
                pools = []
            elif dropped.split(".")[0] == "list":
                layers = _without(layers, dropped, document)
                dropped_shared += (
                    dropped.split(".", 2)[2:] if dropped.startswith("list.shared.") else []
                )
            else:
                _drop(origins, dropped, document)
        merged = {key: value for key, value in data.items() if key not in _NOT_MERGED}
        origins.update((key, (value, document)) for key, value in _leaves(merged))
        pools += [document] if data.get("pool") else []
        if "copies" in data:
            layers = [layer._replace(cap=data["copies"]) for layer in layers]
        if "list" in data:
            layers.append(Restrictions.from_table(data["list"], document))

    values = _nested(origins)
    own = chain[-1]
    check_consistency(values, origins, pools, game, own)
    values |= {
        key: date.fromisoformat(values[key])
        for key in ("list_date", "released_by")
        if key in values
    }
    zones, rules, setup = values.pop("zones"), values.pop("rules", {}), values.pop("setup", {})
    ban_list_series = values.pop("lists", "")
    if printings := values.get("printings"):
        values["printings"] = Printings(sets=tuple(printings["sets"]), why=printings.get("why", ""))
    return Format(
        id=own.path.stem,
        name=own.data.get("name") or own.path.stem,
        description=own.data.get("description", ""),
        game=game,
        zones={
            zone.id: zone._replace(**zones[zone.id])
            for zone in game.zones.values()
            if zone.id in zones
        },
        setup=game.setup._replace(**setup),
        pool_queries=[
            PoolQuery(pool.data["pool"], pool.data.get("pool_description", ""), pool)
            for pool in pools
        ],
        own_lists=layers,
        rules=[Rule(rule_id, **rule) for rule_id, rule in rules.items()],
        documents=chain,
        origins=origins,
        dropped_shared=dropped_shared,
        ban_list_series=ban_list_series,
        **values,
    )


def _leaves(
    table: Mapping[str, Any], above: tuple[str, ...] = ()
) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Every value that is no table, and every table with nothing in it."""
    for key, value in table.items():
        if isinstance(value, dict) and value:
            yield from _leaves(value, (*above, key))
        else:
            yield (*above, key), value


def _nested(origins: Origins) -> dict[str, Any]:
    root: dict[str, Any] = {}
    for (*above, last), (value, _) in origins.items():
        table = root
        for key in above:
            table = table.setdefault(key, {})
        table[last] = table.get(last, {}) if value == {} else value
    return root


def _drop(origins: Origins, dotted: str, document: Document) -> None:
    doomed = [key for key in origins if f"{'.'.join(key)}.".startswith(f"{dotted}.")]
    if not doomed:
        known = {".".join(key[:length]) for key in origins for length in range(1, len(key) + 1)}
        raise document.error(
            ["drop", dotted], "the parent has no such key" + did_you_mean(dotted, known)
        )
    for key in doomed:
        _, setter = origins.pop(key)
        if (table := key[:-1]) and ".".join(key) == dotted:
            origins.setdefault(table, ({}, setter))  # a zone outlives its last size


def _without(layers: list[Restrictions], dotted: str, document: Document) -> list[Restrictions]:
    """The inherited `[list]` tables, less one key of them."""
    _, *path = dotted.split(".", 2)
    lacking = 'no parent\'s [list] has this; to lift a dated ban give the card a limit, or drop "lists" for all of them'
    if not path:
        if not layers:
            raise document.error(["drop", dotted], lacking)
        return []
    key, blank = path[0], Restrictions()
    if key not in _DROPPABLE:
        raise document.error(
            ["drop", dotted], f"a list has no key {quoted(key)}" + did_you_mean(key, _DROPPABLE)
        )
    if len(path) == 1:
        if all(getattr(layer, key) == getattr(blank, key) for layer in layers):
            raise document.error(["drop", dotted], lacking)
        return [layer._replace(**{key: getattr(blank, key)}) for layer in layers]
    if key != "shared" and not any(path[1] in (getattr(layer, key) or ()) for layer in layers):
        raise document.error(["drop", dotted], lacking)

    def less(entries: Any) -> Any:
        if isinstance(entries, Mapping):
            return {name: value for name, value in entries.items() if name != path[1]}
        return entries and [name for name in entries if name != path[1]]

    return [layer._replace(**{key: less(getattr(layer, key))}) for layer in layers]
