"""The options that mean the same on every command."""

import re
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Any, TypeVar

import click

from deckcli.base.errors import DeckcliError
from deckcli.legality.library import Library
from deckcli.model import Game

F = TypeVar("F", bound=Callable[..., Any])


class Day(click.ParamType[date]):
    name = "YYYY-MM-DD"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> date:
        try:
            return date.fromisoformat(str(value))
        except ValueError:
            self.fail(f'"{value}" is not a date such as 2026-05-18', param, ctx)


def complete_formats(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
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


game_option = click.option("-g", "--game", "game_id", metavar="GAME", help="The game, such as ygo, dm or mw.")


def games_meant(library: Library, game_id: str | None, format_name: str | None) -> list[Game]:
    """The game that the options name, or else every game."""
    if format_name:
        return [library.formats.find(format_name).game]
    return [library.games.get(game_id)] if game_id else list(library.games)


def refuse_overwrite(path: Path, force: bool) -> None:
    if path.exists() and not force:
        raise DeckcliError(f"{path} exists; add --force to replace it")


class Span(click.ParamType[tuple[int, int | None]]):
    """`40`, `40-60` or `40-`."""

    name = "N[-M]"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> tuple[int, int | None]:
        if not (found := re.fullmatch(r"([0-9]{1,4})(?:(-|\.\.|\+)([0-9]{1,4})?)?", str(value).strip())):
            self.fail(f'"{value}" is not a number or a range, such as 40 or 40-60', param, ctx)
        least, most = int(found[1]), found[3] if found[2] else found[1]
        if most and int(most) < least:
            self.fail(f'"{value}" runs backwards', param, ctx)
        return least, int(most) if most else None


class Pair(click.ParamType[tuple[str, Any]]):
    """`NAME=VALUE`."""

    def __init__(self, left: str, right: click.ParamType[Any]) -> None:
        self.name = f"{left}={'N' if right is click.INT else right.name}"
        self._right = right

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> tuple[str, Any]:
        name, equals, right = str(value).rpartition("=")
        if not equals or not name.strip():
            self.fail(f'"{value}" should be {self.name}', param, ctx)
        return name.strip(), self._right.convert(right.strip(), param, ctx)


def complete_cards(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    """A count before the name is kept."""
    count, start = re.findall(r"(?s)^(\d+ )?(.*)", typed)[0]
    try:
        library = Library()
        games = games_meant(library, ctx.params.get("game_id"), ctx.params.get("format_name"))
        return [count + name for game in games for name in library.catalogues[game.id].starting_with(start)]
    except DeckcliError:
        return []
