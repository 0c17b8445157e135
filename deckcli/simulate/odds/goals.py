"""A condition as a goal for the search for lines."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from deckcli.model import Card
from deckcli.simulate.lines import Goal, Position
from deckcli.simulate.odds import formulas
from deckcli.simulate.odds.compiling import StackCondition, StackCounter
from deckcli.simulate.odds.conditions import HIDDEN_PLACES, Place
from deckcli.simulate.odds.formulas import Formula, Threshold


class CountedCards(NamedTuple):
    """The cards of a counter. The search cannot tell apart copies that differ in their tags."""

    surely: frozenset[Card]
    """Those whose every copy is counted."""
    maybe: frozenset[Card]

    def at_worst(self, threshold: Threshold) -> frozenset[Card]:
        return self.surely if threshold.must_reach else self.maybe


def counted_cards(condition: StackCondition, counter: StackCounter) -> CountedCards:
    maybe = frozenset(condition.cards_of(counter))
    left_out = set()
    for index, stack in enumerate(condition.stacks):
        if index not in counter.stacks:
            left_out.add(stack.card)
    return CountedCards(surely=maybe - left_out, maybe=maybe)


def count_among(cards: Sequence[Card], counted: frozenset[Card], *, distinct: bool) -> int:
    if distinct:
        return len(counted.intersection(cards))
    return sum(card in counted for card in cards)


def only_asks_for_cards(condition: StackCondition) -> bool:
    """Whether no card that is added to a hand can spoil it, and the search sees all of it."""
    for threshold in formulas.thresholds(condition.formula):
        counter = condition.counters[threshold.counter]
        counted = counted_cards(condition, counter)
        if not threshold.must_reach or counter.place in HIDDEN_PLACES:
            return False
        if counted.surely != counted.maybe:
            return False
    return True


def goal_of(condition: StackCondition) -> Goal:
    """Terms about the deck count as met, as they depend on the rest of the hand."""
    counted = [counted_cards(condition, counter) for counter in condition.counters]

    def is_met(position: Position) -> bool:
        def settle(threshold: Threshold) -> Formula:
            counter = condition.counters[threshold.counter]
            if counter.place in HIDDEN_PLACES:
                return True
            cards = counted[threshold.counter].at_worst(threshold)
            total = count_among(getattr(position, counter.place), cards, distinct=counter.distinct)
            return (total >= threshold.number) == threshold.must_reach

        return formulas.replace_thresholds(condition.formula, settle) is True

    wanted_in: defaultdict[Place, frozenset[Card]] = defaultdict(frozenset)
    unwanted: set[Card] = set()
    for threshold in formulas.thresholds(condition.formula):
        place = condition.counters[threshold.counter].place
        if place in HIDDEN_PLACES:
            continue
        if threshold.must_reach:
            wanted_in[place] |= counted[threshold.counter].maybe
        else:
            unwanted.update(counted[threshold.counter].maybe)
    wanted: frozenset[Card] = frozenset().union(*wanted_in.values())
    return Goal(
        is_met,
        cards=wanted,
        unwanted=frozenset(unwanted - wanted),
        on_field=wanted_in["field"],
        in_graveyard=wanted_in["graveyard"],
        cast=wanted_in["cast"],
    )
