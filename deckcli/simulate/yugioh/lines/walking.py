"""Goes through the parts of an effect."""

from collections.abc import Iterable, Iterator

from deckcli.effects.language import Condition, Effect, Step


def steps_in(steps: Iterable[Step]) -> Iterator[Step]:
    """Each step, and those inside it."""
    for step in steps:
        yield step
        for branch in (*step.either, step.at_end_of_turn):
            yield from steps_in(branch)


def steps_of(effect: Effect) -> Iterator[Step]:
    return steps_in((*effect.cost, *effect.do))


def conditions_of(effect: Effect) -> Iterator[Condition]:
    yield from _conditions_in(effect.if_)
    for step in steps_of(effect):
        yield from _conditions_in(step.if_)


def queries_about_play(effect: Effect) -> Iterator[str]:
    """The queries that may be put to a card on the field."""
    for condition in conditions_of(effect):
        yield condition.of
    if effect.event:
        yield from (effect.event.of or "", effect.event.was, effect.event.using)
    if effect.materials:
        yield from (material.of for material in effect.materials.need)
        yield from effect.materials.including
    for step in steps_of(effect):
        if step.lock:
            yield step.lock.of
        if step.using:
            yield from (step.using.of, *step.using.including)
        if step.among or any(_is_on_field(place) for place in step.from_):
            yield from (step.of, *step.including)


def _is_on_field(place: str) -> bool:
    return place == "field" or place.endswith(" zone")


def _conditions_in(conditions: Iterable[Condition]) -> Iterator[Condition]:
    for condition in conditions:
        yield condition
        yield from _conditions_in(condition.any)
