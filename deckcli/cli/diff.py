"""`diff`."""

from datetime import date
from pathlib import Path

import click

from deckcli.cli import options
from deckcli.cli.output import emit, emit_json, print_remark
from deckcli.cli.reporting import exit_status
from deckcli.cli.sync_offer import offer_sync
from deckcli.legality.results import CheckResults
from deckcli.reports import changes as changes_report
from deckcli.services.compare import compare_decks
from deckcli.services.workspace import Workspace


@click.command()
@click.argument("first", type=click.Path(readable=False))
@click.argument("second", type=click.Path(readable=False))
@click.option(
    "--siding",
    is_flag=True,
    help="Say whether SECOND is a legal siding of FIRST, the registered deck.",
)
@options.format_option("The game format. [default: the first deck's]")
@options.date_option
@options.result_options()
def diff(
    first: str,
    second: str,
    siding: bool,
    format_name: str | None,
    day: date | None,
    report: str,
    output: Path | None,
) -> None:
    """Show the cards that come in and go out between two decks.

    With --siding, the exit statuses are those of `deckcli check`.

    \b
    Examples:
      deckcli diff old.ydk new.txt
      deckcli diff --siding registered.txt game-two.txt
    """
    workspace = offer_sync(Workspace(day), [first, second], format_name)
    before = workspace.read_deck(first, workspace.find_format(format_name))
    after = workspace.read_deck(second, before.format).deck
    comparison = compare_decks(workspace, before, after, check_siding=siding)

    for warning in comparison.warnings:
        print_remark("warning", warning)
    if report == "json":
        emit_json(changes_report.comparison_json(comparison, workspace), output)
    else:
        emit(changes_report.comparison_text(comparison, workspace), output)
    if comparison.siding_verdict:
        results = CheckResults([comparison.siding_verdict], workspace.day, workspace.card_data())
        raise SystemExit(exit_status(results))
