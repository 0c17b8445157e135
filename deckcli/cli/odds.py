import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from deckcli.base.errors import DeckcliError
from deckcli.cli import dealing, options
from deckcli.cli.output import complain, emit, emit_json
from deckcli.reports import odds as described
from deckcli.services.workspace import Workspace
from deckcli.simulate.odds.calculator import Answer, Calculator, Method
from deckcli.simulate.odds.odds_file import OddsFile, Question, share


class _Effect(click.ParamType[dict[str, Any]]):
    name = "EFFECT"

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> dict[str, Any]:
        found = re.fullmatch(
            r"(?:banish (\d{1,3}),? )?(draw|look) ([1-9]\d{0,2})(,? once)?",
            " ".join(value.lower().split()),
        )
        if not found:
            self.fail(
                f'"{value}" should be like "draw 2", "banish 10, draw 2" or "look 3, once"',
                param,
                ctx,
            )
        return {
            "banish": int(found[1] or 0),
            found[2]: int(found[3]),
            "once_per_turn": bool(found[4]),
        }


@click.command()
@click.argument(
    "arguments",
    nargs=-1,
    required=True,
    metavar="DECK [OTHER_DECK] [CONDITION]",
    type=click.Path(readable=False),
)
@options.format_option()
@dealing.second_option
@dealing.turn_option
@dealing.plays_option
@dealing.groups_options
@click.option("--effects", is_flag=True, help="Play the deck's draw and dig cards.")
@click.option(
    "--effect",
    multiple=True,
    type=options.Pair("CARD", _Effect()),
    help='Declare one: "Card=draw 2, once".',
)
@click.option(
    "--min",
    "least",
    type=share,
    metavar="SHARE",
    help="Exit with status 1 if the odds are below this, such as 85%.",
)
@click.option(
    "--sample",
    type=click.IntRange(1),
    metavar="N",
    help="Sample N hands instead of working the odds out.",
)
@click.option("--exact", is_flag=True, help="Work the odds out, however long that takes.")
@dealing.seed_option(0)
@options.result_options()
def odds(
    arguments: tuple[str, ...],
    format_name: str | None,
    second: bool | None,
    turn: int | None,
    plays: int | None,
    groups: Sequence[tuple[str, str]],
    questions: Path | None,
    effects: bool,
    effect: Sequence[tuple[str, dict[str, Any]]],
    least: float | None,
    sample: int | None,
    exact: bool,
    seed: int,
    report: str,
    output: Path | None,
) -> None:
    """Give the exact odds of an opening hand, or compare two decks.

    A condition joins tags, "card names" and {queries} with and, or and not. Alone a term means at least one; it can
    be compared (brick=0, starter>=2, trap=1..2). a + b needs a different card for each. distinct(a) counts names,
    deck(a) the cards not drawn, and shields(a) the shields. With no condition, it gives an overview.

    \b
    Examples:
      deckcli odds deck.txt "starter and handtrap and brick=0"
      deckcli odds deck.ydk '"Sangan" + {type:tuner}' --second --effects
      deckcli odds old.txt new.txt "starter" --min 85%
    """
    decks, condition = _split(arguments)
    if sample and exact:
        raise click.UsageError("--sample and --exact rule each other out")
    workspace = Workspace()
    opened = [dealing.pile_from(workspace, deck, format_name) for deck in decks]
    calculators = []
    for deck, (pile, _) in zip(decks, opened, strict=True):
        odds_file = dealing.notebook_for([*decks, deck], questions, groups).under(
            OddsFile(effects=dict(effect))
        )
        calculators.append(Calculator(pile, workspace.catalogues[pile.deck.game.id], odds_file))
    first, format_id = calculators[0], opened[0][1].id
    method = Method(effects or bool(effect), sample or 0, exact, seed, plays)
    given = {
        key: value
        for key, value in (("second", second), ("turn", turn), ("min", least))
        if value is not None
    }
    about = {"format": format_id, "card_data": workspace.card_data()}

    def asked(question: Question) -> Question:
        return Question(**{**question._asdict(), **given})

    if condition is None:
        answers = [
            first.answer(asked(question), method) for question in first.odds_file.questions.values()
        ]
        if not answers and (least is not None or method.effects):
            raise DeckcliError(
                "--min and --effects need a condition, or questions in a file beside the deck"
            )
        _overview(first, asked(Question("")), plays, answers, about, report, output)
    else:
        question = asked(first.odds_file.questions.get(condition) or Question(condition))
        answers = [calculator.answer(question, method, calculators) for calculator in calculators]
        _answers(answers, about, report, output)
    for answer in (short := [answer for answer in answers if answer.falls_short]):
        shares = map(described.percent, (answer.odds.probability, answer.question.min))
        complain(
            "error",
            f"{answer.pile.deck.source}: {answer.question.condition}: {' is short of '.join(shares)}",
        )
    raise SystemExit(1 if short else 0)


def _split(arguments: Sequence[str]) -> tuple[Sequence[str], str | None]:
    if len(arguments) > 3:
        raise click.UsageError("put quotes round the condition")
    if (
        len(arguments) == 3
        and re.fullmatch(r"\w[\w<>=-]*", arguments[1])
        and not os.path.exists(arguments[1])
    ):
        raise click.UsageError(
            f"there is no file {arguments[1]}; if it is part of the condition, put quotes round that"
        )
    if len(arguments) == 2 and os.path.isfile(arguments[1]) and Path(arguments[1]).suffix:
        raise click.UsageError("give a condition to compare the two decks on")
    return (arguments, None) if len(arguments) == 1 else (arguments[:-1], arguments[-1])


def _answers(
    answers: Sequence[Answer], about: dict[str, Any], report: str, output: Path | None
) -> None:
    if report == "text":
        emit(
            (
                described.comparison_page(answers)
                if answers[1:]
                else described.answer_page(answers[0], about["format"])
            ).text(),
            output,
        )
    elif answers[1:]:
        difference = answers[1].odds.probability - answers[0].odds.probability
        emit_json(
            output, decks=list(map(described.answer_data, answers)), difference=difference, **about
        )
    else:
        emit_json(output, **described.answer_data(answers[0]), **about)


def _overview(
    calculator: Calculator,
    when: Question,
    plays: int | None,
    answers: Sequence[Answer],
    about: dict[str, Any],
    report: str,
    output: Path | None,
) -> None:
    pile = calculator.pile
    pile.require(seen := pile.seen(when.turn, when.second, plays))
    groups = described.overview_data(pile, calculator.overview(), seen)
    notes = [*pile.notes, *calculator.groups.notes]
    if report == "json":
        dealt = {
            "source": pile.deck.source,
            "cards_seen": seen,
            "deck_size": pile.size,
            "groups": groups,
        }
        emit_json(
            output,
            **dealt,
            second=when.second,
            turn=when.turn,
            questions=list(map(described.answer_data, answers)),
            notes=notes,
            **about,
        )
    else:
        subtitle = f"{described.situation(when, pile, seen)}, in {about['format']}; exact"
        emit(described.overview_page(pile, groups, answers, subtitle, notes).text(), output)
