"""The mana zone, and exact payment.

Each civilization of a card needs a mana card of its own, and a multicoloured mana card stands for just one. By Hall's
theorem that can be paid when, for every set of civilizations, enough untapped cards have one of them. So the zone is
kept as that count for each set, with a set written as bits.
"""

from collections.abc import Sequence

import numpy as np

from deckcli.simulate.duel_masters.profiles import Kind
from deckcli.simulate.shuffling import Array


def subsets(bits: int) -> list[int]:
    return [subset for subset in range(1, bits + 1) if subset & bits == subset]


class ManaZone:
    def __init__(self, kinds: Sequence[Kind], civilizations: int, like: Array) -> None:
        self._kinds = kinds
        self._bits = [1 << bit for bit in range(civilizations)]
        self.sets = subsets(sum(self._bits))
        self.size = np.zeros_like(like[0])
        self.untapped = np.zeros_like(self.size)
        self.held = {civs: np.zeros_like(self.size) for civs in self.sets}
        """The cards that have any civilization of a set."""
        self.sources = {civs: np.zeros_like(self.size) for civs in self.sets}
        """Those of them that are untapped."""

    def untap(self) -> None:
        self.untapped = self.size.copy()
        self.sources = {civs: held.copy() for civs, held in self.held.items()}

    def add(self, cards: Array) -> None:
        for colours, count in self.by_colours(cards).items():
            untapped = colours.bit_count() < 2
            self.size += count
            self.untapped += count if untapped else 0
            for civs in (civs for civs in self.sets if civs & colours):
                self.held[civs] += count
                self.sources[civs] += count if untapped else 0

    def by_colours(self, cards: Array) -> dict[int, Array]:
        """Cards added up by their exact set of civilizations."""
        counts: dict[int, Array] = {}
        for kind, row in zip(self._kinds, cards, strict=True):
            counts[kind.civilizations] = (
                counts[kind.civilizations] + row if kind.civilizations in counts else row
            )
        return counts

    def has_colours_for(self, kind: Kind) -> Array:
        enough = np.ones(self.size.shape, bool)
        for civs in subsets(kind.civilizations):
            enough &= self.sources[civs] >= civs.bit_count()
        return enough

    def lacks_a_colour_of(self, colours: int) -> Array:
        lacks = np.zeros(self.size.shape, bool)
        for bit in (bit for bit in self._bits if bit & colours):
            lacks |= self.held[bit] == 0
        return lacks

    def slack(self, cast: Array) -> dict[int, Array]:
        """For each set, its untapped cards less those that casting these cards needs."""
        slack = {civs: sources.copy() for civs, sources in self.sources.items()}
        for colours, count in self.by_colours(cast).items():
            for civs in slack:
                for _ in range((civs & colours).bit_count()):
                    slack[civs] -= count
        return slack

    def pay(self, cast: Array, cost: Array) -> None:
        """The player chooses what stays untapped before seeing what the cards bring: one of each civilization if
        they can, then the commonest. A multicoloured card that stays untapped is kept for one civilization."""
        slack = self.slack(cast)
        self.untapped -= cost.astype(self.untapped.dtype)
        spare = self.untapped.copy()
        self.sources = {civs: np.zeros_like(spare) for civs in self.sets}
        for one_each in (True, False):
            for bit in self._bits:
                sets = [civs for civs in self.sets if civs & bit]
                kept = (spare > 0).astype(spare.dtype) if one_each else spare.copy()
                for civs in sets:
                    np.minimum(kept, slack[civs], out=kept)
                spare -= kept
                for civs in sets:
                    slack[civs] -= kept
                    self.sources[civs] += kept
