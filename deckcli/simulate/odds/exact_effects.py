"""The exact odds for a player who uses draw and dig cards, by the rule that `effects` describes.

What is played depends on what was drawn, so the classes cannot be dealt one at a time as they are
in `exact`. Instead this follows every way that the cards can fall: each opening hand, then each
result of the card that is played from it, and so on. The odds of a position are the average of
the odds of the positions that it can lead to. Many paths reach the same position, so each position
is worked out only once.
"""

from collections.abc import Iterator
from functools import cache
from math import comb
from operator import add, sub
from typing import NamedTuple

from deckcli.simulate.odds.compiling import CompiledCondition
from deckcli.simulate.odds.effects import DrawCardsByClass, most_wanted_first
from deckcli.simulate.odds.exact import TooLongError

ClassCounts = tuple[int, ...]
"""Some cards, as how many of them are of each class."""

_STEPS_PER_DEAL = 6
"""What following one deal costs in the steps of `exact`, beside one step for each class."""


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


class EffectSolver:
    """Raises `TooLongError` once all its answers together have cost more than the budget."""

    def __init__(
        self,
        condition: CompiledCondition,
        draw_cards: DrawCardsByClass,
        shields: int,
        budget: float,
    ) -> None:
        self._condition = condition
        self._draw_cards = draw_cards
        self._shields = shields
        self._budget = budget
        self._visible_condition = condition.visible_part()
        self._hidden_cards_matter = condition.asks_about_hidden_cards
        self._most_wanted_first = most_wanted_first(condition)
        self._odds_from = cache(self._work_out_odds_from)
        self._looks_met = cache(self._meets_visible_condition)

    def probability(self, hand_size: int) -> float:
        deck = tuple(self._condition.class_sizes)
        no_cards = (0,) * len(deck)
        start = _Position(
            hand=no_cards, unseen=deck, bottom=no_cards, banished=0, barred=frozenset()
        )
        return self._odds_after_drawing(start, hand_size)

    def _work_out_odds_from(self, position: _Position) -> float:
        """The odds that the turn ends with the condition met."""
        cards_in_deck = sum(position.unseen) - position.banished - self._shields
        playable = self._playable_classes(position.barred, cards_in_deck)
        playable_in_hand = [card_class for card_class in playable if position.hand[card_class]]
        if not playable_in_hand or self._looks_met(position.hand):
            return self._odds_on_stopping(position)

        played_class = playable_in_hand[0]
        played = self._draw_cards[played_class]
        position = self._pay_for(played_class, position)
        if played.effect.draw:
            return self._odds_after_drawing(position, played.effect.draw)
        playable_next = self._playable_classes(position.barred, cards_in_deck - played.depth)
        return self._odds_after_looking(position, played.effect.look, playable_next)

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

    def _odds_after_drawing(self, position: _Position, count: int) -> float:
        weighted_odds = []
        for chance, drawn in self._deals(position.unseen, count):
            after = _Position(
                hand=_plus(position.hand, drawn),
                unseen=_minus(position.unseen, drawn),
                bottom=position.bottom,
                banished=position.banished,
                barred=position.barred,
            )
            weighted_odds.append(chance * self._odds_from(after))
        return sum(weighted_odds)

    def _odds_after_looking(
        self, position: _Position, count: int, playable_next: list[int]
    ) -> float:
        winners = [
            card_class
            for card_class in self._most_wanted_first
            if self._looks_met(_adjust(position.hand, card_class, by=1))
        ]
        if not playable_next and not self._hidden_cards_matter:
            # Nothing can follow, so all that matters is whether a winner is shown.
            return _chance_of_any(winners, position.unseen, count)

        preferences = winners + playable_next + self._most_wanted_first
        odds = 0.0
        for chance, shown in self._deals(position.unseen, count):
            taken_class = next(card_class for card_class in preferences if shown[card_class])
            odds += chance * self._odds_from(self._take(taken_class, shown, position))
        return odds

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
                if self._condition.is_met(
                    {"hand": position.hand, "shields": shields, "deck": deck}
                ):
                    odds += chance_of_shields * chance_of_banished
        return odds

    def _meets_visible_condition(self, hand: ClassCounts) -> bool:
        return bool(self._visible_condition.is_met({"hand": hand}))

    def _deals(self, pool: ClassCounts, count: int) -> Iterator[tuple[float, ClassCounts]]:
        """Each result of taking cards from a pool, after its chance. They are paid for first."""
        self._budget -= _count_results(pool, count) * (_STEPS_PER_DEAL + len(pool))
        if self._budget < 0:
            raise TooLongError
        all_ways = comb(sum(pool), count)
        for taken, ways in _ways_by_result(pool, count).items():
            yield ways / all_ways, taken


def _count_results(pool: ClassCounts, count: int) -> int:
    """How many results `_ways_by_result` has, found without listing them."""
    results_by_total = [1] + [0] * count
    for class_size in pool:
        # A total is reached from any smaller one that this class has the cards to make up.
        results_by_total = [
            sum(results_by_total[max(0, total - class_size) : total + 1])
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
