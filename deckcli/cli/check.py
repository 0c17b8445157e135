"""`check`."""

import os
import sys
from collections.abc import Sequence
from datetime import date
from pathlib import Path

import click

from deckcli.base.words import printable
from deckcli.cli import options, reporting
from deckcli.cli.output import in_a_terminal, print_remark, stop_progress
from deckcli.cli.parameter_types import ReportRequest
from deckcli.decklists import submissions
from deckcli.legality.results import CheckResults
from deckcli.model import Format
from deckcli.services.check import check_submissions, checked_format, fix_file
from deckcli.services.workspace import Workspace


@click.command()
@click.argument(
    "paths", nargs=-1, required=True, metavar="PATH...", type=click.Path(readable=False)
)
@options.format_option()
@options.date_option
@click.option("--all-formats", is_flag=True, help="Check in every format of the deck's game.")
@click.option(
    "--fix", is_flag=True, help="Offer spellings and zones, and apply those that you confirm."
)
@click.option(
    "--owned",
    metavar="COLLECTION",
    callback=options.not_empty,
    type=click.Path(),
    help="A list of your cards: note those that you lack.",
)
@reporting.verdict_report_options()
def check(
    paths: Sequence[str],
    format_name: str | None,
    day: date | None,
    all_formats: bool,
    fix: bool,
    owned: str | None,
    asked: Sequence[ReportRequest],
    files: Sequence[Path],
    public: bool,
) -> None:
    """Say whether decks are legal, and exactly why not.

    PATH is a decklist, a folder of them, - for stdin, or a ydke:// URL. The exit status is 0 if
    every deck is legal, 1 if one is illegal, 3 if none is illegal but one is unverified, and 2 if
    the command could not run.

    \b
    Examples:
      deckcli check deck.ydk
      deckcli check lists/ -f ygo-tcg --date 2026-06-01 --report json
      deckcli check deck.txt --all-formats
      deckcli check deck.txt --fix --owned collection.csv
    """
    requests = reporting.plan_reports(asked, files, public)
    sources = [*paths, owned] if owned else paths

    def check_with(workspace: Workspace) -> CheckResults:
        format = checked_format(workspace, format_name)
        if fix:
            _fix(workspace, paths, format)
        return check_submissions(
            workspace,
            submissions.gather(paths),
            format,
            all_formats=all_formats,
            owned=owned,
            kept=reporting.what_to_keep(requests, public),
        )

    workspace = Workspace(day)
    if fix:  # a real card must not be taken for a misspelt starter card
        workspace = _offer_sync(workspace, sources, format_name)
    results = check_with(workspace)
    # Checking first spares clean decks a second reading.
    if not fix and in_a_terminal() and _may_have_unknown_cards(results):
        synced_workspace = _offer_sync(workspace, sources, format_name)
        if synced_workspace is not workspace:
            results = check_with(synced_workspace)
    reporting.write_reports_and_exit(results, requests, public)


def _may_have_unknown_cards(results: CheckResults) -> bool:
    """A deck none of whose cards is known in any game is unreadable."""
    for verdict in results.verdicts:
        if any(finding.rule in ("unknown-card", "unreadable") for finding in verdict.findings):
            return True
    return False


def _offer_sync(workspace: Workspace, sources: Sequence[str], format_name: str | None) -> Workspace:
    from deckcli.cli.sync_offer import offer_sync  # a clean check does without it

    return offer_sync(workspace, sources, format_name)


def _fix(workspace: Workspace, paths: Sequence[str], format: Format | None) -> None:
    from deckcli.cli.waiting import noting_waits

    decks = submissions.gather(paths)
    if not all(os.path.exists(path) for path in paths):
        raise click.UsageError("--fix works only on files")
    with noting_waits():
        for submission in decks:
            for warning in fix_file(workspace, submission, format, confirm=_ask):
                print_remark("warning", warning)


def _ask(source: str, line: int, question: str) -> bool:
    stop_progress()
    click.echo(printable(f"{source}:{line}: {question}? [y/N] "), nl=False, err=True)
    typed = sys.stdin.readline() if sys.stdin else ""
    answer = typed.strip()
    if not typed or not sys.stdin.isatty():  # nothing has echoed the answer and ended the line
        click.echo(printable(answer or "n"), err=True)
    return answer.lower() in ("y", "yes")
