"""`stray-list`: a changed file that seems to be a decklist, but is not among the event's."""

import re
from pathlib import Path

from deckcli.base import files
from deckcli.base.errors import UnreadableError
from deckcli.decklists import submissions
from deckcli.events import cells
from deckcli.events.event import FILE_NAME, Event
from deckcli.model import Finding, Verdict

_SUFFIXES_OF_THE_EVENT = (".toml", ".lock", ".yml", ".yaml", ".conf", ".cdb", ".html")
_NAME_OF_A_DECK = r"(?i)deck|list"
_DECK_IN_JSON_OR_XML = r"(?i)\"main(deck)?\"\s*:|<main\b"


def verdict_on_stray_file(event: Event, path: str, format_id: str) -> Verdict | None:
    """`path` starts from the current folder, and is not that of one of the event's decklists."""
    source = event.source_name(path)
    if _has_another_use(event, Path(path), source) or not _seems_a_decklist(Path(path), source):
        return None
    places = ", ".join(event.decklist_paths)
    finding = Finding(
        rule="stray-list",
        severity="unverified",
        message=f"this seems to be a decklist, but the event does not read it: it reads {places}",
        fix="move it there under an ordinary name, or add its place to `lists` in event.toml",
    )
    return Verdict(source=source, format=format_id, findings=[finding], format_from="event")


def _has_another_use(event: Event, path: Path, source: str) -> bool:
    """As one of the event's own files, or a part of another event."""
    if path.suffix.lower() in _SUFFIXES_OF_THE_EVENT or path.name.lower() == "readme.md":
        return True
    own_paths = [*event.decklist_paths, event.roster_file or ""]
    if source in [event.source_name(event.folder / each) for each in own_paths]:
        return True
    if event.is_pool_file(source):
        return True
    for folder in path.resolve().parents:
        if (folder / FILE_NAME).is_file():
            return folder != event.folder.resolve()
    return False


def _seems_a_decklist(path: Path, source: str) -> bool:
    if not path.is_file():  # it was deleted
        return False
    if path.name.lower().endswith(cells.DECK_SUFFIXES):
        return True
    try:
        text = files.decode(submissions.regular_file(source, str(path)).read_bytes())
    except UnreadableError:  # such as a photo or a PDF
        return bool(re.search(_NAME_OF_A_DECK, path.name))
    return cells.is_surely_decklist(text) or bool(re.search(_DECK_IN_JSON_OR_XML, text))
