"""The text and the JSON of the `formats` commands."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from deckcli.base import places
from deckcli.base.words import clipped, join_words, pluralize, printable
from deckcli.formats import FormatOnDate
from deckcli.formats.comparing import FormatComparison, SettingDifference, StatusDifference
from deckcli.formats.details import FormatDetails, FormatSetting
from deckcli.formats.lflist_export import ExportedLfList
from deckcli.legality.rules.bounds import allowed
from deckcli.model import Format, Zone
from deckcli.reports.style import bold, coloured, text_table
from deckcli.services.formats import FormatListing, LintResult
from deckcli.services.new_formats import SavedFormat
from deckcli.services.workspace import Workspace

_KEYS_SHOWN_FIRST = (
    "copies",
    "zones",
    "pool",
    "lists",
    "list_date",
    "released_by",
    "list",
    "rules",
)
_WORDING_KEYS = (".why", ".what")
"""These only word a rule's message, so the table of rules leaves them out."""
_VALUE_WIDTH = 44
_CARDS_NAMED_PER_GROUP = 3
_CARDS_NAMED_PER_POOL = 5


def listing_text(listing: FormatListing) -> str:
    rows = []
    for format in listing.formats:
        sizes = ", ".join(_zone_size_text(zone) for zone in format.zones.values())
        rows.append((format.id, format.name, sizes))
    return text_table(rows, ["Format", "Name", "Sizes"]) + "\n"


def _zone_size_text(zone: Zone) -> str:
    if zone.max is None:
        return f"{zone.heading} {zone.min}+"
    if zone.max == zone.min:
        return f"{zone.heading} {zone.min}"
    return f"{zone.heading} {zone.min}-{zone.max}"


def listing_json(listing: FormatListing) -> dict[str, Any]:
    return {"formats": [_format_json(format) for format in listing.formats]}


def _format_json(format: Format) -> dict[str, Any]:
    return {
        "id": format.id,
        "name": format.name,
        "game": format.game.id,
        "description": format.description,
        "file": places.short_path(format.path),
        "bundled": places.is_bundled(format.path),
        "copies": format.copies,
        "zones": _zones_json(format),
    }


def _zones_json(format: Format) -> dict[str, Any]:
    return {
        zone.id: {"min": zone.min, "max": zone.max, "sizes": zone.sizes, "admits": zone.admits}
        for zone in format.zones.values()
    }


def details_text(details: FormatDetails, name_every_card: bool) -> str:
    format = details.format_on_date.format
    lines = [bold(f"{format.id}: {format.name}")]
    if format.description:
        lines.append(printable(format.description))
    sizes = "; ".join(f"{zone.name}: {allowed(zone)}" for zone in format.zones.values())
    lines.append(printable(sizes))
    lines.extend(["", _settings_table(details.settings), ""])

    ban_list = details.format_on_date.ban_list
    if ban_list:
        title = f"Ban list of {ban_list.effective}, known to hold until {ban_list.until}"
        lines.append(printable(f"{title} ({ban_list.source})"))
    elif details.format_on_date.lacks_ban_list:
        lines.append(f"No ban list is known for {details.format_on_date.day}")

    groups = _card_groups(details)
    if name_every_card:
        lines.extend(_whole_groups(groups))
    else:
        lines.extend(_group_summaries(groups))
    return "\n".join(lines).rstrip() + "\n"


def _settings_table(settings: Sequence[FormatSetting]) -> str:
    rows = []
    for setting in sorted(settings, key=_setting_order):
        if not setting.key.endswith(_WORDING_KEYS):
            rows.append((setting.key, _value_text(setting.value), places.short_path(setting.path)))
    return text_table(rows, ["Rule", "Value", "From"])


def _setting_order(setting: FormatSetting) -> tuple[int, str]:
    first_part = setting.key.split(".")[0]
    if first_part in _KEYS_SHOWN_FIRST:
        return _KEYS_SHOWN_FIRST.index(first_part), setting.key
    return len(_KEYS_SHOWN_FIRST), setting.key


def _value_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        return clipped(value, _VALUE_WIDTH)
    return clipped(json.dumps(value, ensure_ascii=False), _VALUE_WIDTH)


def _card_groups(details: FormatDetails) -> dict[str, list[str]]:
    """The restricted cards under their titles: the lowest limit first, the most points first."""
    groups = {"Banned": details.banned}
    for name in sorted(details.limits, key=lambda name: details.limits[name]):
        groups.setdefault(f"Limit {details.limits[name]}", []).append(name)
    for name, shared_limit in details.shared_limits.items():
        groups[f"{name} ({shared_limit.max} in all)"] = list(shared_limit.cards)
    costliest_first = sorted(details.points, key=lambda name: -details.points[name])
    groups["Points"] = [f"{name} {details.points[name]}" for name in costliest_first]
    return {title: cards for title, cards in groups.items() if cards}


def _whole_groups(groups: dict[str, list[str]]) -> list[str]:
    lines = []
    for title, cards in groups.items():
        lines.append(bold(title))
        lines.extend(f"  {printable(card)}" for card in cards)
    return lines


def _group_summaries(groups: dict[str, list[str]]) -> list[str]:
    lines = []
    for title, cards in groups.items():
        examples = join_words(cards, most=_CARDS_NAMED_PER_GROUP)
        lines.append(printable(f"{title}: {pluralize(len(cards), 'card')}: {examples}"))
    if any(len(cards) > _CARDS_NAMED_PER_GROUP for cards in groups.values()):
        lines.append("Add --cards to see them all.")
    return lines


def details_json(details: FormatDetails, workspace: Workspace) -> dict[str, Any]:
    format = details.format_on_date.format
    ban_list = details.format_on_date.ban_list
    return {
        "format": format.id,
        **_format_json(format),
        "rules": [
            {"key": setting.key, "value": setting.value, "file": places.short_path(setting.path)}
            for setting in details.settings
        ],
        "list_date": details.format_on_date.list_date,
        "list_source": ban_list.source if ban_list else None,
        "list": {
            "banned": details.banned,
            "limits": details.limits,
            "points": details.points,
            "shared": {
                name: {"max": shared_limit.max, "cards": shared_limit.cards}
                for name, shared_limit in details.shared_limits.items()
            },
        },
        "date": workspace.day,
        "card_data": workspace.card_data(),
    }


def comparison_text(comparison: FormatComparison) -> str:
    blocks = []
    if comparison.settings:
        blocks.append(_differences_table("Rule", comparison.settings, comparison))
    if comparison.statuses:
        blocks.append(_differences_table("Card", comparison.statuses, comparison))
    if comparison.joined_pool:
        blocks.append(_pool_difference("Only in the second pool", comparison.joined_pool))
    if comparison.left_pool:
        blocks.append(_pool_difference("Only in the first pool", comparison.left_pool))
    if not blocks:
        blocks.append("No difference.")
    catalogue = comparison.before.card_pool.catalogue
    if not catalogue.complete:
        blocks.append(f"Only the known cards were compared; {catalogue.missing_card_advice}.")
    return "\n\n".join(blocks) + "\n"


def _differences_table(
    heading: str,
    differences: Sequence[SettingDifference | StatusDifference],
    comparison: FormatComparison,
) -> str:
    rows = [(name, _value_text(before), _value_text(after)) for name, before, after in differences]
    return text_table(
        rows, [heading, _side_title(comparison.before), _side_title(comparison.after)]
    )


def _side_title(format_on_date: FormatOnDate) -> str:
    if format_on_date.list_date:
        return f"{format_on_date.format.id} {format_on_date.list_date}"
    return format_on_date.format.id


def _pool_difference(title: str, cards: Sequence[str]) -> str:
    examples = join_words(cards, most=_CARDS_NAMED_PER_POOL)
    return printable(f"{title}: {pluralize(len(cards), 'card')} ({examples})")


def comparison_json(comparison: FormatComparison, workspace: Workspace) -> dict[str, Any]:
    return {
        "before": _side_json(comparison.before),
        "after": _side_json(comparison.after),
        "rules": [
            {"name": setting.key, "before": setting.before, "after": setting.after}
            for setting in comparison.settings
        ],
        "cards": [
            {"name": status.card_key, "before": status.before, "after": status.after}
            for status in comparison.statuses
        ],
        "joined": comparison.joined_pool,
        "left": comparison.left_pool,
        "card_data": workspace.card_data(),
    }


def _side_json(format_on_date: FormatOnDate) -> dict[str, Any]:
    return {
        "format": format_on_date.format.id,
        "date": format_on_date.day,
        "list_date": format_on_date.list_date,
    }


def lint_text(result: LintResult) -> str:
    lines = []
    for problem in result.problems:
        message = "\n".join(printable(line) for line in problem.message.split("\n"))
        lines.append(f"{coloured(problem.severity)}: {message}")
    files = pluralize(len(result.paths), "file")
    errors = pluralize(result.error_count, "error")
    warnings = pluralize(result.warning_count, "warning")
    lines.append(f"{files}: {errors}, {warnings}")
    return "\n".join(lines) + "\n"


def lint_json(result: LintResult) -> dict[str, Any]:
    return {
        "files": [places.short_path(path) for path in result.paths],
        "problems": [
            {"severity": problem.severity, "message": problem.message}
            for problem in result.problems
        ],
    }


def saved_text(saved_formats: Sequence[SavedFormat]) -> str:
    lines = []
    for saved in saved_formats:
        line = f"Wrote {saved.path}. Use it with: deckcli check DECK -f {saved.format_name}"
        lines.append(printable(line))
    return "\n".join(lines) + "\n"


def saved_json(saved_formats: Sequence[SavedFormat]) -> dict[str, Any]:
    return {
        "written": [str(saved.path) for saved in saved_formats],
        "formats": [saved.format_name for saved in saved_formats],
    }


def export_json(
    exported: ExportedLfList, saved_to: Path | None, workspace: Workspace
) -> dict[str, Any]:
    return {
        "text": exported.text,
        "written": [str(saved_to)] if saved_to else [],
        "format": exported.format.id,
        "warnings": exported.warnings,
        "date": workspace.day,
        "card_data": workspace.card_data(),
    }


def schema_text(schema: dict[str, Any]) -> str:
    return json.dumps(schema, indent=2) + "\n"
