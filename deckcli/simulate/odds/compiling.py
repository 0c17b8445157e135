"""A condition boiled down for a deck: cards that it cannot tell apart become one class, and it becomes a formula.

A formula is `True`, `False`, `(">=", counter, n)`, `("<", counter, n)`, `("and", parts)` or `("or", parts)`. Plain
tuples hash quickly, and the exact solver merges the many deals that leave the same formula to be met.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import reduce
from itertools import combinations
from operator import and_, or_
from typing import Any, NamedTuple

from deckcli.base.errors import DeckcliError
from deckcli.simulate.odds.conditions import Combo, Condition, Count, Place, Subject
from deckcli.simulate.odds.groups import Members
from deckcli.simulate.pile import CardCopies

Formula = bool | tuple[Any, ...]


class Counter(NamedTuple):
    """Counts the cards of some classes in a place, or how many of those classes are there at all."""

    place: Place
    classes: frozenset[int]
    distinct: bool


class Problem(NamedTuple):
    formula: Formula
    counters: Sequence[Counter]
    class_of: Sequence[int]
    """For each stack. Class 0 is the cards that make no difference."""
    sizes: Sequence[int]

    @property
    def places(self) -> set[Place]:
        return {counter.place for counter in self.counters}

    def holds(self, counts: Mapping[Place, Any], formula: Formula | None = None) -> Any:
        """Whether the cards of each class in each place meet the formula. The counts are numbers, or arrays of them."""
        totals: dict[int, Any] = {}

        def total(index: int) -> Any:
            if index not in totals:
                place, classes, distinct = self.counters[index]
                held = (counts[place][one] for one in classes)
                totals[index] = sum((count > 0) * 1 for count in held) if distinct else sum(held)
            return totals[index]

        def value(part: Formula) -> Any:
            if isinstance(part, bool):
                return part
            if part[0] in ("and", "or"):
                return reduce(and_ if part[0] == "and" else or_, map(value, part[1]))
            return total(part[1]) >= part[2] if part[0] == ">=" else total(part[1]) < part[2]

        return value(self.formula if formula is None else formula)

    def as_seen(self) -> Formula:
        """What a player can tell of the formula: of hidden cards they hope the best."""
        return rewritten(
            self.formula, lambda atom: atom if self.counters[atom[1]].place == "hand" else True
        )


def joined(operator: str, parts: Iterable[Formula]) -> Formula:
    decisive = operator == "or"
    kept: set[Formula] = set()
    for part in parts:
        if part is decisive:
            return decisive
        if not isinstance(part, bool):
            kept.update(part[1] if part[0] == operator else [part])
    return (operator, frozenset(kept)) if len(kept) > 1 else kept.pop() if kept else not decisive


def rewritten(formula: Formula, change: Callable[[tuple[Any, ...]], Formula]) -> Formula:
    """The formula with each comparison changed, and simplified."""
    if isinstance(formula, bool):
        return formula
    if formula[0] in ("and", "or"):
        return joined(formula[0], (rewritten(part, change) for part in formula[1]))
    return change(formula)


def comparisons(formula: Formula) -> Iterator[tuple[Any, ...]]:
    if isinstance(formula, bool):
        return
    if formula[0] in ("and", "or"):
        yield from (comparison for part in formula[1] for comparison in comparisons(part))
    else:
        yield formula


def problem_of(
    condition: Condition,
    stacks: Sequence[CardCopies],
    members: Callable[[Subject], Members],
    apart: Iterable[Members] = (),
) -> Problem:
    """`apart` are further groups that must not be merged with other cards."""
    counters: dict[tuple[Place, Members, bool], int] = {}

    def at_least(counts: Sequence[Count], number: int, negated: bool) -> Formula:
        cards = frozenset[int]().union(
            *(members(subject) for count in counts for subject in count.subjects)
        )
        if number <= 0 or not cards:
            return (number <= 0) != negated
        counter = counters.setdefault((counts[0].place, cards, counts[0].distinct), len(counters))
        return "<" if negated else ">=", counter, number

    def formula_of(part: Condition, negated: bool) -> Formula:
        every, some = ("or", "and") if negated else ("and", "or")
        if isinstance(part, Count):
            above = [] if part.most is None else [at_least([part], part.most + 1, not negated)]
            return joined(every, [at_least([part], part.least, negated), *above])
        if isinstance(part, Combo):
            # Hall's theorem: each term can have its own cards just when every set of terms has enough between them.
            subsets = (
                s for size in range(len(part.counts)) for s in combinations(part.counts, size + 1)
            )
            return joined(
                every, [at_least(s, sum(count.least for count in s), negated) for s in subsets]
            )
        if part.operator == "not":
            return formula_of(part.parts[0], not negated)
        return joined(
            every if part.operator == "and" else some,
            [formula_of(one, negated) for one in part.parts],
        )

    formula = formula_of(condition, False)
    groups = [*(cards for _, cards, _ in counters), *apart]
    by_name = {index for _, cards, distinct in counters if distinct for index in cards}
    classes: dict[tuple[object, ...], int] = {(None, *[False] * len(groups)): 0}
    class_of = [
        classes.setdefault(
            (stack.card if index in by_name else None, *(index in group for group in groups)),
            len(classes),
        )
        for index, stack in enumerate(stacks)
    ]
    for _, cards, distinct in counters:
        if distinct and len({class_of[index] for index in cards}) > len(
            {stacks[index].card for index in cards}
        ):
            raise DeckcliError("distinct() needs all copies of a card to have the same tags")
    sizes = [
        sum(s.copies for s, its in zip(stacks, class_of, strict=True) if its == one)
        for one in range(len(classes))
    ]
    merged = [
        Counter(place, frozenset(class_of[i] for i in cards), distinct)
        for place, cards, distinct in counters
    ]
    return Problem(formula, merged, class_of, sizes)
