"""Runs the exact solver on arrays that have an element for each of many decks.

It counts in floats, as integers would overflow. The decks are solved in batches, each as large as
the memory allows.
"""

from collections.abc import Callable
from math import inf

import numpy as np

from deckcli.base import limits, progress
from deckcli.base.errors import DeckcliError
from deckcli.simulate.odds import exact
from deckcli.simulate.odds.budget import Budget, TooLongError
from deckcli.simulate.odds.compiling import BLANK_CLASS
from deckcli.simulate.odds.tuning import TOO_LONG_MESSAGE, Tuner, steps_of_run
from deckcli.simulate.shuffling import Array

ClassSizes = Callable[[int, Array], Array]
"""Given a class and some ratios, how many cards of the class each has."""

_MOST_CELLS_IN_A_BATCH = 1 << 23
_ARRAYS_PER_DECK_SIZE = 6
_CELLS_PER_STEP = 1_000
"""Arithmetic on so many elements of an array takes as long as a step of the solver."""


class ManyDecksSolver:
    """The cards of the blank class are whatever the other classes leave of each deck size."""

    def __init__(
        self, *, tuner: Tuner, deck_sizes: Array, ratio_count: int, class_sizes: ClassSizes
    ) -> None:
        self._condition = tuner.condition
        self._hand_size = tuner.cards_seen
        self._shields = exact.shields_to_deal(tuner.condition, tuner.pile.setup.shields)
        self._deck_sizes = deck_sizes
        self._ratios = np.arange(ratio_count)
        self._class_sizes = class_sizes
        self._classes = range(len(tuner.condition.class_sizes))
        self._most_cards = int(deck_sizes.max())
        self._deal_tables: dict[exact.Split, Array] = {}

    def odds(self) -> Array:
        """The odds for each deck size and ratio. They mean nothing where a ratio does not fit."""
        batches = self._plan_batches()
        all_deals = self._count_deals(self._deck_sizes, self._hand_size, self._shields)
        odds = np.empty((len(self._deck_sizes), len(self._ratios)))
        with np.errstate(over="ignore", invalid="ignore"):
            for ratios in progress.track(batches, "Trying ratios"):
                odds[:, ratios] = self._count_winning_deals(ratios) / all_deals[:, np.newaxis]
        return odds

    def _plan_batches(self) -> list[Array]:
        """A trial on one deck shows what the job will cost, so that it can be refused at once."""
        largest = [int(self._sizes_of(index, self._ratios).max()) for index in self._classes]
        condition = self._condition._replace(class_sizes=largest)
        budget = Budget(exact.STEP_BUDGET)
        trial = exact.ExactSolver(condition, self._hand_size, self._shields, budget)
        try:
            winning_deals = trial.winning_deals()
        except TooLongError:
            raise DeckcliError(TOO_LONG_MESSAGE) from None

        # The deals before a class and those after it are held together.
        cells_per_ratio = 2 * trial.most_deals_held + len(self._classes)
        cells_per_ratio += _ARRAYS_PER_DECK_SIZE * len(self._deck_sizes)
        batch_size = max(1, _MOST_CELLS_IN_A_BATCH // cells_per_ratio)
        batches = []
        for ratios in self._ratios_to_solve_together():
            for start in range(0, len(ratios), batch_size):
                batches.append(ratios[start : start + batch_size])

        operations_per_ratio = budget.steps_spent + len(winning_deals) * len(self._deck_sizes)
        steps = len(batches) * steps_of_run(condition, budget)
        steps += len(self._ratios) * operations_per_ratio // _CELLS_PER_STEP
        if steps > limits.TUNING_STEPS:
            raise DeckcliError(
                f"the condition is too complex to work out exactly for {len(self._ratios):,} "
                "ratios; simplify it, or narrow the ranges"
            )
        return batches

    def _ratios_to_solve_together(self) -> list[Array]:
        """All ratios at once, unless the condition counts cards in the deck.

        What is left in the deck depends on a class's size. So ratios that differ in the size of
        such a class leave different formulas, and must be solved apart.
        """
        counted_in_deck: set[int] = set()
        for counter in self._condition.counters:
            if counter.place == "deck":
                counted_in_deck.update(counter.classes)
        if not counted_in_deck:
            return [self._ratios]

        set_of_ratio = np.zeros_like(self._ratios)
        for card_class in sorted(counted_in_deck):
            sizes = self._sizes_of(card_class, self._ratios)
            with_this_class = set_of_ratio * (self._most_cards + 1) + sizes
            _, set_of_ratio = np.unique(with_this_class, return_inverse=True)
        set_ends = np.cumsum(np.bincount(set_of_ratio))
        return np.split(np.argsort(set_of_ratio, kind="stable"), set_ends[:-1])

    def _sizes_of(self, card_class: int, ratios: Array) -> Array:
        """A class that is larger than every deck size fits none, whatever its true size."""
        sizes: Array = np.minimum(self._class_sizes(card_class, ratios), self._most_cards)
        return sizes

    def _count_winning_deals(self, ratios: Array) -> Array:
        class_sizes = np.array([self._sizes_of(index, ratios) for index in self._classes])

        def count_class_deals(card_class: int, in_hand: int, in_shields: int) -> Array:
            return self._count_deals(class_sizes[card_class], in_hand, in_shields)

        # The solver tries every split of each class at its largest. Where a ratio has too few
        # cards for a split, there are 0 ways to deal it.
        largest = self._condition._replace(class_sizes=class_sizes.max(axis=1).tolist())
        solver = exact.ExactSolver(
            largest,
            hand_size=self._hand_size,
            shields=self._shields,
            budget=Budget(inf),
            count_class_deals=count_class_deals,
        )
        try:
            partial_deals = solver.winning_deals()
        except TooLongError:
            raise DeckcliError(TOO_LONG_MESSAGE) from None
        cards_besides_blanks = class_sizes[BLANK_CLASS + 1 :].sum(axis=0)
        blanks = self._deck_sizes[:, np.newaxis] - cards_besides_blanks
        winning_deals: Array = exact.fill_with_blanks(
            partial_deals,
            blanks.clip(min=0),
            hand_size=self._hand_size,
            shields=self._shields,
            count_blank_deals=self._count_deals,
        )
        return winning_deals

    def _count_deals(self, cards: Array, in_hand: int, in_shields: int) -> Array:
        """`exact.count_deals` for an array of numbers of cards, looked up in a table."""
        split = (in_hand, in_shields)
        if split not in self._deal_tables:
            sizes = range(self._most_cards + 1)
            try:
                deals = [float(exact.count_deals(size, in_hand, in_shields)) for size in sizes]
            except OverflowError:
                raise DeckcliError(
                    f"there are too many hands of {self._hand_size} cards to try ratios on; "
                    "ask about an earlier turn"
                ) from None
            self._deal_tables[split] = np.array(deals)
        deal_counts: Array = self._deal_tables[split][cards]
        return deal_counts
