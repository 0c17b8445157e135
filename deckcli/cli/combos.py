"""The `combos` command."""

import shutil
from collections.abc import Sequence
from pathlib import Path

import click

from deckcli.cli import dealing, options
from deckcli.cli.output import emit_json, emit_page, names_a_file
from deckcli.cli.sync_offer import offer_sync
from deckcli.reports.combos.json import combos_json
from deckcli.reports.combos.reach import reach_page
from deckcli.services.combos import CombosRequest, find_combos
from deckcli.services.odds import OddsRequest
from deckcli.services.workspace import Workspace

_WIDTH_OF_A_FILE = 80
_NARROWEST = 50
_WIDEST = 160


@click.command()
@dealing.deck_argument
@options.format_option()
@click.option(
    "--hand",
    multiple=True,
    metavar="CARD",
    shell_complete=options.complete_cards,
    help="A card of the hand to start from. Repeat it for each card.",
)
@click.option(
    "--to",
    "target",
    metavar="CARD",
    shell_complete=options.complete_cards,
    callback=options.not_empty,
    help="Give the steps that lead to this card.",
)
@click.option("--all", "shows_all", is_flag=True, help="Cut no list short.")
@dealing.second_option
@dealing.groups_options
@options.result_options()
def combos(
    deck: str,
    format_name: str | None,
    hand: Sequence[str],
    target: str | None,
    shows_all: bool,
    second: bool | None,
    groups: Sequence[tuple[str, str]],
    questions_file: Path | None,
    report: str,
    output: Path | None,
) -> None:
    """Show what each card leads to on turn 1, and the steps.

    It plays the cards' effects against an opponent who does nothing, and never counts on a lucky
    draw. It names the cards that it could not play in full. Yu-Gi-Oh! only.

    \b
    Examples:
      deckcli combos deck.ydk
      deckcli combos deck.ydk --hand Bonfire --to "I:P Masquerena"
    """
    workspace = offer_sync(Workspace(), [deck], format_name, may_be_sketch=True)
    dealt_deck = dealing.open_deck_argument(workspace, deck, format_name)
    odds_request = OddsRequest(second=second, groups=dict(groups), questions_file=questions_file)
    request = CombosRequest(hand=hand, target=target, odds=odds_request)
    found = find_combos(workspace, dealt_deck, request)
    if report == "json":
        emit_json(combos_json(found, workspace), output)
    else:
        emit_page(reach_page(found, _text_width(output), shows_all), report, output)


def _text_width(output: Path | None) -> int:
    if names_a_file(output):
        return _WIDTH_OF_A_FILE
    return min(max(shutil.get_terminal_size().columns, _NARROWEST), _WIDEST)
