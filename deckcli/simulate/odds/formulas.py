"""Formulas: conditions reduced to thresholds on counters, joined by "and" and "or".

`starter and brick=0` becomes "counter 0 reaches 1, and counter 1 does not reach 1". A formula is
made of tuples and frozen sets, so equal formulas are equal keys of a dictionary. The exact solver
relies on that to merge the many deals that leave the same formula to be met.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import reduce
from operator import and_, or_
from typing import Any, Literal, NamedTuple

Connective = Literal["and", "or"]


class Threshold(NamedTuple):
    """A counter reaches a number, or else stays below it."""

    counter: int
    """An index into the condition's counters."""
    number: int
    must_reach: bool


class Junction(NamedTuple):
    """Two or more formulas under one connective. Make one with `join`, which simplifies it."""

    connective: Connective
    parts: frozenset["Formula"]


Formula = bool | Threshold | Junction
"""True and False are the formulas that are settled, whatever else is dealt."""


def join(connective: Connective, parts: Iterable[Formula]) -> Formula:
    """The simplest formula for these parts under a connective."""
    # One true part settles an "or", and one false part settles an "and".
    settling_value = connective == "or"
    open_parts: set[Formula] = set()
    for part in parts:
        if isinstance(part, bool):
            if part is settling_value:
                return settling_value
        elif isinstance(part, Junction) and part.connective == connective:
            open_parts.update(part.parts)
        else:
            open_parts.add(part)

    if not open_parts:
        return not settling_value
    if len(open_parts) == 1:
        return open_parts.pop()
    return Junction(connective, frozenset(open_parts))


def replace_thresholds(formula: Formula, replace: Callable[[Threshold], Formula]) -> Formula:
    """The formula with each threshold replaced, and then simplified."""
    if isinstance(formula, Junction):
        parts = [replace_thresholds(part, replace) for part in formula.parts]
        return join(formula.connective, parts)
    if isinstance(formula, Threshold):
        return replace(formula)
    return formula


def thresholds(formula: Formula) -> Iterator[Threshold]:
    """Every threshold of a formula, as often as it appears."""
    if isinstance(formula, Junction):
        for part in formula.parts:
            yield from thresholds(part)
    elif isinstance(formula, Threshold):
        yield formula


def evaluate(formula: Formula, totals: Mapping[int, Any]) -> Any:
    """Whether the counters' totals meet a formula.

    A total is a number, or an array with a number for each game. The answer is of the same kind.
    """
    if isinstance(formula, Junction):
        combine = and_ if formula.connective == "and" else or_
        return reduce(combine, (evaluate(part, totals) for part in formula.parts))
    if isinstance(formula, Threshold):
        if formula.must_reach:
            return totals[formula.counter] >= formula.number
        return totals[formula.counter] < formula.number
    return formula
