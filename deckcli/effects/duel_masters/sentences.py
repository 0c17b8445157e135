"""Actions joined into sentences, with `if`, `you may`, `for each` and `each player`."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from deckcli.effects.duel_masters.rules import (
    GRAMMAR,
    NEVER,
    NOTHING,
    SENTENCE,
    Conditions,
    Steps,
)
from deckcli.effects.grammar import Rule
from deckcli.effects.language import Condition, Step

_SAID_TO_THE_PLAYER = {
    "chooses": ["choose"],
    "counts": ["count"],
    "destroys": ["destroy"],
    "discards": ["discard"],
    "draws": ["draw"],
    "puts": ["put"],
    "returns": ["return"],
    "shuffles": ["shuffle"],
    "may": ["you", "may"],
    "his": ["your"],
}


def _changed(steps: Steps, change: Callable[[Step], Step]) -> Steps | None:
    """A change that cannot be shared out: of several steps that are played, none can have it."""
    if sum(not step.aside for step in steps) > 1:
        return None
    return tuple(step if step.aside else change(step) for step in steps)


def _multiplied(steps: Steps, count: Condition) -> Steps | None:
    if count == NEVER:
        return (NOTHING,)
    if any(step.for_each or step.either or step.look for step in steps):
        return None
    return _changed(steps, lambda step: replace(step, for_each=count))


def _optional(steps: Steps) -> Steps | None:
    return _changed(steps, lambda step: replace(step, optional=True))


_ACTIONS: Rule[Steps] = GRAMMAR.rule("actions")
_ACTIONS.add("{action}", lambda action: action)
_ACTIONS.add("{action} for each {count}", lambda action, count: _multiplied(action, count))
_ACTIONS.add("{action} <and|then> {actions}", lambda action, actions: action + actions)

DEED: Rule[Steps] = GRAMMAR.rule("deed")
DEED.add("{actions}", lambda actions: actions)
DEED.add("you may {actions}", lambda actions: _optional(actions))
DEED.add("for each {count} {deed}", lambda count, deed: _multiplied(deed, count))


def done_by_the_player(clause: tuple[str, ...]) -> Steps | None:
    """The player's share of what each player does. The opponent's shields would be left out."""
    if "shields" in clause or "shield" in clause:
        return None
    if ("each", "player") in pairwise(clause):
        return None  # each such nesting would double the work
    tokens = [word for token in clause for word in _SAID_TO_THE_PLAYER.get(token, [token])]
    return DEED.read(tokens)


DEED.add("each player {clause}", done_by_the_player)

SENTENCE.add("{deed}", lambda deed: deed)


@SENTENCE.phrase("[when you cast this spell] if {condition} {deed}")
def _on_condition(condition: Conditions, deed: Steps) -> Steps | None:
    if NEVER in condition:
        return (NOTHING,)
    return _changed(deed, lambda step: replace(step, if_=condition + step.if_))


SENTENCES: Rule[Steps] = GRAMMAR.rule("sentences")
SENTENCES.add("{sentence}", lambda sentence: sentence)
SENTENCES.add("{sentence} . [then] {sentences}", lambda sentence, sentences: sentence + sentences)
