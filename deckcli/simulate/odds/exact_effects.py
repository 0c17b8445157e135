"""The exact odds for a player who uses draw and dig cards, by the rule that `effects` describes.

What is played depends on what was drawn, so the classes cannot be dealt one at a time as they are
in `exact`. Instead this follows every way that the cards can fall: each opening hand, then each
result of the card that is played from it, and so on. The odds of a position are the average of
the odds of the positions that it can lead to. Many paths reach the same position, so each position
is worked out only once.
"""

from collections.abc import Iterator, Sequence
from math import comb
from typing import NamedTuple

from deckcli.base import progress
from deckcli.simulate.odds.budget import Budget, arithmetic_steps
from deckcli.simulate.odds.class_counts import (
    ClassCounts,
    adjust,
    chance_of_any,
    count_results,
    minus,
    plus,
    ways_by_result,
)
from deckcli.simulate.odds.compiling import CompiledCondition
from deckcli.simulate.odds.conditions import Place
from deckcli.simulate.odds.effects import DrawCardsByClass, most_wanted_first

_STEPS_PER_DEAL = 6
"""What following one deal costs in the steps of `exact`, beside one step for each class."""
_OPERATIONS_PER_STEP = 10
_OPERATIONS_PAID_WITH_A_DEAL = 500
"""Testing an ordinary condition is part of what a deal costs."""

# What things take in memory, with their places in dictionaries.
_BYTES_PER_POSITION = 450
_BYTES_PER_CLASS = 24


class _Position(NamedTuple):
    """All that the player knows, part of the way through the turn."""

    hand: ClassCounts
    unseen: ClassCounts
    """One pool, as the player cannot tell which are in the deck, banished or shields."""
    bottom: ClassCounts
    """Cards that were looked at, and put under the deck."""
    banished: int
    """How many of the unseen cards are banished."""
    barred: frozenset[str]
    """The names of the draw cards that can no longer be played this turn."""
    spent: ClassCounts
    """The cards played or discarded. It stays empty unless the condition asks about them."""


_Outcome = tuple[float, _Position]
"""A chance, and the position that it leads to."""


class EffectSolver:
    """Raises `TooLongError` once all its answers together have cost more than the budget."""

    def __init__(
        self,
        condition: CompiledCondition,
        draw_cards: DrawCardsByClass,
        shields: int,
        budget: Budget,
    ) -> None:
        self._condition = condition
        self._draw_cards = draw_cards
        self._shields = shields
        self._budget = budget
        self._visible_condition = condition.visible_part()
        self._hidden_cards_matter = condition.asks_about_hidden_cards
        self._spent_cards_matter = condition.asks_about_spent_cards
        self._most_wanted_first = most_wanted_first(condition)
        self._bytes_per_position = _BYTES_PER_POSITION
        self._bytes_per_position += _BYTES_PER_CLASS * len(condition.class_sizes)
        unpaid_operations = max(0, condition.operations_to_test() - _OPERATIONS_PAID_WITH_A_DEAL)
        self._steps_per_test = unpaid_operations // _OPERATIONS_PER_STEP
        self._odds_from: dict[_Position, float] = {}
        """The odds that the turn ends with the condition met."""
        self._hands_that_look_met: dict[tuple[ClassCounts, ClassCounts], bool] = {}

    def probability(self, hand_size: int) -> float:
        deck = tuple(self._condition.class_sizes)
        no_cards = (0,) * len(deck)
        start = _Position(
            hand=no_cards,
            unseen=deck,
            bottom=no_cards,
            banished=0,
            barred=frozenset(),
            spent=no_cards,
        )
        opening_hands = self._outcomes_of_drawing(start, hand_size)
        for _, position in progress.track(opening_hands, "Playing draw cards"):
            self._work_out(position)
        return self._average_odds(opening_hands)

    def _work_out(self, first: _Position) -> None:
        """Find the odds of a position, and of all that it leads to.

        A turn can play a thousand cards, which is too deep for recursion. So a position waits on a
        stack, with its outcomes, until those have their odds.
        """
        waiting: list[tuple[_Position, list[_Outcome] | None]] = [(first, None)]
        while waiting:
            position, outcomes = waiting.pop()
            if outcomes is not None:
                self._odds_from[position] = self._average_odds(outcomes)
            elif position in self._odds_from:
                self._budget.release(self._bytes_per_position)
            else:
                result = self._play_one_card(position)
                if isinstance(result, list):
                    waiting.append((position, result))
                    waiting.extend((after, None) for _, after in result)
                else:
                    self._odds_from[position] = result

    def _average_odds(self, outcomes: Sequence[_Outcome]) -> float:
        return sum(chance * self._odds_from[position] for chance, position in outcomes)

    def _play_one_card(self, position: _Position) -> float | list[_Outcome]:
        """What the next card can lead to, or the odds themselves if the turn ends here."""
        cards_in_deck = sum(position.unseen) - position.banished - self._shields
        playable = self._playable_classes(position.barred, cards_in_deck)
        playable_in_hand = [each for each in playable if self._can_pay_for(each, position.hand)]
        if not playable_in_hand or self._looks_met(position.hand, position.spent):
            return self._odds_on_stopping(position)

        played_class = playable_in_hand[0]
        played = self._draw_cards[played_class]
        position = self._pay_for(played_class, position)
        playable_next = self._playable_classes(position.barred, cards_in_deck - played.depth)
        if played.paid_with:
            position = self._discard(position, playable_next, among=played.paid_with)
        if played.effect.look:
            return self._outcomes_of_looking(position, played.effect.look, playable_next)
        outcomes = self._outcomes_of_drawing(position, played.effect.draw)
        for _ in range(played.discards):
            self._budget.spend(len(outcomes) * _STEPS_PER_DEAL * len(position.hand))
            outcomes = [(chance, self._discard(after, playable_next)) for chance, after in outcomes]
        return outcomes

    def _can_pay_for(self, card_class: int, hand: ClassCounts) -> bool:
        """Whether the hand holds a draw card, and a card for its cost."""
        paid_with = self._draw_cards[card_class].paid_with
        if not hand[card_class] or not paid_with:
            return hand[card_class] > 0
        return any(hand[other] > (other == card_class) for other in paid_with)

    def _discard(
        self, position: _Position, playable_next: list[int], among: frozenset[int] = frozenset()
    ) -> _Position:
        """`among` are the classes to pick from, if not all."""
        choices = [each for each in reversed(self._most_wanted_first) if position.hand[each]]
        if among:
            choices = [each for each in choices if each in among]
        for card_class in choices:
            after = self._spend(card_class, position)
            if self._looks_met(after.hand, after.spent):
                return after
        return self._spend(min(choices, key=playable_next.__contains__), position)

    def _spend(self, card_class: int, position: _Position) -> _Position:
        spent = position.spent
        if self._spent_cards_matter:
            spent = adjust(spent, card_class, by=1)
        return position._replace(hand=adjust(position.hand, card_class, by=-1), spent=spent)

    def _playable_classes(self, barred: frozenset[str], cards_in_deck: int) -> list[int]:
        """The draw cards that could be played if they were in the hand, in their order."""
        return [
            card_class
            for card_class, card in self._draw_cards.items()
            if card.name not in barred and card.depth <= cards_in_deck
        ]

    def _pay_for(self, played_class: int, position: _Position) -> _Position:
        """The position once a card has been played, but before it draws or looks."""
        played = self._draw_cards[played_class]
        ruled_out = [card.name for card in self._draw_cards.values() if not played.allows(card)]
        return self._spend(played_class, position)._replace(
            banished=position.banished + played.effect.banish,
            barred=position.barred.union(ruled_out),
        )

    def _outcomes_of_drawing(self, position: _Position, count: int) -> list[_Outcome]:
        outcomes = []
        for chance, drawn in self._deals(position.unseen, count):
            after = _Position(
                hand=plus(position.hand, drawn),
                unseen=minus(position.unseen, drawn),
                bottom=position.bottom,
                banished=position.banished,
                barred=position.barred,
                spent=position.spent,
            )
            outcomes.append((chance, after))
        self._budget.hold(len(outcomes) * self._bytes_per_position)
        return outcomes

    def _outcomes_of_looking(
        self, position: _Position, count: int, playable_next: list[int]
    ) -> float | list[_Outcome]:
        winners = [
            card_class
            for card_class in self._most_wanted_first
            if self._looks_met(adjust(position.hand, card_class, by=1), position.spent)
        ]
        if not playable_next and not self._hidden_cards_matter:
            # Nothing can follow, so all that matters is whether a winner is shown.
            return chance_of_any(winners, position.unseen, count)

        preferences = winners + playable_next + self._most_wanted_first
        outcomes = []
        for chance, shown in self._deals(position.unseen, count):
            taken_class = next(card_class for card_class in preferences if shown[card_class])
            outcomes.append((chance, self._take(taken_class, shown, position)))
        self._budget.hold(len(outcomes) * self._bytes_per_position)
        return outcomes

    def _take(self, taken_class: int, shown: ClassCounts, position: _Position) -> _Position:
        """The position once one of the shown cards is in the hand, and the rest under the deck."""
        bottom = position.bottom
        # Unless the condition asks about them, forgetting these cards lets more positions merge.
        if self._hidden_cards_matter:
            bottom = adjust(plus(bottom, shown), taken_class, by=-1)
        return _Position(
            hand=adjust(position.hand, taken_class, by=1),
            unseen=minus(position.unseen, shown),
            bottom=bottom,
            banished=position.banished,
            barred=position.barred,
            spent=position.spent,
        )

    def _odds_on_stopping(self, position: _Position) -> float:
        """The odds that the condition is met, over everywhere that the unseen cards may be."""
        if not self._looks_met(position.hand, position.spent):
            return 0.0
        if not self._hidden_cards_matter:
            return 1.0
        odds = 0.0
        in_sight = self._cards_in_sight(position.hand, position.spent)
        for chance_of_shields, shields in self._deals(position.unseen, self._shields):
            not_shields = minus(position.unseen, shields)
            for chance_of_banished, banished in self._deals(not_shields, position.banished):
                deck = plus(minus(not_shields, banished), position.bottom)
                self._budget.spend(self._steps_per_test)
                if self._condition.is_met({**in_sight, "shields": shields, "deck": deck}):
                    odds += chance_of_shields * chance_of_banished
        return odds

    def _looks_met(self, hand: ClassCounts, spent: ClassCounts) -> bool:
        key = (hand, spent)
        if key not in self._hands_that_look_met:
            self._budget.spend(self._steps_per_test)
            self._budget.hold(self._bytes_per_position // 3)  # a position is three such counts
            is_met = self._visible_condition.is_met(self._cards_in_sight(hand, spent))
            self._hands_that_look_met[key] = bool(is_met)
        return self._hands_that_look_met[key]

    def _cards_in_sight(self, hand: ClassCounts, spent: ClassCounts) -> dict[Place, ClassCounts]:
        if not self._spent_cards_matter:
            return {"hand": hand}
        undrawn = minus(tuple(self._condition.class_sizes), plus(hand, spent))
        return {"hand": hand, "spent": spent, "undrawn": undrawn}

    def _deals(self, pool: ClassCounts, count: int) -> Iterator[tuple[float, ClassCounts]]:
        """Each result of taking cards from a pool, after its chance. They are paid for first."""
        results = count_results(pool, count)
        self._budget.spend(results * (_STEPS_PER_DEAL + len(pool)) * arithmetic_steps(count))
        # There must be room for this list, and for the positions that are made of it.
        bytes_needed = results * (3 * self._bytes_per_position // 2 + count)
        self._budget.hold(bytes_needed)
        all_ways = comb(sum(pool), count)
        for taken, ways in ways_by_result(pool, count).items():
            yield ways / all_ways, taken
        self._budget.release(bytes_needed)
