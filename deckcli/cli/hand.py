import random
from pathlib import Path

import click

from deckcli.cli import dealing, options
from deckcli.cli.output import emit, emit_json
from deckcli.reports import odds as described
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
    type=click.IntRange(0, 999),
    help=f"Show the draws up to this turn. [default: {SAMPLE_TURNS}]",
)
@dealing.second_option
@dealing.plays_option
@dealing.seed_option(None)
@options.result_options()
def hand(
    deck: str,
    format_name: str | None,
    hands: int,
    turns: int | None,
    second: bool | None,
    plays: int | None,
    seed: int | None,
    report: str,
    output: Path | None,
) -> None:
    """Deal sample opening hands and the next draws.

    \b
    Example:
      deckcli hand deck.txt --hands 3 --seed 7
    """
    workspace = Workspace()
    pile, format = dealing.pile_from(workspace, deck, format_name)
    seed = random.randrange(10**6) if seed is None else seed
    if turns is None:
        turns = pile.turns_to_show(bool(second), plays)
    shuffler, draws = random.Random(seed), list(pile.draws(turns, bool(second), plays))
    dealt = [pile.deal(shuffler, draws) for _ in range(hands)]
    if report == "json":
        about = {
            "source": pile.deck.source,
            "format": format.id,
            "seed": seed,
            "second": bool(second),
        }
        emit_json(
            output,
            **about,
            hands=list(map(described.hand_data, dealt)),
            notes=pile.notes,
            card_data=workspace.card_data(),
        )
    else:
        subtitle = f"going {'second' if second else 'first'} in {format.id}; --seed {seed}"
        emit(described.hands_page(pile, dealt, subtitle).text(), output)
