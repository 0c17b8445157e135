"""`port`."""

import os
from collections.abc import Sequence
from datetime import date
from pathlib import Path

import click

from deckcli.cli import options
from deckcli.cli.output import emit, emit_json, names_a_file, print_remark, text_width
from deckcli.cli.parameter_types import ReportRequest, ReportType
from deckcli.cli.sync_offer import offer_sync
from deckcli.reports import porting as porting_report
from deckcli.services.port import PortedDeck, port_deck, write_ported
from deckcli.services.workspace import Workspace


@click.command()
@click.argument("deck", type=click.Path(readable=False))
@options.format_option("The format to port to. [default: the deck's header]")
@click.option(
    "--keep",
    multiple=True,
    metavar="CARD",
    shell_complete=options.complete_cards,
    help='Cut no copy of this card that is legal; "2 NAME" keeps at least 2. It may be repeated.',
)
@options.date_option
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the ported deck to this file, or with - to stdout.",
)
@click.option(
    "--report",
    type=ReportType(("text", "json")),
    default="text",
    help="The kind of output: text, json. [default: text]",
)
def port(
    deck: str,
    format_name: str | None,
    keep: Sequence[str],
    day: date | None,
    output: Path | None,
    report: ReportRequest,
) -> None:
    """Make the cheapest cuts that fit a deck to a format or ban list.

    Side Deck cards go first, and engine cards and starters last. Legal cards are suggested for the
    open slots. DECK itself is never changed.

    \b
    Examples:
      deckcli port deck.ydk -f ygo-genesys -o genesys.ydk
      deckcli port deck.txt -f ygo-ocg --keep "Ash Blossom"
    """
    if output and report.file and os.path.realpath(output) == os.path.realpath(report.file):
        raise click.UsageError("the deck and the report would go to the same place")
    workspace = offer_sync(Workspace(day), [deck], format_name)
    ported = port_deck(workspace, deck, workspace.find_format(format_name), keep)

    deck_file = output if names_a_file(output) else None
    if deck_file:
        warnings = write_ported(workspace, ported, deck_file)
        ported = ported._replace(warnings=[*ported.warnings, *warnings])
    for warning in ported.warnings:
        print_remark("warning", warning)

    prints_deck = output and not deck_file and (report.kind == "text" or report.file)
    if prints_deck:
        emit(ported.draft.text, data=True)
    if report.kind == "json":
        emit_json(porting_report.port_json(ported, workspace, deck_file), report.file)
    elif report.file or not prints_deck:
        emit(porting_report.port_text(ported, deck_file, text_width(report.file)), report.file)
    raise SystemExit(_exit_status(ported))


def _exit_status(ported: PortedDeck) -> int:
    severities = {fault.severity for fault in ported.faults_left}
    if "error" in severities:
        return 1
    return 3 if severities else 0
