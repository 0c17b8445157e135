"""Tidies the names and order in decklists, for `fmt`."""

import os
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field

from deckcli.base import locks
from deckcli.base.errors import DeckcliError
from deckcli.builder.draft import Draft
from deckcli.builder.tidying import tidy_draft
from deckcli.decklists import submissions
from deckcli.model import Format, Submission
from deckcli.services.workspace import Workspace


@dataclass
class TidyResult:
    check_only: bool
    changed: list[str] = field(default_factory=list)
    """The sources that were not tidy."""
    already_tidy: list[str] = field(default_factory=list)
    failed: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    """A message for each of `failed`."""
    warnings: list[str] = field(default_factory=list)
    """The doubts that keep a decklist from being tidied in full."""
    text: str = ""
    """The tidied decklists that have no file to go back to, such as the one on stdin."""

    @property
    def written(self) -> list[str]:
        if self.check_only or self.text:
            return []
        return self.changed


def tidy_decklists(
    workspace: Workspace,
    paths: Sequence[str],
    format: Format | None = None,
    *,
    check_only: bool = False,
) -> TidyResult:
    """Tidy files, folders or stdin (`-`). A decklist that fails does not stop the others.

    With `check_only`, the result tells what would change, and nothing is written.
    """
    result = TidyResult(check_only=check_only)
    for submission in submissions.gather(paths):
        may_write = not check_only and os.path.isfile(submission.source)
        lock = locks.changing(submission.source) if may_write else nullcontext()
        try:
            with lock:
                _tidy_decklist(workspace, submission, format, result)
        except DeckcliError as error:
            result.failed.append(submission.source)
            result.errors.append(str(error))
    return result


def _tidy_decklist(
    workspace: Workspace, submission: Submission, format: Format | None, result: TidyResult
) -> None:
    draft = Draft.from_submission(submission, workspace.checker, format)
    tidy = tidy_draft(draft)
    has_changed = tidy.text != draft.text
    result.warnings.extend(f"{submission.source}: {note}" for note in tidy.deck.doubt_notes())

    if not result.check_only:
        if not os.path.isfile(submission.source):
            result.text += tidy.text
        elif has_changed:
            tidy.save()

    if has_changed:
        result.changed.append(submission.source)
    else:
        result.already_tidy.append(submission.source)
