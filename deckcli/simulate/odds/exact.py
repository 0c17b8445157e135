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

from deckcli.simulate.odds import formulas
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


class TooLongError(Exception):
    """The exact answer would take longer than is worth waiting for."""


def probabilities(
    condition: CompiledCondition,
    hand_sizes: Sequence[int],
    shields: int,
    budget: float = STEP_BUDGET,
) -> dict[int, float]:
    """The odds for each hand size, from one run. Raises `TooLongError` beyond the budget."""
    shields = shields_to_deal(condition, shields)
    deck_size = sum(condition.class_sizes)
    blanks = condition.class_sizes[BLANK_CLASS]
    partial_deals = ExactSolver(condition, max(hand_sizes), shields).winning_deals(budget)

    odds = {}
    for hand_size in hand_sizes:
        wins = fill_with_blanks(partial_deals, blanks, hand_size=hand_size, shields=shields)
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
        count_class_deals: DealCounter | None = None,
    ) -> None:
        """`count_class_deals` takes a class, and serves decks other than the condition's own."""
        self._condition = condition
        self._hand_size = hand_size
        self._shields = shields
        self._count_class_deals = count_class_deals or self._count_own_class_deals
        self._highest_thresholds = [0] * len(condition.counters)
        for threshold in formulas.thresholds(condition.formula):
            highest = self._highest_thresholds[threshold.counter]
            self._highest_thresholds[threshold.counter] = max(highest, threshold.number)

    def winning_deals(self, budget: float = STEP_BUDGET) -> PartialDeals:
        """The ways to meet the condition with the cards of every class but the blank one."""
        deals_by_formula: dict[Formula, PartialDeals] = {self._condition.formula: {(0, 0): 1}}
        for card_class in range(BLANK_CLASS + 1, len(self._condition.class_sizes)):
            splits = self._splits(card_class)
            # A step is paid for in advance, so that one which is too long is never begun.
            budget -= len(splits) * _steps_per_split(deals_by_formula)
            if budget < 0:
                raise TooLongError
            deals_by_formula = self._deal_class(card_class, splits, deals_by_formula)
        return deals_by_formula.get(True, {})

    def _splits(self, card_class: int) -> list[Split]:
        """Every way to share a class between the hand and the shields. The rest is in the deck."""
        cards = self._condition.class_sizes[card_class]
        splits = []
        for in_hand in range(min(self._hand_size, cards) + 1):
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
        still_to_come = self._still_to_come_after(card_class)
        # A third copy often gains no more than a second does, so such splits share their work.
        simplifiers: dict[tuple[int, ...], Callable[[Formula], Formula]] = {}
        extended: dict[Formula, PartialDeals] = {}
        for in_hand, in_shields in splits:
            gains = self._gains(card_class, in_hand, in_shields)
            amounts = tuple(gains.values())
            if amounts not in simplifiers:
                simplifiers[amounts] = _simplifier(gains, still_to_come)
            simplify = simplifiers[amounts]
            ways_to_split = self._count_class_deals(card_class, in_hand, in_shields)
            for formula, deals in deals_by_formula.items():
                larger_deals = self._add_cards(deals, in_hand, in_shields)
                if not larger_deals:
                    continue
                remaining_formula = simplify(formula)
                if remaining_formula is False:
                    continue
                merged = extended.setdefault(remaining_formula, {})
                for filled, ways in larger_deals.items():
                    merged[filled] = merged.get(filled, 0) + ways * ways_to_split
        return extended

    def _add_cards(self, deals: PartialDeals, in_hand: int, in_shields: int) -> PartialDeals:
        """The partial deals that have room for these cards, with the cards added."""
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
        for index, counter in enumerate(self._condition.counters):
            if card_class in counter.classes:
                most = 1 if counter.distinct else self._highest_thresholds[index]
                gains[index] = min(most, cards_by_place[counter.place])
        return gains

    def _still_to_come_after(self, card_class: int) -> dict[int, int]:
        """For each counter of a class, the most that later classes can add to it."""
        class_sizes = self._condition.class_sizes
        still_to_come = {}
        for index, counter in enumerate(self._condition.counters):
            if card_class not in counter.classes:
                continue
            later_sizes = [class_sizes[other] for other in counter.classes if other > card_class]
            still_to_come[index] = len(later_sizes) if counter.distinct else sum(later_sizes)
        return still_to_come

    def _count_own_class_deals(self, card_class: int, in_hand: int, in_shields: int) -> int:
        return count_deals(self._condition.class_sizes[card_class], in_hand, in_shields)


def _simplifier(
    gains: Mapping[int, int], still_to_come: Mapping[int, int]
) -> Callable[[Formula], Formula]:
    """A function that gives what is left of a formula once some counters have gained."""

    @cache  # many formulas share their parts
    def simplify(formula: Formula) -> Formula:
        if isinstance(formula, Junction):
            return formulas.join(formula.connective, map(simplify, formula.parts))
        if isinstance(formula, bool) or formula.counter not in gains:
            return formula
        still_needed = formula.number - gains[formula.counter]
        if still_needed <= 0:
            return formula.must_reach
        if still_needed > still_to_come[formula.counter]:
            return not formula.must_reach
        return Threshold(formula.counter, still_needed, formula.must_reach)

    return simplify


def _steps_per_split(deals_by_formula: Mapping[Formula, PartialDeals]) -> int:
    """Each split simplifies every formula, and extends every partial deal."""
    steps = 0
    for formula, deals in deals_by_formula.items():
        steps += _count_nodes(formula) + len(deals)
    return steps


def _count_nodes(formula: Formula) -> int:
    if not isinstance(formula, Junction):
        return 1
    nodes = 1
    for part in formula.parts:
        nodes += _count_nodes(part)
    return nodes
