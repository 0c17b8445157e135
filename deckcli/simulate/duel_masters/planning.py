"""Picks each game's best plan: up to three cards that can be paid for together.

The plans are tried from the best down, each on all the games at once. A set of games is a Python integer with a bit
for each, so that trying a plan is a few ANDs.
"""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from deckcli.base.memo import Memo
from deckcli.simulate.duel_masters.mana_zone import ManaZone, subsets
from deckcli.simulate.duel_masters.profiles import Kind, Policy, worth
from deckcli.simulate.shuffling import Array

MOST_CARDS = 3

Offer = tuple[int, int]
"""A kind, at a cost that discounts may have lowered."""


class Plan(NamedTuple):
    cost: int
    cards: Sequence[tuple[Offer, int]]
    """Each offer, with which copy of it this is."""
    colours: tuple[int, ...]


class Planner:
    def __init__(self, kinds: Sequence[Kind], copies: Sequence[int], policy: Policy) -> None:
        self._kinds = kinds
        offers = [
            (index, cost) for index, kind in enumerate(kinds) for cost in _costs(kind, copies)
        ]
        self._worth = {offer: value for offer in offers if (value := worth(*offer, kinds, policy))}
        self._plans = Memo(self._plans_within)

    def _plans_within(self, mana: int) -> list[Plan]:
        """The best first; of equals, the one with fewer cards, then the one with cheaper cards."""
        offers = [offer for offer in self._worth if offer[1] <= mana]
        groups = [
            group
            for size in range(1, MOST_CARDS + 1)
            for group in combinations_with_replacement(offers, size)
            # Two evolutions might want the same creature, so the second waits for the next plan.
            if sum(cost for _, cost in group) <= mana
            and sum(bool(self._kinds[kind].bases) for kind, _ in group) < 2
        ]
        return [
            Plan(
                sum(cost for _, cost in group),
                [(offer, group[: place + 1].count(offer)) for place, offer in enumerate(group)],
                tuple(sorted(self._kinds[kind].civilizations for kind, _ in group)),
            )
            for group in sorted(groups, key=lambda group: -sum(map(self._worth.__getitem__, group)))
        ]

    def choose(
        self, castable: Array, costs: Array, mana: ManaZone, chargeable: Array | None
    ) -> Array:
        """The copies of each kind to cast. With `chargeable`, a plan may count on charging a card that it leaves."""
        holding = Memo[tuple[Offer, int], int](
            lambda key: _set((castable[key[0][0]] >= key[1]) & (costs[key[0][0]] == key[0][1]))
        )
        payable = _Payments(mana, chargeable)
        undecided = (1 << mana.size.size) - 1
        chosen: dict[tuple[int, int], int] = {}
        for plan in self._plans[int(mana.untapped.max()) + (chargeable is not None)]:
            games = undecided
            for card in plan.cards:
                if not (games := games & holding[card]):
                    break
            if games and (games := games & payable.games[plan.cost, plan.colours]):
                undecided ^= games
                for (kind, _), copy in plan.cards:
                    chosen[kind, copy] = chosen.get((kind, copy), 0) | games
        cast = np.zeros_like(castable)
        for (kind, _), games in chosen.items():
            cast[kind] += _flags(games, mana.size.size)
        return cast


class _Payments:
    def __init__(self, mana: ManaZone, chargeable: Array | None) -> None:
        by_colours = {} if chargeable is None else mana.by_colours(chargeable)
        self._charges = [
            colours for colours in by_colours if colours.bit_count() < 2
        ]  # the others enter tapped
        self._untapped = Memo[int, int](lambda least: _set(mana.untapped >= least))
        self._sources = Memo[tuple[int, int], int](lambda key: _set(mana.sources[key[0]] >= key[1]))
        self._in_hand = Memo[tuple[int, int], int](lambda key: _set(by_colours[key[0]] >= key[1]))
        self.games = Memo(self._games)
        """The games that can pay a cost for cards of these civilizations."""

    def _games(self, key: tuple[int, tuple[int, ...]]) -> int:
        cost, cards = key
        games = self._paying(cost, cards, 0)
        for colours in self._charges:
            games |= self._in_hand[colours, cards.count(colours) + 1] & self._paying(
                cost - 1, cards, colours
            )
        return games

    def _paying(self, cost: int, cards: Sequence[int], charged: int) -> int:
        games, used = self._untapped[cost], 0
        for colours in cards:
            used |= colours
        for civs in subsets(used):
            games &= self._sources[
                civs, sum((civs & colours).bit_count() for colours in cards) - bool(civs & charged)
            ]
        return games


def _costs(kind: Kind, copies: Sequence[int]) -> list[int]:
    """Only the costs that the deck's reducers can bring about, as the plans grow with the cube of the offers."""
    costs = {kind.cost}
    for by, less, floor in kind.discounts:
        costs = {
            max(cost - less * n, min(cost, floor)) for cost in costs for n in range(copies[by] + 1)
        }
    return sorted(costs)


def _set(flags: Array) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def _flags(games: int, size: int) -> Array:
    packed = np.frombuffer(games.to_bytes((size + 7) // 8, "little"), np.uint8)
    return np.unpackbits(packed, count=size, bitorder="little").view(np.int8)
