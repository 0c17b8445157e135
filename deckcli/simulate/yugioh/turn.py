"""The Yu-Gi-Oh! and Magic & Wizards turn: draw, and Normal Summon for the most ATK. No effect is played."""

from collections.abc import Sequence

import numpy as np

from deckcli.base.errors import DeckcliError
from deckcli.cards import query
from deckcli.cards.query.kinds import KindSorter
from deckcli.model import Card, Game, Setup
from deckcli.simulate.game_batch import Story, Table
from deckcli.simulate.shuffling import Array
from deckcli.simulate.yugioh.turn_limits import read_turn_limits

_EMPTY = 1 << 24
"""Stands for an empty zone, and sorts after every ATK."""


class TributeModel:
    def __init__(self, deck: Sequence[Card], game: Game, setup: Setup, policy: str) -> None:
        if "summonable" not in game.groups:
            raise DeckcliError(f'{game.path}: the tributes model needs a group named "summonable"')
        summonable, kind_of = query.parse("is:summonable", game).matches, KindSorter(game)
        self.setup = setup
        self.limits = read_turn_limits(setup)
        # The weakest first, which is the order of discarding.
        self.cards = sorted(
            set(deck), key=lambda card: (summonable(card), card.number("atk"), card.key)
        )
        self.atk = [max(0, min(card.number("atk"), _EMPTY // 64)) for card in self.cards]
        self.tributes = {
            index: sum(card.number("level") >= level for level in self.limits.tribute_levels)
            for index, card in enumerate(self.cards)
            if summonable(card)
        }
        self.make_up = {
            kind: [kind_of(card) == kind for card in self.cards] for kind in kind_of.names[:-1]
        }
        self.non_monsters = [
            index
            for index, card in enumerate(self.cards)
            if "atk" not in card.fields and not summonable(card)
        ]

    def table(self, decks: Array, second: bool, story: Story | None = None) -> Table:
        return _Duel(self, decks, second, story)


class _Duel(Table):
    def __init__(
        self, model: TributeModel, decks: Array, second: bool, story: Story | None
    ) -> None:
        super().__init__(model.cards, model.setup, decks, second, story)
        self.model = model
        self.field = np.full((model.limits.monster_zones, self.games), _EMPTY, np.int32)
        """The ATK in each zone, the weakest first."""

    def play_turn(self) -> dict[str, Array]:
        setup, model = self.setup, self.model
        if self.start_turn():
            wanted = np.maximum(setup.draw, setup.refill - self._held())
            if self.alive[0] and self.position[0] + wanted[0] > self.size:
                self.tell("cannot draw, and loses")
            self.alive &= self.position + wanted <= self.size
            self.draw(wanted * self.alive)
        tributes = [model.tributes.get(index) for index in range(len(self.cards))]
        summonable = self.total(self.hand, [needed is not None for needed in tributes]) > 0
        free = self.total(self.hand, [needed == 0 for needed in tributes]) > 0
        make_up = {
            f"hand_{kind}": self.total(self.hand, members)
            for kind, members in model.make_up.items()
        }
        summons = np.zeros(self.games, np.int16)
        for _ in range(
            model.limits.summons
            if model.limits.plays is None
            else min(model.limits.summons, model.limits.plays)
        ):
            if not (summoned := self._summon()).any():
                break
            summons += summoned
        # Other cards are held, except where playing them is the turn's one play or makes room for a refill.
        if model.limits.plays is not None or setup.refill:
            plays = (
                self._held()
                if model.limits.plays is None
                else np.minimum(self._held(), model.limits.plays - summons)
            )
            self.shed(plays * self.alive, model.non_monsters, "plays")
        if model.limits.hand_limit is not None:
            self.shed(
                np.maximum(0, self._held() - model.limits.hand_limit),
                range(len(self.cards)),
                "discards",
            )
        occupied = self.field < _EMPTY
        return {
            "summoned": summons > 0,
            **({"only_tribute": summonable & ~free} if model.limits.tribute_levels else {}),
            "no_monster": ~summonable,
            **make_up,
            "monsters": occupied.sum(axis=0, dtype=np.int16),
            "atk": (self.field * occupied).sum(axis=0, dtype=np.int32),
            "decked": ~self.alive,
        }

    def _held(self) -> Array:
        held: Array = self.hand.sum(axis=0, dtype=np.int16)
        return held

    def _summon(self) -> Array:
        """The summon that adds most ATK, giving up the weakest monsters. Tributes are paid only for a gain."""
        model, field = self.model, self.field
        # A price of -1 lets a monster with no ATK be summoned to an empty zone.
        prices = [
            np.where(field[-1] == _EMPTY, np.int32(-1), np.int32(_EMPTY)),
            *np.cumsum(field, axis=0, dtype=np.int32),
        ]
        best, choice = np.zeros(self.games, np.int32), np.full(self.games, -1, np.int16)
        for index, needed in model.tributes.items():
            if needed < len(prices):
                gain = (model.atk[index] - prices[needed]) * (self.hand[index] > 0)
                choice += (gain > best) * (np.int16(index) - choice)
                np.maximum(best, gain, out=best)
        summoned: Array = (choice >= 0) & self.alive
        games = np.flatnonzero(summoned)
        kinds = choice[games]
        tributes = np.array([model.tributes.get(index, 0) for index in range(len(self.cards))])[
            kinds
        ]
        self.hand[kinds, games] -= 1
        zones = np.where(np.arange(len(field))[:, None] < tributes, _EMPTY, field[:, games])
        zones[np.where(tributes, 0, -1), np.arange(games.size)] = np.array(model.atk)[kinds]
        field[:, games] = np.sort(zones, axis=0)
        if summoned[0]:
            verb = f"gives {tributes[0]} as tribute, and summons" if tributes[0] else "summons"
            self.tell(verb, np.arange(len(self.cards))[:, None] == choice[:1])
        return summoned
