"""What every play model has: its interface, and that of a batch of its games."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from deckcli.model import Card
from deckcli.simulate.pile import DrawPile
from deckcli.simulate.play_goals import PlayGoal
from deckcli.simulate.play_models import Policy
from deckcli.simulate.play_results import Measure, PlaySummary, TraceStep, TurnEstimates
from deckcli.simulate.shuffling import Array

if TYPE_CHECKING:
    from deckcli.effects.library import EffectLibrary

_BYTES_FOR_WORKERS = 400 * 10**6
_BYTES_OF_AN_IDLE_WORKER = 45 * 10**6
_BYTES_PER_CARD_AND_GAME = 36
"""As measured with the arrays of Duel Masters."""


class DeckToPlay(NamedTuple):
    pile: DrawPile
    library: "EffectLibrary"
    policy: Policy = "curve"
    with_effects: bool = True
    goal: PlayGoal | None = None
    """With a goal, the model's measures include `GOAL`, and its summary `Misses`."""
    only_goal: bool = False
    """Whether nothing but `GOAL` is read, so that a game need not go on once it is met."""


class Shuffles(NamedTuple):
    """How a batch of games begins."""

    decks: Array
    """(deck size, games): each game's card indexes from the top down: shields, hand, the rest."""
    going_second: bool
    trace: list[TraceStep] | None = None
    """If given, this collects what happens in the first game."""
    luck: int = 0
    """Game `n` takes whatever else is random, such as a later shuffle, from the seed `luck + n`."""


class GameBatch(ABC):
    """Many games of one deck, which are all played a turn at a time."""

    @abstractmethod
    def play_turn(self) -> dict[str, Array]:
        """Play the next turn, and return each measure by name, as (games,)."""

    def tallies(self) -> dict[str, Array]:
        """Any other counts of games that the model's summary needs, after the last turn."""
        return {}


class PlayModel(ABC):
    """The turn of one kind of game, made ready for one deck."""

    cards: Sequence[Card]
    """The Main Deck's different cards. A card's place here is its index."""
    measures: Sequence[Measure]
    """What each turn measures, in the order of a report's columns."""
    compared_measures: Sequence[Measure]
    """Those that a comparison of two decks plots."""
    legend: Sequence[str]
    """Sentences that explain the measures."""
    default_games: int = 100_000
    default_turns: int = 10
    games_per_batch: int = 34_000
    """The games of a batch are shuffled together, so changing this changes every seeded result."""

    @property
    def is_slow(self) -> bool:
        """Whether a game takes milliseconds, so that a job should play no more than it must."""
        return self.default_games < PlayModel.default_games

    @abstractmethod
    def __init__(self, deck: DeckToPlay) -> None: ...

    @abstractmethod
    def start_games(self, shuffles: Shuffles) -> GameBatch:
        """Deal the opening hands. A game's course depends on no other game, and on no batch."""

    @abstractmethod
    def notes(self) -> list[str]:
        """What a reader must know of the figures, such as what is not simulated."""

    @abstractmethod
    def summarize(
        self, games: int, turns: TurnEstimates, tallies: Mapping[str, Array]
    ) -> PlaySummary:
        """The charts and extra results. `tallies` are those of all the batches, added up."""


def cores_with_room(different_cards: int, games_per_batch: int) -> int:
    """How many batches can be in memory at once."""
    batch_bytes = _BYTES_PER_CARD_AND_GAME * different_cards * games_per_batch
    return max(1, _BYTES_FOR_WORKERS // (_BYTES_OF_AN_IDLE_WORKER + batch_bytes))
