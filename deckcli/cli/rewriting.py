"""`fmt` and `convert`."""

import os
from collections.abc import Sequence
from pathlib import Path

import click

from deckcli import decklists
from deckcli.base.words import pluralize
from deckcli.cli import options
from deckcli.cli.output import emit, emit_json, print_remark, say
from deckcli.cli.sync_offer import offer_sync
from deckcli.cli.waiting import noting_waits
from deckcli.reports import rewriting as rewriting_report
from deckcli.services.convert import convert_deck, syntax_for_file
from deckcli.services.convert_many import convert_files
from deckcli.services.tidy import TidyResult, tidy_decklists
from deckcli.services.workspace import Workspace


@click.command()
@click.argument(
    "paths", nargs=-1, required=True, metavar="PATH...", type=click.Path(readable=False)
)
@options.format_option()
@click.option(
    "--check", is_flag=True, help="Change nothing, and exit with status 1 if a file would change."
)
@options.report_option()
def fmt(paths: Sequence[str], format_name: str | None, check: bool, report: str) -> None:
    """Tidy the names and order in decklists, keeping comments.

    PATH is a decklist, a folder of them, or - to tidy stdin to stdout.

    \b
    Examples:
      deckcli fmt deck.txt
      deckcli fmt decks/ --check
    """
    workspace = Workspace()
    format = workspace.find_format(format_name)
    with noting_waits():
        result = tidy_decklists(workspace, paths, format, check_only=check)

    for error in result.errors:
        print_remark("error", error)
    for warning in result.warnings:
        print_remark("warning", warning)
    if report == "json":
        emit_json(rewriting_report.tidy_json(result, workspace))
    elif result.text:
        emit(result.text, data=True)
    else:
        for line in rewriting_report.tidy_lines(result):
            say(line)
    raise SystemExit(_fmt_exit_status(result))


def _fmt_exit_status(result: TidyResult) -> int:
    if result.failed:
        return 2
    if result.check_only and result.changed:
        return 1
    return 0


@click.command()
@click.argument(
    "decks", nargs=-1, required=True, metavar="DECK...", type=click.Path(readable=False)
)
@click.option(
    "--to",
    "syntax",
    type=click.Choice(decklists.WRITABLE_SYNTAXES),
    help="The syntax. [default: by the extension of the -o file, else text]",
)
@options.format_option()
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    help="Write to this file instead of stdout, or into this folder.",
)
@options.report_option()
def convert(
    decks: Sequence[str],
    syntax: str | None,
    format_name: str | None,
    output: Path | None,
    report: str,
) -> None:
    """Write a deck in another syntax, and warn of what is lost.

    Several decks, or a folder of them, go into the folder that -o names, each under its own name.

    \b
    Examples:
      deckcli convert deck.ydk --to text
      deckcli convert deck.txt -o deck.ydk
      deckcli convert decks/ --to text -o texts
    """
    has_many_decks = len(decks) > 1 or os.path.isdir(decks[0])
    if has_many_decks or (output and output.is_dir()):
        _convert_into_folder(decks, syntax, format_name, output, report)
        return
    [deck] = decks
    syntax = syntax or syntax_for_file(output)
    workspace = offer_sync(Workspace(), [deck], format_name)
    opened = workspace.read_deck(deck, workspace.find_format(format_name))
    conversion = convert_deck(workspace, opened, syntax)

    for warning in conversion.warnings:
        print_remark("warning", warning)
    # The file always gets the deck. A JSON report goes to stdout, and has the deck's text in it.
    deck_file = None if output == Path("-") else output
    if deck_file or report == "text":
        emit(conversion.text, deck_file, data=True)
    if report == "json":
        emit_json(rewriting_report.conversion_json(conversion, workspace, deck_file))


def _convert_into_folder(
    decks: Sequence[str],
    syntax: str | None,
    format_name: str | None,
    folder: Path | None,
    report: str,
) -> None:
    if folder is None or folder == Path("-"):
        raise click.UsageError("several decks need a folder; write -o FOLDER")
    if syntax is None:
        raise click.UsageError("a folder does not say which syntax to write; give --to")
    workspace = offer_sync(Workspace(), decks, format_name)
    results = convert_files(workspace, decks, workspace.find_format(format_name), syntax, folder)

    errors = [result.error for result in results if result.error]
    for warning in rewriting_report.converted_files_warnings(results):
        print_remark("warning", warning)
    for error in errors:
        print_remark("error", error)
    if report == "json":
        emit_json(rewriting_report.converted_files_json(results, syntax, workspace))
    else:
        say(f"Wrote {pluralize(len(results) - len(errors), 'file')} to {folder}")
    if errors:
        raise SystemExit(2)
