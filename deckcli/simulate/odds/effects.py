"""Cards that draw or dig, and the exact odds of a player who uses them.

The player holds them until the turn that is asked about. Then, for as long as the hand does not meet the condition,
they play the first that can be played, in the order of `Effect.priority`. From the cards looked at they take one that
meets the condition; else a card that can be played next; else one that the condition asks for. No choice rests on a
card that they have not seen.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import comb
from typing import Any, NamedTuple

from deckcli.simulate.odds.compiling import Problem, comparisons
from deckcli.simulate.odds.exact import BUDGET, TooLongError

Counts = tuple[int, ...]

_STEPS_PER_DEAL = 6


class Effect(NamedTuple):
    name: str
    draw: int = 0
    banish: int = 0
    """Cards banished unseen from the top of the deck first."""
    look: int = 0
    """Cards looked at, of which one is taken and the rest go to the bottom."""
    once_per_turn: bool = False
    no_other_draws: bool = False
    """No other effect may draw in the same turn, before or after."""
    needs: Mapping[str, int] = {}
    """Cards that other zones must hold to pay for it."""

    @property
    def depth(self) -> int:
        return self.banish + self.draw + self.look

    @property
    def priority(self) -> tuple[bool, int, bool, int, str]:
        """Most cards first. A choice is best made last, unless it rules out drawing."""
        return (
            bool(self.look) and not self.no_other_draws,
            -self.draw - self.look,
            self.no_other_draws,
            self.banish,
            self.name,
        )

    def allows(self, later: "Effect") -> bool:
        """Whether another can be played after it in the same turn."""
        if later.name == self.name and self.once_per_turn:
            return False
        return not ((self.no_other_draws and later.draw) or (later.no_other_draws and self.draw))

    def in_words(self) -> str:
        steps = {"banish": self.banish, "draw": self.draw, "look at": self.look}
        words = [f"{verb} {number}" for verb, number in steps.items() if number] + [
            "take 1"
        ] * bool(self.look)
        words += ["once per turn"] * self.once_per_turn + ["no other draws"] * self.no_other_draws
        return f"{self.name} ({', '.join(words)})"


Playable = Sequence[tuple[int, Effect]]
"""Each class that has an effect, in the order that they are played."""


def wanted_first(problem: Problem) -> list[int]:
    """The classes in the order that they are taken when none settles the matter: by how often they are asked for."""
    score = [0] * len(problem.sizes)
    for sign, counter, _ in comparisons(problem.as_seen()):
        for one in problem.counters[counter].classes:
            score[one] += 1 if sign == ">=" else -1
    return sorted(range(len(score)), key=lambda one: -score[one])


class Solver:
    """Follows every way that the cards can fall. Unseen cards are one pool, whether in the deck or banished."""

    def __init__(
        self, problem: Problem, effects: Playable, shields: int, budget: float = BUDGET
    ) -> None:
        self._problem = problem
        self._effects = effects
        self._shields = shields
        self._budget = budget
        self._seen_part = problem.as_seen()
        self._hidden_matters = bool(problem.places - {"hand"})
        self._wanted = wanted_first(problem)
        self._nothing = (0,) * len(problem.sizes)
        self._value = cache(self._value_of)
        self._is_met = cache(lambda hand: bool(problem.holds({"hand": hand}, self._seen_part)))

    def probability(self, hand: int) -> float:
        deck, barred = tuple(self._problem.sizes), frozenset[str]()
        return sum(
            odds * self._value(dealt, _less(deck, dealt), self._nothing, 0, barred)
            for odds, dealt in self._deals(deck, hand)
        )

    def _value_of(
        self, hand: Counts, unseen: Counts, bottom: Counts, banished: int, barred: frozenset[str]
    ) -> float:
        left = sum(unseen) - banished - self._shields
        playable = self._playable(barred, left)
        held = next(((one, effect) for one, effect in playable if hand[one]), None)
        if not held or self._is_met(hand):
            return self._outcome(hand, unseen, bottom, banished)
        played, effect = held
        hand = _with(hand, played, -1)
        banished += effect.banish
        barred = barred.union(other.name for _, other in self._effects if not effect.allows(other))
        if effect.draw:
            deals = self._deals(unseen, effect.draw)
            return sum(
                odds * self._value(_more(hand, got), _less(unseen, got), bottom, banished, barred)
                for odds, got in deals
            )
        winners = [one for one in self._wanted if self._is_met(_with(hand, one, 1))]
        following = [one for one, _ in self._playable(barred, left - effect.depth)]
        if not following and not self._hidden_matters:
            return 1 - comb(sum(unseen) - sum(unseen[one] for one in winners), effect.look) / comb(
                sum(unseen), effect.look
            )
        total = 0.0
        for odds, shown in self._deals(unseen, effect.look):
            taken = next(one for one in (*winners, *following, *self._wanted) if shown[one])
            under = _with(_more(bottom, shown), taken, -1) if self._hidden_matters else bottom
            total += odds * self._value(
                _with(hand, taken, 1), _less(unseen, shown), under, banished, barred
            )
        return total

    def _playable(self, barred: frozenset[str], left: int) -> Playable:
        return [
            (one, effect)
            for one, effect in self._effects
            if effect.name not in barred and effect.depth <= left
        ]

    def _outcome(self, hand: Counts, unseen: Counts, bottom: Counts, banished: int) -> float:
        if not self._hidden_matters or not self._is_met(hand):
            return float(self._is_met(hand))
        total = 0.0
        for odds, shields in self._deals(unseen, self._shields):
            for more_odds, gone in self._deals(rest := _less(unseen, shields), banished):
                counts: Mapping[Any, Counts] = {
                    "hand": hand,
                    "shields": shields,
                    "deck": _more(_less(rest, gone), bottom),
                }
                total += odds * more_odds * self._problem.holds(counts)
        return total

    def _deals(self, pool: Counts, size: int) -> Iterator[tuple[float, Counts]]:
        """Each way to take cards from a pool, with its odds. How many there are is worked out first."""
        ways = [1] + [0] * size
        for count in pool:
            ways = [sum(ways[max(0, total - count) : total + 1]) for total in range(size + 1)]
        self._budget -= ways[size] * (_STEPS_PER_DEAL + len(pool))
        if self._budget < 0:
            raise TooLongError
        partial: list[tuple[int, int, Counts]] = [(1, size, ())]
        later = sum(pool)
        for count in pool:
            later -= count
            partial = [
                (weight * comb(count, n), needed - n, (*taken, n))
                for weight, needed, taken in partial
                for n in range(max(0, needed - later), min(count, needed) + 1)
            ]
        every = comb(sum(pool), size)
        return ((weight / every, taken) for weight, _, taken in partial)


def _more(counts: Counts, others: Counts) -> Counts:
    return tuple(map(int.__add__, counts, others))


def _less(counts: Counts, others: Counts) -> Counts:
    return tuple(map(int.__sub__, counts, others))


def _with(counts: Counts, one: int, change: int) -> Counts:
    return (*counts[:one], counts[one] + change, *counts[one + 1 :])
