"""The hands that meet a goal on turn 1, or whether one hand does."""

from collections.abc import Sequence
from typing import NamedTuple

from deckcli.model import Card
from deckcli.services.combos import (
    CombosRequest,
    FirstTurn,
    cards_of_hand,
    first_turn,
    open_first_turn,
    opening_hand_size,
)
from deckcli.services.dealing import DealtDeck
from deckcli.services.goal_hands import GoalHands, find_goal_hands
from deckcli.services.libraries import open_library
from deckcli.services.lines import line_finder_with
from deckcli.services.workspace import Workspace
from deckcli.simulate.lines import GoalLines, Line
from deckcli.simulate.odds.bounds import Bound
from deckcli.simulate.odds.calculator import OddsCalculator
from deckcli.simulate.odds.goals import goal_of
from deckcli.simulate.odds.line_odds import LineOdds
from deckcli.simulate.odds.solving import Odds

_POSITIONS_FOR_A_HAND = 20_000
_HAND_AND_FIELD = ("hand", "monster zone", "spell zone")


class GoalLine(NamedTuple):
    line: Line
    probability: float
    """Of opening a hand that can play it."""

    @property
    def reaches(self) -> list[Card]:
        """The other cards of the deck that the line puts in the hand or on the field."""
        cards = []
        for play in self.line.plays:
            for change in play.changes:
                is_new = change.origin is not None and change.card not in self.line.hand
                if is_new and change.destination in _HAND_AND_FIELD:
                    cards.append(change.card)
        return [card for card in dict.fromkeys(cards) if card and card.known]


class GoalCombos(NamedTuple):
    turn: FirstTurn
    goal: str
    hand: Sequence[Card]
    """The one hand that was tried, if the player named it."""
    lines: Sequence[GoalLine]
    """Smallest hands first, and of those the likeliest."""
    odds: Odds
    """Of opening a hand that can play any of them."""
    is_floor: bool
    """Whether hands that were not found may get there."""
    bound: Bound
    is_complete: bool
    """Whether every hand of up to `largest_hand` cards, or the one named, was fully searched."""
    largest_hand: int
    notes: Sequence[str]
    """On the words of the goal."""


def find_goal_combos(
    workspace: Workspace, deck: DealtDeck, goal: str, request: CombosRequest
) -> GoalCombos:
    calculator = open_first_turn(workspace, deck, request)
    hand = cards_of_hand(workspace, deck, request)
    if hand:
        hand_size = opening_hand_size(deck.pile, request)
        hands = _try_hand(workspace, calculator, goal, hand, hand_size)
    else:
        hands = find_goal_hands(workspace, calculator, goal, second=bool(request.odds.second))

    # The search takes terms about the Deck as met, so it may find a line that no hand can play.
    pairs = zip(hands.found.lines, hands.odds_of_each, strict=True)
    lines = [GoalLine(line, probability) for line, probability in pairs if probability > 0]
    return GoalCombos(
        turn=first_turn(workspace, deck, request, hands.skipped),
        goal=goal,
        hand=hand,
        lines=sorted(lines, key=_best_first),
        odds=hands.odds,
        is_floor=hands.is_floor,
        bound=hands.bound,
        is_complete=hands.found.is_complete,
        largest_hand=hands.found.largest_hand,
        notes=[note for note in hands.notes if note not in deck.pile.notes],
    )


def _try_hand(
    workspace: Workspace,
    calculator: OddsCalculator,
    goal: str,
    hand: Sequence[Card],
    hand_size: int,
) -> GoalHands:
    pile = calculator.pile
    library = open_library(workspace, pile, calculator.odds_file)
    finder = line_finder_with(library, pile, hand_size)
    condition = calculator.read(calculator.odds_file.question_for(goal).condition)
    aim = goal_of(condition)
    attempt = finder.attempt(hand, aim, _POSITIONS_FOR_A_HAND)
    line_odds = LineOdds(condition, pile, library, hand_size)
    lines = [line_odds.shortened(attempt.line, aim, finder)] if attempt.line else []
    odds = line_odds.of_any(lines)
    # A line that no hand can play settles nothing, as the search stopped at it.
    is_settled = odds.probability > 0 if lines else attempt.is_complete
    return GoalHands(
        found=GoalLines(lines, is_settled, largest_hand=len(hand)),
        odds=odds,
        odds_of_each=[odds.probability for _ in lines],
        hand_size=hand_size,
        skipped=finder.skipped(aim),
        notes=calculator.groups.notes,
        has_tried_every_hand=False,
    )


def _best_first(each: GoalLine) -> tuple[int, float, int]:
    return (len(each.line.hand), -each.probability, len(each.line.plays))
