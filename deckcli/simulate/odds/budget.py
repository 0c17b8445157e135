"""What an exact answer may cost, in time and in memory.

Both are counted, not measured, so that a question gets the same answer on every machine.
"""

from deckcli.base import limits

_CARDS_IN_A_SMALL_DEAL = 64


class TooLongError(Exception):
    """The exact answer would take longer than is worth waiting for."""


class TooLargeError(TooLongError):
    """The exact answer would take more memory than the limit."""


class Budget:
    """A step takes about a microsecond."""

    def __init__(self, steps: float) -> None:
        self._most_steps = steps
        self.steps_spent = 0
        self.bytes_held = 0

    def spend(self, steps: int) -> None:
        """Work is paid for in advance, so that what is too long is never begun."""
        self.steps_spent += steps
        if self.steps_spent > self._most_steps:
            raise TooLongError

    def hold(self, byte_count: int) -> None:
        self.bytes_held += byte_count
        if self.bytes_held > limits.EXACT_ODDS_BYTES:
            raise TooLargeError

    def release(self, byte_count: int) -> None:
        self.bytes_held -= byte_count


def arithmetic_steps(cards_dealt: int) -> int:
    """What one product costs. The ways to deal hundreds of cards have thousands of digits."""
    return 1 + (cards_dealt // _CARDS_IN_A_SMALL_DEAL) ** 2 // 8
