"""Looking at formats: list them, show one, compare two, and find their mistakes."""

import os
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from deckcli.base import places
from deckcli.base.errors import DeckcliError
from deckcli.formats import FormatOnDate
from deckcli.formats.comparing import FormatComparison, compare
from deckcli.formats.details import FormatDetails, details_of
from deckcli.formats.linting import LintProblem, lint_file
from deckcli.model import Format
from deckcli.services.workspace import Workspace
from deckcli.simulate.play_models import play_models

_FOLDERS_OF_OTHER_FILES = {"lists", "cardsets"}
"""These hold TOML files too, in `lists/SERIES/` and `cardsets/GAME/`."""


class FormatListing(NamedTuple):
    formats: list[Format]
    warnings: list[str]


class FormatAndDay(NamedTuple):
    """One side of a comparison."""

    format_name: str
    day: date | None = None
    """By default, the workspace's."""


class LintResult(NamedTuple):
    paths: list[Path]
    problems: list[LintProblem]

    @property
    def error_count(self) -> int:
        return sum(problem.severity == "error" for problem in self.problems)

    @property
    def warning_count(self) -> int:
        return len(self.problems) - self.error_count


def list_formats(workspace: Workspace) -> FormatListing:
    """The formats that can be named by id, game by game. A broken file gets a warning."""
    formats = []
    for game in workspace.games:
        formats.extend(workspace.formats.of_game(game, skip_broken=True))
    loaded_paths = {format.path for format in formats}
    warnings = []
    for path in workspace.formats.paths_by_id.values():
        if path not in loaded_paths:
            warnings.append(f"{path} has an error; run `deckcli formats lint` to see it")
    return FormatListing(formats, warnings)


def show_format(workspace: Workspace, format: Format) -> FormatDetails:
    return details_of(workspace.format_on_date(format))


def compare_formats(
    workspace: Workspace, before: FormatAndDay, after: FormatAndDay
) -> FormatComparison:
    old_format = _with_ban_list(workspace, before)
    new_format = _with_ban_list(workspace, after)
    if old_format.format.game.id != new_format.format.game.id:
        raise DeckcliError("the two formats are for different games")
    return compare(old_format, new_format, _play_key_defaults())


def lint_formats(workspace: Workspace, names: Sequence[str] = ()) -> LintResult:
    """Each name is an id, a file or a folder. With no file named, lint all that can be found."""
    paths = []
    for name in names:
        paths.extend(_files_named(workspace, name))
    if not paths:
        paths.extend(workspace.formats.all_paths)
        paths.extend(path for path in workspace.games.paths if not places.is_bundled(path))
    problems: list[LintProblem] = []
    for path in paths:
        problems.extend(lint_file(path, workspace.formats, workspace.day))
    # A parent's mistake shows in each of its children.
    without_repeats = list(dict.fromkeys(problems))
    return LintResult(paths, without_repeats)


def _with_ban_list(workspace: Workspace, side: FormatAndDay) -> FormatOnDate:
    format = workspace.formats.find(side.format_name)
    day = side.day or workspace.day
    format_on_date = workspace.formats.on_date(format, day)
    lookup = format_on_date.ban_list_lookup
    if lookup and not lookup.ban_list:
        raise DeckcliError(f"no {format.id} ban list is known for {day}; {lookup.problem}")
    return format_on_date


def _play_key_defaults() -> dict[str, object]:
    defaults: dict[str, object] = {}
    for play_model in play_models().values():
        for key in play_model.setup_keys:
            defaults[key.name] = key.default
    return defaults


def _files_named(workspace: Workspace, name: str) -> list[Path]:
    is_folder = os.path.isdir(name) and name.lower() not in workspace.formats.paths_by_id
    if not is_folder:
        return [workspace.formats.locate(name)]
    paths = []
    for path in sorted(Path(name).absolute().rglob("*.toml")):
        two_nearest_folders = path.parts[-3:-1]
        if _FOLDERS_OF_OTHER_FILES.isdisjoint(two_nearest_folders):
            paths.append(path)
    return paths
