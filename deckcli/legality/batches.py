"""Checks many decklists, on several cores if that pays, and keeps only what the reports show."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from typing import Literal, NamedTuple

from deckcli.base import progress
from deckcli.base.errors import UnreadableError
from deckcli.formats import FormatRegistry
from deckcli.legality.excerpts import excerpt_of
from deckcli.model import Deck, Submission, Verdict

Kept = Literal["deck", "excerpt", "nothing"]
"""What a verdict keeps of its deck. Whole decks take much memory, and stay on one core."""

CheckOne = Callable[[Submission], Sequence[Verdict]]
"""Gives a decklist's verdicts: one, or one for each format."""

_FEWEST_WORTH_SHARING = 600
"""Each core looks the cards up for itself, which costs more than a smaller batch would gain."""
_MOST_CORES = 4
"""With more, they would only wait for the process that reads the files."""
_DECKLISTS_IN_A_PART = 150
_MOST_PARTS = 60
"""The verdicts of one part share their repeated words, so a huge batch takes larger parts."""
_BYTES_IN_A_PART = 1_000_000

_Content = bytes | UnreadableError
_Part = dict[int, _Content]
"""Some decklists, by their place in the batch."""


class _CheckedPart(NamedTuple):
    verdicts: list[Verdict]
    games_used: set[str]


class Batch:
    def __init__(
        self,
        submissions: Sequence[Submission],
        check_one: CheckOne,
        formats: FormatRegistry,
        kept: Kept,
    ) -> None:
        self._submissions = submissions
        self._check_one = check_one
        self._formats = formats
        self._kept = kept

    def verdicts(self) -> list[Verdict]:
        """In order. They are the same on any number of cores."""
        tracked = progress.track(self._submissions, "Checking")
        if self._kept != "deck" and len(self._submissions) >= _FEWEST_WORTH_SHARING:
            return self._check_on_cores(tracked)
        verdicts = []
        for submission in tracked:
            verdicts.extend(self._check(submission))
        return verdicts

    def _check(self, submission: Submission) -> list[Verdict]:
        return [_slimmed(verdict, self._kept) for verdict in self._check_one(submission)]

    def _check_on_cores(self, submissions: Iterator[Submission]) -> list[Verdict]:
        from deckcli.base.cores import map_on_cores  # a small check does without it

        # The first is checked here, so that what every check needs is loaded only once.
        verdicts = self._check(next(submissions))
        part_size = max(_DECKLISTS_IN_A_PART, len(self._submissions) // _MOST_PARTS)
        parts = _read_in_parts(enumerate(submissions, 1), part_size)
        with closing(map_on_cores(self._check_part, parts, _MOST_CORES)) as checked_parts:
            for checked in checked_parts:
                verdicts.extend(checked.verdicts)
                self._formats.note_games_used(checked.games_used)
        return verdicts

    def _check_part(self, part: _Part) -> _CheckedPart:
        verdicts = []
        for place, content in part.items():
            verdicts.extend(self._check(_with_content(self._submissions[place], content)))
        return _CheckedPart(verdicts, self._formats.games_used())


def _read_in_parts(submissions: Iterator[tuple[int, Submission]], most: int) -> Iterator[_Part]:
    """Workers read nothing: they would share one position in a zip, and hide what is an input."""
    part: _Part = {}
    size = 0
    for place, submission in submissions:
        try:
            part[place] = data = submission.read_bytes()
            size += len(data)
        except UnreadableError as error:
            part[place] = error
        if len(part) >= most or size >= _BYTES_IN_A_PART:
            yield part
            part = {}
            size = 0
    if part:
        yield part


def _with_content(submission: Submission, content: _Content) -> Submission:
    def read_bytes() -> bytes:
        if isinstance(content, UnreadableError):
            raise content
        return content

    return submission._replace(read_bytes=read_bytes)


def _slimmed(verdict: Verdict, kept: Kept) -> Verdict:
    if not verdict.deck:
        return verdict
    if kept == "deck":
        return verdict._replace(deck=_compact(verdict.deck))
    if kept == "excerpt":
        return verdict._replace(deck=None, excerpt=excerpt_of(verdict))
    return verdict._replace(deck=None)


def _compact(deck: Deck) -> Deck:
    """The deck in less memory. No report reads the card lines, and a large event has millions."""
    decklist = deck.decklist._replace(card_lines=(), line_numbers=())
    return deck._replace(line_numbers=array("I", deck.line_numbers), decklist=decklist)
