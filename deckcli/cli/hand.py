"""The `hand` command."""

from collections.abc import Sequence
from pathlib import Path

import click

from deckcli.cli import dealing, options
from deckcli.cli.output import emit, emit_json, text_width
from deckcli.cli.sync_offer import offer_sync
from deckcli.reports.hands import hands_json, hands_page
from deckcli.services.hand import HandRequest, deal_hands, label_deck
from deckcli.services.odds import OddsRequest
from deckcli.services.workspace import Workspace
from deckcli.simulate.pile import SAMPLE_TURNS


@click.command()
@dealing.deck_argument
@options.format_option()
@click.option(
    "-n",
    "--hands",
    type=click.IntRange(1, 10_000),
    default=1,
    help="How many hands to deal. [default: 1]",
)
@click.option(
    "--turns",
    "--turn",
    type=click.IntRange(0, 999),
    help=f"Show the draws up to this turn. [default: {SAMPLE_TURNS}]",
)
@dealing.second_option
@dealing.plan_option
@dealing.plays_option
@dealing.groups_options
@dealing.seed_option(default=None)
@options.result_options()
def hand(
    deck: str,
    format_name: str | None,
    hands: int,
    turns: int | None,
    second: bool | None,
    plan: str | None,
    plays: int | None,
    groups: Sequence[tuple[str, str]],
    questions_file: Path | None,
    seed: int | None,
    report: str,
    output: Path | None,
) -> None:
    """Deal sample opening hands and the next draws, with each card's tags, groups and roles.

    \b
    Example:
      deckcli hand deck.txt --hands 3 --seed 7
    """
    workspace = offer_sync(Workspace(), [deck], format_name, may_be_sketch=True)
    dealt_deck = dealing.open_deck_argument(workspace, deck, format_name)
    [dealt_deck], second = dealing.after_plan(workspace, [dealt_deck], plan, second)
    request = HandRequest(hands=hands, turns=turns, second=bool(second), plays=plays, seed=seed)
    sample = deal_hands(dealt_deck, request)
    groups_request = OddsRequest(groups=dict(groups), questions_file=questions_file)
    labels = label_deck(workspace, dealt_deck, groups_request)
    if report == "json":
        emit_json(hands_json(sample, labels, workspace), output)
    else:
        emit(hands_page(sample, labels).fitted(text_width(output)).text_pieces(), output)
