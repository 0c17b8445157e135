"""Plays many versions of one deck for a goal, all on the same shuffles."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from deckcli.base import progress
from deckcli.base.cores import map_on_cores
from deckcli.base.errors import DeckcliError
from deckcli.model import Card
from deckcli.simulate.game_batch import PlayModel, Shuffles, cores_with_room
from deckcli.simulate.pile import DrawPile
from deckcli.simulate.play_results import GOAL
from deckcli.simulate.shared_shuffles import cards_at, cut_to_size, first_luck
from deckcli.simulate.shuffling import Array, keep_freed_memory, top_cards

Layout = tuple[Card | None, ...]
"""The card at each place of the unshuffled deck. One place may be empty."""


class Trial(NamedTuple):
    layout: Layout
    drawn_place: int | None = None
    """A place whose card is in every game among those drawn in time, so that it tells sooner."""


class TrialRules(NamedTuple):
    pile: DrawPile
    """The deck as it is, for its size and its set-up."""
    turn: int
    going_second: bool
    seed: int
    games_per_batch: int


class _Task(NamedTuple):
    trial_number: int
    first_game: int
    games: int


class DeckTrials:
    def __init__(
        self, rules: TrialRules, load_model: Callable[[Sequence[Card]], PlayModel]
    ) -> None:
        """`load_model` is given the cards of a Main Deck."""
        self._rules = rules
        self._load_model = load_model
        self._rounds_played = 0
        self.refusals: dict[Layout, str] = {}
        """The decks that the play model could not play, and why. They never meet the goal."""
        self._model_of = lru_cache(maxsize=1)(self._model_for)
        self._shuffles_of = lru_cache(maxsize=1)(self._shuffle)

    def play(self, trials: Sequence[Trial], games: int, label: str) -> list[Array]:
        """Which games meet the goal, as (games,) for each trial. Each call has fresh shuffles."""
        keep_freed_memory()
        self._rounds_played += 1
        tasks = list(self._tasks(len(trials), games))
        met = [np.zeros(games, bool) for _ in trials]
        room = cores_with_room(len(self._rules.pile.stacks), self._rules.games_per_batch)
        played = map_on_cores(partial(self._play_task, trials), tasks, min(len(tasks), room))
        with closing(played):
            for task in progress.track(tasks, label):
                outcome = next(played)
                if isinstance(outcome, str):
                    self.refusals[trials[task.trial_number].layout] = outcome
                else:
                    met[task.trial_number][task.first_game : task.first_game + task.games] = outcome
        return met

    def _tasks(self, trial_count: int, games: int) -> Iterator[_Task]:
        batch = self._rules.games_per_batch
        for trial_number in range(trial_count):
            for first_game in range(0, games, batch):
                yield _Task(trial_number, first_game, min(batch, games - first_game))

    def _model_for(self, layout: Layout) -> PlayModel:
        return self._load_model([card for card in layout if card is not None])

    def _play_task(self, trials: Sequence[Trial], task: _Task) -> Array | str:
        """Or why the deck cannot be played."""
        trial = trials[task.trial_number]
        try:
            model = self._model_of(trial.layout)
        except DeckcliError as error:
            return str(error)
        places = self._shuffles_of(self._rounds_played, task.first_game, task.games)
        if trial.drawn_place is not None:
            places = self._with_place_drawn(places, trial.drawn_place)
        shuffles = Shuffles(
            decks=_deal(places, trial.layout, model),
            going_second=self._rules.going_second,
            luck=first_luck(self._rules.seed, self._rounds_played) + task.first_game,
        )
        games = model.start_games(shuffles)
        for _ in range(self._rules.turn - 1):
            games.play_turn()
        return games.play_turn()[GOAL.name]

    def _shuffle(self, round_number: int, first_game: int, games: int) -> Array:
        generator = np.random.default_rng([self._rules.seed, round_number, first_game])
        size = self._rules.pile.size
        return top_cards(generator, size=size, depth=size, games=games)

    def _with_place_drawn(self, places: Array, place: int) -> Array:
        """It changes rows with a card that is drawn in time, and each such row has its turn."""
        pile = self._rules.pile
        cards_seen = pile.cards_seen(self._rules.turn, self._rules.going_second)
        rows_seen = max(1, min(cards_seen, pile.size - pile.setup.shields))
        games = np.arange(places.shape[1])
        new_rows = pile.setup.shields + games % rows_seen
        moved = np.where(places == place, places[new_rows, games], places)
        moved[new_rows, games] = place
        return moved


def _deal(places: Array, layout: Layout, model: PlayModel) -> Array:
    """Card indexes from the top down, as (deck size, games)."""
    cards = [card for card in layout if card is not None]
    if len(cards) < len(layout):
        # The empty place becomes the last, and is then cut off.
        empty = layout.index(None)
        renumbered = np.where(places == empty, len(cards), places - (places > empty))
        places = cut_to_size(renumbered.astype(np.uint8), len(cards))
    return cards_at(places, cards, model.cards)
