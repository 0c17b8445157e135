"""Plays one deck, or two on the same shuffles, in batches of games."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from typing import NamedTuple

import numpy as np

from deckcli.base import progress
from deckcli.base.cores import map_on_cores
from deckcli.model import Card
from deckcli.simulate.game_batch import GameBatch, PlayModel, Shuffles, cores_with_room
from deckcli.simulate.pile import DrawPile
from deckcli.simulate.play_comparison import TURNS_SOONER, Comparison, Lead, deciding_measure
from deckcli.simulate.play_results import (
    Estimate,
    Measure,
    Misses,
    PlaySummary,
    TraceStep,
    TurnEstimates,
)
from deckcli.simulate.playable import require_turns
from deckcli.simulate.shared_shuffles import SharedShuffles, first_luck
from deckcli.simulate.shuffling import Array, keep_freed_memory
from deckcli.simulate.totals import MeasureTotals


class GoldfishOptions(NamedTuple):
    games: int | None = None
    """By default the play model's, like `turns`."""
    turns: int | None = None
    going_second: bool = False
    seed: int = 0


class PlayedDeck(NamedTuple):
    pile: DrawPile
    model: PlayModel

    def notes(self) -> list[str]:
        return [*self.pile.notes, *self.model.notes()]


class DeckFigures(NamedTuple):
    """What a deck's games came to. docs/python.md says which parts are public."""

    pile: DrawPile
    games: int
    turns: TurnEstimates
    measures: Sequence[Measure]
    compared_measures: Sequence[Measure]
    legend: Sequence[str]
    summary: PlaySummary
    notes: Sequence[str]

    @property
    def misses(self) -> Mapping[str, Estimate]:
        """The share of games that miss the goal for each reason, the commonest first."""
        for result in (*self.summary.extras, *self.summary.charts):
            if isinstance(result, Misses):
                return result.shares
        return {}


class DeckDifference(NamedTuple):
    """The second deck's measures less the first's."""

    measures: Sequence[Measure]
    """Those that both decks have."""
    turns: TurnEstimates
    comparison: Comparison | None
    """None if the games have no goal, and are not played to a win."""


class GameTrace(NamedTuple):
    """One game of a deck, step by step."""

    pile: DrawPile
    steps: Sequence[TraceStep]
    notes: Sequence[str]


class _Batch(NamedTuple):
    first_game: int
    places: Array
    """Its shuffles, as (places, games)."""


class _Totals(NamedTuple):
    games: int
    decks: Sequence[MeasureTotals]
    difference: MeasureTotals
    """Empty unless two decks are played, like `sooner`."""
    sooner: MeasureTotals

    def including(self, earlier: "_Totals") -> "_Totals":
        for totals, earlier_totals in zip(self.decks, earlier.decks, strict=True):
            totals.include(earlier_totals)
        self.difference.include(earlier.difference)
        self.sooner.include(earlier.sooner)
        return self._replace(games=self.games + earlier.games)


class Simulation:
    """Results can be had at any time, for the batches that are finished."""

    def __init__(
        self, decks: Sequence[PlayedDeck], options: GoldfishOptions, hand: Sequence[Card] = ()
    ) -> None:
        """The cards of the `hand` are in every opening hand."""
        models = [deck.model for deck in decks]
        self._decks = decks
        self._options = options
        self._games = options.games or min(model.default_games for model in models)
        self._turns = options.turns or min(model.default_turns for model in models)
        require_turns(self._turns)
        self._games_per_batch = min(model.games_per_batch for model in models)
        self._shuffles = SharedShuffles([deck.pile for deck in decks], hand)
        # Two decks of one game may be in formats that measure different things.
        self._shared_measures = [each for each in models[0].measures if each in models[-1].measures]
        self._deciding_measure = deciding_measure(self._shared_measures)
        self._totals = self._empty_totals(games=0)

    @property
    def games_played(self) -> int:
        return self._totals.games

    def play(self) -> None:
        keep_freed_memory()
        first_games = range(0, self._games, self._games_per_batch)
        cards = sum(len(deck.model.cards) for deck in self._decks)
        cores = min(len(first_games), cores_with_room(cards, self._games_per_batch))
        played = map_on_cores(self._play_batch, self._batches(first_games), cores)
        with closing(played):
            for _ in progress.track(first_games, "Playing"):
                # One assignment, so that an interrupt never leaves a batch half counted.
                self._totals = next(played).including(self._totals)

    def figures(self) -> list[DeckFigures]:
        games = self.games_played
        figures = []
        for deck, totals in zip(self._decks, self._totals.decks, strict=True):
            turns = totals.estimates(games)
            figures.append(
                DeckFigures(
                    pile=deck.pile,
                    games=games,
                    turns=turns,
                    measures=deck.model.measures,
                    compared_measures=deck.model.compared_measures,
                    legend=deck.model.legend,
                    summary=deck.model.summarize(games, turns, totals.tallies),
                    notes=deck.notes(),
                )
            )
        return figures

    def difference(self) -> DeckDifference | None:
        if len(self._decks) == 1:
            return None
        games = self.games_played
        turns = self._totals.difference.estimates(games)
        comparison = None
        if self._deciding_measure:
            [whole_game] = self._totals.sooner.estimates(games)
            comparison = Comparison(
                measure=self._deciding_measure,
                by_last_turn=Lead.of_difference(turns[-1][self._deciding_measure.name], games),
                sooner=Lead.of_difference(whole_game[TURNS_SOONER.name], games),
            )
        return DeckDifference(self._shared_measures, turns, comparison)

    def traces(self) -> list[GameTrace]:
        """Play one game of each deck, up to its end."""
        places = self._shuffles.shuffle_as_sample_hand(self._options.seed)
        traces = []
        for deck_number, deck in enumerate(self._decks):
            steps: list[TraceStep] = []
            game = self._start_games(deck_number, _Batch(first_game=0, places=places), steps)
            _play_traced_game(game, deck.model.measures, self._turns, steps)
            traces.append(GameTrace(deck.pile, steps, deck.notes()))
        return traces

    def _batches(self, first_games: range) -> Iterator[_Batch]:
        """One generator shuffles them all in turn, whichever cores play them."""
        generator = np.random.default_rng(self._options.seed)
        for first_game in first_games:
            games = min(self._games_per_batch, self._games - first_game)
            yield _Batch(first_game, self._shuffles.shuffle(generator, games))

    def _empty_totals(self, games: int) -> _Totals:
        # In one game a share differs by -1, 0 or 1, so its difference is estimated as a mean.
        differences = [measure._replace(is_share=False) for measure in self._shared_measures]
        return _Totals(
            games=games,
            decks=[MeasureTotals(deck.model.measures) for deck in self._decks],
            difference=MeasureTotals(differences),
            sooner=MeasureTotals([TURNS_SOONER]),
        )

    def _start_games(
        self, deck_number: int, batch: _Batch, trace: list[TraceStep] | None = None
    ) -> GameBatch:
        model = self._decks[deck_number].model
        shuffles = Shuffles(
            decks=self._shuffles.deal(batch.places, deck_number, model.cards),
            going_second=self._options.going_second,
            trace=trace,
            luck=first_luck(self._options.seed) + batch.first_game,
        )
        return model.start_games(shuffles)

    def _play_batch(self, batch: _Batch) -> _Totals:
        under_way = [self._start_games(number, batch) for number in range(len(self._decks))]
        totals = self._empty_totals(games=batch.places.shape[1])
        turns_sooner = np.zeros(totals.games, int)
        for _ in progress.track(range(self._turns), "turns"):
            measured = [games.play_turn() for games in under_way]
            for deck_totals, values in zip(totals.decks, measured, strict=True):
                deck_totals.add_turn(values)
            if len(measured) == 2:
                differences = self._subtract(measured[1], measured[0])
                totals.difference.add_turn(differences)
                if self._deciding_measure:
                    turns_sooner += differences[self._deciding_measure.name]
        if len(under_way) == 2:
            totals.sooner.add_turn({TURNS_SOONER.name: turns_sooner})
        for deck_totals, games in zip(totals.decks, under_way, strict=True):
            deck_totals.tallies = games.tallies()
        return totals

    def _subtract(
        self, second: Mapping[str, Array], first: Mapping[str, Array]
    ) -> dict[str, Array]:
        """Subtract game by game, so that the luck of the shared shuffles cancels out."""
        differences = {}
        for measure in self._shared_measures:
            differences[measure.name] = second[measure.name].astype(int) - first[measure.name]
        return differences


def _play_traced_game(
    game: GameBatch, measures: Sequence[Measure], turns: int, steps: list[TraceStep]
) -> None:
    shown = [measure.name for measure in measures if measure.in_trace]
    endings = [measure.name for measure in measures if measure.ends_trace]
    for turn in range(1, turns + 1):
        values = game.play_turn()
        steps.append(TraceStep(turn, ", ".join(f"{name} {values[name][0]}" for name in shown)))
        if any(values[name][0] for name in endings):
            break
