from datetime import date
from pathlib import Path

import click

from deckcli.builder.statistics import statistics
from deckcli.cli import options
from deckcli.cli.output import basis, emit_json, emit_page
from deckcli.decklists import submissions
from deckcli.reports import decks as described
from deckcli.services.workspace import Workspace


@click.command()
@click.argument("deck", type=click.Path(readable=False))
@options.format_option()
@options.date_option
@options.result_options("html")
def stats(
    deck: str, format_name: str | None, day: date | None, report: str, output: Path | None
) -> None:
    """Show a deck's types, curve and points, with the format's advice.

    \b
    Examples:
      deckcli stats deck.txt
      deckcli stats deck.txt --report html -o stats.html
    """
    workspace = Workspace(day)
    opened = workspace.reader.read(submissions.single(deck), workspace.find_format(format_name))
    verdict = workspace.checker.verdict(opened)
    found = statistics(
        opened.deck, workspace.checker.format_checker(opened.format).format_on_date, verdict
    )
    page = described.statistics_page(found, opened.deck, verdict)
    if report == "json":
        data = described.statistics_data(found, verdict)
        emit_json(output, **data, notes=page.notes, **basis(workspace, workspace.day))
    else:
        emit_page(page, report, output)
