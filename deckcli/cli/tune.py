from collections.abc import Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

import click

from deckcli.base.errors import DeckcliError
from deckcli.base.words import fold, join_words
from deckcli.cli import dealing, options
from deckcli.cli.output import basis, emit, emit_json
from deckcli.formats import CardPool
from deckcli.legality.rules.unknown_card import suggestions
from deckcli.model import Deck, Entry
from deckcli.reports import odds as described
from deckcli.reports.page import Page
from deckcli.services.workspace import Workspace
from deckcli.simulate.odds.calculator import Calculator
from deckcli.simulate.odds.conditions import Subject
from deckcli.simulate.odds.groups import Groups, Members
from deckcli.simulate.odds.odds_file import Question
from deckcli.simulate.odds.tuning import Tuner, with_candidates

Span = tuple[int, int | None]

_SIZES_ABOVE_THE_LEAST = 20


@click.command()
@dealing.deck_argument
@click.argument("condition")
@options.format_option()
@options.date_option
@click.option(
    "--vary",
    multiple=True,
    type=options.Pair("TAG_OR_CARD", options.Span()),
    help="Try each count in a range.",
)
@click.option(
    "--size", type=options.Span(), help="The deck sizes to try. [default: all that are legal]"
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
@options.top_option(8, "How many changes to show.")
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
    vary: Sequence[tuple[str, Span]],
    size: Span | None,
    offered: Sequence[str],
    keep: Sequence[str],
    top: int,
    second: bool | None,
    turn: int | None,
    plays: int | None,
    groups: Sequence[tuple[str, str]],
    questions: Path | None,
    report: str,
    output: Path | None,
) -> None:
    """Find the legal changes that most improve the odds of a condition.

    By default it tries every single swap. With --vary or --size it finds the best ratios and deck size; cards that
    the condition does not mention make room.

    \b
    Examples:
      deckcli tune deck.txt "starter and handtrap"
      deckcli tune deck.txt "starter and brick=0" --vary starter=9-15 --vary brick=1-3
    """
    workspace = Workspace(day)
    pile, format = dealing.pile_from(workspace, deck, format_name)
    format_checker = workspace.checker.format_checker(format)
    card_pool = format_checker.format_on_date.card_pool
    spare = [
        entry
        for entry in pile.deck.entries
        if card_pool.game.zone(entry.zone).is_reserve and entry.card.known
    ]
    offers = [_offered(text, card_pool, pile.deck) for text in offered]
    candidates = [
        *(e for e in spare if card_pool.admits(card_pool.game.main_zone, e.card)),
        *offers,
    ]
    odds_file = dealing.notebook_for([deck], questions, groups)
    calculator = Calculator(with_candidates(pile, candidates), card_pool.catalogue, odds_file)
    question = odds_file.questions.get(condition) or Question(condition)
    question = question._replace(
        second=question.second if second is None else second, turn=turn or question.turn
    )
    seen = pile.seen(question.turn, question.second, plays)
    kept = frozenset[int]().union(*(_members(name, calculator.groups) for name in keep))
    tuner = Tuner(calculator, format_checker, question.condition, seen, kept)
    now, notes = tuner.odds(tuner.copies), [*pile.notes, *calculator.groups.notes, *_caveats(tuner)]
    notes += filter(None, map(tuner.doubt_about, offers))
    data: dict[str, Any]
    as_data = partial(described.proposal_data, now=now, zone=card_pool.game.main_zone)
    if vary or size:
        from deckcli.simulate.odds.ratios import Grid, Range

        if len({fold(name) for name, _ in vary}) < len(vary):
            raise click.UsageError("--vary names a group twice")
        sizes = _sizes(tuner, size)
        ranges = {
            name: Range(_members(name, calculator.groups), low, sizes[-1] if high is None else high)
            for name, (low, high) in vary
        }
        best = Grid(tuner, ranges, sizes).best(top)
        proposals, notes = best.overall, [*notes, *best.notes]
        blocks = described.ratios_blocks(best.overall, best.by_size, best.ratios, now)
        data = {"ratios": best.ratios, "by_size": list(map(as_data, best.by_size))}
    else:
        proposals, data = tuner.swaps(top), {}
        blocks = described.swaps_blocks(proposals, now)
    if report == "json":
        about = {
            "source": pile.deck.source,
            "format": format.id,
            "condition": question.condition,
            "probability": now,
        }
        emit_json(
            output,
            **basis(workspace, workspace.day),
            second=question.second,
            turn=question.turn,
            **about,
            proposals=list(map(as_data, proposals)),
            **data,
            notes=notes,
        )
    else:
        subtitle = f"{described.situation(question, pile, seen)}, in {format.id}; exact"
        emit(
            Page(
                f"{described.percent(now)} now  {question.condition}", blocks, subtitle, notes
            ).text(),
            output,
        )


def _offered(text: str, card_pool: CardPool, deck: Deck) -> Entry:
    """A name with a tag may stand for a card that is not at hand, unless that would spoil a list of real cards."""
    entry = card_pool.resolver.entry(text)
    all_real = card_pool.catalogue.complete and all(held.card.known for held in deck.entries)
    if not entry.card.known and (
        (near := suggestions(entry, card_pool)) or not entry.tags or all_real
    ):
        raise DeckcliError(
            f'no card is named "{entry.written}"' + (f'; did you mean "{near[0]}"?' if near else "")
        )
    return entry


def _members(name: str, groups: Groups) -> Members:
    subject = (
        Subject("query", name[1:-1], 0)
        if name.startswith("{")
        else Subject("word", name.strip('"'), 0)
    )
    if (members := groups.members(subject)) is None:
        raise DeckcliError(groups.complaint(subject))
    return members


def _sizes(tuner: Tuner, wanted: Span | None) -> list[int]:
    format = tuner.format_checker.format_on_date.format
    zone = format.zones[format.game.main_zone]
    least, most = wanted or (zone.min, None)
    most = min(
        most or zone.max or max(least, tuner.pile.size) + _SIZES_ABOVE_THE_LEAST, zone.max or 10**4
    )
    sizes = range(max(least, zone.min, tuner.seen + tuner.pile.setup.shields), most + 1)
    if not (legal := [size for size in sizes if not zone.sizes or size in zone.sizes]):
        raise DeckcliError(
            f"none of these sizes is legal in {format.id}; see `deckcli formats show {format.id}`"
        )
    return legal


def _caveats(tuner: Tuner) -> list[str]:
    format_on_date = tuner.format_checker.format_on_date
    notes = []
    if faults := [fault.message for fault in tuner.faults(tuner.copies)]:
        notes.append(
            f"the deck is illegal now, and only changes that mend it are shown: {join_words(faults, most=2)}"
        )
    cards = [
        *(entry.card for entry in tuner.pile.deck.entries),
        *(stack.card for stack in tuner.stacks),
    ]
    if not all(card.known for card in cards) or (
        format_on_date.ban_list_lookup and not format_on_date.ban_list
    ):
        notes.append(
            "the changes break no rule that could be checked, but `deckcli check` cannot verify this deck"
        )
    return notes
