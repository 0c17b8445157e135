"""The options that mean the same on every command."""

import re
from collections.abc import Callable, Collection
from datetime import date
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

import click
from click.shell_completion import CompletionItem

from deckcli.base.errors import DeckcliError
from deckcli.base.words import did_you_mean
from deckcli.services.workspace import Workspace

F = TypeVar("F", bound=Callable[..., Any])


class Wanted(NamedTuple):
    kind: str
    file: Path | None


class Report(click.ParamType[Wanted]):
    name = "KIND[=FILE]"

    def __init__(self, kinds: Collection[str]) -> None:
        self._kinds = kinds

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> Wanted:
        kind, _, file = str(value).partition("=")
        if kind not in self._kinds:
            hint = did_you_mean(kind, self._kinds) or f"; the kinds are {', '.join(self._kinds)}"
            self.fail(f'there is no report "{kind}"{hint}', param, ctx)
        return Wanted(kind, Path(file) if file else None)

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        return [CompletionItem(kind) for kind in self._kinds if kind.startswith(incomplete)]


def not_empty(ctx: click.Context, param: click.Parameter, value: str | None) -> str | None:
    """An unset variable in a script must not pass for an option that was left out."""
    if value is not None and not value.strip():
        raise click.BadParameter("it is empty")
    return value


class Day(click.ParamType[date]):
    name = "YYYY-MM-DD"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> date:
        try:
            return date.fromisoformat(str(value))
        except ValueError:
            self.fail(f'"{value}" is not a date such as 2026-05-18', param, ctx)


def complete_formats(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    try:
        return [format_id for format_id in Workspace().formats.paths if format_id.startswith(typed)]
    except DeckcliError:
        return []


def format_option(
    help: str = "The game format. [default: the deck's header, else the likeliest]",
) -> Callable[[F], F]:
    return click.option(
        "-f",
        "--format",
        "format_name",
        metavar="ID_OR_PATH",
        shell_complete=complete_formats,
        callback=not_empty,
        help=help,
    )


def top_option(default: int, help: str) -> Callable[[F], F]:
    count = click.IntRange(1, 10**6)
    return click.option(
        "-n", "--limit", "--top", "top", type=count, default=default, show_default=True, help=help
    )


def result_options(*more: str) -> Callable[[F], F]:
    """`--report KIND[=FILE]` and `-o FILE`, which reach the command as `report` and `output`."""
    kinds = ("text", "json", *more)

    def decorate(command: F) -> F:
        @wraps(command)
        def with_destination(*, report: Wanted | str, output: Path | None, **given: Any) -> None:
            kind, file = (report, None) if isinstance(report, str) else report
            if file and output:
                raise click.UsageError("--report and -o both name a file")
            command(**given, report=kind, output=file or output)

        about = f"The kind of output: {', '.join(kinds)}. [default: text]"
        report = click.option("--report", type=Report(kinds), default="text", help=about)
        return cast(F, report(output_option(with_destination)))

    return decorate


def report_option() -> Callable[[F], F]:
    """For a command whose work is to write files, and whose report only tells of that."""
    kinds = click.Choice(["text", "json"])
    return click.option(
        "--report", type=kinds, default="text", show_default=True, help="The kind of output."
    )


date_option = click.option(
    "--date", "day", type=Day(), help="The day whose list and cards apply. [default: today]"
)
output_option = click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write to this file instead of stdout.",
)
force_option = click.option("--force", is_flag=True, help="Replace the file if it exists.")


game_option = click.option(
    "-g",
    "--game",
    "game_id",
    metavar="GAME",
    callback=not_empty,
    help="The game, such as ygo, dm or mw.",
)


def refuse_overwrite(path: Path, force: bool) -> None:
    if path.exists() and not force:
        raise DeckcliError(f"{path} exists; add --force to replace it")


class Span(click.ParamType[tuple[int, int | None]]):
    """`40`, `40-60` or `40-`."""

    name = "N[-M]"

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> tuple[int, int | None]:
        if not (
            found := re.fullmatch(r"([0-9]{1,4})(?:(-|\.\.|\+)([0-9]{1,4})?)?", str(value).strip())
        ):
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

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> tuple[str, Any]:
        name, equals, right = str(value).rpartition("=")
        if not equals or not name.strip():
            self.fail(f'"{value}" should be {self.name}', param, ctx)
        return name.strip(), self._right.convert(right.strip(), param, ctx)


def complete_cards(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    """A count before the name is kept."""
    count, start = re.findall(r"(?s)^(\d+ )?(.*)", typed)[0]
    try:
        workspace = Workspace()
        games = workspace.find_games(ctx.params.get("game_id"), ctx.params.get("format_name"))
        return [
            count + name
            for game in games
            for name in workspace.catalogues[game.id].starting_with(start)
        ]
    except DeckcliError:
        return []
