"""Tells a line of play as steps that a player can follow at the table."""

from collections.abc import Sequence
from itertools import islice

from deckcli.base.words import join_words
from deckcli.model import Game
from deckcli.reports.steps.actions import Action, actions_of
from deckcli.reports.steps.locks import locks_of
from deckcli.reports.steps.zones import ToldPlay, plays_as_told
from deckcli.simulate.lines import Line, Play

_WHERE_IT_IS_USED = {
    "hand": " in the hand",
    "graveyard": " in the GY",
    "banished": " while it is banished",
    "extra deck": " in the Extra Deck",
}


def steps_of(line: Line, game: Game) -> list[str]:
    """One sentence to a step."""
    steps: list[str] = []
    activations: list[ToldPlay] = []
    plays = iter(plays_as_told(line.plays))
    for told in plays:
        if told.play.kind == "activate":
            activations.append(told)
        elif told.play.kind == "resolve" and activations:
            resolutions = [told, *islice(plays, len(activations) - 1)]
            steps.extend(_chain_steps(activations, resolutions, game))
            activations = []
        else:
            steps.append(_with_locks(_step_without_chain(told), [told], game))
    steps.extend(_activation(told) for told in activations)
    return [f"{step[0].upper()}{step[1:]}." for step in steps]


def _chain_steps(
    activations: Sequence[ToldPlay], resolutions: Sequence[ToldPlay], game: Game
) -> list[str]:
    """A Chain of one link is one step. A longer one is told link by link."""
    if len(activations) == 1:
        step = _with_outcome(_activation(activations[0]), resolutions[0])
        return [_with_locks(step, [*activations, *resolutions], game)]
    steps = []
    for number, told in enumerate(activations, start=1):
        step = f"as Chain Link {number}, {_activation(told)}"
        steps.append(_with_locks(step, [told], game))
    for links_resolved, told in enumerate(resolutions):
        number = len(activations) - links_resolved
        step = _with_outcome(f"resolve Chain Link {number} ({_name(told.play)})", told)
        steps.append(_with_locks(step, [told], game))
    return steps


def _with_locks(step: str, plays: Sequence[ToldPlay], game: Game) -> str:
    locks = [lock for told in plays for lock in locks_of(told.play, game)]
    return f"{step} ({'; '.join(locks)})" if locks else step


def _step_without_chain(told: ToldPlay) -> str:
    play = told.play
    if play.kind == "end phase":
        return "go to the End Phase"
    if play.kind == "resolve":
        return _with_outcome(f"finish the effect of {_name(play)}", told)

    actions = actions_of(told)
    for index, action in enumerate(actions):
        if index and action.verb.endswith("Summon"):
            paid_for = action._replace(rest=f"{action.rest} by {_as_costs(actions[:index])}")
            return _in_order([paid_for, *actions[index + 1 :]])
    return _in_order(actions)


def _activation(told: ToldPlay) -> str:
    """Such as `activate the effect of Sangan in the GY`, with its costs and targets."""
    play = told.play
    name = _name(play)
    if play.area is None:
        words = f"use the Skill {name}"
    elif any(change.how == "activate" for change in play.changes):
        words = f"activate {_card_as_activated(play)}"
    elif play.area == "spell zone" and _has_type(play, "Monster"):
        zone = "Pendulum Zone" if _has_type(play, "Pendulum") else "Spell & Trap Zone"
        words = f"activate the effect of {name} in the {zone}"
    else:
        words = f"activate the effect of {name}{_WHERE_IT_IS_USED.get(play.area, '')}"
    costs = actions_of(told)
    if costs:
        words += f", {_as_costs(costs)}"
    return words


def _card_as_activated(play: Play) -> str:
    if play.area == "spell zone":
        return f"the Set {_name(play)}"
    if _has_type(play, "Pendulum"):
        return f"{_name(play)} in a Pendulum Zone"
    return _name(play)


def _with_outcome(opening: str, resolution: ToldPlay) -> str:
    actions = actions_of(resolution)
    if not actions:
        return opening
    return f"{opening}: {_in_order(actions)}"


def _in_order(actions: Sequence[Action]) -> str:
    return ", then ".join(action.command() for action in actions)


def _as_costs(actions: Sequence[Action]) -> str:
    return join_words([action.gerund() for action in actions])


def _has_type(play: Play, card_type: str) -> bool:
    return play.card is not None and card_type in play.card.values("type")


def _name(play: Play) -> str:
    return play.card.name if play.card else ""
