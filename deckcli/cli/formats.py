import re
from datetime import date
from pathlib import Path

import click

from deckcli.base.errors import DeckcliError
from deckcli.cli import format_files, options
from deckcli.cli.output import basis, complain, emit, emit_json
from deckcli.formats.comparing import compare
from deckcli.reports import formats as described
from deckcli.services.workspace import Workspace


@click.group(invoke_without_command=True)
@options.result_options()
@click.pass_context
def formats(context: click.Context, report: str, output: Path | None) -> None:
    """List, show, write and compare formats.

    \b
    Examples:
      deckcli formats
      deckcli formats show ygo-speed
    """
    if not context.invoked_subcommand:
        context.invoke(list_formats, report=report, output=output)


@formats.command("list")
@options.result_options()
def list_formats(report: str, output: Path | None) -> None:
    """List the formats that can be named by id.

    \b
    Example:
      deckcli formats list
    """
    workspace = Workspace()
    formats = [
        format
        for game in workspace.games
        for format in workspace.formats.of_game(game, skip_broken=True)
    ]
    loaded = {format.path for format in formats}
    for path in workspace.formats.files:
        if path not in loaded and workspace.formats.paths[path.stem.lower()] == path:
            complain("warning", f"{path} is broken; `deckcli formats lint` says how")
    if report == "json":
        emit_json(output, formats=list(map(described.summary_data, formats)))
    else:
        emit(described.listing(formats), output)


@formats.command()
@click.argument("format_name", metavar="ID_OR_PATH", shell_complete=options.complete_formats)
@options.date_option
@click.option("--cards", is_flag=True, help="Name every card on the list.")
@options.result_options()
def show(format_name: str, day: date | None, cards: bool, report: str, output: Path | None) -> None:
    """Show a format's merged rules, and the file that each came from.

    \b
    Examples:
      deckcli formats show ygo-edison
      deckcli formats show ygo-tcg --date 2024-05-01 --cards
    """
    workspace = Workspace()
    format_on_date = workspace.formats.on_date(
        workspace.formats.find(format_name), day or date.today()
    )
    if report == "json":
        emit_json(
            output, **described.details_data(format_on_date), **basis(workspace, format_on_date.day)
        )
    else:
        emit(described.details(format_on_date, cards), output)


@formats.command()
@click.argument(
    "names",
    nargs=-1,
    required=True,
    metavar="FORMAT[@DATE] [FORMAT[@DATE]]",
    shell_complete=options.complete_formats,
)
@click.option(
    "--date",
    "days",
    multiple=True,
    type=options.Day(),
    help="The day for both, or given twice, for each.",
)
@options.result_options()
def diff(names: tuple[str, ...], days: tuple[date, ...], report: str, output: Path | None) -> None:
    """Show what differs between two formats, or between two dates of one.

    A single format with one date is compared from that date to today.

    \b
    Examples:
      deckcli formats diff ygo-tcg ygo-ocg
      deckcli formats diff ygo-tcg@2025-01-01 ygo-tcg@2026-01-01
    """
    if len(names) > 2 or len(days) > 2 or (len(names) == 1 and not days and "@" not in names[0]):
        raise click.UsageError("give two formats, or one format and one or two dates")
    workspace, today = Workspace(), date.today()
    first, second = (*days, today, today)[:2] if len(names) == 1 or len(days) != 1 else days * 2
    books = []
    for name, day in zip(
        (names[0], names[1] if names[1:] else names[0].partition("@")[0]),
        (first, second),
        strict=True,
    ):
        if ban_list := re.fullmatch(r"(.+)@([0-9-]+)", name):
            name, day = ban_list[1], options.Day().convert(ban_list[2], None, None)
        books.append(format_on_date := workspace.formats.on_date(workspace.formats.find(name), day))
        if format_on_date.ban_list_lookup and not format_on_date.ban_list:
            raise DeckcliError(
                f"no {format_on_date.format.id} list is known for {day}; {format_on_date.ban_list_lookup.problem}"
            )
    before, after = books
    if before.format.game.id != after.format.game.id:
        raise DeckcliError("the two formats are for different games")
    found = compare(before, after)
    if report == "json":
        emit_json(
            output,
            **described.comparison_data(before, after, found),
            card_data=workspace.card_data(),
        )
    else:
        emit(described.comparison(before, after, found), output)


for command in (
    format_files.new,
    format_files.lint,
    format_files.import_,
    format_files.export,
    format_files.schema,
):
    formats.add_command(command)
