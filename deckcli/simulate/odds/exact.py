"""Exact odds, by counting the deals that meet a condition.

There are far too many deals to visit each, so this is a dynamic programme. It deals one class of
cards at a time, in every way that the class can be split between the hand, the shields and the
deck. After each class, only two things matter about a partial deal: what is left of the formula,
and how many places in the hand and the shields are filled. Partial deals that agree on both are
merged, and their numbers are added.

Take `starter and handtrap`. Once the starters are dealt, the deals with none are dropped, and all
the others have the same formula left: `handtrap`. Once the hand traps are dealt, what remains is
the deals whose formula has become true. Blank cards then fill their empty places.

All the counting is in integers, which are divided once at the end.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from math import comb
from typing import Any

from deckcli.base import progress
from deckcli.simulate.odds import formulas
from deckcli.simulate.odds.budget import Budget, arithmetic_steps
from deckcli.simulate.odds.compiling import BLANK_CLASS, CompiledCondition
from deckcli.simulate.odds.formulas import Formula, Junction, Threshold

# A plain tuple, as the innermost loop makes one at every step and `odds` has a benchmark.
Split = tuple[int, int]
"""A number of cards in the hand, and a number among the shields."""

PartialDeals = dict[Split, Any]
"""How many ways there are to fill so many places. For `ratios`, an array of them: one per deck."""

DealCounter = Callable[[Any, int, int], Any]
"""Given some cards, the ways to put so many of them in the hand and so many among the shields."""

STEP_BUDGET = 400_000
"""As many steps as take about half a second."""

# What things take in memory, with their places in dictionaries.
_BYTES_PER_DEAL = 170
_BYTES_PER_CARD_DEALT = 2
_BYTES_PER_JUNCTION = 350
_BYTES_PER_PART = 50


def probabilities(
    condition: CompiledCondition, hand_sizes: Sequence[int], shields: int, budget: Budget
) -> dict[int, float]:
    """The odds for each hand size, from one run. Raises `TooLongError` beyond the budget."""
    shields = shields_to_deal(condition, shields)
    deck_size = sum(condition.class_sizes)
    blanks = condition.class_sizes[BLANK_CLASS]
    partial_deals = ExactSolver(condition, max(hand_sizes), shields, budget).winning_deals()
    budget.spend(len(hand_sizes) * len(partial_deals) * arithmetic_steps(max(hand_sizes)))

    count_blank_deals: DealCounter = count_deals
    if len(hand_sizes) > 1:
        count_blank_deals = cache(count_deals)
    odds = {}
    for hand_size in progress.track(hand_sizes, "Counting hands"):
        wins = fill_with_blanks(
            partial_deals,
            blanks,
            hand_size=hand_size,
            shields=shields,
            count_blank_deals=count_blank_deals,
        )
        odds[hand_size] = wins / count_deals(deck_size, hand_size, shields)
    return odds


def shields_to_deal(condition: CompiledCondition, shields: int) -> int:
    """Shields change nothing about the hand, so a condition on the hand alone needs none dealt."""
    return shields if condition.asks_about_hidden_cards else 0


def count_deals(cards: int, in_hand: int, in_shields: int) -> int:
    """The ways to choose so many of some cards for the hand, and so many for the shields."""
    if cards < in_hand:
        return 0
    return comb(cards, in_hand) * comb(cards - in_hand, in_shields)


def fill_with_blanks(
    partial_deals: PartialDeals,
    blanks: Any,
    *,
    hand_size: int,
    shields: int,
    count_blank_deals: DealCounter = count_deals,
) -> Any:
    """How many whole deals there are, once blank cards have filled the places that are left."""
    whole_deals = 0
    for (in_hand, in_shields), ways in partial_deals.items():
        if in_hand <= hand_size and in_shields <= shields:
            ways_to_fill = count_blank_deals(blanks, hand_size - in_hand, shields - in_shields)
            whole_deals = whole_deals + ways * ways_to_fill
    return whole_deals


class ExactSolver:
    """The dynamic programme. One run serves every hand size up to `hand_size`."""

    def __init__(
        self,
        condition: CompiledCondition,
        hand_size: int,
        shields: int,
        budget: Budget,
        count_class_deals: DealCounter | None = None,
    ) -> None:
        """`count_class_deals` takes a class, and serves decks other than the condition's own."""
        self._condition = condition
        self._hand_size = hand_size
        self._shields = shields
        self._budget = budget
        self._count_class_deals = count_class_deals or _class_deal_counter(condition.class_sizes)
        self._bytes_per_deal = _BYTES_PER_DEAL + _BYTES_PER_CARD_DEALT * (hand_size + shields)
        self.most_deals_held = 1
        """The most partial deals that there were after any class."""

        self._highest_thresholds = [0] * len(condition.counters)
        for threshold in formulas.thresholds(condition.formula):
            highest = self._highest_thresholds[threshold.counter]
            self._highest_thresholds[threshold.counter] = max(highest, threshold.number)

        self._counters_of_class: list[list[int]] = [[] for _ in condition.class_sizes]
        self._still_to_come = [0] * len(condition.counters)
        """For each counter, the most that the classes not yet dealt can add to it."""
        for index, counter in enumerate(condition.counters):
            for card_class in counter.classes:
                self._counters_of_class[card_class].append(index)
                self._still_to_come[index] += self._most_added(card_class, index)

    def winning_deals(self) -> PartialDeals:
        """The ways to meet the condition with the cards of every class but the blank one."""
        deals_by_formula: dict[Formula, PartialDeals] = {self._condition.formula: {(0, 0): 1}}
        steps_per_product = arithmetic_steps(self._hand_size + self._shields)
        classes = range(BLANK_CLASS + 1, len(self._condition.class_sizes))
        for card_class in progress.track(classes, "Counting hands"):
            if not deals_by_formula:
                break
            steps_per_split = _steps_per_split(deals_by_formula, steps_per_product)
            splits = self._splits(card_class)
            self._budget.spend(len(splits) * steps_per_split)
            for index in self._counters_of_class[card_class]:
                self._still_to_come[index] -= self._most_added(card_class, index)

            bytes_of_earlier_deals = self._budget.bytes_held
            deals_by_formula = self._deal_class(card_class, splits, deals_by_formula)
            self._budget.release(bytes_of_earlier_deals)
            deals_held = sum(map(len, deals_by_formula.values()))
            self.most_deals_held = max(self.most_deals_held, deals_held)
        return deals_by_formula.get(True, {})

    def _splits(self, card_class: int) -> list[Split]:
        """Every way to share a class between the hand and the shields. The rest is in the deck."""
        cards = self._condition.class_sizes[card_class]
        splits = []
        for in_hand in range(min(self._hand_size, cards) + 1):
            self._budget.hold(_BYTES_PER_DEAL * min(self._shields, cards))
            for in_shields in range(min(self._shields, cards - in_hand) + 1):
                splits.append((in_hand, in_shields))
        return splits

    def _deal_class(
        self,
        card_class: int,
        splits: Sequence[Split],
        deals_by_formula: Mapping[Formula, PartialDeals],
    ) -> dict[Formula, PartialDeals]:
        """Extend every partial deal by every split of one class, and drop those that have lost."""
        # A third copy often gains no more than a second does, so such splits share their work.
        simplifiers: dict[tuple[int, ...], _Simplifier] = {}
        extended: dict[Formula, PartialDeals] = {}
        for in_hand, in_shields in splits:
            gains = self._gains(card_class, in_hand, in_shields)
            amounts = tuple(gains.values())
            if amounts not in simplifiers:
                simplifiers[amounts] = _Simplifier(gains, self._still_to_come, self._budget)
            simplified = simplifiers[amounts]
            ways_to_split = self._count_class_deals(card_class, in_hand, in_shields)
            for formula, deals in deals_by_formula.items():
                larger_deals = self._add_cards(deals, in_hand, in_shields)
                if not larger_deals:
                    continue
                remaining_formula = simplified[formula]
                if remaining_formula is False:
                    continue
                merged = extended.setdefault(remaining_formula, {})
                deals_before = len(merged)
                for filled, ways in larger_deals.items():
                    merged[filled] = merged.get(filled, 0) + ways * ways_to_split
                self._budget.hold((len(merged) - deals_before) * self._bytes_per_deal)
        return extended

    def _add_cards(self, deals: PartialDeals, in_hand: int, in_shields: int) -> PartialDeals:
        """The partial deals that have room for these cards, with the cards added."""
        if not in_hand and not in_shields:
            return deals
        larger_deals = {}
        for (hand_before, shields_before), ways in deals.items():
            hand_after = hand_before + in_hand
            shields_after = shields_before + in_shields
            if hand_after <= self._hand_size and shields_after <= self._shields:
                larger_deals[hand_after, shields_after] = ways
        return larger_deals

    def _gains(self, card_class: int, in_hand: int, in_shields: int) -> dict[int, int]:
        """What a split adds to each counter of its class, up to the most that can matter."""
        in_deck = self._condition.class_sizes[card_class] - in_hand - in_shields
        cards_by_place = {"hand": in_hand, "shields": in_shields, "deck": in_deck}
        gains = {}
        for index in self._counters_of_class[card_class]:
            counter = self._condition.counters[index]
            most = 1 if counter.distinct else self._highest_thresholds[index]
            gains[index] = min(most, cards_by_place[counter.place])
        return gains

    def _most_added(self, card_class: int, counter_index: int) -> int:
        if self._condition.counters[counter_index].distinct:
            return 1
        return self._condition.class_sizes[card_class]


def _class_deal_counter(class_sizes: Sequence[int]) -> DealCounter:
    def count_class_deals(card_class: int, in_hand: int, in_shields: int) -> int:
        return count_deals(class_sizes[card_class], in_hand, in_shields)

    return count_class_deals


class _Simplifier(dict[Formula, Formula]):
    """What is left of each formula once some counters have gained.

    Many formulas share their parts, so each is worked out when it is first looked up. A cached
    function would refer to itself, and the command line runs without the collector that frees such
    cycles.
    """

    def __init__(
        self, gains: Mapping[int, int], still_to_come: Sequence[int], budget: Budget
    ) -> None:
        self._gains = gains
        self._still_to_come = still_to_come
        self._budget = budget

    def __missing__(self, formula: Formula) -> Formula:
        if isinstance(formula, Junction):
            self._budget.hold(_BYTES_PER_JUNCTION + _BYTES_PER_PART * len(formula.parts))
            left = formulas.join(formula.connective, map(self.__getitem__, formula.parts))
        elif isinstance(formula, bool) or formula.counter not in self._gains:
            left = formula
        else:
            left = self._after_gain(formula)
        self[formula] = left
        return left

    def _after_gain(self, threshold: Threshold) -> Formula:
        still_needed = threshold.number - self._gains[threshold.counter]
        if still_needed <= 0:
            return threshold.must_reach
        if still_needed > self._still_to_come[threshold.counter]:
            return not threshold.must_reach
        return Threshold(threshold.counter, still_needed, threshold.must_reach)


def _steps_per_split(
    deals_by_formula: Mapping[Formula, PartialDeals], steps_per_product: int
) -> int:
    """Each split simplifies every formula, and extends every partial deal."""
    steps = 0
    for formula, deals in deals_by_formula.items():
        steps += _count_nodes(formula) + len(deals) * steps_per_product
    return steps


def _count_nodes(formula: Formula) -> int:
    if not isinstance(formula, Junction):
        return 1
    nodes = 1
    for part in formula.parts:
        if isinstance(part, Junction):
            nodes += _count_nodes(part)
        else:
            nodes += 1
    return nodes
