"""What a sign-up sheet says about a decklist, beyond its cards and headers."""

from collections.abc import Sequence
from typing import NamedTuple

from deckcli.events.timestamps import SentTime
from deckcli.model import Finding, Submission


class Answer(NamedTuple):
    """A row of a sign-up sheet. All the decklists in it were sent together."""

    source: str
    """Such as `signups.csv#7`."""
    table: str
    """The same for the rows of one worksheet."""
    position: int | None
    """A later row has a higher one. None if the order of the rows says nothing."""
    names: Sequence[str]
    """A form may have both the name of an account and a typed one. The typed one is first."""
    time: SentTime | None
    written_time: str
    doubts: Sequence[Finding] = ()
    is_empty: bool = False
    """Whether it has no deck at all, nor anything that may be one or a change to one."""
    unread_cells: Sequence[tuple[str, str]] = ()
    """The answers that were not read as cards or as who the player is, after their titles."""

    def is_before(self, other: "Answer") -> bool:
        """Whether it surely is."""
        is_tie = self.table == other.table and self.time == other.time
        if is_tie and self.position is not None and other.position is not None:
            return self.position < other.position
        if self.time and other.time:
            return self.time.is_before(other.time)
        return False


class RowList(NamedTuple):
    """A decklist that a row holds, or points to."""

    submission: Submission
    """For an upload, what is reported if its file is not found."""
    answer: Answer
    upload: str | None = None
    """The end of the uploaded file's path, which is empty if its link does not tell."""
