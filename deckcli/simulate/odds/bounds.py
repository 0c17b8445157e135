"""How the true odds stand to a figure that rests on cards not played in full."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from deckcli.simulate.odds.conditions import (
    CardSelector,
    ComboCondition,
    Condition,
    CountCondition,
    Place,
)

ROUNDING_ERROR = 1e-12
"""Odds that differ by no more than this are taken to be equal."""

Bound = Literal["exactly", "at least", "at most", "about"]
"""With `about`, the true odds may lie on either side."""


class Doubt(NamedTuple):
    """In which ways a true figure, of odds or of cards, may differ from the one worked out."""

    may_be_higher: bool = False
    may_be_lower: bool = False

    def joined_with(self, other: "Doubt") -> "Doubt":
        return Doubt(
            may_be_higher=self.may_be_higher or other.may_be_higher,
            may_be_lower=self.may_be_lower or other.may_be_lower,
        )

    def opposite(self) -> "Doubt":
        return Doubt(may_be_higher=self.may_be_lower, may_be_lower=self.may_be_higher)

    def bound(self, probability: float) -> Bound:
        may_be_higher = self.may_be_higher and probability < 1 - ROUNDING_ERROR
        may_be_lower = self.may_be_lower and probability > ROUNDING_ERROR
        if may_be_higher and may_be_lower:
            return "about"
        if may_be_higher:
            return "at least"
        return "at most" if may_be_lower else "exactly"


DoubtOnCards = Callable[[CardSelector, Place], Doubt]
"""Whether a selector may truly stand for more cards, or for fewer."""


def doubt_on_odds(condition: Condition, doubt_on_cards: DoubtOnCards) -> Doubt:
    total = Doubt()
    for doubt in _doubts_of_terms(condition, doubt_on_cards):
        total = total.joined_with(doubt)
    return total


def _doubts_of_terms(condition: Condition, doubt_on_cards: DoubtOnCards) -> Iterator[Doubt]:
    if isinstance(condition, CountCondition):
        for selector in condition.selectors:
            doubt = doubt_on_cards(selector, condition.place)
            if condition.least > 0:
                yield doubt
            if condition.most is not None:
                yield doubt.opposite()
    elif isinstance(condition, ComboCondition):
        for term in condition.terms:
            yield from _doubts_of_terms(term, doubt_on_cards)
    else:
        for part in condition.parts:
            for doubt in _doubts_of_terms(part, doubt_on_cards):
                yield doubt.opposite() if condition.operator == "not" else doubt
