"""Finds the odds of a compiled condition: exactly if that is quick, and else by sampling."""

from collections.abc import Sequence
from contextlib import suppress
from math import inf
from typing import NamedTuple

from deckcli.base import limits, progress
from deckcli.base.errors import DeckcliError
from deckcli.simulate.odds import exact
from deckcli.simulate.odds.bounds import Bound
from deckcli.simulate.odds.budget import Budget, TooLongError
from deckcli.simulate.odds.compiling import CompiledCondition
from deckcli.simulate.odds.effects import DrawCardsByClass

_SAMPLES = 1_000_000
_SAMPLES_WITH_EFFECTS = 200_000
_SAMPLES_FOR_OTHER_TURNS = 50_000
_STEP_BUDGET_WITH_EFFECTS = 3 * exact.STEP_BUDGET
_SAMPLING_OPERATIONS = 20_000_000_000
"""A few seconds' work. A question that would take longer is sampled from fewer hands."""
_FEWEST_SAMPLES = 1_000
_MANY_HAND_SIZES = 100
"""With more than this, the table of turns may be what makes an answer slow."""


class Odds(NamedTuple):
    probability: float
    interval: tuple[float, float] | None = None
    """The 95% interval of a sampled answer."""
    samples: int = 0
    is_floor: bool = False
    """Whether `bound` is "at least". The API sets this and the next two, from the `Answer`."""
    bound: Bound = "exactly"
    skipped: tuple[str, ...] = ()
    """The cards that are not played in full, most copies first."""

    @property
    def method(self) -> str:
        return "sampled" if self.interval else "exact"


class SolverSettings(NamedTuple):
    samples: int = 0
    """If not 0, sample this many hands, however quick the exact answer is."""
    always_exact: bool = False
    """Work the answer out, however long that takes."""
    seed: int = 0


class OddsSolver:
    def __init__(
        self,
        condition: CompiledCondition,
        draw_cards: DrawCardsByClass,
        shields: int,
        settings: SolverSettings,
    ) -> None:
        self._condition = condition
        self._draw_cards = draw_cards
        self._shields = shields
        self._settings = settings

    def solve(self, asked_size: int, other_sizes: Sequence[int]) -> dict[int, Odds]:
        """The odds by hand size. The size that was asked about gets the most effort."""
        hand_sizes = [asked_size, *other_sizes]
        exact_odds: dict[int, float]
        if self._settings.samples:
            exact_odds = {}
        elif self._draw_cards:
            exact_odds = self._solve_with_effects(hand_sizes)
        else:
            exact_odds = self._solve_without_effects(asked_size, hand_sizes)

        odds = {hand_size: Odds(probability) for hand_size, probability in exact_odds.items()}
        if asked_size not in odds:
            if self._settings.always_exact:
                raise DeckcliError(
                    "the exact answer needs more memory than the limit of "
                    f"{limits.EXACT_ODDS_BYTES // 10**6} MB; leave out --exact for a sampled one"
                )
            odds[asked_size] = self._sample(asked_size)
        sizes_left = [hand_size for hand_size in other_sizes if hand_size not in odds]
        for hand_size in progress.track(sizes_left, "Other turns"):
            odds[hand_size] = self._sample(hand_size, other_turns=len(sizes_left))
        return odds

    def _solve_with_effects(self, hand_sizes: Sequence[int]) -> dict[int, float]:
        """The exact odds for as many of the sizes, in order, as there is time for."""
        from deckcli.simulate.odds.exact_effects import EffectSolver  # most runs play no effects

        budget = Budget(inf if self._settings.always_exact else _STEP_BUDGET_WITH_EFFECTS)
        solver = EffectSolver(
            self._condition, self._draw_cards, shields=self._shields, budget=budget
        )
        odds = {}
        with suppress(TooLongError):
            for hand_size in hand_sizes:
                # A sum of rounded fractions can come to a little over 1.
                odds[hand_size] = min(1.0, solver.probability(hand_size))
        return odds

    def _solve_without_effects(
        self, asked_size: int, hand_sizes: Sequence[int]
    ) -> dict[int, float]:
        """The exact odds for all the sizes, else for as many as there is time for."""
        # Larger hands cost more, so there may still be time for the one that was asked about.
        smaller_sizes = [hand_size for hand_size in hand_sizes if hand_size <= asked_size]
        steps_for_asked_size = inf if self._settings.always_exact else exact.STEP_BUDGET
        attempts = [(hand_sizes, exact.STEP_BUDGET), (smaller_sizes, steps_for_asked_size)]
        if len(smaller_sizes) > _MANY_HAND_SIZES and not self._settings.always_exact:
            attempts.append(([asked_size], steps_for_asked_size))
        for sizes, steps in attempts:
            with suppress(TooLongError):
                return exact.probabilities(self._condition, sizes, self._shields, Budget(steps))
        return {}

    def _sample(self, hand_size: int, other_turns: int = 0) -> Odds:
        """`other_turns` is how many figures share the time, or 0 for the one that was asked for."""
        # These load numpy, which takes longer than most exact answers do.
        from deckcli.simulate.odds.sampling import HandSampler
        from deckcli.simulate.shuffling import share_interval

        sampler = HandSampler(
            self._condition, self._draw_cards, hand_size=hand_size, shields=self._shields
        )
        operations = max(1, sampler.operations_per_game()) * max(1, other_turns)
        affordable = max(_FEWEST_SAMPLES, _SAMPLING_OPERATIONS // operations)
        default_samples = _SAMPLES_WITH_EFFECTS if self._draw_cards else _SAMPLES
        samples = self._settings.samples or min(default_samples, affordable)
        if other_turns:
            samples = min(samples, affordable, _SAMPLES_FOR_OTHER_TURNS)
        hits = sampler.count_hits(samples, self._settings.seed)
        return Odds(hits / samples, interval=share_interval(hits, samples), samples=samples)
