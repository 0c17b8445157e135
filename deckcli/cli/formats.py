"""The `formats` group, and its commands that only read: list, show, diff and lint."""

import re
from collections.abc import Sequence
from datetime import date
from pathlib import Path

import click

from deckcli.cli import format_files, options
from deckcli.cli.output import emit, emit_json, print_remark
from deckcli.cli.parameter_types import DateType
from deckcli.reports import formats as formats_report
from deckcli.services.formats import (
    FormatAndDay,
    compare_formats,
    lint_formats,
    list_formats,
    show_format,
)
from deckcli.services.workspace import Workspace

_FORMAT_AT_DATE = r"(?P<format_name>.+)@(?P<date>[0-9-]+)"
"""As in `ygo-tcg@2025-01-01`."""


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
        context.invoke(list_, report=report, output=output)


@formats.command("list")
@options.result_options()
def list_(report: str, output: Path | None) -> None:
    """List the formats that can be named by id.

    \b
    Example:
      deckcli formats list
    """
    listing = list_formats(Workspace())
    for warning in listing.warnings:
        print_remark("warning", warning)
    if report == "json":
        emit_json(formats_report.listing_json(listing), output)
    else:
        emit(formats_report.listing_text(listing), output)


@formats.command()
@click.argument("format_name", metavar="ID_OR_PATH", shell_complete=options.complete_formats)
@options.date_option
@click.option("--cards", is_flag=True, help="Name every card on the ban list.")
@options.result_options()
def show(format_name: str, day: date | None, cards: bool, report: str, output: Path | None) -> None:
    """Show a format's merged rules, and the file that each came from.

    \b
    Examples:
      deckcli formats show ygo-edison
      deckcli formats show ygo-tcg --date 2024-05-01 --cards
    """
    workspace = Workspace(day)
    details = show_format(workspace, workspace.formats.find(format_name))
    if report == "json":
        emit_json(formats_report.details_json(details, workspace), output)
    else:
        emit(formats_report.details_text(details, name_every_card=cards), output)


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
    type=DateType(),
    help="The day for both formats. Give it twice for a different day for each.",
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
    before, after = _sides_to_compare(names, days)
    workspace = Workspace()
    comparison = compare_formats(workspace, before, after)
    if report == "json":
        emit_json(formats_report.comparison_json(comparison, workspace), output)
    else:
        emit(formats_report.comparison_text(comparison), output)


def _sides_to_compare(
    names: Sequence[str], days: Sequence[date]
) -> tuple[FormatAndDay, FormatAndDay]:
    has_one_side = len(names) == 1 and not days and "@" not in names[0]
    if len(names) > 2 or len(days) > 2 or has_one_side:
        raise click.UsageError("give two formats, or one format and one or two dates")
    first_day = days[0] if days else None
    if len(names) == 2:
        second_name = names[1]
        second_day = days[-1] if days else None
    else:
        second_name = names[0].partition("@")[0]
        second_day = days[1] if len(days) == 2 else None
    return _parse_side(names[0], first_day), _parse_side(second_name, second_day)


def _parse_side(argument: str, day: date | None) -> FormatAndDay:
    """A date after `@` wins over `--date`."""
    match = re.fullmatch(_FORMAT_AT_DATE, argument)
    if not match:
        return FormatAndDay(argument, day)
    own_day = DateType().convert(match["date"], param=None, ctx=None)
    return FormatAndDay(match["format_name"], own_day)


@formats.command()
@click.argument(
    "names", nargs=-1, metavar="[ID_OR_PATH]...", shell_complete=options.complete_formats
)
@options.report_option()
def lint(names: tuple[str, ...], report: str) -> None:
    """Find mistakes in format files: by default, in every one that can be found.

    The exit status is 1 if there is an error.

    \b
    Example:
      deckcli formats lint formats/friday.toml
    """
    result = lint_formats(Workspace(), names)
    if report == "json":
        emit_json(formats_report.lint_json(result))
    else:
        emit(formats_report.lint_text(result))
    raise SystemExit(1 if result.error_count else 0)


formats.add_command(format_files.new)
formats.add_command(format_files.import_)
formats.add_command(format_files.export)
formats.add_command(format_files.schema)
