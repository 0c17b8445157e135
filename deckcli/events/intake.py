"""Collects an event's lists. They are untrusted: whatever is wrong with one is that list's finding alone."""

import os
from collections.abc import Iterator
from pathlib import Path

from deckcli.base.errors import DeckcliError
from deckcli.decklists import submissions
from deckcli.decklists.headings import HeadingReader
from deckcli.events.event import Event
from deckcli.model import Submission


def is_list_name(name: str) -> bool:
    """Less is passed over than in `check`: a list sent as `.md` or `.html` must be reported, not lost."""
    name = name.lower()
    hidden = name.startswith((".", "~$")) or name.endswith((".toml", ".lock"))
    return not hidden and name not in (
        "readme",
        "readme.md",
        "readme.txt",
        "__macosx",
        "thumbs.db",
        "desktop.ini",
    )


def collect(event: Event, heading_reader: HeadingReader) -> list[Submission]:
    """Every list in a stable order, named relative to the event's folder."""
    found = {
        submission.source: submission
        for place in event.lists
        for submission in _at(event, place, heading_reader)
    }
    if isinstance(event.roster, str):
        found.pop(event.relative(event.folder / event.roster), None)
    if not found:
        raise DeckcliError(f"there are no lists in {', '.join(event.lists)}")
    return list(found.values())


def _at(event: Event, place: str, heading_reader: HeadingReader) -> Iterator[Submission]:
    path = Path(os.path.normpath(event.folder / place))
    if not os.path.lexists(path):
        raise event.document.error(["lists"], f"there is no {place}")
    if path.is_symlink():
        raise event.document.error(["lists"], f"{place} is a link; name the place itself")
    name = event.relative(path)
    if path.is_dir():
        yield from submissions.in_folder(str(path), name, is_list_name)
    elif name.lower().endswith(".csv.zip"):  # as Google Forms downloads it
        raise event.document.error(
            ["lists"], f"{place} is a zipped sheet; unzip it, and name the CSV file"
        )
    elif path.suffix.lower() == ".zip":
        from deckcli.events.archive import in_zip

        yield from in_zip(path, name, is_list_name)
    elif path.suffix.lower() in (".csv", ".tsv"):
        from deckcli.events.signups import in_sheet

        yield from in_sheet(path, name, event, heading_reader)
    else:
        yield submissions.regular_file(name, str(path))
