"""The meanings of phrases. They are tables, as a player would write them, with parts missing.

A draft may also hold these, which never reach an effect:

| Mark | Means |
|---|---|
| A label that begins with `@` | A pronoun, which `pronouns` works out |
| The place `opponent` | The opponent's field or GY, which are empty |
| `IMPOSSIBLE`, `NEVER` | A step and a condition that need the opponent |
| `UNREAD` | An optional clause that is not understood |
| `SO_MANY` | The number of cards that the player chose earlier, which `amounts` fills in |
| `OWN_NAME` | In a query, the name of the card that is being read |
"""

from collections.abc import Iterable, Mapping
from typing import Any

Keys = Mapping[str, Any]
Steps = tuple[Keys, ...]
Conditions = tuple[Keys, ...]
"""All must hold."""

OPPONENT = "opponent"
IMPOSSIBLE: Keys = {"impossible": True}
UNREAD: Keys = {"unread": True}
NEVER: Conditions = ({"never": True},)

REMOVAL = "removal"
THEIR_CARDS = "the opponent's cards"
"""The asides that take away, and that change, all of the opponent's cards of some kind."""

IT = "@it"
BOTH = "@both"
THAT = "@that"
PREVIOUS = "@previous"
SO_MANY = "#so many"
OWN_NAME = "#own name"
MANY = 8
"""Stands for "any number"."""


def all_of(*queries: str) -> str:
    return " ".join(dict.fromkeys(query for query in queries if query))


def any_of(queries: Iterable[str]) -> str:
    different = list(dict.fromkeys(queries))
    if "" in different:
        return ""
    if len(different) == 1:
        return different[0]
    return f"({' or '.join(different)})"


def none_of(query: str) -> str:
    return f"-({query})" if " " in query or query.startswith("-") else f"-{query}"


def merged(first: Keys, second: Keys) -> Keys | None:
    """Both drafts in one. None if they say different things of one key."""
    result = dict(first)
    for key, value in second.items():
        if key not in result:
            result[key] = value
        elif key == "of":
            result[key] = all_of(result[key], value)
        elif key in ("from", "to") and isinstance(value, tuple):
            if result[key] != value:
                return None
        elif isinstance(value, tuple):
            result[key] = result[key] + value
        elif isinstance(value, Mapping):
            result[key] = merged(result[key], value)
            if result[key] is None:
                return None
        elif result[key] != value:
            return None
    return result


def merged_all(drafts: Iterable[Keys]) -> Keys | None:
    result: Keys | None = {}
    for draft in drafts:
        if result is not None:
            result = merged(result, draft)
    return result


def without(draft: Keys, *keys: str) -> dict[str, Any]:
    return {key: value for key, value in draft.items() if key not in keys}


def aside(words: str) -> Steps:
    return ({"aside": words},)


def one_step(steps: Steps) -> Keys:
    """Steps as one, so that they can be optional or have a condition together."""
    if len(steps) == 1 and not {"optional", "if"} & set(steps[0]):
        return steps[0]
    return {"either": (steps,)}


def either(branches: Iterable[Steps]) -> Steps:
    different: list[Steps] = []
    for branch in branches:
        if branch not in different:
            different.append(branch)
    if len(different) == 1:
        return different[0]
    return ({"either": tuple(different)},)
