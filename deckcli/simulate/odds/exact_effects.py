"""The exact odds for a player who uses draw and dig cards, by the rule that `effects` describes.

What is played depends on what was drawn, so the classes cannot be dealt one at a time as they are
in `exact`. Instead this follows every way that the cards can fall: each opening hand, then each
result of the card that is played from it, and so on. The odds of a position are the average of
the odds of the positions that it can lead to. Many paths reach the same position, so each position
is worked out only once.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import comb
from operator import add, sub
from typing import NamedTuple

from deckcli.base import progress
from deckcli.simulate.odds.budget import Budget, arithmetic_steps
from deckcli.simulate.odds.compiling import CompiledCondition
from deckcli.simulate.odds.effects import DrawCardsByClass, most_wanted_first

ClassCounts = tuple[int, ...]
"""Some cards, as how many of them are of each class."""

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
        self._most_wanted_first = most_wanted_first(condition)
        self._bytes_per_position = _BYTES_PER_POSITION
        self._bytes_per_position += _BYTES_PER_CLASS * len(condition.class_sizes)
        unpaid_operations = max(0, condition.operations_to_test() - _OPERATIONS_PAID_WITH_A_DEAL)
        self._steps_per_test = unpaid_operations // _OPERATIONS_PER_STEP
        self._odds_from: dict[_Position, float] = {}
        """The odds that the turn ends with the condition met."""
        self._hands_that_look_met: dict[ClassCounts, bool] = {}

    def probability(self, hand_size: int) -> float:
        deck = tuple(self._condition.class_sizes)
        no_cards = (0,) * len(deck)
        start = _Position(
            hand=no_cards, unseen=deck, bottom=no_cards, banished=0, barred=frozenset()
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
        playable_in_hand = [card_class for card_class in playable if position.hand[card_class]]
        if not playable_in_hand or self._looks_met(position.hand):
            return self._odds_on_stopping(position)

        played_class = playable_in_hand[0]
        played = self._draw_cards[played_class]
        position = self._pay_for(played_class, position)
        if played.effect.draw:
            return self._outcomes_of_drawing(position, played.effect.draw)
        playable_next = self._playable_classes(position.barred, cards_in_deck - played.depth)
        return self._outcomes_of_looking(position, played.effect.look, playable_next)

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
        return _Position(
            hand=_adjust(position.hand, played_class, by=-1),
            unseen=position.unseen,
            bottom=position.bottom,
            banished=position.banished + played.effect.banish,
            barred=position.barred.union(ruled_out),
        )

    def _outcomes_of_drawing(self, position: _Position, count: int) -> list[_Outcome]:
        outcomes = []
        for chance, drawn in self._deals(position.unseen, count):
            after = _Position(
                hand=_plus(position.hand, drawn),
                unseen=_minus(position.unseen, drawn),
                bottom=position.bottom,
                banished=position.banished,
                barred=position.barred,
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
            if self._looks_met(_adjust(position.hand, card_class, by=1))
        ]
        if not playable_next and not self._hidden_cards_matter:
            # Nothing can follow, so all that matters is whether a winner is shown.
            return _chance_of_any(winners, position.unseen, count)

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
            bottom = _adjust(_plus(bottom, shown), taken_class, by=-1)
        return _Position(
            hand=_adjust(position.hand, taken_class, by=1),
            unseen=_minus(position.unseen, shown),
            bottom=bottom,
            banished=position.banished,
            barred=position.barred,
        )

    def _odds_on_stopping(self, position: _Position) -> float:
        """The odds that the condition is met, over everywhere that the unseen cards may be."""
        if not self._looks_met(position.hand):
            return 0.0
        if not self._hidden_cards_matter:
            return 1.0
        odds = 0.0
        for chance_of_shields, shields in self._deals(position.unseen, self._shields):
            not_shields = _minus(position.unseen, shields)
            for chance_of_banished, banished in self._deals(not_shields, position.banished):
                deck = _plus(_minus(not_shields, banished), position.bottom)
                self._budget.spend(self._steps_per_test)
                if self._condition.is_met(
                    {"hand": position.hand, "shields": shields, "deck": deck}
                ):
                    odds += chance_of_shields * chance_of_banished
        return odds

    def _looks_met(self, hand: ClassCounts) -> bool:
        if hand not in self._hands_that_look_met:
            self._budget.spend(self._steps_per_test)
            self._budget.hold(self._bytes_per_position // 3)  # a position is three such counts
            self._hands_that_look_met[hand] = bool(self._visible_condition.is_met({"hand": hand}))
        return self._hands_that_look_met[hand]

    def _deals(self, pool: ClassCounts, count: int) -> Iterator[tuple[float, ClassCounts]]:
        """Each result of taking cards from a pool, after its chance. They are paid for first."""
        results = _count_results(pool, count)
        self._budget.spend(results * (_STEPS_PER_DEAL + len(pool)) * arithmetic_steps(count))
        # There must be room for this list, and for the positions that are made of it.
        bytes_needed = results * (3 * self._bytes_per_position // 2 + count)
        self._budget.hold(bytes_needed)
        all_ways = comb(sum(pool), count)
        for taken, ways in _ways_by_result(pool, count).items():
            yield ways / all_ways, taken
        self._budget.release(bytes_needed)


def _count_results(pool: ClassCounts, count: int) -> int:
    """How many results `_ways_by_result` has, found without listing them."""
    results_by_total = [1] + [0] * count
    for class_size in pool:
        # A total is reached from any smaller one that this class has the cards to make up.
        results_below = [0, *accumulate(results_by_total)]
        results_by_total = [
            results_below[total + 1] - results_below[max(0, total - class_size)]
            for total in range(count + 1)
        ]
    return results_by_total[count]


def _ways_by_result(pool: ClassCounts, count: int) -> dict[ClassCounts, int]:
    """Each result of taking cards from a pool, with the number of ways that it can come about."""
    ways_by_result: dict[ClassCounts, int] = {(): 1}
    cards_in_later_classes = sum(pool)
    for class_size in pool:
        cards_in_later_classes -= class_size
        with_this_class = {}
        for taken, ways in ways_by_result.items():
            still_needed = count - sum(taken)
            fewest = max(0, still_needed - cards_in_later_classes)
            most = min(class_size, still_needed)
            for number in range(fewest, most + 1):
                with_this_class[(*taken, number)] = ways * comb(class_size, number)
        ways_by_result = with_this_class
    return ways_by_result


def _chance_of_any(classes: list[int], pool: ClassCounts, count: int) -> float:
    """The chance that some cards taken from a pool include one of these classes."""
    pool_size = sum(pool)
    other_cards = pool_size - sum(pool[card_class] for card_class in classes)
    return 1 - comb(other_cards, count) / comb(pool_size, count)


def _plus(cards: ClassCounts, more_cards: ClassCounts) -> ClassCounts:
    return tuple(map(add, cards, more_cards))


def _minus(cards: ClassCounts, removed: ClassCounts) -> ClassCounts:
    return tuple(map(sub, cards, removed))


def _adjust(cards: ClassCounts, card_class: int, *, by: int) -> ClassCounts:
    adjusted = list(cards)
    adjusted[card_class] += by
    return tuple(adjusted)
