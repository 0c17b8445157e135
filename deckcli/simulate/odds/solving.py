"""Finds the odds of a compiled condition: exactly if that is quick, and else by sampling."""

from collections.abc import Sequence
from contextlib import suppress
from math import inf
from typing import NamedTuple

from deckcli.simulate.odds import exact
from deckcli.simulate.odds.compiling import CompiledCondition
from deckcli.simulate.odds.effects import DrawCardsByClass

_SAMPLES = 1_000_000
_SAMPLES_WITH_EFFECTS = 200_000
_SAMPLES_FOR_OTHER_TURNS = 50_000
_STEP_BUDGET_WITH_EFFECTS = 3 * exact.STEP_BUDGET


class Odds(NamedTuple):
    probability: float
    interval: tuple[float, float] | None = None
    """The 95% interval of a sampled answer."""
    samples: int = 0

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

        odds = {}
        for hand_size in hand_sizes:
            if hand_size in exact_odds:
                odds[hand_size] = Odds(exact_odds[hand_size])
            else:
                odds[hand_size] = self._sample(hand_size, is_asked_about=hand_size == asked_size)
        return odds

    def _solve_with_effects(self, hand_sizes: Sequence[int]) -> dict[int, float]:
        """The exact odds for as many of the sizes, in order, as there is time for."""
        from deckcli.simulate.odds.exact_effects import EffectSolver  # most runs play no effects

        budget = inf if self._settings.always_exact else _STEP_BUDGET_WITH_EFFECTS
        solver = EffectSolver(
            self._condition, self._draw_cards, shields=self._shields, budget=budget
        )
        odds = {}
        with suppress(exact.TooLongError):
            for hand_size in hand_sizes:
                # A sum of rounded fractions can come to a little over 1.
                odds[hand_size] = min(1.0, solver.probability(hand_size))
        return odds

    def _solve_without_effects(
        self, asked_size: int, hand_sizes: Sequence[int]
    ) -> dict[int, float]:
        """The exact odds for all the sizes, else for those up to the asked one, else for none."""
        with suppress(exact.TooLongError):
            return exact.probabilities(
                self._condition, hand_sizes, self._shields, budget=exact.STEP_BUDGET
            )

        # Larger hands cost more, so there may still be time for the one that was asked about.
        smaller_sizes = [hand_size for hand_size in hand_sizes if hand_size <= asked_size]
        budget = inf if self._settings.always_exact else exact.STEP_BUDGET
        with suppress(exact.TooLongError):
            return exact.probabilities(self._condition, smaller_sizes, self._shields, budget=budget)
        return {}

    def _sample(self, hand_size: int, *, is_asked_about: bool) -> Odds:
        # These load numpy, which takes longer than most exact answers do.
        from deckcli.simulate.odds.sampling import HandSampler
        from deckcli.simulate.shuffling import share_interval

        default_samples = _SAMPLES_WITH_EFFECTS if self._draw_cards else _SAMPLES
        samples = self._settings.samples or default_samples
        if not is_asked_about:
            samples = min(samples, _SAMPLES_FOR_OTHER_TURNS)
        sampler = HandSampler(
            self._condition, self._draw_cards, hand_size=hand_size, shields=self._shields
        )
        hits = sampler.count_hits(samples, self._settings.seed)
        return Odds(hits / samples, interval=share_interval(hits, samples), samples=samples)
