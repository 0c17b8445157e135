"""Converts many decklists into a folder. One that fails does not stop the others."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from deckcli.base import files
from deckcli.base.errors import DeckcliError, reason
from deckcli.decklists import SYNTAXES, submissions
from deckcli.model import Format, Submission
from deckcli.services.convert import convert_deck
from deckcli.services.workspace import Workspace


class ConvertedFile(NamedTuple):
    source: str
    target: Path
    error: str | None = None
    """Why the target was not written."""
    warnings: Sequence[str] = ()


def convert_files(
    workspace: Workspace, paths: Sequence[str], format: Format | None, syntax: str, folder: Path
) -> list[ConvertedFile]:
    """`paths` are decklists, or folders of them."""
    if "-" in paths:
        raise DeckcliError("stdin has no name to give a file; convert it alone, with -o FILE")
    sources = _decklists_by_source(paths)
    suffix = SYNTAXES[syntax].suffix
    targets = {source: folder / f"{Path(source).stem}{suffix}" for source in sources}
    # Some file systems ignore case.
    uses_by_name = Counter(target.name.casefold() for target in targets.values())
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise DeckcliError(f"cannot make the folder {folder}: {reason(error)}") from None
    input_ids = {_file_id(Path(source)) for source in sources} - {None}

    results = []
    for source, target in targets.items():
        if uses_by_name[target.name.casefold()] > 1:
            cause = f"{source}: another decklist would also be written to {target}"
            results.append(ConvertedFile(source, target, cause))
        elif _file_id(target) in input_ids:
            cause = f"{source}: {target} is one of the decklists; choose another folder"
            results.append(ConvertedFile(source, target, cause))
        else:
            results.append(_convert_file(workspace, sources[source], format, syntax, target))
    return results


def _decklists_by_source(paths: Sequence[str]) -> dict[str, Submission]:
    """A path that leads to no decklist fails by itself, when it is read."""
    found = []
    for path in paths:
        try:
            found.extend(submissions.gather([path]))
        except DeckcliError as error:
            found.append(submissions.unreadable(path, str(error)))
    submissions.check_count(len(found))
    return {submission.source: submission for submission in found}


def _file_id(path: Path) -> tuple[int, int] | None:
    """The same for every name of a file. None if there is no such file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def _convert_file(
    workspace: Workspace, submission: Submission, format: Format | None, syntax: str, target: Path
) -> ConvertedFile:
    source = submission.source
    try:
        conversion = convert_deck(workspace, workspace.reader.read(submission, format), syntax)
        files.write(target, conversion.text.encode())
    except DeckcliError as error:
        cause = str(error)
        if not cause.startswith(source):
            cause = f"{source}: {cause}"
        return ConvertedFile(source, target, cause)
    except OSError as error:
        return ConvertedFile(source, target, f"cannot write {target}: {reason(error)}")
    return ConvertedFile(source, target, warnings=conversion.warnings)
