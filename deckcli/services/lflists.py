"""Importing formats from EDOPro's `lflist.conf`, and exporting them to it."""

import re
from pathlib import Path
from typing import NamedTuple

from deckcli.base import files
from deckcli.base.errors import DeckcliError, UnreadableError
from deckcli.base.words import fold, join_words, normalize, quoted
from deckcli.formats import lflist
from deckcli.formats.lflist import LfList
from deckcli.formats.lflist_export import ExportedLfList, export_lflist
from deckcli.formats.lflist_import import import_lflist
from deckcli.model import Format
from deckcli.services.new_formats import NewFormatFile, make_format_file, name_of_parent
from deckcli.services.workspace import Workspace

_WORD = r"[^\W_]+"
"""A run of letters and digits."""
_LONGEST_ID = 60


class ChosenLfList(NamedTuple):
    lflist: LfList
    format_id: str
    """The id of the format that it is to become."""


def choose_lflists(
    file: Path, name: str | None = None, format_id: str | None = None, only_one: bool = False
) -> list[ChosenLfList]:
    """The ban lists to import from a file: that of the given name, or else all of them.

    Several are an error if they would share a `format_id`, or if the caller can take `only_one`.
    """
    try:
        lflists = lflist.parse(files.read_text(file))
    except UnreadableError as error:
        raise error.at(file) from None
    chosen = []
    for candidate in _best_named(lflists, name):
        chosen.append(ChosenLfList(candidate, format_id or _id_from_name(candidate.name)))

    ids = [choice.format_id for choice in chosen]
    if not format_id and len(set(ids)) < len(ids):
        repeated_id = max(ids, key=ids.count)
        raise DeckcliError(
            f"two lists in {file} would both be named {quoted(repeated_id)}; "
            "rename one, or pick one by its exact name with --list"
        )
    has_too_many = len(chosen) > 1 and (only_one or format_id)
    if not chosen or has_too_many:
        names = join_words([quoted(candidate.name) for candidate in lflists])
        raise DeckcliError(f"pick one list with --list; {file} has {names}")
    return chosen


def import_format(
    workspace: Workspace, ban_list: LfList, path: Path, parent: Format | None = None
) -> NewFormatFile:
    """A format with this ban list in place of its parent's. The caller saves or prints it."""
    imported = import_lflist(ban_list, workspace.formats, parent)
    if parent:
        imported.contents["extends"] = name_of_parent(workspace, parent, path)
    format_file = make_format_file(workspace, path, imported.contents)
    return format_file._replace(warnings=[*imported.warnings, *format_file.warnings])


def export_format(workspace: Workspace, format: Format, whitelist: bool = False) -> ExportedLfList:
    """`whitelist` names every card of the pool, as is always done for a small pool."""
    format_on_date = workspace.format_on_date(format)
    return export_lflist(format_on_date, workspace.formats, force_whitelist=whitelist)


def _best_named(lflists: list[LfList], name: str | None) -> list[LfList]:
    """The exact name wins, then one in another case, and last one with other punctuation."""
    if not name:
        return lflists
    for simplify in (str.strip, normalize, fold):
        named = [candidate for candidate in lflists if simplify(candidate.name) == simplify(name)]
        if named:
            return named
    return []


def _id_from_name(name: str) -> str:
    """`2026.05 TCG` becomes `2026-05-tcg`."""
    words = re.findall(_WORD, name.lower())
    return "-".join(words)[:_LONGEST_ID] or "imported"
