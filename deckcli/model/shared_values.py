"""Small objects that many decks share, and that therefore must never change."""

from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(eq_default=False, frozen_default=True, field_specifiers=(field,))
def shared_value(cls: type[T]) -> type[T]:
    """A dataclass that compares by identity, and that mypy holds to be frozen.

    Freezing it at run time too would slow both start-up and every large check.
    """
    return dataclass(eq=False, slots=True)(cls)
