"""A cache that is looked up as a dictionary."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    """Works out a value the first time that its key is asked for.

    Unlike with `functools.cache`, a hit costs no call, which is what makes large events quick.
    """

    def __init__(self, work_out: Callable[[K], V]) -> None:
        self._work_out = work_out

    def __missing__(self, key: K) -> V:
        value = self._work_out(key)
        self[key] = value
        return value
