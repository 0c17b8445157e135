"""Plays the draw cards of many sampled games at once. Every array has a column for each game."""

import numpy as np

from deckcli.simulate.odds.compiling import CompiledCondition
from deckcli.simulate.odds.conditions import Place
from deckcli.simulate.odds.effects import DrawCardsByClass, most_wanted_first
from deckcli.simulate.shuffling import Array

_MOST_BYTES_OF_TOTALS = 1 << 26
"""A condition with thousands of counters is tested on a part of the batch at a time."""
_BYTES_PER_DISTINCT_TOTAL = 8


class DrawCardTurns:
    """Plays the draw cards in every game of a batch, by the rule that `effects` describes.

    `games` is always an array of the columns that a step applies to.
    """

    def __init__(
        self,
        *,
        condition: CompiledCondition,
        draw_cards: DrawCardsByClass,
        hand: Array,
        top_cards: Array,
        cards_in_deck: int,
    ) -> None:
        self.hand = hand
        """For each class and game, the cards in the hand."""
        self.out_of_deck = hand.copy()
        """For each class and game, the cards that are in the hand, played or banished."""
        self._spent = np.zeros_like(hand)
        """For each class and game, the cards played or discarded."""
        self._spent_cards_matter = condition.asks_about_spent_cards
        self._whole_deck = np.array(condition.class_sizes)[:, np.newaxis].astype(hand.dtype)
        self._visible_condition = condition.visible_part()
        self._most_wanted_first = most_wanted_first(condition)
        self._draw_classes = list(draw_cards)
        self._draw_cards = list(draw_cards.values())
        self._cards_in_deck = cards_in_deck

        class_count, game_count = hand.shape
        classes = np.arange(class_count, dtype=np.min_scalar_type(class_count))
        class_of_card = np.repeat(classes, condition.class_sizes)
        self._top_classes = class_of_card[top_cards]
        self._cards_taken = np.zeros(game_count, np.intp)
        """For each game, how many cards have come off the top of the deck."""
        self._is_allowed = np.ones((len(draw_cards), game_count), bool)
        """For each draw card and game, whether the cards played so far allow it."""

    def play(self) -> None:
        """Play a card in every game that wants one, again and again until none does."""
        games = np.arange(self.hand.shape[1])
        while games.size:
            games = games[~self._looks_met(self.cards_in_sight(games))]
            can_play = self._is_playable(games) & self._can_pay(games)
            can_play_any = can_play.any(axis=0)
            games = games[can_play_any]
            first_playable = can_play.argmax(axis=0)[can_play_any]
            for index in range(len(self._draw_cards)):
                self._play_card(index, games[first_playable == index])

    def cards_in_sight(self, games: Array | slice) -> dict[Place, Array]:
        hand = self.hand[:, games]
        if not self._spent_cards_matter:
            return {"hand": hand}
        spent = self._spent[:, games]
        return {"hand": hand, "spent": spent, "undrawn": self._whole_deck - hand - spent}

    def _can_pay(self, games: Array) -> Array:
        """For each draw card and game, whether the hand holds it, and a card for its cost."""
        hand = self.hand[:, games]
        can_pay: Array = hand[self._draw_classes] > 0
        for index, card in enumerate(self._draw_cards):
            if card.paid_with:
                own_copy = self._draw_classes[index] in card.paid_with
                can_pay[index] &= hand[sorted(card.paid_with)].sum(axis=0) > own_copy
        return can_pay

    def _play_card(self, index: int, games: Array) -> None:
        played = self._draw_cards[index]
        self._spend(self._draw_classes[index], games)
        still_allowed = np.array([played.allows(card) for card in self._draw_cards])
        self._is_allowed[:, games] &= still_allowed[:, np.newaxis]

        banished_cards = self._take_from_top(played.effect.banish, games)
        drawn_cards = self._take_from_top(played.effect.draw, games)
        shown = self._take_from_top(played.effect.look, games)
        if played.paid_with:
            self._discard(games, among=played.paid_with)
        for banished in banished_cards:
            self.out_of_deck[banished, games] += 1
        for drawn in drawn_cards:
            self._add_to_hand(drawn, games)
        for _ in range(played.discards):
            self._discard(games)
        if played.effect.look:
            self._add_to_hand(self._choose(shown, games), games)

    def _take_from_top(self, count: int, games: Array) -> Array:
        """The classes of the next cards of each game's deck, with a row for each card."""
        rows = self._cards_taken[games] + np.arange(count)[:, np.newaxis]
        self._cards_taken[games] += count
        classes: Array = self._top_classes[rows, games]
        return classes

    def _add_to_hand(self, classes: Array, games: Array) -> None:
        self.hand[classes, games] += 1
        self.out_of_deck[classes, games] += 1

    def _spend(self, classes: Array | int, games: Array) -> None:
        self.hand[classes, games] -= 1
        self._spent[classes, games] += 1

    def _discard(self, games: Array, among: frozenset[int] = frozenset()) -> None:
        """The card with the lowest rank goes. `among` are the classes to pick from, if not all.

        The ranks fall in three bands: the classes without which the condition is met, the rest, and
        the draw cards that could be played next.
        """
        class_count = self.hand.shape[0]
        ranks = np.full((class_count, games.size), 3 * class_count)
        is_playable = dict(zip(self._draw_classes, self._is_playable(games), strict=True))
        for rank, card_class in enumerate(reversed(self._most_wanted_first)):
            if among and card_class not in among:
                continue
            columns = np.flatnonzero(self.hand[card_class, games])
            bands = np.ones(columns.size, np.intp)
            if card_class in is_playable:
                bands[is_playable[card_class][columns]] = 2
            trial = self.cards_in_sight(games[columns])
            trial["hand"][card_class] -= 1
            if self._spent_cards_matter:
                trial["spent"][card_class] += 1
            bands[self._looks_met(trial)] = 0
            ranks[card_class, columns] = bands * class_count + rank
        self._spend(ranks.argmin(axis=0), games)

    def _choose(self, shown: Array, games: Array) -> Array:
        """The class that the player takes from the shown cards, in each game."""
        columns = np.arange(games.size)
        ranks_of_shown = self._rank_classes(shown, games)[shown, columns]
        chosen: Array = shown[ranks_of_shown.argmin(axis=0), columns]
        return chosen

    def _rank_classes(self, shown: Array, games: Array) -> Array:
        """For each class and game, a rank: the player takes the shown card with the lowest.

        The ranks fall in three bands: the classes that would meet the condition, the draw cards
        that could be played next, and the rest.
        """
        class_count = self.hand.shape[0]
        playable_band = class_count
        last_band = 2 * class_count
        ranks = np.empty((class_count, games.size), np.intp)
        for rank, card_class in enumerate(self._most_wanted_first):
            ranks[card_class] = last_band + rank

        is_playable = self._is_playable(games)
        for rank, card_class in enumerate(self._draw_classes):
            ranks[card_class, is_playable[rank]] = playable_band + rank

        for rank, card_class in enumerate(self._most_wanted_first):
            columns = np.flatnonzero((shown == card_class).any(axis=0))
            trial = self.cards_in_sight(games[columns])
            trial["hand"][card_class] += 1
            if self._spent_cards_matter:
                trial["undrawn"][card_class] -= 1
            ranks[card_class, columns[self._looks_met(trial)]] = rank
        return ranks

    def _is_playable(self, games: Array) -> Array:
        """For each draw card and game, whether it could be played if it were in the hand."""
        depths = np.array([card.depth for card in self._draw_cards])[:, np.newaxis]
        has_enough_cards = self._cards_taken[games] + depths <= self._cards_in_deck
        is_playable: Array = self._is_allowed[:, games] & has_enough_cards
        return is_playable

    def _looks_met(self, in_sight: dict[Place, Array]) -> Array:
        return meets(self._visible_condition, in_sight, game_count=in_sight["hand"].shape[1])


def meets(
    condition: CompiledCondition, cards_by_place: dict[Place, Array], game_count: int
) -> Array:
    """Whether each game meets the condition, even where the formula is simply true or false."""
    bytes_per_game = 1
    for counter in condition.counters:
        if counter.distinct:
            bytes_per_game += _BYTES_PER_DISTINCT_TOTAL
        else:
            bytes_per_game += cards_by_place["hand"].itemsize
    games_at_once = _MOST_BYTES_OF_TOTALS // bytes_per_game
    is_met = np.empty(game_count, bool)
    for start in range(0, game_count, games_at_once):
        games = slice(start, start + games_at_once)
        part = {place: cards[:, games] for place, cards in cards_by_place.items()}
        is_met[games] = condition.is_met(part)
    return is_met
