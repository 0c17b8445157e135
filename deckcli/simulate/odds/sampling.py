"""Odds by dealing many hands with numpy, for when the exact answer would take too long.

Every array has a column for each game of a batch. The deck is taken to be sorted by class, and a
card is known by its index in that deck.
"""

import numpy as np

from deckcli.base import progress
from deckcli.simulate import shuffling
from deckcli.simulate.odds.compiling import CompiledCondition
from deckcli.simulate.odds.conditions import Place
from deckcli.simulate.odds.effects import DrawCardsByClass
from deckcli.simulate.odds.exact import shields_to_deal
from deckcli.simulate.odds.sampled_turns import DrawCardTurns, meets
from deckcli.simulate.shuffling import Array

# Batches are small enough for their arrays to stay in the processor's cache.
_MOST_GAMES_IN_A_BATCH = 1 << 16
_MOST_CELLS_IN_A_BATCH = 1 << 22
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
            is_met = meets(self._condition, self._deal(generator, games), games)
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
        choices = [card.choices for card in self._draw_cards.values()]
        per_play += max(choices, default=0) * class_count * per_test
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
        in_sight: dict[Place, Array] = {"hand": hand}
        if self._draw_cards:
            turns = DrawCardTurns(
                condition=self._condition,
                draw_cards=self._draw_cards,
                hand=hand,
                top_cards=top_cards[cards_dealt:],
                cards_in_deck=self._deck_size - cards_dealt,
            )
            turns.play()
            in_sight = turns.cards_in_sight(slice(None))
            out_of_deck = turns.out_of_deck

        if not self._condition.asks_about_hidden_cards:
            return in_sight
        shields = self._count_by_class(top_cards[: self._shields])
        whole_deck = np.array(self._condition.class_sizes)[:, np.newaxis]
        return {**in_sight, "shields": shields, "deck": whole_deck - out_of_deck - shields}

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
