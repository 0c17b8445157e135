"""The JSON of `combos`."""

from typing import Any

from deckcli.model import Game
from deckcli.reports.combos.goal import goal_notes
from deckcli.reports.combos.reach import nearest_first, reach_notes
from deckcli.reports.combos.wording import turn_notes
from deckcli.reports.steps import steps_of
from deckcli.services.combos import Combos, FirstTurn
from deckcli.services.goal_combos import GoalCombos, GoalLine
from deckcli.services.workspace import Workspace
from deckcli.simulate.lines import Line, Reach


def combos_json(combos: Combos, workspace: Workspace) -> dict[str, Any]:
    skill = None
    if combos.skill:
        skill = {"name": combos.skill.card.name, **_reach_json(combos.skill.reach, combos)}
    return {
        **_turn_json(combos.turn),
        "to": combos.target.name if combos.target else None,
        "skill": skill,
        "hands": [_reach_json(reach, combos) for reach in combos.reaches],
        "skipped": _skipped_json(combos.turn),
        "notes": [*turn_notes(combos.turn), *reach_notes(combos)],
        "card_data": workspace.card_data(),
    }


def goal_json(combos: GoalCombos, workspace: Workspace) -> dict[str, Any]:
    document = {
        **_turn_json(combos.turn),
        "goal": combos.goal,
        "hand": [card.name for card in combos.hand] or None,
        "reached": bool(combos.lines),
        "probability": combos.odds.probability,
        "bound": combos.bound,
        "method": combos.odds.method,
        "complete": combos.is_complete,
        "largest_hand": combos.largest_hand,
        "hands": [_goal_line_json(each, combos.turn.game) for each in combos.lines],
        "skipped": _skipped_json(combos.turn),
        "notes": [*turn_notes(combos.turn), *goal_notes(combos)],
        "card_data": workspace.card_data(),
    }
    if combos.odds.interval:
        document["interval"] = combos.odds.interval
        document["samples"] = combos.odds.samples
    return document


def _goal_line_json(each: GoalLine, game: Game) -> dict[str, Any]:
    """Its search is `complete`, as it ended at the goal and not at its budget."""
    return {
        "cards": [card.name for card in each.line.hand],
        "reaches": [card.name for card in each.reaches],
        "complete": True,
        "probability": each.probability,
        **_line_json(each.line, game),
    }


def _turn_json(turn: FirstTurn) -> dict[str, Any]:
    return {
        "source": turn.pile.deck.source,
        "format": turn.format.id,
        "format_from": turn.pile.format_from,
        "plan": turn.pile.plan,
        "legal_in": turn.pile.legal_in,
        "second": turn.second,
        "cards_seen": turn.hand_size,
    }


def _skipped_json(turn: FirstTurn) -> list[dict[str, Any]]:
    return [
        {"card": each.card.name, "copies": each.copies, "reason": each.reason}
        for each in turn.skipped
    ]


def _reach_json(reach: Reach, combos: Combos) -> dict[str, Any]:
    document = {
        "cards": [card.name for card in reach.hand],
        "reaches": [card.name for card in nearest_first(reach)],
        "reaches_in_end_phase": [card.name for card in reach.end_phase_lines],
        "complete": reach.is_complete,
        "starter": reach.is_starter,
    }
    line = reach.line_to(combos.target) if combos.target else None
    if line:
        document.update(_line_json(line, combos.turn.game))
    return document


def _line_json(line: Line, game: Game) -> dict[str, Any]:
    return {
        "steps": steps_of(line, game),
        "in_deck": {card.name: copies for card, copies in line.deck_needs.items()},
        "spare_cards": line.blanks_needed,
    }
