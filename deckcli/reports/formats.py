"""Describes formats."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from deckcli.base import places
from deckcli.base.words import clipped, join_words, pluralize, printable
from deckcli.formats import FormatOnDate
from deckcli.formats.comparing import Comparison
from deckcli.legality.rules.bounds import allowed
from deckcli.model import Format, Restrictions
from deckcli.reports.style import bold, table


def summary_data(format: Format) -> dict[str, Any]:
    return {
        "id": format.id,
        "name": format.name,
        "game": format.game.id,
        "description": format.description,
        "file": places.shown(format.path),
        "bundled": places.is_bundled(format.path),
        "copies": format.copies,
        "zones": {
            z.id: {"min": z.min, "max": z.max, "sizes": z.sizes, "admits": z.admits}
            for z in format.zones.values()
        },
    }


def listing(formats: Sequence[Format]) -> str:
    def sizes(format: Format) -> str:
        spans = (
            (zone, "+" if zone.max is None else f"-{zone.max}" * (zone.max != zone.min))
            for zone in format.zones.values()
        )
        return ", ".join(f"{zone.heading} {zone.min}{span}" for zone, span in spans)

    return table([(r.id, r.name, sizes(r)) for r in formats], ["Format", "Name", "Sizes"]) + "\n"


def rules_of(format_on_date: FormatOnDate) -> Iterator[tuple[str, Any, str]]:
    """Each merged rule: its key, its value, and the file that it came from."""
    format = format_on_date.format
    game_file = places.shown(format.game.path)
    for zone in format.zones.values():
        if zone.admits and ("zones", zone.id, "admits") not in format.origins:
            yield f"zones.{zone.id}.admits", zone.admits, game_file
    for key, value in format.game.written_setup.items():
        if ("setup", key) not in format.origins:
            yield f"setup.{key}", value, game_file
    for path, (value, document) in format.origins.items():
        if value != {}:
            yield ".".join(path), value, places.shown(document.path)
    for pool in format.pool_queries:
        yield "pool", pool.query, places.shown(pool.document.path)
    for layer in format.own_lists:
        origin = places.shown(layer.document.path) if layer.document else ""
        for key, value in (layer.document.data["list"] if layer.document else {}).items():
            yield from (
                [(f"list.{key}", value, origin)]
                if getattr(layer, key) != getattr(Restrictions(), key)
                else []
            )


def list_data(format_on_date: FormatOnDate) -> dict[str, Any]:
    """The list in force with the format's layers over it."""

    def name(key: str) -> str:
        return format_on_date.card_pool.catalogue.name_of(key)

    limits = {name(key): limit.copies for key, limit in sorted(format_on_date.limits.items())}
    return {
        "banned": [card for card, copies in limits.items() if not copies],
        "limits": {
            card: copies
            for card, copies in limits.items()
            if copies and copies != format_on_date.copies
        },
        "points": {
            name(key): points for key, points in sorted(format_on_date.points.items()) if points
        },
        "shared": {
            pool: {"max": s.max, "cards": sorted(map(name, s.cards))}
            for pool, s in format_on_date.shared_limits.items()
        },
    }


def details_data(format_on_date: FormatOnDate) -> dict[str, Any]:
    rules = [
        {"key": key, "value": value, "file": file} for key, value, file in rules_of(format_on_date)
    ]
    ban_list = {
        "list_date": format_on_date.list_date,
        "list_source": format_on_date.ban_list and format_on_date.ban_list.source,
    }
    return {
        "format": format_on_date.format.id,
        **summary_data(format_on_date.format),
        "rules": rules,
        **ban_list,
        "list": list_data(format_on_date),
    }


def details(format_on_date: FormatOnDate, whole_list: bool) -> str:
    format = format_on_date.format
    lines = [
        bold(f"{format.id}: {format.name}"),
        *map(printable, filter(None, [format.description])),
    ]
    lines.append(
        printable("; ".join(f"{zone.name}: {allowed(zone)}" for zone in format.zones.values()))
    )
    order = ["copies", "zones", "pool", "lists", "list_date", "released_by", "list", "rules"]
    rank = {key: place for place, key in enumerate(order)}
    rules = sorted(
        rules_of(format_on_date),
        key=lambda rule: (rank.get(rule[0].split(".")[0], len(order)), rule[0]),
    )
    rows = [
        (key, _value(value), file)
        for key, value, file in rules
        if not key.endswith((".why", ".what"))
    ]
    lines += ["", table(rows, ["Rule", "Value", "From"]), ""]
    if format_on_date.ban_list:
        lines.append(
            printable(
                f"List of {format_on_date.ban_list.effective}, known to hold until {format_on_date.ban_list.until} ({format_on_date.ban_list.source})"
            )
        )
    elif format_on_date.ban_list_lookup:
        lines.append(f"No list is known for {format_on_date.day}")
    entries = list_data(format_on_date)
    groups: dict[str, list[str]] = {"Banned": entries["banned"]}
    for card, copies in sorted(entries["limits"].items(), key=lambda item: item[1]):
        groups.setdefault(f"Limit {copies}", []).append(card)
    groups |= {
        f"{pool} ({shared['max']} in all)": shared["cards"]
        for pool, shared in entries["shared"].items()
    }
    groups["Points"] = [
        f"{card} {points}"
        for card, points in sorted(entries["points"].items(), key=lambda i: -i[1])
    ]
    for title, cards in groups.items():
        if cards and whole_list:
            lines += [bold(title), *(f"  {printable(card)}" for card in cards)]
        elif cards:
            lines.append(
                printable(f"{title}: {pluralize(len(cards), 'card')}: {join_words(cards, most=3)}")
            )
    if not whole_list and any(len(cards) > 3 for cards in groups.values()):
        lines.append("Add --cards to see them all.")
    return "\n".join(lines).rstrip() + "\n"


def _value(value: Any) -> str:
    return clipped(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False), 44)


def comparison_data(before: FormatOnDate, after: FormatOnDate, found: Comparison) -> dict[str, Any]:
    def side(format_on_date: FormatOnDate) -> dict[str, Any]:
        return {
            "format": format_on_date.format.id,
            "date": format_on_date.day,
            "list_date": format_on_date.list_date,
        }

    changes = {
        "rules": [c._asdict() for c in found.rules],
        "cards": [c._asdict() for c in found.cards],
    }
    return {
        "before": side(before),
        "after": side(after),
        **changes,
        "joined": found.joined,
        "left": found.left,
    }


def comparison(before: FormatOnDate, after: FormatOnDate, found: Comparison) -> str:
    titles = [
        format_on_date.format.id
        + (f" {format_on_date.list_date}" if format_on_date.list_date else "")
        for format_on_date in (before, after)
    ]
    blocks = []
    for heading, changes in (("Rule", found.rules), ("Card", found.cards)):
        rows = [
            (name, *("" if value is None else _value(value) for value in values))
            for name, *values in changes
        ]
        blocks += [table(rows, [heading, *titles])] if rows else []
    for verb, cards in (
        ("Only in the second pool", found.joined),
        ("Only in the first pool", found.left),
    ):
        blocks += (
            [printable(f"{verb}: {pluralize(len(cards), 'card')} ({join_words(cards, most=5)})")]
            if cards
            else []
        )
    blocks = blocks or ["No difference."]
    if not before.card_pool.catalogue.complete:
        blocks.append(
            f"Only the cards at hand were compared; {before.card_pool.catalogue.missing_card_advice}."
        )
    return "\n\n".join(blocks) + "\n"
