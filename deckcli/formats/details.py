"""All that holds in a format on one day: its settings with their files, and its card limits."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from deckcli.formats.format_on_date import FormatOnDate
from deckcli.model import Format, Restrictions, SharedLimit


class FormatSetting(NamedTuple):
    key: str
    """Dotted, as in `zones.main.min`."""
    value: object
    path: Path
    """The file that sets it."""


class FormatDetails(NamedTuple):
    """The cards are those of the ban list and the format's own `[list]` together, by name."""

    format_on_date: FormatOnDate
    settings: list[FormatSetting]
    banned: list[str]
    limits: dict[str, int]
    """Only the limits that differ from the format's `copies`."""
    points: dict[str, int]
    shared_limits: dict[str, SharedLimit]


def details_of(format_on_date: FormatOnDate) -> FormatDetails:
    name_of = format_on_date.card_pool.catalogue.name_of
    copies_by_name = {}
    for key, limit in sorted(format_on_date.limits.items()):
        copies_by_name[name_of(key)] = limit.copies
    banned = []
    limits = {}
    for name, copies in copies_by_name.items():
        if copies == 0:
            banned.append(name)
        elif copies != format_on_date.default_copies:
            limits[name] = copies

    points = {}
    for key, card_points in sorted(format_on_date.points.items()):
        if card_points:
            points[name_of(key)] = card_points

    shared_limits = {}
    for name, shared_limit in format_on_date.shared_limits.items():
        card_names = sorted(name_of(key) for key in shared_limit.cards)
        shared_limits[name] = SharedLimit(shared_limit.max, card_names)

    format = format_on_date.format
    return FormatDetails(
        format_on_date=format_on_date,
        settings=[*_game_settings(format), *_merged_settings(format), *_list_settings(format)],
        banned=banned,
        limits=limits,
        points=points,
        shared_limits=shared_limits,
    )


def _game_settings(format: Format) -> Iterator[FormatSetting]:
    """What `game.toml` sets and no format file changes."""
    game = format.game
    for zone in format.zones.values():
        if zone.admits and ("zones", zone.id, "admits") not in format.origins:
            yield FormatSetting(f"zones.{zone.id}.admits", zone.admits, game.path)
    for name, value in game.written_setup.items():
        if ("setup", name) not in format.origins:
            yield FormatSetting(f"setup.{name}", value, game.path)


def _merged_settings(format: Format) -> Iterator[FormatSetting]:
    for key, (value, document) in format.origins.items():
        if value != {}:
            yield FormatSetting(".".join(key), value, document.path)
    for pool_query in format.pool_queries:
        yield FormatSetting("pool", pool_query.query, pool_query.document.path)


def _list_settings(format: Format) -> Iterator[FormatSetting]:
    """The keys of each file's `[list]`, except those that a later file drops."""
    no_restrictions = Restrictions()
    for own_list in format.own_lists:
        if not own_list.document:
            continue
        for name, value in own_list.document.data["list"].items():
            if getattr(own_list, name) != getattr(no_restrictions, name):
                yield FormatSetting(f"list.{name}", value, own_list.document.path)
