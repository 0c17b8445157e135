"""Adds up what batches of games measure, and turns the totals into estimates."""

from collections.abc import Mapping, Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np

from deckcli.simulate.play_results import Estimate, Measure
from deckcli.simulate.shuffling import Z95, Array


class _Sums(NamedTuple):
    values: float
    squares: float


class MeasureTotals:
    """The totals of some games, from which means and their intervals follow."""

    def __init__(self, measures: Sequence[Measure]) -> None:
        self._measures = measures
        self._turns: list[dict[str, _Sums]] = []
        self.tallies: dict[str, Array] = {}
        """The play model's other counts."""

    def add_turn(self, values_by_name: Mapping[str, Array]) -> None:
        """Take in the next turn of a batch, with each measure as (games,)."""
        turn = {}
        for measure in self._measures:
            turn[measure.name] = _add_up(measure, values_by_name[measure.name])
        self._turns.append(turn)

    def include(self, earlier: "MeasureTotals") -> None:
        """Add the totals of earlier games to these."""
        for turn_index, earlier_turn in enumerate(earlier._turns):
            turn = self._turns[turn_index]
            for name, sums in earlier_turn.items():
                turn[name] = _Sums(
                    values=turn[name].values + sums.values,
                    squares=turn[name].squares + sums.squares,
                )
        for name, tally in earlier.tallies.items():
            self.tallies[name] = self.tallies[name] + tally

    def estimates(self, games: int) -> list[dict[str, Estimate]]:
        turns = []
        for turn in self._turns:
            estimates = {}
            for measure in self._measures:
                estimates[measure.name] = _estimate(measure, turn[measure.name], games)
            turns.append(estimates)
        return turns


def _add_up(measure: Measure, values: Array) -> _Sums:
    if measure.is_share:
        hits = float(np.count_nonzero(values))
        return _Sums(values=hits, squares=hits)
    floats = values.astype(float)
    return _Sums(values=float(floats.sum()), squares=float(floats @ floats))


def _estimate(measure: Measure, sums: _Sums, games: int) -> Estimate:
    if measure.is_share:
        return Estimate.of_share(sums.values, games)
    mean = sums.values / games
    variance = max(0, sums.squares / games - mean**2)
    margin = Z95 * sqrt(variance / max(1, games - 1))
    return Estimate(mean=mean, low=mean - margin, high=mean + margin)
