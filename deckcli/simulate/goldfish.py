"""Plays decks in batches of games, and adds up what the play model measures."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from math import sqrt
from typing import NamedTuple, Protocol

import numpy as np

from deckcli.base.errors import DeckcliError
from deckcli.base.words import join_words
from deckcli.model import Card
from deckcli.simulate.duel_masters.profiles import Policy
from deckcli.simulate.game_batch import Story, Table
from deckcli.simulate.pile import DrawPile
from deckcli.simulate.play_models import play_models
from deckcli.simulate.shuffling import Z95, Array, share_interval, top_cards


class Model(Protocol):
    cards: list[Card]

    def table(self, decks: Array, second: bool, story: Story | None = None) -> Table: ...


BATCH = 34_000
MOST_CARDS = 250


class Run(NamedTuple):
    games: int = 100_000
    turns: int = 10
    second: bool = False
    policy: Policy = "curve"
    seed: int = 0


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float
    """With `low`, the 95% interval."""


class CardResult(NamedTuple):
    card: Card
    on_curve: Estimate | None
    """Of the games that have drawn it by the turn of its cost: those whose mana could cast it then."""
    cast: Estimate
    first_turn: int | None
    """The median turn on which it is first cast, in the games where it is."""


class Goldfish(NamedTuple):
    pile: DrawPile
    games: int
    turns: Sequence[Mapping[str, Estimate]]
    """Each turn's measures, from turn 1."""
    cards: Sequence[CardResult] = ()


class _Sums:
    """Totals and totals of squares, by turn and measure."""

    def __init__(self) -> None:
        self.sums: dict[tuple[int, str], Array] = {}
        self.shares: set[str] = set()
        self.tallies: dict[str, Array] = {}

    def measure(self, turn: int, measures: Mapping[str, Array]) -> None:
        for name, values in measures.items():
            if values.dtype == bool:
                self.shares.add(name)
                self.sums[turn, name] = np.full(2, float(np.count_nonzero(values)))
            else:
                floats = values.astype(float)
                self.sums[turn, name] = np.array([floats.sum(), floats @ floats])

    def plus(self, other: "_Sums") -> "_Sums":
        other.sums = {key: sums + self.sums.get(key, 0) for key, sums in other.sums.items()}
        other.tallies = {
            key: deck_counts + self.tallies.get(key, 0)
            for key, deck_counts in other.tallies.items()
        }
        return other

    def estimates(self, games: int) -> list[dict[str, Estimate]]:
        turns: dict[int, dict[str, Estimate]] = {}
        for (turn, name), (total, squares) in (
            (key, sums.tolist()) for key, sums in self.sums.items()
        ):
            mean = total / games
            margin = Z95 * sqrt(max(0, squares / games - mean**2) / max(1, games - 1))
            estimate = (
                share(total, games)
                if name in self.shares
                else Estimate(mean, mean - margin, mean + margin)
            )
            turns.setdefault(turn, {})[name] = estimate
        return list(turns.values())


class Simulation:
    """One deck, or two on the same shuffles. Results can be had at any time, for the batches that are finished."""

    def __init__(self, piles: Sequence[DrawPile], run: Run) -> None:
        if len({pile.deck.game.id for pile in piles}) > 1:
            raise DeckcliError("the two decks are for different games")
        self.piles, self.run = piles, run
        self._models = [_model(pile, run.policy) for pile in piles]
        lists = _aligned([pile.cards() for pile in piles])
        self._kinds = [
            np.array(list(map(m.cards.index, cards)), np.uint8)
            for m, cards in zip(self._models, lists, strict=True)
        ]
        self._done: tuple[int, Sequence[_Sums]] = 0, [_Sums() for _ in range(2 * len(piles) - 1)]

    def play(self, track: Callable[[Sequence[int]], Iterable[int]] = iter) -> None:
        generator, run = np.random.default_rng(self.run.seed), self.run
        for start in track(range(0, run.games, BATCH)):
            tables = [
                m.table(d, run.second)
                for m, d in zip(
                    self._models, self.decks(generator, min(BATCH, run.games - start)), strict=True
                )
            ]
            batch = [_Sums() for _ in self._done[1]]
            for turn in range(run.turns):
                measures = [table.play_turn() for table in tables]
                if (
                    len(measures) == 2
                ):  # game by game, which is what makes the shared shuffles count
                    a, b = measures
                    measures.append(
                        {name: b[name].astype(int) - a[name] for name in a if name in b}
                    )
                for sums, measured in zip(batch, measures, strict=True):
                    sums.measure(turn, measured)
            for sums, table in zip(batch, tables, strict=False):
                sums.tallies = table.card_tallies()
            # One assignment, so that an interrupt never leaves a batch half counted.
            self._done = start + tables[0].games, list(map(_Sums.plus, self._done[1], batch))

    def decks(self, generator: np.random.Generator, games: int) -> Iterator[Array]:
        """Each deck's kinds from the top down. A smaller deck has the same shuffle, less the cards that it lacks."""
        size = max(map(len, self._kinds))
        places = top_cards(generator, size, size, games)
        for kinds in self._kinds:
            own = (
                places
                if len(kinds) == size
                else np.ascontiguousarray(places.T[len(kinds) > places.T].reshape(games, -1).T)
            )
            yield np.frombuffer(
                own.tobytes().translate(kinds.tobytes().ljust(256)), np.uint8
            ).reshape(own.shape)

    @property
    def games(self) -> int:
        return self._done[0]

    def results(self) -> list[Goldfish]:
        parts = zip(self.piles, self._models, self._done[1], strict=False)
        return [
            Goldfish(pile, self.games, sums.estimates(self.games), self._cards(model, sums))
            for pile, model, sums in parts
        ]

    def difference(self) -> list[dict[str, Estimate]]:
        """The second deck's measures less the first's."""
        return self._done[1][2].estimates(self.games)

    def stories(self) -> list[Story]:
        """One game of each deck, up to its end."""
        stories: list[Story] = []
        for model, decks in zip(
            self._models, self.decks(np.random.default_rng(self.run.seed), 1), strict=True
        ):
            stories.append([])
            table = model.table(decks, self.run.second, stories[-1])
            for _ in range(self.run.turns):
                measures = {name: values[0] for name, values in table.play_turn().items()}
                table.tell(
                    ", ".join(
                        f"{name} {measures[name]}"
                        for name in ("mana", "spent", "hand", "monsters", "atk")
                        if name in measures
                    )
                )
                if measures.get("won") or measures["decked"]:
                    break
        return stories

    def _cards(self, model: Model, sums: _Sums) -> list[CardResult]:
        results = []
        for index, card in enumerate(model.cards if sums.tallies else ()):
            drawn, castable, cast = (
                sums.tallies[key][index].tolist()
                for key in ("drawn_on_curve", "castable_on_curve", "cast_by_turn")
            )
            median = next(
                (turn for turn, games in enumerate(cast, 1) if games and 2 * games >= cast[-1]),
                None,
            )
            results.append(
                CardResult(
                    card,
                    share(castable, drawn) if drawn else None,
                    share(cast[-1], self.games),
                    median,
                )
            )
        return results


def share(hits: float, trials: int) -> Estimate:
    return Estimate(hits / trials, *share_interval(hits, trials))


def _model(pile: DrawPile, policy: Policy) -> Model:
    deck = pile.deck
    if deck.game.play_model not in play_models():
        raise DeckcliError(
            f"{deck.game.name} has no play model; `deckcli odds` and `deckcli hand` work for any game"
        )
    if unknown := list({stack.card.name: None for stack in pile.stacks if not stack.card.known}):
        raise DeckcliError(
            f"{deck.source}: unknown cards cannot be played: {join_words(unknown, most=12)}\n"
            "`deckcli check` suggests spellings, and `deckcli db sync` gets every card"
        )
    if pile.size > MOST_CARDS:
        raise DeckcliError(
            f"{deck.source}: decks of up to {MOST_CARDS} cards can be played, and this has {pile.size}"
        )
    pile.require(max(1, pile.seen(0)))
    return play_models()[deck.game.play_model].load()(pile.cards(), deck.game, pile.setup, policy)


def _aligned(decks: Sequence[Sequence[Card]]) -> list[list[Card]]:
    """The cards that two decks share in the same places, whatever order their lists are in."""
    counts = [Counter(sorted(deck, key=lambda card: card.key)) for deck in decks]
    shared = counts[0] & counts[-1]
    return [[*shared.elements(), *(own - shared).elements()] for own in counts]
