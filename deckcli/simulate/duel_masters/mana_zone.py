"""The mana zone, and exact payment.

Each colour of a card needs a mana card of its own, and a multicoloured mana card stands for just
one. By Hall's theorem that can be paid when, for every set of colours, enough untapped cards have
one of them. So the zone is kept as that count for each set. Every count here is (games,).
"""

import numpy as np

from deckcli.simulate.duel_masters.colours import Colours, is_multicoloured, subsets
from deckcli.simulate.duel_masters.profiles import DeckProfile
from deckcli.simulate.shuffling import Array


class ManaZone:
    def __init__(self, deck: DeckProfile, hand: Array) -> None:
        """The zone starts empty, with as many games as `hand` and the same type of count."""
        self._profiles = deck.profiles
        self._single_colours = deck.single_colours
        self._colour_sets = subsets(sum(deck.single_colours))
        self.size = np.zeros_like(hand[0])
        self.untapped = np.zeros_like(self.size)
        self._sources = self._zero_for_each_set()
        """For each set of colours, the cards that have any of them."""
        self.untapped_sources = self._zero_for_each_set()

    def untap(self) -> None:
        self.untapped = self.size.copy()
        self.untapped_sources = {colours: count.copy() for colours, count in self._sources.items()}

    def add(self, copies: Array) -> None:
        """Put (cards, games) into the zone."""
        for colours, count in self.count_by_colours(copies).items():
            supplied_sets = [colour_set for colour_set in self._colour_sets if colour_set & colours]
            self.size += count
            for colour_set in supplied_sets:
                self._sources[colour_set] += count
            if is_multicoloured(colours):
                continue
            self.untapped += count
            for colour_set in supplied_sets:
                self.untapped_sources[colour_set] += count

    def count_by_colours(self, copies: Array) -> dict[Colours, Array]:
        """Add up the rows of (cards, games) whose cards have exactly the same colours."""
        counts: dict[Colours, Array] = {}
        for profile, row in zip(self._profiles, copies, strict=True):
            if profile.colours in counts:
                # Not `+=`, which would write into the caller's array.
                counts[profile.colours] = counts[profile.colours] + row
            else:
                counts[profile.colours] = row
        return counts

    def can_supply(self, colours: Colours) -> Array:
        """Whether there is a different untapped card for each of these colours."""
        enough = np.ones(self.size.shape, bool)
        for colour_set in subsets(colours):
            enough &= self.untapped_sources[colour_set] >= colour_set.bit_count()
        return enough

    def lacks_any_of(self, colours: Colours) -> Array:
        """Whether one of these colours is on no card of the zone, tapped or not."""
        lacks = np.zeros(self.size.shape, bool)
        for colour in self._single_colours:
            if colour & colours:
                lacks |= self._sources[colour] == 0
        return lacks

    def spare_sources(self, plan: Array) -> dict[Colours, Array]:
        """For each set of colours, its untapped cards less those that (cards, games) would need."""
        spare = {colours: count.copy() for colours, count in self.untapped_sources.items()}
        for colours, count in self.count_by_colours(plan).items():
            for colour_set in self._colour_sets:
                needed_by_each_copy = (colour_set & colours).bit_count()
                for _ in range(needed_by_each_copy):
                    spare[colour_set] -= count
        return spare

    def pay(self, plan: Array, cost: Array) -> None:
        """Tap mana for (cards, games).

        The player chooses what stays untapped before seeing what the cards bring: one of each
        colour if possible, then the commonest colours. A multicoloured card that stays untapped
        is kept for just one of its colours.
        """
        spare = self.spare_sources(plan)
        self.untapped -= cost.astype(self.untapped.dtype)
        self.untapped_sources = self._zero_for_each_set()
        unassigned = self.untapped.copy()
        for colour in self._single_colours:
            at_most_one = (unassigned > 0).astype(unassigned.dtype)
            unassigned -= self._keep_untapped(colour, at_most_one, spare)
        for colour in self._single_colours:
            unassigned -= self._keep_untapped(colour, unassigned, spare)

    def _keep_untapped(self, colour: Colours, wanted: Array, spare: dict[Colours, Array]) -> Array:
        """Keep up to `wanted` cards of a colour, out of `spare`. Returns how many are kept."""
        supplied_sets = [colour_set for colour_set in self._colour_sets if colour_set & colour]
        kept = wanted.copy()
        for colour_set in supplied_sets:
            np.minimum(kept, spare[colour_set], out=kept)
        for colour_set in supplied_sets:
            spare[colour_set] -= kept
            self.untapped_sources[colour_set] += kept
        return kept

    def _zero_for_each_set(self) -> dict[Colours, Array]:
        return {colour_set: np.zeros_like(self.size) for colour_set in self._colour_sets}
