"""Deals many games at once. Arrays have a column for each game, so that every step runs along whole rows."""

from collections.abc import Iterator
from math import sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

Z95 = 1.959964


def top_cards(generator: np.random.Generator, size: int, depth: int, games: int) -> Array:
    """The places in the deck of the top `depth` cards of each shuffle.

    Each row is drawn among the cards that the rows above leave, which is a Lehmer code. Undoing it costs only
    comparisons of bytes, and is several times as quick as swapping or sorting.
    """
    kind = np.min_scalar_type(size)
    rows = np.empty((depth, games), kind)
    for row in range(depth):
        rows[row] = generator.integers(
            size - row, size=games, dtype=np.promote_types(kind, np.uint16)
        )
    for row in range(depth - 2, -1, -1):
        rows[row + 1 :] += (rows[row + 1 :] >= rows[row]).view(np.uint8)
    return rows


def batches(games: int, size: int) -> Iterator[int]:
    """Batch sizes that keep memory constant and the arrays in cache."""
    return (min(size, games - start) for start in range(0, games, size))


def share_interval(hits: float, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest near 0 and 1."""
    spread = Z95 * sqrt(hits * (trials - hits) / trials + Z95**2 / 4)
    middle, scale = hits + Z95**2 / 2, trials + Z95**2
    return (middle - spread) / scale if hits else 0.0, (
        middle + spread
    ) / scale if hits < trials else 1.0
