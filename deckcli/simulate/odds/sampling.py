"""Odds by dealing many hands with numpy, for when the exact answer would take too long.

Every array has a column for each game of a batch. The deck is taken to be sorted by class, and a
card is known by its index in that deck.
"""

import numpy as np

from deckcli.base import progress
from deckcli.simulate import shuffling
from deckcli.simulate.odds.compiling import CompiledCondition
from deckcli.simulate.odds.conditions import Place
from deckcli.simulate.odds.effects import DrawCardsByClass, most_wanted_first
from deckcli.simulate.odds.exact import shields_to_deal
from deckcli.simulate.shuffling import Array

# Batches are small enough for their arrays to stay in the processor's cache.
_MOST_GAMES_IN_A_BATCH = 1 << 16
_MOST_CELLS_IN_A_BATCH = 1 << 22
_MOST_BYTES_OF_TOTALS = 1 << 26
"""A condition with thousands of counters is tested on a part of the batch at a time."""
_BYTES_PER_DISTINCT_TOTAL = 8
_DEEPEST_QUICK_SHUFFLE = 256

# What things cost, in operations on one byte of an array. Ten make about a nanosecond.
_OPERATIONS_PER_SHUFFLED_CARD = 150
_OPERATIONS_PER_DEALT_CLASS = 2_000
_OPERATIONS_PER_PLAYED_CARD = 500


class HandSampler:
    """Deals hands of one size, and plays their draw cards."""

    def __init__(
        self,
        condition: CompiledCondition,
        draw_cards: DrawCardsByClass,
        hand_size: int,
        shields: int,
    ) -> None:
        self._condition = condition
        self._draw_cards = draw_cards
        self._hand_size = hand_size
        # Shields leave fewer cards to draw, so with draw cards they always matter.
        self._shields = shields if draw_cards else shields_to_deal(condition, shields)
        self._deck_size = sum(condition.class_sizes)
        self._is_deep = self._depth() > _DEEPEST_QUICK_SHUFFLE

    def count_hits(self, samples: int, seed: int) -> int:
        """In how many of the deals the condition is met."""
        generator = np.random.default_rng(seed)
        batch_size = self._batch_size()
        hits = 0
        for start in progress.track(range(0, samples, batch_size), "Sampling"):
            games = min(batch_size, samples - start)
            is_met = _meets(self._condition, self._deal(generator, games), games)
            hits += int(np.count_nonzero(is_met))
        return hits

    def operations_per_game(self) -> int:
        """A rough measure of the time that a game takes."""
        class_count = len(self._condition.class_sizes)
        per_test = self._condition.operations_to_test()
        if self._is_deep and not self._draw_cards:
            return class_count * _OPERATIONS_PER_DEALT_CLASS + per_test

        depth = self._depth()
        to_shuffle = depth * depth
        if self._is_deep:
            to_shuffle = self._deck_size * _OPERATIONS_PER_SHUFFLED_CARD
        cards_dealt = self._shields + self._hand_size
        per_play = _OPERATIONS_PER_PLAYED_CARD + per_test
        if any(card.effect.look for card in self._draw_cards.values()):
            per_play += class_count * per_test
        # A game plays about as many draw cards as it sees.
        draw_copies = sum(self._condition.class_sizes[index] for index in self._draw_cards)
        plays = draw_copies * depth // max(1, self._deck_size)
        return to_shuffle + cards_dealt * class_count + per_test + plays * per_play

    def _batch_size(self) -> int:
        """A batch is shuffled together, so changing its size changes the seeded results."""
        cells_per_game = len(self._condition.class_sizes)
        if not self._is_deep:
            cells_per_game += self._depth()
        elif self._draw_cards:
            cells_per_game += self._deck_size
        return min(_MOST_GAMES_IN_A_BATCH, _MOST_CELLS_IN_A_BATCH // cells_per_game + 1)

    def _deal(self, generator: np.random.Generator, games: int) -> dict[Place, Array]:
        """How many cards of each class end up in each place that the condition asks about."""
        if self._is_deep and not self._draw_cards:
            return self._deal_by_class(generator, games)
        shuffle = shuffling.top_cards_of_whole_shuffles if self._is_deep else shuffling.top_cards
        return self._play(shuffle(generator, self._deck_size, self._depth(), games))

    def _deal_by_class(self, generator: np.random.Generator, games: int) -> dict[Place, Array]:
        class_sizes = np.array(self._condition.class_sizes, np.int32)[:, np.newaxis]
        deck = np.repeat(class_sizes, games, axis=1)
        hand = shuffling.deal_by_class(generator, deck, self._hand_size)
        if not self._condition.asks_about_hidden_cards:
            return {"hand": hand}
        deck -= hand
        shields = shuffling.deal_by_class(generator, deck, self._shields)
        return {"hand": hand, "shields": shields, "deck": deck - shields}

    def _depth(self) -> int:
        """How far into the deck a game can get. The cards below that need no shuffling."""
        depth = self._shields + self._hand_size
        for card_class, card in self._draw_cards.items():
            plays = 1 if card.effect.once_per_turn else self._condition.class_sizes[card_class]
            depth += card.depth * plays
        return min(self._deck_size, depth)

    def _play(self, top_cards: Array) -> dict[Place, Array]:
        cards_dealt = self._shields + self._hand_size
        hand = self._count_by_class(top_cards[self._shields : cards_dealt])
        out_of_deck = hand
        if self._draw_cards:
            turns = _DrawCardTurns(
                condition=self._condition,
                draw_cards=self._draw_cards,
                hand=hand,
                top_cards=top_cards[cards_dealt:],
                cards_in_deck=self._deck_size - cards_dealt,
            )
            turns.play()
            hand = turns.hand
            out_of_deck = turns.out_of_deck

        if not self._condition.asks_about_hidden_cards:
            return {"hand": hand}
        shields = self._count_by_class(top_cards[: self._shields])
        whole_deck = np.array(self._condition.class_sizes)[:, np.newaxis]
        return {"hand": hand, "shields": shields, "deck": whole_deck - out_of_deck - shields}

    def _count_by_class(self, cards: Array) -> Array:
        """How many of these cards are of each class, in each game.

        As the deck is sorted by class, this counts the cards that lie before the end of each
        class, and subtracts each count from the next. Comparing bytes is much quicker than looking
        up every card's class, which the benchmark needs.
        """
        class_ends = np.cumsum(self._condition.class_sizes).tolist()
        games = cards.shape[1]
        counts = np.empty((len(class_ends), games), cards.dtype)
        for card_class, class_end in enumerate(class_ends):
            is_before_end = (cards < class_end).view(np.uint8)
            is_before_end.sum(axis=0, dtype=counts.dtype, out=counts[card_class])
        counts[1:] -= counts[:-1].copy()
        return counts


class _DrawCardTurns:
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
            games = games[~self._looks_met(self.hand[:, games])]
            is_in_hand = self.hand[self._draw_classes][:, games] > 0
            can_play = self._is_playable(games) & is_in_hand
            can_play_any = can_play.any(axis=0)
            games = games[can_play_any]
            first_playable = can_play.argmax(axis=0)[can_play_any]
            for index in range(len(self._draw_cards)):
                self._play_card(index, games[first_playable == index])

    def _play_card(self, index: int, games: Array) -> None:
        played = self._draw_cards[index]
        self.hand[self._draw_classes[index], games] -= 1
        still_allowed = np.array([played.allows(card) for card in self._draw_cards])
        self._is_allowed[:, games] &= still_allowed[:, np.newaxis]

        for banished in self._take_from_top(played.effect.banish, games):
            self.out_of_deck[banished, games] += 1
        for drawn in self._take_from_top(played.effect.draw, games):
            self._add_to_hand(drawn, games)
        if played.effect.look:
            shown = self._take_from_top(played.effect.look, games)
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

    def _choose(self, shown: Array, games: Array) -> Array:
        """The class that the player takes from the shown cards, in each game."""
        columns = np.arange(games.size)
        ranks_of_shown = self._rank_classes(games)[shown, columns]
        chosen: Array = shown[ranks_of_shown.argmin(axis=0), columns]
        return chosen

    def _rank_classes(self, games: Array) -> Array:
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

        trial_hand = self.hand[:, games]
        for rank, card_class in enumerate(self._most_wanted_first):
            trial_hand[card_class] += 1
            ranks[card_class, self._looks_met(trial_hand)] = rank
            trial_hand[card_class] -= 1
        return ranks

    def _is_playable(self, games: Array) -> Array:
        """For each draw card and game, whether it could be played if it were in the hand."""
        depths = np.array([card.depth for card in self._draw_cards])[:, np.newaxis]
        has_enough_cards = self._cards_taken[games] + depths <= self._cards_in_deck
        is_playable: Array = self._is_allowed[:, games] & has_enough_cards
        return is_playable

    def _looks_met(self, hand: Array) -> Array:
        return _meets(self._visible_condition, {"hand": hand}, game_count=hand.shape[1])


def _meets(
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
