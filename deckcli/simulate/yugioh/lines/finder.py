"""Finds the lines of one deck."""

from collections.abc import Sequence

from deckcli.effects.library import EffectLibrary
from deckcli.model import Card
from deckcli.simulate.pile import DrawPile
from deckcli.simulate.yugioh.lines.results import Attempt, Goal, GoalLines, Reach, SkippedCard


class LineFinder:
    """A hand is filled up to `hand_size` with blanks, and its cards are not in the Deck.

    No line rests on luck: a card that is drawn is a blank. `effort` scales the budgets, which
    count positions and not time, so that a result is the same on every machine.
    """

    def __init__(
        self, pile: DrawPile, library: EffectLibrary, hand_size: int, effort: float = 1
    ) -> None:
        raise NotImplementedError

    def starters(self) -> list[Reach]:
        """The Main Deck's starters. It is quick, as each search stops at its first find."""
        raise NotImplementedError

    def reach_of_each_card(self) -> list[Reach]:
        """For each different card of the Main Deck."""
        raise NotImplementedError

    def reach(self, hand: Sequence[Card]) -> Reach:
        raise NotImplementedError

    def smallest_hands(self, goal: Goal) -> GoalLines:
        """Tries no card, one, two, and more while the budget lasts. It shows progress."""
        raise NotImplementedError

    def attempt(self, hand: Sequence[Card], goal: Goal, positions: int = 300) -> Attempt:
        """The search for one hand, such as a whole one that was dealt."""
        raise NotImplementedError

    def skipped(self) -> list[SkippedCard]:
        """The cards that might have helped and are not played whole, most copies first."""
        raise NotImplementedError
