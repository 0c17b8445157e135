"""The Duel Masters turn: untap, draw, charge, cast, attack. docs/goldfish.md describes the player's choices."""

from collections.abc import Sequence

import numpy as np

from deckcli.model import Card, Game, Setup
from deckcli.simulate.duel_masters.mana_zone import ManaZone
from deckcli.simulate.duel_masters.planning import Planner
from deckcli.simulate.duel_masters.profiles import (
    Kind,
    Policy,
    civilizations_of,
    in_playing_order,
    kinds_of,
    worth,
)
from deckcli.simulate.game_batch import Story, Table
from deckcli.simulate.shuffling import Array


class ManaModel:
    def __init__(self, deck: Sequence[Card], game: Game, setup: Setup, policy: Policy) -> None:
        self.cards = in_playing_order(deck)
        self.setup = setup
        self.civilizations = civilizations_of(deck, game)
        self.kinds = kinds_of(self.cards, self.civilizations, game)
        self.planner = Planner(self.kinds, list(map(deck.count, self.cards)), policy)
        self.idle = [
            not worth(index, kind.cost, self.kinds, policy) for index, kind in enumerate(self.kinds)
        ]
        """The kinds that the policy never casts."""
        self.mana_wanted = max(
            (kind.cost for kind in self.kinds if policy == "curve" or kind.breaks), default=0
        )

    def table(self, decks: Array, second: bool, story: Story | None = None) -> Table:
        return _Duel(self, decks, second, story)


class _Duel(Table):
    def __init__(self, model: ManaModel, decks: Array, second: bool, story: Story | None) -> None:
        super().__init__(model.cards, model.setup, decks, second, story)
        self.model, self.kinds = model, model.kinds
        self.mana = ManaZone(self.kinds, len(model.civilizations), self.hand)
        self.ready, self.waiting = np.zeros_like(self.hand), np.zeros_like(self.hand)
        """The battle zone: creatures that can attack this turn, and those with summoning sickness."""
        self.shields = np.full_like(self.hand[0], min(model.setup.shields, 99))
        self.won = np.zeros(self.games, bool)
        self.ever_cast = np.zeros(self.hand.shape, bool)
        self._printed_costs = np.repeat(
            np.array([[kind.cost] for kind in self.kinds], self.hand.dtype), self.games, 1
        )
        self._on_curve = np.zeros((2, len(self.kinds)), int)
        self._cast_by_turn: list[list[int]] = []

    def play_turn(self) -> dict[str, Array]:
        self.mana.untap()
        self.ready += self.waiting
        self.waiting[:] = 0
        if self.start_turn():
            self.draw(self.alive * np.int16(self.setup.draw))
        self._check_deck()
        costs = self._costs()
        plan = self.model.planner.choose(self._castable(), costs, self.mana, self.hand)
        self._charge(plan, costs)
        stuck = self._survey(costs)
        played, spent = plan.any(axis=0), np.zeros(self.games, np.int16)
        # What a plan draws, ramps or summons may allow another.
        while plan.any():
            spent += self._cast(plan, costs)
            costs = self._costs()
            plan = self.model.planner.choose(self._castable(), costs, self.mana, None)
        self._attack()
        self._cast_by_turn.append([int(np.count_nonzero(row)) for row in self.ever_cast])
        return {
            "mana": self.mana.size.copy(),
            "spent": spent,
            "wasted": (self.mana.size - spent) * self.alive,
            "hand": self.hand.sum(axis=0, dtype=self.hand.dtype),
            "played": played,
            "stuck": stuck & ~played,
            "won": self.won.copy(),
            "decked": ~self.alive & ~self.won,
        }

    def card_tallies(self) -> dict[str, Array]:
        return {
            "drawn_on_curve": self._on_curve[0],
            "castable_on_curve": self._on_curve[1],
            "cast_by_turn": np.array(self._cast_by_turn).T,
        }

    def _check_deck(self) -> None:
        if self.alive[0] and self.position[0] >= self.size:
            self.tell("runs out of cards, and loses")
        self.alive &= self.position < self.size

    def _creatures(self, kinds: Sequence[int]) -> Array:
        count: Array = sum(
            (self.ready[kind] + self.waiting[kind] for kind in kinds), np.zeros_like(self.shields)
        )
        return count

    def _has_bases(self, kind: Kind) -> Array:
        enough: Array = self._creatures(
            sorted({base for need in kind.bases for base in need})
        ) >= len(kind.bases)
        for need in kind.bases:
            enough &= self._creatures(need) > 0
        return enough

    def _castable(self) -> Array:
        """The hand, less evolutions with nothing to go on and cards that would empty the deck."""
        castable: Array = self.hand * self.alive.view(np.int8)
        for row, kind in zip(castable, self.kinds, strict=True):
            if kind.bases:
                row *= self._has_bases(kind).view(np.int8)
            if kind.draws + kind.ramp:
                row *= (self.position < self.size - kind.draws - kind.ramp).view(np.int8)
        return castable

    def _costs(self) -> Array:
        if not any(kind.discounts for kind in self.kinds):
            return self._printed_costs
        costs = self._printed_costs.copy()
        for row, kind in zip(costs, self.kinds, strict=True):
            for by, less, floor in kind.discounts:
                row[:] = np.maximum(
                    row - self._creatures([by]) * np.int16(less), np.minimum(row, floor)
                )
        return costs

    def _charge(self, plan: Array, costs: Array) -> None:
        mana, left = self.mana, self.hand - plan
        slack, short = mana.slack(plan), (plan * costs).sum(axis=0, dtype=np.int16) - mana.untapped

        def payable_with(colours: int | None) -> Array:
            """Whether the plan can be paid for with one more untapped card of these colours, or with none."""
            payable: Array = short <= (colours is not None)
            for civs, spare in slack.items():
                payable &= spare >= -bool(civs & (colours or 0))
            return payable

        as_it_is = payable_with(None)
        fits = {
            c: payable_with(c) if c.bit_count() < 2 else as_it_is
            for c in {kind.civilizations for kind in self.kinds}
        }
        ranks = self._charge_ranks(left)
        for rank, row, kind in zip(ranks, left, self.kinds, strict=True):
            rank *= (row > 0) & fits[kind.civilizations]
        best = ranks.max(axis=0)
        chosen = (ranks == best) & (best > 0) & self.alive
        chosen &= ~as_it_is | self._worth_charging(chosen, left)
        self.hand -= chosen.view(np.int8)
        mana.add(chosen.view(np.int8))
        self.tell("charges", chosen)

    def _charge_ranks(self, left: Array) -> Array:
        """How gladly each kind is charged. No two kinds of a game have the same rank."""
        next_turn = self.mana.size + 2
        ranks = np.empty(left.shape, np.int16)
        has_next_play = np.zeros(self.games, bool)
        for index, kind in reversed(list(enumerate(self.kinds))):
            idle = self.model.idle[index]
            far = (next_turn < kind.cost) | idle
            for need in kind.bases:
                far |= sum((self.hand[base] for base in need), self._creatures(need)) == 0
            next_play = (left[index] > 0) & ~far & ~has_next_play
            has_next_play |= next_play
            spare = left[index] > 1
            reasons = (
                self.mana.lacks_a_colour_of(kind.civilizations),
                idle,
                spare | ~next_play,
                kind.multicoloured,
                far,
                spare,
            )
            score = np.zeros(self.games, np.int8)
            for reason in reasons:
                score += score + reason
            # Of equals: the dearest of the cards that are far off, and the cheapest of those that are not.
            ranks[index] = (
                score * np.int16(512)
                + far * np.int16(2 * index + 1 - len(self.kinds))
                + (len(self.kinds) - index)
            )
        return ranks

    def _worth_charging(self, chosen: Array, left: Array) -> Array:
        """Whether more mana is of use, when this turn's plan does not need it."""
        size, rest = self.mana.size, left - chosen.view(np.int8)
        costs = [kind.cost for kind in self.kinds]
        others = rest.any(axis=0)
        new_colour = np.zeros(self.games, bool)
        for colours, count in self.mana.by_colours(chosen.view(np.int8)).items():
            new_colour |= (count > 0) & self.mana.lacks_a_colour_of(colours)
        growing = (size < self.model.mana_wanted) & (
            others | (self.total(chosen.view(np.int8), costs) > size + 1)
        )
        growing |= (size < self.model.mana_wanted) & chosen[self.model.idle].any(axis=0)
        useful: Array = (self.total(rest, costs) > size) | (new_colour & others) | growing
        return useful

    def _survey(self, costs: Array) -> Array:
        """Tally the cards whose turn this is. Gives the games that hold a card they can pay for but for its colours."""
        stuck = np.zeros(self.games, bool)
        for index, kind in enumerate(self.kinds):
            affordable = (
                (costs[index] <= self.mana.untapped)
                & (self._has_bases(kind) if kind.bases else True)
                & self.alive
            )
            colours = self.mana.has_colours_for(kind)
            stuck |= affordable & ~colours & (self.hand[index] > 0)
            if max(1, kind.cost) == self.turn:
                seen = self.seen[index]
                self._on_curve[:, index] = (
                    np.count_nonzero(seen),
                    np.count_nonzero(seen & affordable & colours),
                )
        return stuck

    def _cast(self, plan: Array, costs: Array) -> Array:
        kinds = self.kinds
        cost: Array = (plan * costs).sum(axis=0, dtype=np.int16)
        self.mana.pay(plan, cost)
        self.hand -= plan
        self.ever_cast |= plan > 0
        self.tell("casts", plan)
        for row, kind in zip(plan, kinds, strict=True):
            if kind.bases and row.any():
                self._take_bases(kind, row)
        for index, kind in enumerate(kinds):
            if kind.creature:
                (self.ready if kind.haste else self.waiting)[index] += plan[index]
        if any(kind.ramp or kind.charger for kind in kinds):
            gained = self.from_the_top(self.total(plan, [kind.ramp for kind in kinds]))
            gained += plan * np.array([[kind.charger] for kind in kinds], np.int8)
            self.mana.add(gained)
            self.tell("gains as mana", gained)
        self.draw(self.total(plan, [kind.draws for kind in kinds]))
        self.shed(
            self.total(plan, [kind.discards for kind in kinds]), range(len(kinds))[::-1], "discards"
        )
        self._check_deck()
        return cost

    def _take_bases(self, evolution: Kind, cast: Array) -> None:
        """The creature that adds least to the attack goes under; of two races, one that fits only the first."""
        gone = np.zeros_like(self.hand)
        for place, need in enumerate(evolution.bases):
            later = {base for other in evolution.bases[place + 1 :] for base in other}
            owed = cast.copy()
            for *_, ready, base in sorted(
                (b in later, self.kinds[b].breaks, ready, b)
                for b in need
                for ready in (False, True)
            ):
                zone = (self.ready if ready else self.waiting)[base]
                taken = np.minimum(zone, owed)
                zone -= taken
                owed -= taken
                gone[base] += taken
        self.tell("evolves from", gone)

    def _attack(self) -> None:
        """The biggest breakers go first. An attacker that is left over when the shields are gone wins."""
        before = int(self.shields[0])
        left_over = np.zeros_like(self.shields)
        for breaks in (3, 2, 1):
            attackers = (
                self.total(self.ready, [kind.breaks == breaks for kind in self.kinds]) * self.alive
            )
            used = np.minimum(attackers, (self.shields + breaks - 1) // breaks)
            self.shields -= np.minimum(self.shields, used * breaks)
            left_over += attackers - used
        if before > self.shields[0]:
            self.tell(
                f"breaks {before - self.shields[0]} of the opponent's shields, leaving {self.shields[0]}"
            )
        if left_over[0] and not self.won[0]:
            self.tell("attacks the opponent, and wins")
        self.won |= left_over > 0
