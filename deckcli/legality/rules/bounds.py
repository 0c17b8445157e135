"""Totals that must lie within bounds, when unknown cards leave only a range for them."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from deckcli.base.words import join_words


class Bounds(Protocol):
    """A zone, or one of a format's `[rules]`."""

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
    """The smallest change that would make it allowed: negative to remove."""


def find_breach(bounds: Bounds, least: int, most: int) -> Breach | None:
    """None if any total from `least` to `most` is allowed."""
    if bounds.sizes:
        return _breach_of_sizes(bounds.sizes, least, most)
    if most < bounds.min:
        return Breach(total=most, change=bounds.min - most)
    if bounds.max is not None and least > bounds.max:
        return Breach(total=least, change=bounds.max - least)
    return None


def _breach_of_sizes(sizes: Sequence[int], least: int, most: int) -> Breach | None:
    breaches = []
    for size in sizes:
        if least <= size <= most:
            return None
        nearest_total = least if size < least else most
        breaches.append(Breach(total=nearest_total, change=size - nearest_total))
    return min(breaches, key=lambda breach: abs(breach.change))


def allowed(bounds: Bounds) -> str:
    """`exactly 40`, `40 to 60`, `at most 15`, `0 or 15`."""
    if bounds.sizes:
        return join_words([str(size) for size in bounds.sizes], "or")
    if bounds.max is None:
        return f"at least {bounds.min}"
    if bounds.max == 0:
        return "none"
    if bounds.min == bounds.max:
        return f"exactly {bounds.min}"
    if bounds.min == 0:
        return f"at most {bounds.max}"
    return f"{bounds.min} to {bounds.max}"


def requirement(bounds: Bounds) -> str:
    """`needs 40 to 60`, `allows at most 15`."""
    verb = "needs" if bounds.min or bounds.sizes else "allows"
    return f"{verb} {allowed(bounds)}"
