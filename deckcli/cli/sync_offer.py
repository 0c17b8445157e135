"""Offers a first sync to a person whose deck has unknown cards. A script is never asked."""

import os
import sys
from collections.abc import Sequence

import click

from deckcli.base.errors import DeckcliError
from deckcli.base.words import printable
from deckcli.cli.output import in_a_terminal, print_remark, start_progress, stop_progress
from deckcli.services.workspace import Workspace

_CI_VARIABLES = (
    "CI",
    "CONTINUOUS_INTEGRATION",
    "GITHUB_ACTIONS",
    "GITLAB_CI",
    "BUILDKITE",
    "CIRCLECI",
    "TRAVIS",
    "TF_BUILD",
    "JENKINS_URL",
    "TEAMCITY_VERSION",
    "CODEBUILD_BUILD_ID",
    "PRE_COMMIT",
)
"""Some of these give their jobs a terminal, at which nobody sits."""


def offer_sync(
    workspace: Workspace,
    sources: Sequence[str],
    format_name: str | None,
    *,
    cards_to_add: Sequence[str] = (),
    may_be_sketch: bool = False,
) -> Workspace:
    """The workspace to go on with: a new one after a sync, and otherwise the same one."""
    if not _can_ask():
        return workspace

    from deckcli.services.missing_cards import first_sync_may_help

    if not first_sync_may_help(
        workspace, sources, format_name, cards_to_add=cards_to_add, may_be_sketch=may_be_sketch
    ):
        return workspace
    mirror = os.environ.get("DECKCLI_MIRROR") or None
    stop_progress()
    if _user_agrees(mirror):
        _sync(workspace, mirror)
        workspace = Workspace(workspace.day)
    start_progress()
    return workspace


def _can_ask() -> bool:
    if not in_a_terminal() or any(os.environ.get(name) for name in _CI_VARIABLES):
        return False
    return not _is_background_job()


def _is_background_job() -> bool:
    """Reading the terminal would stop such a job."""
    if sys.platform == "win32":
        return False
    try:
        return os.tcgetpgrp(sys.stdin.fileno()) != os.getpgrp()
    except OSError:  # the terminal does not control this process, so it cannot stop it
        return False


def _user_agrees(mirror: str | None) -> bool:
    origin = printable(mirror or "GitHub and YGOPRODeck")
    question = (
        "Some of these cards are unknown, as deckcli has only its starter cards so far.\n"
        f"Download every card and ban list now (about 30 MB, from {origin})? [y/N] "
    )
    try:
        click.echo(question, nl=False, err=True)
        typed = sys.stdin.readline()
    except (KeyboardInterrupt, OSError, UnicodeError):
        typed = ""
    if not typed.endswith("\n"):
        click.echo(err=True)
        return False
    return typed.strip().lower() in ("y", "yes")


def _sync(workspace: Workspace, mirror: str | None) -> None:
    """A failure is only a warning, as the command can go on without the new cards."""
    from deckcli.cli.db import SyncProgress
    from deckcli.reports.catalogue import problem_text
    from deckcli.services.sync import sync

    progress = SyncProgress()
    try:
        result = sync(workspace, mirror, announce=progress.show)
        warnings = [problem_text(problem) for problem in result.problems]
    except DeckcliError as error:
        warnings = [f"the sync failed: {error}"]
    finally:
        progress.clear()
    for warning in warnings:
        print_remark("warning", warning)
