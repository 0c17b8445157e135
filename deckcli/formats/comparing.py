"""What differs between two formats, or one format on two days."""

from collections.abc import Mapping
from typing import NamedTuple

from deckcli.formats.format_on_date import FormatOnDate
from deckcli.model import Format


class SettingDifference(NamedTuple):
    """A value is None in a format that lacks the setting."""

    key: str
    before: object
    after: object


class StatusDifference(NamedTuple):
    card_key: str
    before: str
    after: str


class FormatComparison(NamedTuple):
    before: FormatOnDate
    after: FormatOnDate
    settings: list[SettingDifference]
    statuses: list[StatusDifference]
    """The cards in both pools that are banned, limited or priced differently."""
    joined_pool: list[str]
    left_pool: list[str]


def compare(
    before: FormatOnDate, after: FormatOnDate, play_key_defaults: Mapping[str, object]
) -> FormatComparison:
    """Both formats are for one game. `play_key_defaults` has the play models' keys of `[setup]`."""
    statuses = []
    joined_pool = []
    left_pool = []
    for card in before.card_pool.catalogue.cards():
        was_in_pool = not before.why_not_in_pool[card]
        is_in_pool = not after.why_not_in_pool[card]
        if was_in_pool and is_in_pool:
            old_status = before.status(card)
            new_status = after.status(card)
            if old_status != new_status:
                statuses.append(StatusDifference(card.key, old_status, new_status))
        elif is_in_pool:
            joined_pool.append(card.key)
        elif was_in_pool:
            left_pool.append(card.key)
    statuses.sort(key=lambda difference: (difference.after, difference.card_key))

    old_settings = _settings(before.format, play_key_defaults)
    new_settings = _settings(after.format, play_key_defaults)
    return FormatComparison(
        before=before,
        after=after,
        settings=_setting_differences(old_settings, new_settings),
        statuses=statuses,
        joined_pool=joined_pool,
        left_pool=left_pool,
    )


def _setting_differences(
    old_settings: dict[str, object], new_settings: dict[str, object]
) -> list[SettingDifference]:
    differences = []
    for key in old_settings | new_settings:
        old_value = old_settings.get(key)
        new_value = new_settings.get(key)
        if _comparable(old_value) != _comparable(new_value):
            differences.append(SettingDifference(key, old_value, new_value))
    return differences


def _comparable(value: object) -> object:
    """An array is a list in a file, and a tuple as a default."""
    if isinstance(value, tuple):
        return list(value)
    return value


def _settings(format: Format, play_key_defaults: Mapping[str, object]) -> dict[str, object]:
    """The values that hold in a format, by dotted key, with those that come from its game."""
    settings: dict[str, object] = {}
    for key, (value, _document) in format.origins.items():
        if value != {}:
            settings[".".join(key)] = value
    for zone in format.zones.values():
        settings[f"zones.{zone.id}.admits"] = zone.admits

    setup = format.setup
    settings["setup.hand"] = setup.hand
    settings["setup.shields"] = setup.shields
    settings["setup.draw"] = setup.draw
    settings["setup.first_player_draws"] = setup.first_player_draws
    settings["setup.refill"] = setup.refill
    for name, default in play_key_defaults.items():
        settings[f"setup.{name}"] = setup.play_keys.get(name, default)

    settings["pool"] = " ".join(f"({pool_query.query})" for pool_query in format.pool_queries)
    return settings
