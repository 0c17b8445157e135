"""The files that `event init` writes: `event.toml` and a GitHub Actions workflow."""

import json
import os
import re
import shlex
from datetime import date
from importlib import metadata
from pathlib import Path
from string import Template

import tomli_w

from deckcli.base.validation import FILE_VERSION
from deckcli.events.event import EventSettings
from deckcli.events.intake import may_be_placeholder

_DEFAULT_FORMAT = "ygo-tcg"
_HINTS = {
    "list_date": (
        "# Use the list in force on this day, even if a newer one may have come.\n"
        "# list_date = YYYY-MM-DD\n"
    ),
    "require": (
        '# What each list must state, as in a line "# player: ...".\n# require = ["player"]\n'
    ),
    "deadline": (
        "# A row of a sign-up sheet that was sent later does not count.\n"
        "# deadline = YYYY-MM-DD 23:59:59\n"
    ),
    "roster": '# The players, or a text or CSV file of them.\n# roster = "roster.txt"\n',
}
"""The comment that a new `event.toml` has in place of each optional key that is not set."""
_INSTALL_URL_VARIABLE = "${{ vars.DECKCLI_SOURCE }}"


class _WorkflowTemplate(Template):
    delimiter = "%"  # a workflow is full of dollar signs


def event_text(folder: Path, settings: EventSettings) -> str:
    """The `event.toml` of a new event in this folder."""
    paths = [_relative_if_file(path, folder) for path in settings.decklist_paths]
    all_keys = {
        "version": FILE_VERSION,
        "name": settings.name or folder.resolve().name,
        "format": _relative_if_file(settings.format_name, folder) or _DEFAULT_FORMAT,
        "date": settings.day or date.today(),
        "list_date": settings.list_date,
        "lists": paths if len(paths) > 1 else paths[0],
        "resubmissions": "latest",
        "require": settings.required_details,
        "roster": _relative_if_file(settings.roster_file, folder),
    }
    table = {key: value for key, value in all_keys.items() if value}
    text = tomli_w.dumps(table)
    for key, hint in _HINTS.items():
        if key not in table:
            text += f"\n{hint}"
    return text


def _relative_if_file(path: str | None, folder: Path) -> str | None:
    """A file is named from the current folder, but `event.toml` must name it from its own."""
    if path and os.path.isfile(path):
        return Path(os.path.relpath(path, folder)).as_posix()
    return path


def placeholder_path(event_folder: Path, decklist_path: str) -> Path | None:
    """The empty file that keeps a place for decklists that have yet to come, if one is needed."""
    path = event_folder / decklist_path
    if os.path.lexists(path):
        return None
    if not path.suffix:
        return path / ".gitkeep"
    return path if may_be_placeholder(path) else None


def workflow_path(event_folder: Path) -> Path:
    """GitHub runs only the workflows at a repository's top. Each event there gets its own."""
    words = re.findall(r"\w+", _path_in_repository(event_folder))
    name = "-".join(["deck-check", *words])
    return repository_root(event_folder) / ".github" / "workflows" / f"{name}.yml"


def workflow_text(event_folder: Path, install_url: str) -> str:
    """With no `install_url`, the workflow takes it from a variable of the repository."""
    template_path = Path(__file__).parent / "workflow.yml"
    template = _WorkflowTemplate(template_path.read_text(encoding="utf-8"))
    return template.substitute(
        event=shlex.quote(_path_in_repository(event_folder)),
        source=json.dumps(install_url or _INSTALL_URL_VARIABLE),  # a JSON string is valid YAML
    )


def _path_in_repository(folder: Path) -> str:
    return folder.resolve().relative_to(repository_root(folder)).as_posix()


def repository_root(folder: Path) -> Path:
    """The top of the git repository that a folder is in, or else the folder itself."""
    folder = folder.resolve()
    for candidate in (folder, *folder.parents):
        if (candidate / ".git").exists():
            return candidate
    return folder


def own_install_url() -> str:
    """How pip can install this very deckcli. Empty unless it came from a public git URL."""
    try:
        origin_json = metadata.distribution("deckcli").read_text("direct_url.json")
    except metadata.PackageNotFoundError:
        return ""
    origin = json.loads(origin_json or "{}")
    if "vcs_info" not in origin:
        return ""

    url = origin["url"]
    has_credentials = "@" in url
    if has_credentials or not url.startswith("https://"):
        return ""
    return f"git+{url}@{origin['vcs_info']['commit_id']}"
