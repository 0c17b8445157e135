"""`compare`."""

from pathlib import Path

import click

from deckcli.cli import options
from deckcli.cli.output import emit_json, emit_page, text_width
from deckcli.cli.sync_offer import offer_sync
from deckcli.reports.field import field_json, field_page
from deckcli.services.field import compare_with_field
from deckcli.services.workspace import Workspace


@click.command()
@click.argument("deck", type=click.Path(readable=False))
@click.argument(
    "folders", nargs=-1, required=True, metavar="FOLDER...", type=click.Path(readable=False)
)
@click.option(
    "-n",
    "--limit",
    "--top",
    "top",
    type=click.IntRange(1, 10**6),
    help="Compare with so many of the nearest lists. [default: all that share half of the deck]",
)
@click.option(
    "--all", "show_all", is_flag=True, help="Show the rarely played cards, and every list."
)
@options.format_option()
@options.result_options("html")
def compare(
    deck: str,
    folders: tuple[str, ...],
    top: int | None,
    show_all: bool,
    format_name: str | None,
    report: str,
    output: Path | None,
) -> None:
    """Show what the lists most like a deck play that it doesn't.

    \b
    Examples:
      deckcli compare deck.ydk top-cut/
      deckcli compare deck.ydk top-cut/ --top 8 --report html -o field.html
    """
    workspace = offer_sync(Workspace(), [deck], format_name)
    opened = workspace.read_deck(deck, workspace.find_format(format_name))
    result = compare_with_field(workspace, opened, folders, top)
    if report == "json":
        emit_json(field_json(result, workspace), output)
    else:
        width = text_width(output) if report == "text" else None
        emit_page(field_page(result, show_all, width), report, output)
