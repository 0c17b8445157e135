from datetime import date

import click

from deckcli.cli import options
from deckcli.cli.output import complain, emit, emit_json
from deckcli.legality.library import Library
from deckcli.reports import formats as described


@click.group(invoke_without_command=True)
@options.report_option()
@click.pass_context
def formats(context: click.Context, report: str) -> None:
    """List, show, write and compare formats.

    \b
    Examples:
      deckcli formats
      deckcli formats show ygo-speed
    """
    if not context.invoked_subcommand:
        context.invoke(list_formats, report=report)


@formats.command("list")
@options.report_option()
def list_formats(report: str) -> None:
    """List the formats that can be named by id.

    \b
    Example:
      deckcli formats list
    """
    library = Library()
    rulesets = [ruleset for game in library.games for ruleset in library.formats.of_game(game, skip_broken=True)]
    loaded = {ruleset.documents[-1].path for ruleset in rulesets}
    for path in library.formats.files:
        if path not in loaded and library.formats.paths[path.stem.lower()] == path:
            complain("warning", f"{path} is broken; `deckcli formats lint` says how")
    if report == "json":
        emit_json(formats=list(map(described.summary_data, rulesets)))
    else:
        emit(described.listing(rulesets))


@formats.command()
@click.argument("format_name", metavar="ID_OR_PATH", shell_complete=options.complete_formats)
@options.date_option
@click.option("--cards", is_flag=True, help="Name every card on the list.")
@options.report_option()
def show(format_name: str, day: date | None, cards: bool, report: str) -> None:
    """Show a format's merged rules, and the file that each came from.

    \b
    Examples:
      deckcli formats show ygo-edison
      deckcli formats show ygo-tcg --date 2024-05-01 --cards
    """
    library = Library()
    book = library.rulebook(library.formats.find(format_name), day or date.today())
    emit_json(**described.details_data(book)) if report == "json" else emit(described.details(book, cards))
