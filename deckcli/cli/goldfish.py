"""The `goldfish` command."""

from functools import partial
from pathlib import Path

import click

from deckcli.cli import dealing, options
from deckcli.cli.output import emit_json, emit_page, print_remark, with_progress_bar
from deckcli.cli.sync_offer import offer_sync
from deckcli.services.workspace import Workspace
from deckcli.simulate.play_models import Policy

_INTERRUPTED_STATUS = 130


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
    "--turns", type=click.IntRange(1, 250), default=10, help="Turns in each game. [default: 10]"
)
@dealing.second_option
@click.option(
    "--policy",
    type=click.Choice(["curve", "race"]),
    default="curve",
    show_default=True,
    help="In Duel Masters: curve spends the most mana, and race tries to win soonest.",
)
@click.option("--trace", is_flag=True, help="Show one game, turn by turn.")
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

    The opponent does nothing. Two decks are played on the same shuffles and compared. Ctrl-C
    reports on the games that are finished.

    \b
    Examples:
      deckcli goldfish deck.txt --policy race
      deckcli goldfish old.txt new.txt --second --report html -o curve.html
      deckcli goldfish deck.txt --trace --seed 7
    """
    # These load numpy, which `--help` should not wait for.
    from deckcli.reports import goldfish as goldfish_pages
    from deckcli.reports import goldfish_json
    from deckcli.services.goldfish import open_decks, play_decks, trace_decks
    from deckcli.simulate.goldfish import GoldfishOptions

    if len(decks) > 2:
        raise click.UsageError("give one deck, or two to compare")
    workspace = offer_sync(Workspace(), decks, format_name)
    dealt_decks = open_decks(workspace, decks, format_name)
    play_options = GoldfishOptions(
        games=games, turns=turns, going_second=bool(second), policy=policy, seed=seed
    )

    if trace:
        traces = trace_decks(dealt_decks, play_options)
        if report == "json":
            emit_json(goldfish_json.traces_json(traces, workspace), output)
        else:
            emit_page(goldfish_pages.traces_page(traces), report, output)
        return

    results = play_decks(
        dealt_decks, play_options, track=partial(with_progress_bar, label="Playing")
    )
    if report == "json":
        emit_json(goldfish_json.results_json(results, workspace), output)
    else:
        emit_page(goldfish_pages.results_page(results), report, output)
    if results.was_interrupted:
        print_remark(
            "warning", f"interrupted; these figures are from the first {results.games:,} games"
        )
        raise SystemExit(_INTERRUPTED_STATUS)
