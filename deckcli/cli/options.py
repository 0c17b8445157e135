"""The options that mean the same on every command."""

from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Any, TypeVar

import click

from deckcli.base.errors import DeckcliError

F = TypeVar("F", bound=Callable[..., Any])


class Day(click.ParamType[date]):
    name = "YYYY-MM-DD"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> date:
        try:
            return date.fromisoformat(str(value))
        except ValueError:
            self.fail(f'"{value}" is not a date such as 2026-05-18', param, ctx)


def complete_formats(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    from deckcli.legality.library import Library

    try:
        return [format_id for format_id in Library().formats.paths if format_id.startswith(typed)]
    except DeckcliError:
        return []


def format_option(help: str = "The game format. [default: the deck's header, else the likeliest]") -> Callable[[F], F]:
    return click.option(
        "-f", "--format", "format_name", metavar="ID_OR_PATH", shell_complete=complete_formats, help=help
    )


def report_option(*more: str) -> Callable[[F], F]:
    kinds = click.Choice(["text", "json", *more])
    return click.option("--report", type=kinds, default="text", show_default=True, help="The kind of output.")


date_option = click.option("--date", "day", type=Day(), help="The day whose list and cards apply. [default: today]")
output_option = click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write to this file instead of stdout."
)
force_option = click.option("--force", is_flag=True, help="Replace the file if it exists.")


def refuse_overwrite(path: Path, force: bool) -> None:
    if path.exists() and not force:
        raise DeckcliError(f"{path} exists; add --force to replace it")
