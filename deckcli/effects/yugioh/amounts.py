"""Effects in which one number follows from another, as in `discard up to 2; draw that many`.

Such an effect is played as several, one for each number that the player can choose.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from deckcli.effects.yugioh.drafts import SO_MANY, Keys, Steps, without

_VERBS = ("move", "choose", "reveal")
_MOST_TRIED = 5


def with_each_amount(cost: Steps, do: Steps) -> Iterator[tuple[Steps, Steps]]:
    """Nothing, if it is not clear which number is meant."""
    if SO_MANY not in repr(do):
        yield cost, do
        return
    open_steps = [step for step in (*cost, *do) if "up_to" in step and not step.get("optional")]
    if len(open_steps) != 1:
        return
    [chosen] = open_steps
    verb = next(verb for verb in _VERBS if verb in chosen)
    for number in range(chosen[verb], min(chosen["up_to"], _MOST_TRIED) + 1):
        fixed = {**without(chosen, "up_to"), verb: number}
        yield _filled(cost, chosen, fixed, number), _filled(do, chosen, fixed, number)


def _filled(steps: Steps, chosen: Keys, fixed: Keys, number: int) -> Steps:
    return tuple(fixed if step is chosen else _with_number(step, number) for step in steps)


def _with_number(value: Any, number: int) -> Any:
    if value == SO_MANY:
        return number
    if isinstance(value, str):
        return value.replace(SO_MANY, str(number))
    if isinstance(value, tuple):
        return tuple(_with_number(each, number) for each in value)
    if isinstance(value, Mapping):
        return {key: _with_number(each, number) for key, each in value.items()}
    return value
