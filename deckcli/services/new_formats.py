"""Making a format file from a few choices. The caller saves or prints the text."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from deckcli.base import places
from deckcli.base.errors import DeckcliError
from deckcli.formats import CardPool, FormatOnDate
from deckcli.formats.lflist_import import point_rule_id
from deckcli.model import Format
from deckcli.services.workspace import FORMAT_SCHEMA, Workspace


class ZoneSizeRange(NamedTuple):
    min: int
    max: int | None


class FormatChoices(NamedTuple):
    """What a new format changes. It needs a parent or a game."""

    parent: Format | None = None
    game_id: str | None = None
    name: str | None = None
    zone_sizes: Mapping[str, ZoneSizeRange] = {}
    copies: int | None = None
    pool_query: str | None = None
    banned: Sequence[str] = ()
    limits: Mapping[str, int] = {}
    points: Mapping[str, int] = {}
    point_cap: int | None = None
    max_civilizations: int | None = None


class NewFormatFile(NamedTuple):
    """A format file that is not saved yet, and is known to load from `path`."""

    path: Path
    text: str
    warnings: list[str]


class SavedFormat(NamedTuple):
    path: Path
    format_name: str
    """What to give `-f`: the id if that leads to the file, else the path."""


def new_format(workspace: Workspace, path: Path, choices: FormatChoices) -> NewFormatFile:
    contents: dict[str, Any] = {"name": choices.name or path.stem}
    if choices.game_id is not None:
        contents["game"] = choices.game_id
    if choices.parent:
        contents["extends"] = name_of_parent(workspace, choices.parent, path)
        contents["drop"] = _replaced_size_keys(choices.parent, choices.zone_sizes)
    if choices.copies is not None:
        contents["copies"] = choices.copies
    if choices.pool_query is not None:
        contents["pool"] = choices.pool_query
    contents["zones"] = _zones_table(choices.zone_sizes)
    contents["list"] = _list_table(choices)
    contents["rules"] = _rules_table(choices)
    return make_format_file(workspace, path, contents)


def default_path(format_name: str) -> Path:
    """Where a new format goes. An id goes in `formats/`, where it is found by that id."""
    if format_name.endswith(".toml"):
        return Path(format_name)
    if "/" in format_name:
        return Path(f"{format_name}.toml")
    return Path("formats", f"{format_name}.toml")


def name_of_parent(workspace: Workspace, parent: Format, path: Path) -> str:
    """How a file at `path` names its parent: by id if it can, else by a relative path."""
    if workspace.formats.has_id(parent):
        return parent.id
    return Path(os.path.relpath(parent.path, path.absolute().parent)).as_posix()


def make_format_file(
    workspace: Workspace, path: Path, contents: Mapping[str, Any]
) -> NewFormatFile:
    """The file with these keys, less the empty ones. Raises if it would not load."""
    # Slow imports, which the `formats` commands that only read do not need.
    import tomli_w

    from deckcli.base.validation import FILE_VERSION, validate

    formats = workspace.formats
    owner_of_id = formats.paths_by_id.get(path.stem.lower())
    if owner_of_id and places.is_bundled(owner_of_id):
        raise DeckcliError(f'"{path.stem}" is the id of a bundled format; choose another')

    data: dict[str, Any] = {"version": FILE_VERSION}
    for key, value in contents.items():
        if value not in ({}, []):
            data[key] = value
    text = tomli_w.dumps(data)

    format = formats.of_document(validate(path.absolute(), text, FORMAT_SCHEMA))
    card_pool = CardPool(format, workspace.catalogues[format.game.id])
    # Building this looks up every card that the file names.
    FormatOnDate(card_pool, workspace.day, formats.ban_list_lookup(format, workspace.day))
    warnings = [f"could not confirm {message}" for message in card_pool.unknown_name_messages]
    return NewFormatFile(path, text, warnings)


def find_saved_formats(workspace: Workspace, paths: Sequence[Path]) -> list[SavedFormat]:
    """A workspace looks for format files only once, so this needs one made after the saving."""
    saved_formats = []
    for path in paths:
        if workspace.formats.paths_by_id.get(path.stem.lower()) == path.absolute():
            saved_formats.append(SavedFormat(path, format_name=path.stem))
        else:
            saved_formats.append(SavedFormat(path, format_name=str(path)))
    return saved_formats


def _replaced_size_keys(parent: Format, zone_sizes: Mapping[str, ZoneSizeRange]) -> list[str]:
    """The parent's keys that would still restrict a zone which is given a new size."""
    resized_zones = [zone for zone in parent.zones.values() if zone.id in zone_sizes]
    keys = []
    for zone in resized_zones:
        if zone.max is not None and zone_sizes[zone.id].max is None:
            keys.append(f"zones.{zone.id}.max")
    for zone in resized_zones:
        if zone.sizes:
            keys.append(f"zones.{zone.id}.sizes")
    return keys


def _zones_table(zone_sizes: Mapping[str, ZoneSizeRange]) -> dict[str, Any]:
    table = {}
    for zone_id, size in zone_sizes.items():
        table[zone_id] = {"min": size.min}
        if size.max is not None:
            table[zone_id]["max"] = size.max
    return table


def _list_table(choices: FormatChoices) -> dict[str, Any]:
    table: dict[str, Any] = {}
    if choices.banned:
        table["banned"] = list(choices.banned)
    if choices.limits:
        table["limits"] = dict(choices.limits)
    if choices.points:
        table["points"] = dict(choices.points)
    return table


def _rules_table(choices: FormatChoices) -> dict[str, Any]:
    table: dict[str, Any] = {}
    if choices.max_civilizations:
        table["civilizations"] = {
            "kind": "distinct",
            "field": "civilization",
            "max": choices.max_civilizations,
        }
    if choices.point_cap is not None:
        table[point_rule_id(choices.parent)] = {"kind": "points", "max": choices.point_cap}
    return table
