"""`db sync`, `db status` and `db import`."""

import sys
from pathlib import Path

import click

from deckcli.cards.sources.progress import DEFAULT_TIMEOUT_SECONDS, SyncStep
from deckcli.cli import options
from deckcli.cli.output import emit, emit_json, print_remark, say, stop_progress
from deckcli.cli.waiting import noting_waits
from deckcli.reports import catalogue as catalogue_report
from deckcli.services import sync as sync_service
from deckcli.services.workspace import Workspace

_ERASE_LINE = "\r\x1b[K"


@click.group()
def db() -> None:
    """Download, inspect and add to the card catalogue.

    \b
    Examples:
      deckcli db sync
      deckcli db status
    """


@db.command()
@click.option(
    "--from",
    "mirror",
    metavar="DIR_OR_URL",
    envvar="DECKCLI_MIRROR",
    show_envvar=True,
    help="Read a mirror, which is a copy of the sources' files, instead of the sources.",
)
@click.option(
    "--save",
    "save_to",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Also save a mirror here, for use with --from.",
)
@click.option(
    "--timeout",
    type=click.FloatRange(0.01, 3600),
    default=DEFAULT_TIMEOUT_SECONDS,
    metavar="SECONDS",
    help=f"How long to wait for a server to answer. [default: {DEFAULT_TIMEOUT_SECONDS}]",
)
@click.option(
    "--accept-shrinking",
    is_flag=True,
    help="Use a file that has lost many cards or a ban, which is otherwise refused as damaged.",
)
@options.report_option()
def sync(
    mirror: str | None, save_to: Path | None, timeout: float, accept_shrinking: bool, report: str
) -> None:
    """Download every card and ban list.

    Only what has changed is downloaded, and a source that fails leaves its previous data in place.
    The exit status is 1 if a needed source could not be downloaded, or was refused.

    \b
    Examples:
      deckcli db sync
      deckcli db sync --save /media/stick/cards
      deckcli db sync --from /media/stick/cards
    """
    progress = SyncProgress()
    try:
        result = sync_service.sync(
            Workspace(),
            mirror,
            save_to=save_to,
            timeout=timeout,
            announce=progress.show,
            accept_shrinking=accept_shrinking,
        )
    finally:
        progress.clear()
    for problem in result.problems:
        severity = "error" if problem.needed else "warning"
        print_remark(severity, catalogue_report.problem_text(problem))

    workspace = Workspace()
    data_status = sync_service.status(workspace, verify=False)
    if report == "json":
        emit_json(catalogue_report.sync_json(result, data_status))
    else:
        emit(catalogue_report.status_text(data_status, workspace.day))
    raise SystemExit(1 if result.lost_a_needed_source else 0)


class SyncProgress:
    """One changing line on a terminal.

    A log gets a line for each source, but only one for a whole series of ban lists.
    """

    def __init__(self) -> None:
        stop_progress()
        self._on_terminal = sys.stderr.isatty()
        self._step_count = 0
        self._last_logged = ""

    def show(self, step: SyncStep) -> None:
        self._step_count += 1
        if self._on_terminal:
            click.echo(f"{_ERASE_LINE}[{self._step_count}] {step.title}...", err=True, nl=False)
            return
        line = f"{step.ban_list_series} lists" if step.ban_list_series else step.title
        if line != self._last_logged:
            click.echo(f"{line}...", err=True)
            self._last_logged = line

    def clear(self) -> None:
        if self._on_terminal:
            click.echo(_ERASE_LINE, err=True, nl=False)


@db.command()
@options.report_option()
def status(report: str) -> None:
    """Say which cards and ban lists are here and how old they are, and check them for damage.

    \b
    Example:
      deckcli db status
    """
    workspace = Workspace()
    data_status = sync_service.status(workspace)
    if report == "json":
        emit_json(catalogue_report.status_json(data_status))
    else:
        emit(catalogue_report.status_text(data_status, workspace.day))


@db.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@options.game_option
@options.format_option("A format of the cards' game, instead of --game.")
@options.report_option()
def import_(file: Path, game_id: str | None, format_name: str | None, report: str) -> None:
    """Add your own cards from TOML, CSV, JSON or an EDOPro .cdb.

    They are kept as a cardset in deckcli's home folder, and survive a sync. Importing a card again
    updates it.

    \b
    Example:
      deckcli db import cards.csv --game dm
    """
    from deckcli.services.import_cards import import_cards  # loads pydantic

    with noting_waits():
        imported = import_cards(Workspace(), file, game_id=game_id, format_name=format_name)
    for warning in imported.warnings:
        print_remark("warning", warning)
    if report == "json":
        emit_json(catalogue_report.import_json(imported))
    else:
        say(catalogue_report.import_text(imported))
