"""Collects an event's decklists.

They are untrusted: whatever is wrong with one becomes a finding on it, and does not stop the check.
"""

import os
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from deckcli.base import limits
from deckcli.base.words import did_you_mean, join_words
from deckcli.decklists import submissions
from deckcli.decklists.headings import HeadingReader
from deckcli.events.answers import Answer, RowList
from deckcli.events.event import Event
from deckcli.events.sheet_files import is_sheet
from deckcli.model import Finding, Submission

_IGNORED_PREFIXES = (".", "~$")
_IGNORED_SUFFIXES = (".toml", ".lock")
_IGNORED_NAMES = ("readme", "readme.md", "readme.txt", "__macosx", "thumbs.db", "desktop.ini")


class Intake(NamedTuple):
    """All that was sent in. Each of these is by source, which is relative to the event's folder."""

    submissions: dict[str, Submission]
    """In a stable order. Those that will turn out to be late or superseded are among them."""
    answers: dict[str, Answer]
    """The row of a sign-up sheet that a decklist came with."""
    doubts: dict[str, Sequence[Finding]]


def collect_submissions(event: Event, heading_reader: HeadingReader) -> Intake:
    intake = Intake(submissions={}, answers={}, doubts={})
    by_source = intake.submissions
    links = []
    sheet_sources = []
    for decklist_path in event.decklist_paths:
        path = _existing_path(event, decklist_path)
        source = event.source_name(path)
        if not is_sheet(path) or path.is_dir():
            for submission in islice(_files_at(path, source), limits.DECKLISTS + 1):
                by_source[submission.source] = submission
        elif source not in sheet_sources:
            sheet_sources.append(source)
            for row_list in _lists_in_sheet(path, source, event, heading_reader):
                _add(intake, row_list)
                if row_list.upload is not None:
                    links.append(row_list)
        submissions.check_count(len(by_source))

    # These may lie in a folder of decklists.
    for source in sheet_sources:
        by_source.pop(source, None)
    if event.roster_file is not None:
        by_source.pop(event.source_name(event.folder / event.roster_file), None)
    if links:
        _put_files_in_place_of_links(intake, links, event.folder)
    if "entries" in event.document.data:
        from deckcli.events.entries import judges_submissions

        by_source.update((entry.source, entry) for entry in judges_submissions(event))
    return intake


def intake_warnings(event: Event, intake: Intake) -> list[str]:
    """What an organiser may take to have been checked, though it was not."""
    warnings = []
    for path in event.decklist_paths:
        if intake.submissions and is_placeholder(event.folder / path):
            warnings.append(f"{path} is an empty file")
    if event.deadline:
        sent = [each.source for each in intake.submissions.values() if not each.correction]
        untimed = [source for source in sent if source not in intake.answers]
        # An upload that fits no row has a finding, which says how to give it one.
        untimed = [source for source in untimed if source not in intake.doubts]
        if untimed:
            warnings.append(
                f"the deadline was not applied to {join_words(untimed, most=3)}: "
                "only a row of a sign-up sheet says when it was sent"
            )
    return warnings


def _add(intake: Intake, row_list: RowList) -> None:
    source = row_list.submission.source
    intake.submissions[source] = row_list.submission
    intake.answers[source] = row_list.answer
    if row_list.answer.doubts:
        intake.doubts[source] = row_list.answer.doubts


def _put_files_in_place_of_links(intake: Intake, links: Sequence[RowList], folder: Path) -> None:
    from deckcli.events.uploads import match_uploads

    files = [file for file in intake.submissions.values() if file.source not in intake.answers]
    matched = match_uploads(links, files, folder)
    for source in matched.found:
        del intake.submissions[source]
    for row_list in matched.files:
        _add(intake, row_list)
    for source, doubt in matched.doubts.items():
        intake.doubts[source] = [doubt]


def _existing_path(event: Event, decklist_path: str) -> Path:
    path = Path(os.path.normpath(event.folder / decklist_path))
    if not os.path.lexists(path):
        neighbours = os.listdir(path.parent) if path.parent.is_dir() else []
        hint = did_you_mean(path.name, neighbours)
        if not hint and path.suffix:
            hint = "; until you have it, an empty file of that name can stand in for it"
        raise event.document.error(["lists"], f"there is no {decklist_path}{hint}")
    if path.is_symlink():
        message = f"{decklist_path} is a link; name the folder or file that it points to"
        raise event.document.error(["lists"], message)
    return path


def may_be_placeholder(path: Path) -> bool:
    """An empty file stands for a sheet or a zip that the organiser does not have yet."""
    return is_sheet(path) or path.suffix.lower() == ".zip"


def is_placeholder(path: Path) -> bool:
    return may_be_placeholder(path) and path.is_file() and path.stat().st_size == 0


def _files_at(path: Path, source: str) -> Iterable[Submission]:
    if path.is_dir():
        return submissions.in_folder(str(path), source, _may_be_decklist)
    if is_placeholder(path):
        return []
    if path.suffix.lower() == ".zip":
        from deckcli.events.archive import submissions_in_zip

        return submissions_in_zip(path, source, _may_be_decklist)
    return [submissions.regular_file(source, str(path))]


def _lists_in_sheet(
    path: Path, source: str, event: Event, heading_reader: HeadingReader
) -> Iterable[RowList]:
    from deckcli.events.signups import lists_in_sheet

    if is_placeholder(path):
        return []
    row_lists = lists_in_sheet(path, source, event=event, heading_reader=heading_reader)
    return islice(row_lists, limits.DECKLISTS + 1)


def _may_be_decklist(file_name: str) -> bool:
    """Skips less than `check` does: a decklist sent as `.md` or `.html` must not be lost."""
    file_name = file_name.lower()
    if file_name.startswith(_IGNORED_PREFIXES) or file_name.endswith(_IGNORED_SUFFIXES):
        return False
    return file_name not in _IGNORED_NAMES
