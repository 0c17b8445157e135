"""Tuning with effects played.

A line says which cards it needs in the hand and in the Deck, so lines that are found once hold in
every changed deck. It may have others too, and its odds are then too low, but never too high.
"""

from math import sqrt

from deckcli.base.errors import DeckcliError
from deckcli.legality.format_checker import FormatChecker
from deckcli.simulate.odds import exact
from deckcli.simulate.odds.budget import Budget, TooLongError
from deckcli.simulate.odds.effects import PlayedCondition
from deckcli.simulate.odds.exact_effects import EffectSolver
from deckcli.simulate.odds.groups import StackIndexes
from deckcli.simulate.odds.tuning import TOO_LONG_MESSAGE, Tuner, steps_of_run
from deckcli.simulate.pile import DrawPile

_SAMPLES = 200_000
_SEED = 0
_STEPS_TO_STAY_EXACT = 150_000
"""If the deck as it is takes longer, all the decks are sampled."""
_STEPS_FOR_A_CHANGED_DECK = 20 * _STEPS_TO_STAY_EXACT
_STEPS_TO_TRY_EVERY_SWAP = 4_000_000
_OPERATIONS_PER_STEP = 10_000
_DEVIATIONS_OF_A_SURE_GAIN = 3


class PlayedTuner(Tuner):
    def __init__(
        self,
        *,
        pile: DrawPile,
        played: PlayedCondition,
        cards_seen: int,
        format_checker: FormatChecker,
        kept_stacks: StackIndexes,
    ) -> None:
        self._is_first_deck = True
        super().__init__(
            pile=pile,
            played=played,
            cards_seen=cards_seen,
            format_checker=format_checker,
            kept_stacks=kept_stacks,
        )
        self._is_first_deck = False
        self.solves_decks_together = not (self._draw_cards or self.samples)
        if self.samples:
            variance_of_gain = 2 * self.odds_now * (1 - self.odds_now) / self.samples
            self.least_gain += _DEVIATIONS_OF_A_SURE_GAIN * sqrt(variance_of_gain)

    def can_try_all(self, decks: int) -> bool:
        return decks * self._steps_per_deck <= _STEPS_TO_TRY_EVERY_SWAP

    def _why_of_no_use(self, name: str) -> str:
        return f"the condition does not ask about {name}, and no line that was found uses it"

    def _work_out_odds(self, class_sizes: tuple[int, ...]) -> float:
        if not self.samples:
            try:
                return self._count(class_sizes)
            except TooLongError:
                if not self._is_first_deck:
                    raise DeckcliError(TOO_LONG_MESSAGE) from None
                self.samples = _SAMPLES
        return self._sample(class_sizes)

    def _count(self, class_sizes: tuple[int, ...]) -> float:
        condition = self.condition._replace(class_sizes=class_sizes)
        budget = Budget(_STEPS_TO_STAY_EXACT if self._is_first_deck else _STEPS_FOR_A_CHANGED_DECK)
        shields = self.pile.setup.shields
        hand_size = self.cards_seen
        if self._draw_cards:
            odds = EffectSolver(condition, self._draw_cards, shields, budget).probability(hand_size)
        else:
            odds = exact.probabilities(condition, [hand_size], shields, budget)[hand_size]
        self._steps_per_deck = max(self._steps_per_deck, steps_of_run(condition, budget))
        return min(1.0, odds)

    def _sample(self, class_sizes: tuple[int, ...]) -> float:
        from deckcli.simulate.odds.sampling import HandSampler  # it loads numpy

        condition = self.condition._replace(class_sizes=class_sizes)
        sampler = HandSampler(condition, self._draw_cards, self.cards_seen, self.pile.setup.shields)
        self._steps_per_deck = sampler.operations_per_game() * self.samples // _OPERATIONS_PER_STEP
        return sampler.count_hits(self.samples, _SEED) / self.samples
