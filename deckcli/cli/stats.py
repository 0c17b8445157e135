"""`stats`."""

from datetime import date
from pathlib import Path

import click

from deckcli.cli import options
from deckcli.cli.output import emit, emit_json, emit_page, print_remark, text_width
from deckcli.cli.sync_offer import offer_sync
from deckcli.reports import costs as costs_report
from deckcli.reports import stats as stats_report
from deckcli.services.stats import deck_statistics
from deckcli.services.workspace import Workspace


@click.command()
@click.argument("deck", type=click.Path(readable=False))
@options.format_option()
@options.date_option
@click.option(
    "--owned",
    metavar="COLLECTION",
    type=click.Path(readable=False),
    help="Give the cost of only the cards that this collection lacks.",
)
@options.result_options("html", "csv", "shop")
def stats(
    deck: str,
    format_name: str | None,
    day: date | None,
    owned: str | None,
    report: str,
    output: Path | None,
) -> None:
    """Show a deck's archetype, types, curve, points and cost, with the format's advice.

    The reports csv and shop list the cards to get, for a spreadsheet or a shop's mass-entry box.

    \b
    Examples:
      deckcli stats deck.txt
      deckcli stats deck.txt --report html -o stats.html
      deckcli stats deck.txt --owned collection.csv --report shop
    """
    workspace = offer_sync(Workspace(day), [deck], format_name)
    opened = workspace.read_deck(deck, workspace.find_format(format_name))
    result = deck_statistics(workspace, opened, owned)

    if report == "json":
        emit_json(stats_report.statistics_json(result, workspace), output)
    elif report in ("csv", "shop"):
        for note in result.notes:
            print_remark("note", note)
        render = costs_report.cost_csv if report == "csv" else costs_report.shop_list
        emit(render(result.cost), output, data=True)
    else:
        width = text_width(output) if report == "text" else None
        emit_page(stats_report.statistics_page(result).fitted(width), report, output)
