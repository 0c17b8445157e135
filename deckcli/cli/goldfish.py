"""The `goldfish` command."""

from collections.abc import Sequence
from pathlib import Path

import click

from deckcli.cli import dealing, options
from deckcli.cli.output import emit_json, emit_page, print_remark, text_width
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
    "--goal",
    metavar="CONDITION",
    help="Play for a condition, as `odds` takes it or `won`, and give its chance by each turn.",
)
@click.option(
    "--hand",
    multiple=True,
    metavar="CARD",
    help="A card that is in every opening hand. Repeat it for more.",
)
@click.option(
    "--games",
    type=click.IntRange(1, 10**12),
    default=100_000,
    help="How many games to play. [default: 100000; far fewer with Yu-Gi-Oh! effects]",
)
@click.option(
    "--turns",
    "--turn",
    type=click.IntRange(1, 250),
    default=10,
    help="Turns in each game. [default: 10; fewer with Yu-Gi-Oh! effects]",
)
@dealing.second_option
@dealing.plan_option
@dealing.policy_option("curve")
@click.option(
    "--effects/--no-effects",
    "with_effects",
    default=True,
    help="Play the cards' effects, or leave them out, which is quicker. [default: effects]",
)
@click.option(
    "--trace", is_flag=True, help="Show one game, turn by turn: the one that `hand` deals."
)
@dealing.groups_options
@dealing.seed_option(0)
@options.result_options("html")
def goldfish(
    decks: tuple[str, ...],
    format_name: str | None,
    goal: str | None,
    hand: Sequence[str],
    games: int,
    turns: int,
    second: bool | None,
    plan: str | None,
    policy: Policy,
    with_effects: bool,
    trace: bool,
    groups: Sequence[tuple[str, str]],
    questions_file: Path | None,
    seed: int,
    report: str,
    output: Path | None,
) -> None:
    """Play a deck's first turns many times, for its curve or a goal.

    The opponent does nothing. Two decks are played on the same shuffles and compared. Ctrl-C
    reports on the games that are finished.

    \b
    Examples:
      deckcli goldfish deck.txt --policy race
      deckcli goldfish deck.txt --goal 'cast(bolmeteus)' --turns 7
      deckcli goldfish deck.ydk --hand Bonfire --goal won --second
      deckcli goldfish old.txt new.txt --second --report html -o curve.html
      deckcli goldfish deck.txt --trace --seed 7
    """
    # These load numpy, which `--help` should not wait for.
    from deckcli.reports import goldfish as goldfish_pages
    from deckcli.reports import goldfish_json
    from deckcli.services.goldfish import GoldfishRequest, open_decks, play_decks, trace_decks

    if len(decks) > 2:
        raise click.UsageError("give one deck, or two to compare")
    workspace = offer_sync(Workspace(), decks, format_name)
    dealt_decks = open_decks(workspace, decks, format_name)
    dealt_decks, second = dealing.after_plan(workspace, dealt_decks, plan, second)
    request = GoldfishRequest(
        games=games if options.is_given("games") else None,
        turns=turns if options.is_given("turns") else None,
        second=second,
        policy=policy,
        seed=seed,
        with_effects=with_effects,
        goal=goal,
        hand=hand,
        groups=dict(groups),
        questions_file=questions_file,
    )

    width = text_width(output) if report == "text" else None
    if trace:
        traces = trace_decks(workspace, dealt_decks, request)
        if report == "json":
            emit_json(goldfish_json.traces_json(traces, workspace), output)
        else:
            emit_page(goldfish_pages.traces_page(traces, width), report, output)
        return

    results = play_decks(workspace, dealt_decks, request)
    if report == "json":
        emit_json(goldfish_json.results_json(results, workspace), output)
    else:
        emit_page(goldfish_pages.results_page(results, width), report, output)
    if results.was_interrupted:
        print_remark(
            "warning", f"interrupted; these figures are from the first {results.games:,} games"
        )
        raise SystemExit(_INTERRUPTED_STATUS)
