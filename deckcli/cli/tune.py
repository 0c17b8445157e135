"""The `tune` command."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

import click

from deckcli.base.words import fold
from deckcli.cli import dealing, options
from deckcli.cli.output import emit, emit_json
from deckcli.cli.parameter_types import PairType, RangeType
from deckcli.cli.sync_offer import offer_sync
from deckcli.reports.tuning import tuning_json, tuning_page
from deckcli.services.tune import DEFAULT_TOP, CountRange, TuneRequest, tune_deck
from deckcli.services.workspace import Workspace


@click.command()
@dealing.deck_argument
@click.argument("condition")
@options.format_option()
@options.date_option
@click.option(
    "--vary",
    multiple=True,
    type=PairType("TAG_OR_CARD", RangeType()),
    help="Try each number of copies in a range: starter=9-15.",
)
@click.option(
    "--size", type=RangeType(), help="The deck sizes to try. [default: all that are legal]"
)
@click.option(
    "--with",
    "offered",
    multiple=True,
    metavar="CARD",
    help='A card that may come in: "Sangan [starter]".',
)
@click.option(
    "--keep", multiple=True, metavar="TAG_OR_CARD", help="Cards that must stay as they are."
)
@dealing.effects_option
@options.top_option(DEFAULT_TOP, "How many changes to show.")
@dealing.second_option
@dealing.turn_option
@dealing.plays_option
@dealing.groups_options
@options.result_options()
def tune(
    deck: str,
    condition: str,
    format_name: str | None,
    day: date | None,
    vary: Sequence[tuple[str, CountRange]],
    size: CountRange | None,
    offered: Sequence[str],
    keep: Sequence[str],
    play_effects: bool,
    top: int,
    second: bool | None,
    turn: int | None,
    plays: int | None,
    groups: Sequence[tuple[str, str]],
    questions_file: Path | None,
    report: str,
    output: Path | None,
) -> None:
    """Find the legal changes that most improve the odds of a condition.

    By default it tries every single swap. With --vary or --size it finds the best ratios and deck
    size, adding or removing cards that the condition does not mention to fill the deck.

    \b
    Examples:
      deckcli tune deck.txt "starter and handtrap"
      deckcli tune deck.txt "starter and brick=0" --vary starter=9-15 --vary brick=1-3
      deckcli tune deck.ydk '"Snake-Eye Ash"' --effects --with Bonfire
    """
    varied_names = {fold(name) for name, _ in vary}
    if len(varied_names) < len(vary):
        raise click.UsageError("--vary names a group twice")
    request = TuneRequest(
        vary=dict(vary),
        size=size,
        offered=offered,
        keep=keep,
        top=top,
        second=second,
        turn=turn,
        plays=plays,
        groups=dict(groups),
        questions_file=questions_file,
        play_effects=play_effects,
    )
    workspace = offer_sync(Workspace(day), [deck], format_name, may_be_sketch=True)
    dealt_deck = dealing.open_deck_argument(workspace, deck, format_name)
    result = tune_deck(workspace, dealt_deck, condition, request)
    if report == "json":
        emit_json(tuning_json(result, workspace), output)
    else:
        emit(tuning_page(result).text(), output)
