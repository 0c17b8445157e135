"""What every play model has: a deck, a hand, and a way to tell one game's story."""

from collections.abc import Sequence

import numpy as np

from deckcli.model import Card, Setup
from deckcli.simulate.shuffling import Array

Story = list[tuple[int, str, list[str]]]
"""The turn, what was done, and with which cards."""


class Table:
    def __init__(
        self, cards: Sequence[Card], setup: Setup, decks: Array, second: bool, story: Story | None
    ) -> None:
        """`decks` has each game's kinds from the top down. `story` is told of the first game."""
        self.cards, self.setup, self.second, self.story = cards, setup, second, story
        self.size, self.games = decks.shape
        self.turn = 0
        self.hand = np.zeros((len(cards), self.games), np.int8 if self.size < 100 else np.int16)
        self.seen = np.zeros(self.hand.shape, bool)
        self.alive = np.ones(self.games, bool)
        self._decks = decks
        self._kinds = np.arange(len(cards), dtype=decks.dtype)[:, None]
        self.position = np.full(self.games, setup.shields + setup.hand, np.int16)
        self.tell("shields", self._counted(decks[: setup.shields]))
        self._take_in_hand(
            self._counted(decks[setup.shields : setup.shields + setup.hand]), "opening hand"
        )

    def play_turn(self) -> dict[str, Array]:
        """Play the next turn, and give its measures for each game."""
        raise NotImplementedError

    def card_tallies(self) -> dict[str, Array]:
        """Counts of games for each kind, once the last turn has been played."""
        return {}

    def start_turn(self) -> bool:
        """Whether the turn has a draw."""
        self.turn += 1
        return self.turn > 1 or self.second or self.setup.first_player_draws

    def from_the_top(self, amounts: Array) -> Array:
        """Take so many cards off each deck, or all that it has."""
        taken = np.zeros_like(self.hand)
        for step in range(int(amounts.max())):
            games = np.flatnonzero((amounts > step) & (self.position < self.size))
            top = np.full(self.games, len(self.cards), self._decks.dtype)
            top[games] = self._decks.take(self.position[games] * np.intp(self.games) + games)
            taken += (top == self._kinds).view(np.int8)
            self.position += top < len(self.cards)
        return taken

    def draw(self, amounts: Array) -> None:
        if amounts.any():
            self._take_in_hand(self.from_the_top(amounts), "draws")

    def shed(self, amounts: Array, order: Sequence[int], verb: str) -> None:
        """Give up so many cards from each hand, of the first kinds in `order` that it has."""
        if amounts.any():
            gone, owed = np.zeros_like(self.hand), amounts.astype(self.hand.dtype)
            for kind in order:
                gone[kind] = np.minimum(self.hand[kind], owed)
                owed -= gone[kind]
            self.hand -= gone
            self.tell(verb, gone)

    def total(self, counts: Array, weights: Sequence[int] | Array) -> Array:
        """Each game's cards, added up by a weight for each kind."""
        total = np.zeros(self.games, counts.dtype if max(weights) <= 1 else np.int16)
        for row, weight in zip(counts, weights, strict=True):
            if weight:
                total += row if weight == 1 else row * np.int16(weight)
        return total

    def tell(self, verb: str, counts: Array | None = None) -> None:
        if self.story is not None:
            copies = [] if counts is None else counts[:, 0].tolist()
            names = [
                card.name
                for card, count in zip(self.cards, copies, strict=False)
                for _ in range(count)
            ]
            if names or counts is None:
                self.story.append((self.turn, verb, names))

    def _counted(self, rows: Array) -> Array:
        return sum(((row == self._kinds).view(np.int8) for row in rows), np.zeros_like(self.hand))

    def _take_in_hand(self, cards: Array, verb: str) -> None:
        self.hand += cards
        self.seen |= cards > 0
        self.tell(verb, cards)
