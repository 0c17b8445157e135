"""Deals many games at once.

Arrays have a column for each game, so that every step runs along whole rows.
"""

from collections.abc import Iterator
from math import sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

Z95 = 1.959964
"""How many standard errors a 95% interval reaches to each side."""


def top_cards(generator: np.random.Generator, size: int, depth: int, games: int) -> Array:
    """The top `depth` cards of each shuffle, as places in the unshuffled deck: (depth, games).

    Each row is drawn among the cards that the rows above leave, which is a Lehmer code. Decoding
    it costs only comparisons of bytes, and is several times as quick as swapping or sorting.
    """
    place_type = np.min_scalar_type(size)
    random_type = np.promote_types(place_type, np.uint16)
    places = np.empty((depth, games), place_type)
    for row in range(depth):
        cards_left = size - row
        places[row] = generator.integers(cards_left, size=games, dtype=random_type)

    # From the bottom up, the cards below each row move along to make room for that row's card.
    for row in reversed(range(depth - 1)):
        below = places[row + 1 :]
        below += (below >= places[row]).view(np.uint8)
    return places


def batches(games: int, size: int) -> Iterator[int]:
    """Batch sizes that keep memory constant and the arrays in cache."""
    for start in range(0, games, size):
        yield min(size, games - start)


def share_interval(hits: float, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays accurate near 0 and 1."""
    middle = hits + Z95**2 / 2
    spread = Z95 * sqrt(hits * (trials - hits) / trials + Z95**2 / 4)
    scale = trials + Z95**2
    # Rounding would leave the ends a little off 0 and 1.
    low = (middle - spread) / scale if hits else 0.0
    high = (middle + spread) / scale if hits < trials else 1.0
    return low, high
