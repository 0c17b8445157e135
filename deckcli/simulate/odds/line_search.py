"""Gathers the lines that the odds of a condition rest on.

The smallest hands come first. Where that search cannot try every hand, whole hands are dealt, and
each that no line serves is searched by itself. A line that is found so is cut down to the cards
that it needs, and then serves every hand that holds them.
"""

import random
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from deckcli.base import progress
from deckcli.model import Card
from deckcli.simulate.lines import FindsLines, Line
from deckcli.simulate.odds import formulas
from deckcli.simulate.odds.compiling import StackCondition
from deckcli.simulate.odds.formulas import Formula, Threshold
from deckcli.simulate.odds.goals import goal_of
from deckcli.simulate.odds.line_facts import NO_PLAY, LineFacts
from deckcli.simulate.odds.line_formulas import LineFormulas
from deckcli.simulate.odds.line_odds import EffectQueries, LineOdds, covers_every_hand
from deckcli.simulate.pile import DrawPile

_HANDS_DEALT = 1_000
# Budgets, in positions.
_FOR_ALL_HANDS = 50_000
_FOR_ONE_HAND = 200
_SEED = 0
"""The same deck always gets the same lines, so that an exact answer rests on no seed."""


class FoundLines(NamedTuple):
    lines: Sequence[LineFacts]
    """Each plays some card."""
    is_complete: bool
    """Whether they serve every hand that can meet the condition by playing cards."""


class LineSearch:
    def __init__(
        self,
        condition: StackCondition,
        pile: DrawPile,
        queries: EffectQueries,
        finder: FindsLines,
        hand_size: int,
    ) -> None:
        """`finder` must be for this pile and size of hand."""
        self._condition = condition
        self._pile = pile
        self._finder = finder
        self._hand_size = hand_size
        self._goal = goal_of(condition)
        self._formulas = LineFormulas(condition, pile, queries.stacks_matching)
        self._line_odds = LineOdds(condition, pile, queries.library, hand_size)
        self._lines: dict[Formula, LineFacts] = {}
        self._any_line = self._formulas.formula_of(LineFacts(NO_PLAY), hand_size)
        self._budget = _FOR_ALL_HANDS

    def find(self) -> FoundLines:
        smallest = self._finder.smallest_hands(self._goal)
        for line in smallest.lines:
            self._add(self._shortened(line))
        is_complete = covers_every_hand(smallest, self._condition, self._hand_size)
        if not is_complete:
            self._search_dealt_hands()
        return FoundLines(list(self._lines.values()), is_complete)

    def _add(self, line: Line) -> None:
        if not line.plays:
            return
        facts = LineFacts(LineFacts(line).without_idle_cards())
        formula = self._formulas.formula_of(facts, self._hand_size)
        if formula is not False:
            self._lines.setdefault(formula, facts)
            self._any_line = formulas.join("or", [self._any_line, formula])

    def _shortened(self, line: Line) -> Line:
        """A needless play may need a card in the Deck, and so rule out the hands that hold it."""
        if not line.deck_needs and not line.blanks_needed:
            return line
        return self._line_odds.shortened(line, self._goal, self._finder)

    def _search_dealt_hands(self) -> None:
        shuffler = random.Random(_SEED)
        stacks = self._pile.stacks
        deck = [index for index, stack in enumerate(stacks) for _ in range(stack.copies)]
        hands = [tuple(sorted(shuffler.sample(deck, self._hand_size))) for _ in range(_HANDS_DEALT)]
        for hand in progress.track(list(dict.fromkeys(hands)), "Whole hands"):
            if self._budget <= 0:
                break
            held = Counter(hand)
            if self._formulas.holds(self._any_line, held) or self._breaks_a_limit(held):
                continue
            line = self._attempt([stacks[index].card for index in hand])
            if line and line.plays:
                self._add(self._with_fewest_cards(line))
                if not self._formulas.holds(self._any_line, held):
                    self._add(line)

    def _breaks_a_limit(self, held: Counter[int]) -> bool:
        """Whether the hand fails on a term such as `brick=0`, which no line can mend."""

        def may_be_met(threshold: Threshold) -> Formula:
            counter = self._condition.counters[threshold.counter]
            if threshold.must_reach or counter.place != "hand" or counter.distinct:
                return True
            return sum(held[index] for index in counter.stacks) < threshold.number

        return formulas.replace_thresholds(self._condition.formula, may_be_met) is False

    def _with_fewest_cards(self, line: Line) -> Line:
        """The search plays whatever looks strong, so a line may use cards that it does not need."""
        for card in LineFacts(line).without_idle_cards().hand:
            others = list(line.hand)
            others.remove(card)
            line = self._attempt(others) or line
        return line

    def _attempt(self, hand: Sequence[Card]) -> Line | None:
        attempt = self._finder.attempt(hand, self._goal, _FOR_ONE_HAND)
        self._budget -= attempt.positions
        return attempt.line
