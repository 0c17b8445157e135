"""`check`."""

import os
import sys
from collections.abc import Sequence
from datetime import date
from pathlib import Path

import click

from deckcli.base.words import printable
from deckcli.cli import options, reporting
from deckcli.cli.output import print_remark, stop_progress, with_progress_bar
from deckcli.cli.parameter_types import ReportRequest
from deckcli.decklists import submissions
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
    workspace = Workspace(day)
    format = checked_format(workspace, format_name)
    if fix:
        _fix(workspace, paths, format)
    results = check_submissions(
        workspace,
        with_progress_bar(submissions.gather(paths), "Checking"),
        format,
        all_formats=all_formats,
        owned=owned,
        keep_decks=reporting.needs_decks(requests, public),
    )
    reporting.write_reports_and_exit(results, requests, public)


def _fix(workspace: Workspace, paths: Sequence[str], format: Format | None) -> None:
    decks = submissions.gather(paths)
    if not all(os.path.exists(path) for path in paths):
        raise click.UsageError("--fix works only on files")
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
