"""What passes between a sync and its caller: each step as it begins, and the result.

These stand apart from `sync`, which is slow to import.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

DEFAULT_TIMEOUT_SECONDS = 30
"""How long a server may be silent."""


class SyncStep(NamedTuple):
    title: str
    ban_list_series: str = ""
    """The series, if the step fetches a ban list. A series can take a hundred steps."""


Announce = Callable[[SyncStep], None]


def announce_nothing(step: SyncStep) -> None:
    """For a caller that shows no progress."""


class SyncProblem(NamedTuple):
    """Something that went wrong with a source, and did not stop the sync."""

    source: str
    cause: str
    cost: str
    """What it means for the user."""
    needed: bool
    """Whether the sync counts as failed without the source. If not, this is only a warning."""


class SyncResult(NamedTuple):
    built: Sequence[str]
    """The ids of the games whose catalogue was written."""
    problems: Sequence[SyncProblem]

    @property
    def lost_a_needed_source(self) -> bool:
        return any(problem.needed for problem in self.problems)
