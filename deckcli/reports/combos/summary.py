"""The result of `api.combos`, which has one shape with a goal and without."""

from collections.abc import Sequence
from typing import NamedTuple

from deckcli.model import Card
from deckcli.reports.combos.reach import nearest_first
from deckcli.reports.steps import steps_of
from deckcli.services.combos import Combos
from deckcli.services.goal_combos import GoalCombos
from deckcli.simulate.odds.bounds import Bound


class HandSummary(NamedTuple):
    cards: list[Card]
    reaches: list[Card]
    complete: bool
    steps: list[str] | None
    """To the goal, or to the card that was asked for."""


class CombosSummary(NamedTuple):
    hands: Sequence[HandSummary]
    skipped: Sequence[Card]
    probability: float | None = None
    bound: Bound | None = None


def summary_of_reaches(combos: Combos) -> CombosSummary:
    hands = []
    for reach in combos.reaches:
        line = reach.line_to(combos.target) if combos.target else None
        steps = steps_of(line, combos.turn.game) if line else None
        hands.append(HandSummary(list(reach.hand), nearest_first(reach), reach.is_complete, steps))
    return CombosSummary(hands, skipped=[each.card for each in combos.turn.skipped])


def summary_of_goal(combos: GoalCombos) -> CombosSummary:
    hands = []
    for each in combos.lines:
        steps = steps_of(each.line, combos.turn.game)
        hands.append(HandSummary(list(each.line.hand), each.reaches, complete=True, steps=steps))
    return CombosSummary(
        hands=hands,
        skipped=[each.card for each in combos.turn.skipped],
        probability=combos.odds.probability,
        bound=combos.bound,
    )
