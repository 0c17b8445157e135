"""Describes formats."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from deckcli.base import places
from deckcli.base.words import clipped, counted, listed, safe
from deckcli.formats import Rulebook
from deckcli.formats.comparing import Comparison
from deckcli.legality.rules.bounds import allowed
from deckcli.model import Restrictions, Ruleset
from deckcli.reports.style import bold, table


def summary_data(ruleset: Ruleset) -> dict[str, Any]:
    return {
        "id": ruleset.id,
        "name": ruleset.name,
        "game": ruleset.game.id,
        "description": ruleset.description,
        "file": places.shown(ruleset.documents[-1].path),
        "bundled": places.is_bundled(ruleset.documents[-1].path),
        "copies": ruleset.copies,
        "zones": {
            z.id: {"min": z.min, "max": z.max, "sizes": z.sizes, "admits": z.admits} for z in ruleset.zones.values()
        },
    }


def listing(rulesets: Sequence[Ruleset]) -> str:
    def sizes(ruleset: Ruleset) -> str:
        spans = (
            (zone, "+" if zone.max is None else f"-{zone.max}" * (zone.max != zone.min))
            for zone in ruleset.zones.values()
        )
        return ", ".join(f"{zone.heading} {zone.min}{span}" for zone, span in spans)

    return table([(r.id, r.name, sizes(r)) for r in rulesets], ["Format", "Name", "Sizes"]) + "\n"


def rules_of(book: Rulebook) -> Iterator[tuple[str, Any, str]]:
    """Each merged rule: its key, its value, and the file that it came from."""
    ruleset = book.ruleset
    game_file = places.shown(ruleset.game.path)
    for zone in ruleset.zones.values():
        if zone.admits and ("zones", zone.id, "admits") not in ruleset.origins:
            yield f"zones.{zone.id}.admits", zone.admits, game_file
    for key, value in ruleset.game.setup.items():
        if ("setup", key) not in ruleset.origins:
            yield f"setup.{key}", value, game_file
    for path, (value, document) in ruleset.origins.items():
        if value != {}:
            yield ".".join(path), value, places.shown(document.path)
    for pool in ruleset.pools:
        yield "pool", pool.query, places.shown(pool.document.path)
    for layer in ruleset.layers:
        origin = places.shown(layer.document.path) if layer.document else ""
        for key, value in (layer.document.data["list"] if layer.document else {}).items():
            yield from [(f"list.{key}", value, origin)] if getattr(layer, key) != getattr(Restrictions(), key) else []


def list_data(book: Rulebook) -> dict[str, Any]:
    """The list in force with the format's layers over it."""

    def name(key: str) -> str:
        return book.layout.catalogue.name_of(key)

    limits = {name(key): limit.copies for key, limit in sorted(book.limits.items())}
    return {
        "banned": [card for card, copies in limits.items() if not copies],
        "limits": {card: copies for card, copies in limits.items() if copies and copies != book.copies},
        "points": {name(key): points for key, points in sorted(book.points.items()) if points},
        "shared": {pool: {"max": s.max, "cards": sorted(map(name, s.cards))} for pool, s in book.shared.items()},
    }


def details_data(book: Rulebook) -> dict[str, Any]:
    rules = [{"key": key, "value": value, "file": file} for key, value, file in rules_of(book)]
    dated = {"list_date": book.list_date, "list_source": book.dated and book.dated.source}
    return {"format": book.ruleset.id, **summary_data(book.ruleset), "rules": rules, **dated, "list": list_data(book)}


def details(book: Rulebook, whole_list: bool) -> str:
    ruleset = book.ruleset
    lines = [bold(f"{ruleset.id}: {ruleset.name}"), *map(safe, filter(None, [ruleset.description]))]
    lines.append(safe("; ".join(f"{zone.name}: {allowed(zone)}" for zone in ruleset.zones.values())))
    order = ["copies", "zones", "pool", "lists", "list_date", "released_by", "list", "rules"]
    rank = {key: place for place, key in enumerate(order)}
    rules = sorted(rules_of(book), key=lambda rule: (rank.get(rule[0].split(".")[0], len(order)), rule[0]))
    rows = [(key, _value(value), file) for key, value, file in rules if not key.endswith((".why", ".what"))]
    lines += ["", table(rows, ["Rule", "Value", "From"]), ""]
    if book.dated:
        lines.append(
            safe(f"List of {book.dated.effective}, known to hold until {book.dated.until} ({book.dated.source})")
        )
    elif book.in_force:
        lines.append(f"No list is known for {book.day}")
    entries = list_data(book)
    groups: dict[str, list[str]] = {"Banned": entries["banned"]}
    for card, copies in sorted(entries["limits"].items(), key=lambda item: item[1]):
        groups.setdefault(f"Limit {copies}", []).append(card)
    groups |= {f"{pool} ({shared['max']} in all)": shared["cards"] for pool, shared in entries["shared"].items()}
    groups["Points"] = [f"{card} {points}" for card, points in sorted(entries["points"].items(), key=lambda i: -i[1])]
    for title, cards in groups.items():
        if cards and whole_list:
            lines += [bold(title), *(f"  {safe(card)}" for card in cards)]
        elif cards:
            lines.append(safe(f"{title}: {counted(len(cards), 'card')}: {listed(cards, most=3)}"))
    if not whole_list and any(len(cards) > 3 for cards in groups.values()):
        lines.append("Add --cards to see them all.")
    return "\n".join(lines).rstrip() + "\n"


def _value(value: Any) -> str:
    return clipped(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False), 44)


def comparison_data(before: Rulebook, after: Rulebook, found: Comparison) -> dict[str, Any]:
    def side(book: Rulebook) -> dict[str, Any]:
        return {"format": book.ruleset.id, "date": book.day, "list_date": book.list_date}

    changes = {"rules": [c._asdict() for c in found.rules], "cards": [c._asdict() for c in found.cards]}
    return {"before": side(before), "after": side(after), **changes, "joined": found.joined, "left": found.left}


def comparison(before: Rulebook, after: Rulebook, found: Comparison) -> str:
    titles = [book.ruleset.id + (f" {book.list_date}" if book.list_date else "") for book in (before, after)]
    blocks = []
    for heading, changes in (("Rule", found.rules), ("Card", found.cards)):
        rows = [(name, *("" if value is None else _value(value) for value in values)) for name, *values in changes]
        blocks += [table(rows, [heading, *titles])] if rows else []
    for verb, cards in (("Only in the second pool", found.joined), ("Only in the first pool", found.left)):
        blocks += [safe(f"{verb}: {counted(len(cards), 'card')} ({listed(cards, most=5)})")] if cards else []
    blocks = blocks or ["No difference."]
    if not before.layout.catalogue.complete:
        blocks.append(f"Only the cards at hand were compared; {before.layout.catalogue.advice}.")
    return "\n\n".join(blocks) + "\n"
