"""The `tune` command."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

import click

from deckcli.base import files, limits
from deckcli.base.errors import DeckcliError
from deckcli.base.words import fold, printable
from deckcli.cli import dealing, options
from deckcli.cli.output import emit, emit_json, print_remark, text_width
from deckcli.cli.parameter_types import PairType, RangeType
from deckcli.cli.sync_offer import offer_sync
from deckcli.reports.tuning import tuning_json, tuning_page
from deckcli.services.tune import tune_deck
from deckcli.services.tuning_setup import DEFAULT_TOP, CountRange, TuneRequest, TuneResult
from deckcli.services.workspace import Workspace
from deckcli.simulate.play_models import Policy

_FLAGS_OF_A_GOAL = {
    "pool": "--from",
    "owned": "--owned",
    "steps": "--steps",
    "games": "--games",
    "policy": "--policy",
    "seed": "--seed",
}
"""By the name of each one's parameter."""


@click.command()
@dealing.deck_argument
@click.argument("condition", required=False)
@click.option(
    "--goal",
    metavar="CONDITION",
    help="Rank swaps by goldfish: by the chance of meeting this, such as won, by --turn.",
)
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
@click.option(
    "--side", is_flag=True, help="Only swap cards between the Main Deck and the Side Deck."
)
@dealing.effects_option
@options.top_option(DEFAULT_TOP, "How many changes to show.")
@dealing.second_option
@click.option(
    "--turn",
    "--turns",
    type=click.IntRange(1, limits.TURNS),
    help="The turn by which the condition or the goal is to be met. [default: 1]",
)
@dealing.plays_option
@dealing.groups_options
@click.option(
    "--from", "pool", metavar="QUERY", help="With --goal: the legal cards that may come in."
)
@click.option(
    "--owned",
    metavar="COLLECTION",
    callback=options.not_empty,
    type=click.Path(),
    help="With --goal: a list of your cards, which alone may come in.",
)
@click.option(
    "--steps",
    type=click.IntRange(1, limits.TUNING_SWAPS),
    default=1,
    help="With --goal: make up to this many swaps, each from the best so far. [default: 1]",
)
@click.option(
    "--write", is_flag=True, help="With --goal or --side: make the best change in the deck's file."
)
@click.option(
    "--games",
    type=click.IntRange(1, limits.TUNING_GAMES),
    help="With --goal: the games that measure each winner. More find smaller gains.",
)
@dealing.policy_option("curve")
@dealing.seed_option(0)
@options.result_options()
def tune(
    deck: str,
    condition: str | None,
    goal: str | None,
    format_name: str | None,
    day: date | None,
    vary: Sequence[tuple[str, CountRange]],
    size: CountRange | None,
    offered: Sequence[str],
    keep: Sequence[str],
    side: bool,
    play_effects: bool,
    top: int,
    second: bool | None,
    turn: int | None,
    plays: int | None,
    groups: Sequence[tuple[str, str]],
    questions_file: Path | None,
    pool: str | None,
    owned: str | None,
    steps: int,
    write: bool,
    games: int | None,
    policy: Policy,
    seed: int,
    report: str,
    output: Path | None,
) -> None:
    """Find the legal changes that most improve the odds of a condition.

    By default it tries every single swap. With --vary or --size it finds the best ratios and deck
    size, adding or removing cards that the condition does not mention to fill the deck.

    With --goal it plays goldfish games instead, and proposes only swaps whose gain holds on fresh
    shuffles. Cards come from --from or --owned, and otherwise from the deck itself.

    \b
    Examples:
      deckcli tune deck.txt "starter and handtrap"
      deckcli tune deck.txt "starter and brick=0" --vary starter=9-15 --vary brick=1-3
      deckcli tune deck.ydk '"Snake-Eye Ash"' --effects --with Bonfire
      deckcli tune deck.txt "starter and breaker" --second --side
      deckcli tune deck.txt --goal won --turn 4 --from "civ:fire cost<=3"
      deckcli tune deck.txt --goal won --turn 5 --owned cards.csv --steps 3 --write
    """
    wanted = _condition_or_goal(condition, goal)
    if write and goal is None and not side:
        raise click.UsageError("--write needs --goal or --side")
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
        side=side,
        is_goal=goal is not None,
        pool=pool,
        owned=owned,
        steps=steps,
        games=games,
        policy=policy,
        seed=seed,
    )
    workspace = offer_sync(Workspace(day), [deck], format_name, may_be_sketch=True)
    if write:
        _tune_and_write(workspace, deck, format_name, wanted, request, report, output)
        return
    dealt_deck = dealing.open_deck_argument(workspace, deck, format_name)
    result = tune_deck(workspace, dealt_deck, wanted, request)
    if report == "json":
        emit_json(tuning_json(result, workspace), output)
    else:
        emit(_report_text(result, output), output)
    _warn(result)


def _condition_or_goal(condition: str | None, goal: str | None) -> str:
    if goal is not None:
        if condition is not None:
            raise click.UsageError("give a condition or --goal, not both; put quotes round a goal")
        return goal
    if condition is None:
        raise click.UsageError("give a condition, or --goal")
    for parameter, flag in _FLAGS_OF_A_GOAL.items():
        if options.is_given(parameter):
            raise click.UsageError(f"{flag} needs --goal; put that before the condition")
    return condition


def _tune_and_write(
    workspace: Workspace,
    deck: str,
    format_name: str | None,
    goal: str,
    request: TuneRequest,
    report: str,
    output: Path | None,
) -> None:
    # These load the editing of files, which most runs do without.
    from deckcli.cli.waiting import noting_waits
    from deckcli.reports.changes import edit_json, edit_text
    from deckcli.services.tuned_files import open_deck_to_write, warnings_on_plans, write_best

    draft = open_deck_to_write(workspace, deck, format_name)
    if output and files.is_input(output):
        raise DeckcliError(f"this command reads {output}; write the output elsewhere")
    dealt_deck = dealing.open_deck_argument(workspace, deck, format_name)
    result = tune_deck(workspace, dealt_deck, goal, request)
    with noting_waits():
        saved = write_best(draft, result)
    plan_warnings = warnings_on_plans(workspace, draft) if saved else []

    if report == "json":
        edit = edit_json(saved, workspace) if saved else {"written": []}
        document = tuning_json(result, workspace) | edit
        document["warnings"] = [*document["warnings"], *plan_warnings]
        emit_json(document, output)
    else:
        ending = "Nothing was written.\n"
        if saved:
            ending = f"Written to {printable(str(saved.path))}:\n{edit_text(saved)}"
        emit(f"{_report_text(result, output)}\n{ending}", output)
    _warn(result)
    for warning in plan_warnings:
        print_remark("warning", warning)


def _report_text(result: TuneResult, output: Path | None) -> str:
    return tuning_page(result).fitted(text_width(output)).text()


def _warn(result: TuneResult) -> None:
    if result.goal_search:
        for warning in result.goal_search.warnings:
            print_remark("warning", warning)
