"""The files that `event init` writes."""

import json
import re
import shlex
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path
from string import Template
from typing import Any

import tomli_w

from deckcli.base.validation import FILE_VERSION

_HINTS = {
    "list_date": (
        "Use the list in force on this day, even if a newer one may have come.",
        "YYYY-MM-DD",
    ),
    "require": ('What each list must state, as in a line "# player: ...".', '["player"]'),
    "roster": ("The players, or a text or CSV file of them.", '"roster.txt"'),
}


class _Template(Template):
    delimiter = "%"  # a workflow is full of dollar signs


def event_text(data: Mapping[str, Any]) -> str:
    given = {key: value for key, value in data.items() if value}
    hints = (
        f"\n# {about}\n# {key} = {example}\n"
        for key, (about, example) in _HINTS.items()
        if key not in given
    )
    return tomli_w.dumps({"version": FILE_VERSION, **given}) + "".join(hints)


def repository_root(folder: Path) -> Path:
    """GitHub runs only the workflows at a repository's top."""
    folder = folder.resolve()
    return next((place for place in (folder, *folder.parents) if (place / ".git").exists()), folder)


def workflow_path(folder: Path) -> Path:
    root = repository_root(folder)
    words = re.findall(r"\w+", folder.resolve().relative_to(root).as_posix())
    return root / ".github" / "workflows" / f"{'-'.join(['deck-check', *words])}.yml"


def workflow_text(folder: Path, source: str) -> str:
    template = _Template((Path(__file__).parent / "workflow.yml").read_text(encoding="utf-8"))
    event = folder.resolve().relative_to(repository_root(folder)).as_posix()
    return template.substitute(
        event=shlex.quote(event), source=json.dumps(source or "${{ vars.DECKCLI_SOURCE }}")
    )


def own_source() -> str:
    """How pip can install this very deckcli, if it came from a public git URL."""
    try:
        origin = json.loads(metadata.distribution("deckcli").read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        return ""
    public = (
        "vcs_info" in origin and origin["url"].startswith("https://") and "@" not in origin["url"]
    )
    return f"git+{origin['url']}@{origin['vcs_info']['commit_id']}" if public else ""
