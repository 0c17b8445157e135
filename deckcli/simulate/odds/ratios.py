"""The best ratios and deck size over a grid of ranges. The exact solver runs once, on arrays of all the ratios."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from math import prod
from typing import NamedTuple

import numpy as np

from deckcli.base.errors import DeckcliError
from deckcli.simulate.odds import exact
from deckcli.simulate.odds.groups import Members
from deckcli.simulate.odds.tuning import TOO_LONG, Proposal, Tuner
from deckcli.simulate.shuffling import Array

MOST_RATIOS = 500_000
_MOST_LISTS_JUDGED = 20_000


class Range(NamedTuple):
    members: Members
    least: int
    most: int


class Best(NamedTuple):
    overall: Sequence[Proposal]
    by_size: Sequence[Proposal]
    ratios: int
    notes: Sequence[str]


class _Ladder:
    """A group at each count that it can have: the most helpful copies come in first, and the least helpful go."""

    def __init__(self, tuner: Tuner, free: Sequence[int], now: int, least: int, most: int) -> None:
        def worth(stack: int) -> float:
            return tuner.odds(tuner.changed((stack, 1)))

        best_first = sorted(free, key=worth, reverse=True)
        coming = [
            stack for stack in best_first for _ in range(tuner.room(stack, max(0, most - now)))
        ]
        going = [stack for stack in reversed(best_first) for _ in range(tuner.copies[stack])]
        self.counts = range(max(least, now - len(going)), min(most, now + len(coming)) + 1)
        self.steps = np.zeros((len(self.counts), len(tuner.stacks)), np.int32)
        for row, count in zip(self.steps, self.counts, strict=True):
            np.add.at(
                row,
                coming[: count - now] if count > now else going[: now - count],
                1 if count > now else -1,
            )


class Grid:
    """Cards that the condition does not care about come or go to make up each deck size."""

    def __init__(self, tuner: Tuner, ranges: Mapping[str, Range], sizes: Sequence[int]) -> None:
        self._tuner, self._sizes = tuner, np.array(sizes)
        self._notes: list[str] = []
        self._ladders = {name: self._ladder(name, ranges) for name in ranges}
        self._shape = [len(ladder.counts) for ladder in self._ladders.values()]
        if prod(self._shape) > MOST_RATIOS:
            raise DeckcliError(
                f"the ranges make {prod(self._shape):,} ratios, and the limit is {MOST_RATIOS:,}"
            )
        varied = tuner.kept.union(*(span.members for span in ranges.values()))
        spare = [
            stack
            for stack, one in enumerate(tuner.problem.class_of)
            if one == 0 and stack not in varied
        ]
        self._spare_now = sum(tuner.copies[stack] for stack in spare)
        self._spare = _Ladder(tuner, spare, self._spare_now, 0, max(sizes))
        self._rungs = np.indices(self._shape).reshape(len(self._shape), prod(self._shape))

    def _ladder(self, name: str, ranges: Mapping[str, Range]) -> _Ladder:
        members, least, most = ranges[name]
        shared = members & frozenset[int]().union(
            *(span.members for other, span in ranges.items() if other != name)
        )
        if shared:
            self._notes.append(
                f"the cards that {name} shares with another varied group stay as they are"
            )
        now = sum(self._tuner.copies[stack] for stack in members)
        ladder = _Ladder(self._tuner, sorted(members - shared - self._tuner.kept), now, least, most)
        if not ladder.counts:
            raise DeckcliError(
                f"{name} cannot have {least} to {most} copies with the deck's cards; offer more with --with"
            )
        if ladder.counts[-1] < most:
            self._notes.append(
                f"copy limits stop {name} at {ladder.counts[-1]}; offer more cards with --with"
            )
        return ladder

    def best(self, top: int) -> Best:
        classes = self._class_sizes()
        # For each size and ratio, how many spare cards fill the deck up.
        spare = self._sizes[:, None] - (classes.sum(axis=0) - self._spare_now)
        odds = self._odds(classes, classes[0] - self._spare_now + spare)
        odds[(spare < self._spare.counts.start) | (spare >= self._spare.counts.stop)] = -1
        odds = odds.round(12)

        def legal(places: Array, scores: Array) -> Iterator[Proposal]:
            """The ratios from best to worst, each at the given place among the sizes."""
            for ratio in np.argsort(-scores, kind="stable")[:_MOST_LISTS_JUDGED]:
                if scores[ratio] < 0:
                    return
                yield from self._proposal(ratio, spare[places[ratio], ratio], float(scores[ratio]))

        overall = list(islice(legal(odds.argmax(axis=0), odds.max(axis=0)), top))
        each = (
            next(legal(np.full(row.size, place), row), None)
            for place, row in enumerate(odds)
            if overall and row.max() >= 0
        )
        return Best(overall, list(filter(None, each)), odds.shape[1], self._notes)

    def _class_sizes(self) -> Array:
        problem = self._tuner.problem
        to_classes = np.eye(len(problem.sizes), dtype=np.int32)[list(problem.class_of)]
        classes = np.repeat(np.array(problem.sizes)[:, None], self._rungs.shape[1], axis=1)
        for ladder, rungs in zip(self._ladders.values(), self._rungs, strict=True):
            classes += (ladder.steps @ to_classes).T[:, rungs]
        return classes

    def _odds(self, classes: Array, blanks: Array) -> Array:
        problem, hand = self._tuner.problem, self._tuner.seen
        shields = exact.dealt_shields(problem, self._tuner.pile.setup.shields)
        largest = max(classes.max(), blanks.max(), self._sizes.max())
        table = cache(
            lambda h, s: np.array([float(exact.deals(size, h, s)) for size in range(largest + 1)])
        )
        # What is left in the deck depends on a class's size, so ratios that differ in such a class are solved apart.
        counted = sorted(
            {
                one
                for counter in problem.counters
                if counter.place == "deck"
                for one in counter.classes
            }
        )
        kinds = (
            np.unique(classes[counted], axis=1, return_inverse=True)[1].ravel()
            if counted
            else classes[0] * 0
        )
        wins = np.zeros(blanks.shape)
        for kind in range(kinds.max() + 1):
            ratios = np.flatnonzero(kinds == kind)
            sizes = classes[:, ratios]
            try:
                widest = problem._replace(sizes=sizes.max(axis=1).tolist())
                ways = exact.winning_ways(
                    widest,
                    hand,
                    shields,
                    choose=lambda one, h, s, n=sizes: table(h, s)[n[one]],  # type: ignore[misc]
                )
            except exact.TooLongError:
                raise DeckcliError(TOO_LONG) from None
            wins[:, ratios] = exact.favourable(
                ways, blanks[:, ratios].clip(0), hand, shields, lambda n, h, s: table(h, s)[n]
            )
        odds: Array = wins / table(hand, shields)[self._sizes][:, None]
        return odds

    def _proposal(self, ratio: int, spare: int, probability: float) -> Iterator[Proposal]:
        """The list for a ratio, if it is legal."""
        rungs = dict(zip(self._ladders, self._rungs[:, ratio].tolist(), strict=True))
        steps = sum(
            (self._ladders[name].steps[rung] for name, rung in rungs.items()),
            self._spare.steps[spare - self._spare.counts.start],
        )
        copies = (steps + self._tuner.copies).tolist()
        if not self._tuner.faults(copies):
            counts = {name: self._ladders[name].counts[rung] for name, rung in rungs.items()}
            yield self._tuner.proposal(copies, probability)._replace(counts=counts)
