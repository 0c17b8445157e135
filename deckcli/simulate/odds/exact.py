"""Exact odds: a dynamic programme over classes of cards, in integers, divided once at the end."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from math import comb
from typing import Any

from deckcli.simulate.odds.compiling import Formula, Problem, comparisons, joined

Ways = Mapping[tuple[int, int], Any]
"""The ways to meet a formula, by how many cards that matter are in the hand and among the shields."""

BUDGET = 400_000
"""Steps that take about half a second."""


class TooLongError(Exception):
    """The exact answer would take longer than is worth waiting for."""


def winning_ways(
    problem: Problem,
    hand: int,
    shields: int,
    budget: float = BUDGET,
    choose: Callable[[int, int, int], Any] | None = None,
) -> Ways:
    """One run serves every hand size up to `hand`. Class 0 is left to `favourable`.

    `choose(class, in_hand, in_shields)` gives the ways to deal a class, if they are not those of `problem.sizes`.
    """
    sizes, counters = problem.sizes, problem.counters
    states: dict[Formula, dict[tuple[int, int], Any]] = {problem.formula: {(0, 0): 1}}
    room = [
        sum(1 if distinct else sizes[one] for one in classes) for _, classes, distinct in counters
    ]
    enough = [0] * len(counters)
    for _, index, needed in comparisons(problem.formula):
        enough[index] = max(enough[index], needed)
    for one in range(1, len(sizes)):
        touched = {
            index: counter for index, counter in enumerate(counters) if one in counter.classes
        }
        for index, (_, _, distinct) in touched.items():
            room[index] -= 1 if distinct else sizes[one]
        picks = [
            (h, s)
            for h in range(min(hand, sizes[one]) + 1)
            for s in range(min(shields, sizes[one] - h) + 1)
        ]
        # The next step's cost is known before it is taken.
        budget -= len(picks) * sum(_size(formula) + len(ways) for formula, ways in states.items())
        if budget < 0:
            raise TooLongError
        following: dict[Formula, dict[tuple[int, int], Any]] = {}
        # A third copy often leaves the same formula as a second, and many formulas share their parts.
        after: dict[tuple[int, ...], Callable[[Formula], Formula]] = {}
        for in_hand, in_shields in picks:
            amounts = {
                "hand": in_hand,
                "shields": in_shields,
                "deck": sizes[one] - in_hand - in_shields,
            }
            gains = {
                i: min(1 if c.distinct else enough[i], amounts[c.place]) for i, c in touched.items()
            }
            left_of = after.setdefault(tuple(gains.values()), _after(gains, room))
            weight = (
                choose(one, in_hand, in_shields)
                if choose
                else deals(sizes[one], in_hand, in_shields)
            )
            for formula, ways in states.items():
                fitting = [(h + in_hand, s + in_shields, n) for (h, s), n in ways.items()]
                fitting = [(h, s, n) for h, s, n in fitting if h <= hand and s <= shields]
                if fitting and (rest := left_of(formula)) is not False:
                    merged = following.setdefault(rest, {})
                    for h, s, n in fitting:
                        merged[h, s] = merged.get((h, s), 0) + n * weight
        states = following
    return states.get(True, {})


def deals(size: int, hand: int, shields: int) -> int:
    """The ways to deal a hand and shields from some cards."""
    return comb(size, hand) * comb(size - hand, shields) if size >= hand else 0


def favourable(
    ways: Ways, blanks: Any, hand: int, shields: int, choose: Callable[[Any, int, int], Any] = deals
) -> Any:
    """The winning deals, once cards that make no difference have filled the places that are left."""
    return sum(
        n * choose(blanks, hand - h, shields - s)
        for (h, s), n in ways.items()
        if h <= hand and s <= shields
    )


def dealt_shields(problem: Problem, shields: int) -> int:
    """Cards that nobody asks about might as well still be in the deck."""
    return shields if problem.places - {"hand"} else 0


def probability(problem: Problem, hand: int, shields: int, budget: float = BUDGET) -> float:
    return probabilities(problem, [hand], shields, budget)[hand]


def probabilities(
    problem: Problem, hands: Sequence[int], shields: int, budget: float
) -> dict[int, float]:
    """The odds for each hand size, from one run."""
    shields, size = dealt_shields(problem, shields), sum(problem.sizes)
    ways = winning_ways(problem, max(hands), shields, budget)
    return {
        hand: int(favourable(ways, problem.sizes[0], hand, shields)) / deals(size, hand, shields)
        for hand in hands
    }


def distribution(copies: int, size: int, hand: int, most: int) -> list[float]:
    """The odds of 0, 1, ... of some copies in a hand, the last being for `most` or more."""
    exactly = [
        comb(copies, n) * comb(size - copies, hand - n) if n <= hand else 0 for n in range(most)
    ]
    return [ways / comb(size, hand) for ways in (*exactly, comb(size, hand) - sum(exactly))]


def _after(gains: Mapping[int, int], room: Sequence[int]) -> Callable[[Formula], Formula]:
    """What is left of a formula once some counters have gained, with only so much `room` to gain more."""

    @cache
    def left_of(formula: Formula) -> Formula:
        if isinstance(formula, bool):
            return formula
        if formula[0] in ("and", "or"):
            return joined(formula[0], map(left_of, formula[1]))
        sign, counter, needed = formula
        if counter not in gains:
            return formula
        needed -= gains[counter]
        return (
            (sign, counter, needed)
            if 0 < needed <= room[counter]
            else bool((needed <= 0) == (sign == ">="))
        )

    return left_of


def _size(formula: Formula) -> int:
    return (
        1
        if isinstance(formula, bool) or formula[0] not in ("and", "or")
        else 1 + sum(map(_size, formula[1]))
    )
