"""Odds by dealing many hands with numpy, for when the exact answer would take too long."""

from typing import Any

import numpy as np

from deckcli.simulate.odds.compiling import Problem
from deckcli.simulate.odds.effects import Playable, wanted_first
from deckcli.simulate.odds.exact import dealt_shields
from deckcli.simulate.shuffling import Array, batches, top_cards

_BATCH = 1 << 16
_CELLS_IN_A_BATCH = 1 << 22


def hits(
    problem: Problem, effects: Playable, hand: int, shields: int, samples: int, seed: int
) -> int:
    """In how many of the deals the condition is met."""
    generator, size = np.random.default_rng(seed), sum(problem.sizes)
    shields = shields if effects else dealt_shields(problem, shields)
    reach = sum(
        effect.depth * (1 if effect.once_per_turn else problem.sizes[one])
        for one, effect in effects
    )
    depth = min(size, shields + hand + reach)
    total = 0
    for games in batches(
        samples, min(_BATCH, _CELLS_IN_A_BATCH // (depth + len(problem.sizes)) + 1)
    ):
        top = top_cards(generator, size, depth, games)
        counts: dict[Any, Array] = {"hand": _by_class(top[shields : shields + hand], problem)}
        gone = counts["hand"].copy() if effects else counts["hand"]
        if effects:
            _Turn(
                problem, effects, top[shields + hand :], size - shields - hand, counts["hand"], gone
            ).play()
        if problem.places - {"hand"}:
            counts["shields"] = _by_class(top[:shields], problem)
            counts["deck"] = np.array(problem.sizes)[:, None] - gone - counts["shields"]
        total += int(np.count_nonzero(np.broadcast_to(problem.holds(counts), games)))
    return total


def _by_class(places: Array, problem: Problem) -> Array:
    """How many cards of each class each game has. The deck is sorted by class, so comparisons do for look-ups."""
    counts = np.empty((len(problem.sizes), places.shape[1]), places.dtype)
    for one, end in enumerate(np.cumsum(problem.sizes).tolist()):
        (places < end).view(np.uint8).sum(axis=0, dtype=counts.dtype, out=counts[one])
    counts[1:] -= counts[:-1].copy()
    return counts


class _Turn:
    """Plays draw and dig cards in every game of a batch, as `effects` describes. It updates `hand` and `gone`."""

    def __init__(
        self,
        problem: Problem,
        effects: Playable,
        top: Array,
        deck_size: int,
        hand: Array,
        gone: Array,
    ) -> None:
        self.problem, self.effects, self.hand, self.gone = problem, effects, hand, gone
        self.deck_size = deck_size
        self.deck = np.repeat(np.arange(len(problem.sizes), dtype=np.int16), problem.sizes)[top]
        self.position = np.zeros(hand.shape[1], np.intp)
        self.allowed = np.ones((len(effects), hand.shape[1]), bool)
        self.seen_part = problem.as_seen()

    def play(self) -> None:
        games = np.arange(self.hand.shape[1])
        while games.size:
            games = games[~self._is_met(self.hand[:, games])]
            held = self._playable(games) & (
                self.hand[[one for one, _ in self.effects]][:, games] > 0
            )
            games, first = games[held.any(axis=0)], held.argmax(axis=0)[held.any(axis=0)]
            for index in range(len(self.effects)):
                self._resolve(index, games[first == index])

    def _is_met(self, hand: Array) -> Array:
        return np.broadcast_to(self.problem.holds({"hand": hand}, self.seen_part), hand.shape[1])

    def _playable(self, games: Array) -> Array:
        depths = np.array([effect.depth for _, effect in self.effects])[:, None]
        playable: Array = self.allowed[:, games] & (self.position[games] + depths <= self.deck_size)
        return playable

    def _next_cards(self, games: Array, count: int) -> Array:
        cards: Array = self.deck[self.position[games] + np.arange(count)[:, None], games]
        self.position[games] += count
        return cards

    def _resolve(self, index: int, games: Array) -> None:
        played, effect = self.effects[index]
        self.hand[played, games] -= 1
        self.allowed[:, games] &= np.array([effect.allows(other) for _, other in self.effects])[
            :, None
        ]
        for cards in self._next_cards(games, effect.banish):
            self.gone[cards, games] += 1
        taken = self._next_cards(games, effect.draw)
        if effect.look:
            shown = self._next_cards(games, effect.look)
            columns = np.arange(games.size)
            taken = shown[self._ranks(games)[shown, columns].argmin(axis=0), columns][None]
        for cards in taken:
            self.hand[cards, games] += 1
            self.gone[cards, games] += 1

    def _ranks(self, games: Array) -> Array:
        """For each class and game, how soon the class would be taken."""
        classes, hand = len(self.problem.sizes), self.hand[:, games]
        ranks = np.empty((classes, games.size), np.intp)
        following = dict(
            zip((one for one, _ in self.effects), enumerate(self._playable(games)), strict=True)
        )
        for rank, one in enumerate(wanted_first(self.problem)):
            ranks[one] = 2 * classes + rank
            if one in following:
                ranks[one, following[one][1]] = classes + following[one][0]
            hand[one] += 1
            ranks[one, self._is_met(hand)] = rank
            hand[one] -= 1
        return ranks
