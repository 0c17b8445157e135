"""The best ratios and deck size, over a range of counts for each of some groups.

A *ratio* gives each varied group one count, such as 12 starters and 2 bricks, and the grid holds
every ratio. *Filler* cards, which the condition does not care about, come or go to make up each
deck size.

There can be half a million ratios, too many to solve one by one. But the exact solver only adds
and multiplies numbers of ways, so it runs once on arrays that have an element for each ratio.
Legality is slow to check, so only the best ratios are checked, until enough are found legal.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from math import prod
from typing import NamedTuple

import numpy as np

from deckcli.base.errors import DeckcliError
from deckcli.simulate.odds import exact
from deckcli.simulate.odds.compiling import BLANK_CLASS
from deckcli.simulate.odds.groups import StackIndexes
from deckcli.simulate.odds.tuning import TOO_LONG_MESSAGE, Proposal, Tuner
from deckcli.simulate.shuffling import Array

_MOST_RATIOS = 500_000
_MOST_RATIOS_CHECKED = 20_000
_IMPOSSIBLE = -1
"""Stands for the odds of a deck that the filler cards cannot make up."""
_DECIMALS = 12
"""Odds are rounded, so that equal odds tie whatever errors the floats have gathered."""


class VariedGroup(NamedTuple):
    stacks: StackIndexes
    least: int
    most: int


class BestRatios(NamedTuple):
    overall: Sequence[Proposal]
    """The best ratios, each at its best deck size."""
    by_size: Sequence[Proposal]
    """The best ratio at each deck size."""
    ratios_tried: int
    notes: Sequence[str]


class _Ladder:
    """A group at each count that it can have. Each count is a *rung*, from the lowest up.

    The most helpful copies come in first, and the least helpful go out first.
    """

    def __init__(self, tuner: Tuner, group: VariedGroup, free_stacks: Sequence[int]) -> None:
        def odds_with_another_copy(stack: int) -> float:
            return tuner.odds(tuner.copies_after(adding=stack))

        self.count_now = sum(tuner.copies_now[stack] for stack in group.stacks)
        best_first = sorted(free_stacks, key=odds_with_another_copy, reverse=True)
        copies_wanted = max(0, group.most - self.count_now)
        # Each of these names a stack once for every copy that can come or go.
        coming_in = []
        for stack in best_first:
            coming_in.extend([stack] * tuner.room_for(stack, copies_wanted))
        going_out = []
        for stack in reversed(best_first):
            going_out.extend([stack] * tuner.copies_now[stack])

        lowest = max(group.least, self.count_now - len(going_out))
        highest = min(group.most, self.count_now + len(coming_in))
        self.counts = range(lowest, highest + 1)
        self.changes = np.zeros((len(self.counts), len(tuner.copies_now)), np.int32)
        """For each rung and stack, how many copies more than now."""
        for rung, count in enumerate(self.counts):
            if count > self.count_now:
                np.add.at(self.changes[rung], coming_in[: count - self.count_now], 1)
            else:
                np.subtract.at(self.changes[rung], going_out[: self.count_now - count], 1)


class RatioGrid:
    def __init__(
        self, tuner: Tuner, groups: Mapping[str, VariedGroup], deck_sizes: Sequence[int]
    ) -> None:
        self._tuner = tuner
        self._deck_sizes = np.array(deck_sizes)
        self._notes: list[str] = []
        self._ladders = {name: self._group_ladder(name, groups) for name in groups}

        rung_counts = [len(ladder.counts) for ladder in self._ladders.values()]
        self._ratio_count = prod(rung_counts)
        if self._ratio_count > _MOST_RATIOS:
            raise DeckcliError(
                f"the ranges make {self._ratio_count:,} ratios, and the limit is {_MOST_RATIOS:,}"
            )
        self._rungs = np.indices(rung_counts).reshape(len(groups), self._ratio_count)
        """For each group and ratio, the rung that the group is on."""
        self._class_sizes = self._class_sizes_by_ratio()
        """For each class and ratio, its cards before any filler comes or goes."""

        self._filler = self._filler_ladder(groups, most=max(deck_sizes))
        cards_besides_filler = self._class_sizes.sum(axis=0) - self._filler.count_now
        self._filler_needed = self._deck_sizes[:, np.newaxis] - cards_besides_filler
        """For each deck size and ratio, how many filler cards make the deck up."""

    def best(self, top: int) -> BestRatios:
        odds = self._odds()
        at_best_sizes = self._legal_proposals(odds.max(axis=0), size_indexes=odds.argmax(axis=0))
        overall = list(islice(at_best_sizes, top))
        by_size = self._best_at_each_size(odds) if overall else []
        return BestRatios(
            overall=overall, by_size=by_size, ratios_tried=self._ratio_count, notes=self._notes
        )

    def _group_ladder(self, name: str, groups: Mapping[str, VariedGroup]) -> _Ladder:
        group = groups[name]
        shared_stacks: set[int] = set()
        for other_name, other_group in groups.items():
            if other_name != name:
                shared_stacks.update(group.stacks & other_group.stacks)
        if shared_stacks:
            self._notes.append(
                f"the cards that {name} shares with another varied group stay as they are"
            )

        free_stacks = sorted(group.stacks - shared_stacks - self._tuner.kept_stacks)
        ladder = _Ladder(self._tuner, group, free_stacks)
        if not ladder.counts:
            raise DeckcliError(
                f"{name} cannot have {group.least} to {group.most} copies with the deck's cards; "
                "offer more cards with --with"
            )
        if ladder.counts[-1] < group.most:
            self._notes.append(
                f"{name} cannot go above {ladder.counts[-1]} copies with these cards; "
                "offer more cards with --with"
            )
        return ladder

    def _filler_ladder(self, groups: Mapping[str, VariedGroup], most: int) -> _Ladder:
        """The filler is the blank cards that are neither kept nor in a varied group."""
        spoken_for = set(self._tuner.kept_stacks)
        for group in groups.values():
            spoken_for.update(group.stacks)
        filler_stacks = []
        for stack, card_class in enumerate(self._tuner.condition.class_of_stack):
            if card_class == BLANK_CLASS and stack not in spoken_for:
                filler_stacks.append(stack)
        filler = VariedGroup(frozenset(filler_stacks), least=0, most=most)
        return _Ladder(self._tuner, filler, filler_stacks)

    def _class_sizes_by_ratio(self) -> Array:
        condition = self._tuner.condition
        sizes_now = np.array(condition.class_sizes)[:, np.newaxis]
        class_sizes = np.repeat(sizes_now, self._ratio_count, axis=1)
        # A row for each stack, with a 1 in the column of its class.
        identity = np.eye(len(condition.class_sizes), dtype=np.int32)
        stack_to_class = identity[list(condition.class_of_stack)]
        for ladder, rungs in zip(self._ladders.values(), self._rungs, strict=True):
            changes_by_class = (ladder.changes @ stack_to_class).T
            class_sizes += changes_by_class[:, rungs]
        return class_sizes

    def _odds(self) -> Array:
        """The odds for each deck size and ratio."""
        blanks_besides_filler = self._class_sizes[BLANK_CLASS] - self._filler.count_now
        solver = _ManyDecksSolver(
            tuner=self._tuner,
            deck_sizes=self._deck_sizes,
            class_sizes=self._class_sizes,
            blanks=blanks_besides_filler + self._filler_needed,
        )
        odds = solver.odds()
        odds[self._filler_needed < self._filler.counts.start] = _IMPOSSIBLE
        odds[self._filler_needed >= self._filler.counts.stop] = _IMPOSSIBLE
        return odds.round(_DECIMALS)

    def _best_at_each_size(self, odds: Array) -> list[Proposal]:
        proposals = []
        for size_index, odds_at_size in enumerate(odds):
            if odds_at_size.max() == _IMPOSSIBLE:
                continue
            size_indexes = np.full(self._ratio_count, size_index)
            best = next(self._legal_proposals(odds_at_size, size_indexes), None)
            if best:
                proposals.append(best)
        return proposals

    def _legal_proposals(self, odds_by_ratio: Array, size_indexes: Array) -> Iterator[Proposal]:
        """The legal ratios from best to worst, each at the deck size that is given for it."""
        best_first = np.argsort(-odds_by_ratio, kind="stable")
        for ratio in best_first[:_MOST_RATIOS_CHECKED]:
            probability = float(odds_by_ratio[ratio])
            if probability == _IMPOSSIBLE:
                return
            copies = self._copies(ratio, size_indexes[ratio])
            if not self._tuner.errors(copies):
                proposal = self._tuner.propose(copies, probability)
                yield proposal._replace(counts=self._group_counts(ratio))

    def _copies(self, ratio: int, size_index: int) -> list[int]:
        """The copies of each stack in the deck of this ratio and size."""
        filler_rung = self._filler_needed[size_index, ratio] - self._filler.counts.start
        changes = self._filler.changes[filler_rung]
        for ladder, rung in zip(self._ladders.values(), self._rungs[:, ratio], strict=True):
            changes = changes + ladder.changes[rung]
        copies: list[int] = (changes + self._tuner.copies_now).tolist()
        return copies

    def _group_counts(self, ratio: int) -> dict[str, int]:
        counts = {}
        for name, rung in zip(self._ladders, self._rungs[:, ratio], strict=True):
            counts[name] = self._ladders[name].counts[rung]
        return counts


class _ManyDecksSolver:
    """Runs the exact solver on arrays of decks. It counts in floats, as integers would overflow."""

    def __init__(
        self, *, tuner: Tuner, deck_sizes: Array, class_sizes: Array, blanks: Array
    ) -> None:
        """`class_sizes` is by class and ratio, and `blanks` is by deck size and ratio."""
        self._condition = tuner.condition
        self._hand_size = tuner.cards_seen
        self._shields = exact.shields_to_deal(tuner.condition, tuner.pile.setup.shields)
        self._deck_sizes = deck_sizes
        self._class_sizes = class_sizes
        # A deck that needs fewer than no blanks is impossible, and its odds are not used.
        self._blanks = blanks.clip(min=0)
        self._most_cards = max(class_sizes.max(), blanks.max(), deck_sizes.max())
        self._deal_tables: dict[exact.Split, Array] = {}

    def odds(self) -> Array:
        """The odds for each deck size and ratio."""
        winning_deals = np.zeros(self._blanks.shape)
        for ratios in self._ratios_to_solve_together():
            winning_deals[:, ratios] = self._count_winning_deals(ratios)
        all_deals = self._count_deals(self._deck_sizes, self._hand_size, self._shields)
        odds: Array = winning_deals / all_deals[:, np.newaxis]
        return odds

    def _ratios_to_solve_together(self) -> Iterator[Array]:
        """All ratios at once, unless the condition counts cards in the deck.

        What is left in the deck depends on a class's size. So ratios that differ in the size of
        such a class leave different formulas, and must be solved apart.
        """
        counted_in_deck: set[int] = set()
        for counter in self._condition.counters:
            if counter.place == "deck":
                counted_in_deck.update(counter.classes)
        if not counted_in_deck:
            yield np.arange(self._class_sizes.shape[1])
            return

        sizes = self._class_sizes[sorted(counted_in_deck)]
        _, batch_of_ratio = np.unique(sizes, axis=1, return_inverse=True)
        for batch in range(batch_of_ratio.max() + 1):
            yield np.flatnonzero(batch_of_ratio == batch)

    def _count_winning_deals(self, ratios: Array) -> Array:
        class_sizes = self._class_sizes[:, ratios]

        def count_class_deals(card_class: int, in_hand: int, in_shields: int) -> Array:
            return self._count_deals(class_sizes[card_class], in_hand, in_shields)

        # The solver tries every split of each class at its largest. Where a ratio has too few
        # cards for a split, there are 0 ways to deal it.
        largest = self._condition._replace(class_sizes=class_sizes.max(axis=1).tolist())
        solver = exact.ExactSolver(
            largest,
            hand_size=self._hand_size,
            shields=self._shields,
            count_class_deals=count_class_deals,
        )
        try:
            partial_deals = solver.winning_deals()
        except exact.TooLongError:
            raise DeckcliError(TOO_LONG_MESSAGE) from None
        winning_deals: Array = exact.fill_with_blanks(
            partial_deals,
            self._blanks[:, ratios],
            hand_size=self._hand_size,
            shields=self._shields,
            count_blank_deals=self._count_deals,
        )
        return winning_deals

    def _count_deals(self, cards: Array, in_hand: int, in_shields: int) -> Array:
        """`exact.count_deals` for an array of numbers of cards, looked up in a table."""
        split = (in_hand, in_shields)
        if split not in self._deal_tables:
            sizes = range(self._most_cards + 1)
            deals = [float(exact.count_deals(size, in_hand, in_shields)) for size in sizes]
            self._deal_tables[split] = np.array(deals)
        deal_counts: Array = self._deal_tables[split][cards]
        return deal_counts
