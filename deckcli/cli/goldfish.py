from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

from deckcli.cli import dealing, options
from deckcli.cli.output import complain, emit_json, emit_page, tracked
from deckcli.services.workspace import Workspace
from deckcli.simulate.duel_masters.profiles import Policy


@click.command()
@click.argument(
    "decks", nargs=-1, required=True, metavar="DECK [OTHER_DECK]", type=click.Path(readable=False)
)
@options.format_option()
@click.option(
    "--games",
    type=click.IntRange(1, 10**12),
    default=100_000,
    help="How many games to play. [default: 100000]",
)
@click.option(
    "--turns", type=click.IntRange(1, 250), default=10, help="How many turns of each. [default: 10]"
)
@dealing.second_option
@click.option(
    "--policy",
    type=click.Choice(["curve", "race"]),
    default="curve",
    show_default=True,
    help="In Duel Masters: spend the most mana, or win soonest.",
)
@click.option("--trace", is_flag=True, help="Tell one game, turn by turn.")
@dealing.seed_option(0)
@options.result_options("html")
def goldfish(
    decks: tuple[str, ...],
    format_name: str | None,
    games: int,
    turns: int,
    second: bool | None,
    policy: Policy,
    trace: bool,
    seed: int,
    report: str,
    output: Path | None,
) -> None:
    """Play a deck's first turns many times, and show its curve.

    The opponent does nothing. Two decks are played on the same shuffles and compared. Ctrl-C reports on the games
    that are finished.

    \b
    Examples:
      deckcli goldfish deck.txt --policy race
      deckcli goldfish old.txt new.txt --second --report html -o curve.html
      deckcli goldfish deck.txt --trace --seed 7
    """
    from deckcli.reports import goldfish as described
    from deckcli.reports.page import Page
    from deckcli.simulate.goldfish import Run, Simulation

    if len(decks) > 2:
        raise click.UsageError("give one deck, or two to compare")
    workspace = Workspace()
    piles, formats = zip(
        *(dealing.pile_from(workspace, deck, format_name) for deck in decks), strict=True
    )
    simulation = Simulation(piles, run := Run(games, turns, bool(second), policy, seed))
    interrupted = not trace and _interrupted(
        partial(simulation.play, partial(tracked, label="Playing"))
    )
    if interrupted and not simulation.games:
        raise KeyboardInterrupt
    format_ids = " and ".join({format.id: None for format in formats})
    about = described.subtitle(
        run, simulation.games or 1, format_ids, formats[0].game.play_model == "mana"
    )
    data: dict[str, Any] = {
        "format": formats[0].id,
        "seed": seed,
        "second": run.second,
        "policy": policy,
    }
    if trace:
        stories = dict(
            zip(("A: ", "B: ") if decks[1:] else ("",), simulation.stories(), strict=True)
        )
        blocks = [
            block
            for prefix, story in stories.items()
            for block in described.story_blocks(story, prefix)
        ]
        page = Page(described.title(piles), blocks, about, described.notes_on(piles))
        data["sources"] = [pile.deck.source for pile in piles]
        data |= {"traces": list(map(described.story_data, stories.values())), "notes": page.notes}
    elif len(results := simulation.results()) == 1:
        page = described.result_page(results[0], about)
        data |= described.result_data(results[0])
    else:
        difference = simulation.difference()
        page = described.comparison_page(results, difference, about)
        data |= {"games": simulation.games, "decks": list(map(described.result_data, results))}
        data["difference"] = described.turns_data(difference)
    if report == "json":
        emit_json(output, **data, card_data=workspace.card_data())
    else:
        emit_page(page, report, output)
    if interrupted:
        complain(
            "warning", f"interrupted; these figures are from the first {simulation.games:,} games"
        )
        raise SystemExit(130)


def _interrupted(work: Callable[[], None]) -> bool:
    try:
        work()
    except KeyboardInterrupt:
        return True
    return False
