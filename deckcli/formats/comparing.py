"""What differs between two formats, or one format on two days."""

from typing import Any, NamedTuple

from deckcli.formats.format_on_date import FormatOnDate


class Change(NamedTuple):
    name: str
    before: Any
    after: Any


class Comparison(NamedTuple):
    rules: list[Change]
    cards: list[Change]
    """Cards in both pools whose standing differs."""
    joined: list[str]
    left: list[str]


def compare(before: FormatOnDate, after: FormatOnDate) -> Comparison:
    old, new = _rules(before), _rules(after)
    rules = [
        Change(key, old.get(key), new.get(key))
        for key in {**old, **new}
        if old.get(key) != new.get(key)
    ]
    cards: list[Change] = []
    joined: list[str] = []
    left: list[str] = []
    for card in before.card_pool.catalogue.cards():
        was_out, is_out = bool(before.why_not_in_pool[card]), bool(after.why_not_in_pool[card])
        if was_out != is_out:
            (joined if was_out else left).append(card.key)
        elif (was := before.status(card)) != (now := after.status(card)):
            cards.append(Change(card.key, was, now))
    return Comparison(
        rules, sorted(cards, key=lambda change: (change.after, change.name)), joined, left
    )


def _rules(format_on_date: FormatOnDate) -> dict[str, Any]:
    format = format_on_date.format
    rules = {".".join(key): value for key, (value, _) in format.origins.items() if value != {}}
    rules |= {f"zones.{zone.id}.admits": zone.admits for zone in format.zones.values()}
    rules |= {
        f"setup.{key}": value
        for key, value in format.setup._asdict().items()
        if key != "hand_changes"
    }
    return rules | {"pool": " ".join(f"({pool.query})" for pool in format.pool_queries)}
