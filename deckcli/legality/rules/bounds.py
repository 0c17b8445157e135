"""A total that must lie within bounds, when unknown cards leave only a range for it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from deckcli.base.words import join_words
from deckcli.formats import FormatOnDate
from deckcli.model import Card, Finding, Rule


class Bounds(Protocol):
    @property
    def min(self) -> int: ...
    @property
    def max(self) -> int | None: ...
    @property
    def sizes(self) -> Sequence[int]: ...


class Breach(NamedTuple):
    total: int
    """The possible total that comes nearest to being allowed."""
    change: int
    """The smallest change that would be allowed: negative to remove."""


def breach(bounds: Bounds, low: int, high: int) -> Breach | None:
    """None if any total from `low` to `high` is allowed."""
    if bounds.sizes:
        nearest = ((max(low, min(high, size)), size) for size in bounds.sizes)
        best = min(
            (Breach(total, size - total) for total, size in nearest),
            key=lambda found: abs(found.change),
        )
        return best if best.change else None
    if high < bounds.min:
        return Breach(high, bounds.min - high)
    return Breach(low, bounds.max - low) if bounds.max is not None and low > bounds.max else None


def allowed(bounds: Bounds) -> str:
    """`exactly 40`, `40 to 60`, `at most 15`, `0 or 15`."""
    if bounds.sizes:
        return join_words([str(size) for size in bounds.sizes], "or")
    if bounds.max is None:
        return f"at least {bounds.min}"
    if bounds.min == bounds.max:
        return f"exactly {bounds.min}" if bounds.min else "none"
    return f"{bounds.min} to {bounds.max}" if bounds.min else f"at most {bounds.max}"


def demand(bounds: Bounds) -> str:
    return f"{'needs' if bounds.min or bounds.sizes else 'allows'} {allowed(bounds)}"


def shares(amounts: Mapping[Card, int]) -> str:
    """`3 Sangan and 2 Kuriboh`, the most first."""
    return join_words(
        [f"{n} {card.name}" for card, n in sorted(amounts.items(), key=lambda item: -item[1])],
        most=6,
    )


def rule_finding(
    name: str, rule: Rule, format_on_date: FormatOnDate, found: str, fix: str
) -> Finding:
    """The finding of one of a format's `[rules]`, or its advice."""
    zones = join_words([format_on_date.format.game.zone(zone).name for zone in rule.zones])
    advice = rule.severity == "note"
    message = found + (f" in the {zones}" if zones else "")
    message += (
        f"; the advice is {allowed(rule)}"
        if advice
        else f"; {format_on_date.format.id} {demand(rule)}"
    )
    message += f": {rule.why}" if rule.why else ""
    return Finding("advice" if advice else name, rule.severity, message, fix="" if advice else fix)
