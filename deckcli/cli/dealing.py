"""What the simulating commands share: opening a deck, and the options that say how it is dealt."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from deckcli.cli.options import F
from deckcli.decklists import submissions
from deckcli.model import Format
from deckcli.services.workspace import Workspace
from deckcli.simulate.odds.odds_file import OddsFile, odds_file_beside, read_odds_file
from deckcli.simulate.pile import DrawPile, open_pile

deck_argument = click.argument("deck", type=click.Path(readable=False))
second_option = click.option(
    "--second/--first", default=None, help="Go second, or first. [default: first]"
)
turn_option = click.option(
    "--turn", type=click.IntRange(1, 999), help="Count every card seen by this turn. [default: 1]"
)
plays_option = click.option(
    "--plays",
    type=click.IntRange(0),
    help="Where the hand is refilled: cards played a turn. [default: all]",
)


def seed_option(default: int | None) -> Callable[[F], F]:
    return click.option(
        "--seed",
        type=click.IntRange(0),
        default=default,
        help="The same seed gives the same cards.",
    )


class _Group(click.ParamType[tuple[str, str]]):
    name = "NAME=QUERY"

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> tuple[str, str]:
        name, _, query = (part.strip() for part in str(value).partition("="))
        if not name or not query:
            self.fail(f'"{value}" should be NAME=QUERY, such as cheap="cost<=3"', param, ctx)
        return name, query


def groups_options(command: F) -> F:
    group = click.option(
        "--group",
        "groups",
        multiple=True,
        type=_Group(),
        help="Define a group, for a list without tags.",
    )
    about = (
        "A file of groups and questions. [default: NAME.odds.toml and odds.toml beside the deck]"
    )
    return group(
        click.option("--questions", type=click.Path(dir_okay=False, path_type=Path), help=about)(
            command
        )
    )


def pile_from(
    workspace: Workspace, argument: str, format_name: str | None
) -> tuple[DrawPile, Format]:
    return open_pile(
        workspace.checker, submissions.single(argument), workspace.find_format(format_name)
    )


def notebook_for(
    sources: Sequence[str], questions: Path | None, groups: Sequence[tuple[str, str]]
) -> OddsFile:
    """The last deck's own file wins over the others', and the options over all."""
    odds_file = OddsFile()
    for found in [read_odds_file(questions)] if questions else map(odds_file_beside, sources):
        odds_file = odds_file.under(found)
    return odds_file.under(OddsFile(dict(groups)))
