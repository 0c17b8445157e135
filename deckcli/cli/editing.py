"""`new`, `add`, `remove` and `move`. An edit succeeds whether or not the deck is then legal."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

import click

from deckcli import decklists
from deckcli.base.files import refuse_overwrite
from deckcli.base.words import join_words
from deckcli.cli import options
from deckcli.cli.output import emit, emit_json, print_remark
from deckcli.cli.sync_offer import offer_sync
from deckcli.cli.waiting import noting_waits
from deckcli.reports import changes as changes_report
from deckcli.services import edit as edit_service
from deckcli.services.workspace import Workspace

_MOST_DIGITS_IN_A_COUNT = 2
"""A longer number is a card's id."""

_file_argument = click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
_cards_argument = click.argument(
    "cards", nargs=-1, required=True, metavar="CARD...", shell_complete=options.complete_cards
)
_side_option = click.option("--side", is_flag=True, help="The same as --zone side.")


@click.command()
@_file_argument
@options.format_option("The deck's format. [default: the starter deck's]")
@click.option(
    "--starter",
    metavar="NAME",
    shell_complete=lambda *_: edit_service.starter_names(),
    help=f"Begin with a starter deck: {join_words(edit_service.starter_names(), 'or')}.",
)
@click.option("--name", help="The deck's name. [default: the file's]")
@click.option(
    "--to",
    "syntax",
    type=click.Choice(decklists.WRITABLE_SYNTAXES),
    help="The syntax. [default: by the file's extension, else text]",
)
@options.force_option
@options.report_option()
def new(
    file: Path,
    format_name: str | None,
    starter: str | None,
    name: str | None,
    syntax: str | None,
    force: bool,
    report: str,
) -> None:
    """Start a deck, empty or from a starter deck.

    \b
    Examples:
      deckcli new dragons.txt -f ygo-tcg
      deckcli new fire.txt -f dm-01-12 --starter fire
    """
    if not format_name and not starter:
        raise click.UsageError("name the deck's format with -f; `deckcli formats` lists them")
    refuse_overwrite(file, force)

    workspace = Workspace()
    format = workspace.find_format(format_name)
    draft, notes = edit_service.new_draft(
        workspace, file, format, starter=starter, name=name, syntax=syntax
    )
    saved = edit_service.save_new_draft(draft)

    if report == "json":
        emit_json(changes_report.edit_json(saved, workspace))
    else:
        emit(changes_report.short_verdict_text(saved.verdict))
    for note in notes:
        print_remark("note", note)
    if not starter:
        print_remark(
            "note",
            "next, find cards with `deckcli search` and `deckcli add` them, "
            f"or run `deckcli edit {file}`",
        )


@click.command()
@_file_argument
@_cards_argument
@options.format_option()
@options.date_option
@options.report_option()
@click.option("-z", "--zone", help="The zone to add to. [default: the card's own]")
@_side_option
def add(
    file: Path,
    cards: Sequence[str],
    format_name: str | None,
    day: date | None,
    report: str,
    zone: str | None,
    side: bool,
) -> None:
    """Add cards to a deck, each to its proper zone.

    \b
    Examples:
      deckcli add deck.txt "2 Aqua Hulcus" Corile
      deckcli add deck.txt "3 Droll & Lock Bird [handtrap]" --side
    """
    card_lines = _card_lines(cards)
    workspace = offer_sync(Workspace(day), [str(file)], format_name, cards_to_add=card_lines)
    format = workspace.find_format(format_name)
    with (
        noting_waits(),
        edit_service.editing(workspace, file, format, cards_to_add=card_lines) as draft,
    ):
        edit = edit_service.add_cards(draft, card_lines, zone=_chosen_zone(zone, side))
        saved = edit_service.save_edit(edit)
    _report(edit, saved, workspace, report)


@click.command()
@_file_argument
@_cards_argument
@options.format_option()
@options.date_option
@options.report_option()
@click.option(
    "-z", "--zone", help="The zone to remove from. [default: the card's own, then the others]"
)
@_side_option
@click.option("--all", "all_copies", is_flag=True, help="Remove every copy.")
def remove(
    file: Path,
    cards: Sequence[str],
    format_name: str | None,
    day: date | None,
    report: str,
    zone: str | None,
    side: bool,
    all_copies: bool,
) -> None:
    """Remove cards from a deck.

    \b
    Examples:
      deckcli remove deck.txt "2 Aqua Hulcus"
      deckcli remove deck.ydk "Pot of Greed" --all
    """
    workspace = Workspace(day)
    format = workspace.find_format(format_name)
    with noting_waits(), edit_service.editing(workspace, file, format) as draft:
        edit = edit_service.remove_cards(
            draft, _card_lines(cards), zone=_chosen_zone(zone, side), all_copies=all_copies
        )
        saved = edit_service.save_edit(edit)
    _report(edit, saved, workspace, report)


@click.command()
@_file_argument
@_cards_argument
@options.format_option()
@options.date_option
@options.report_option()
@click.option(
    "-z", "--zone", help="The zone to move to. It may also be given as the last argument."
)
@_side_option
@click.option(
    "--from",
    "from_zone",
    metavar="ZONE",
    help="The zone to take from. [default: wherever the card is]",
)
def move(
    file: Path,
    cards: Sequence[str],
    format_name: str | None,
    day: date | None,
    report: str,
    zone: str | None,
    side: bool,
    from_zone: str | None,
) -> None:
    """Move cards between zones.

    \b
    Example:
      deckcli move deck.txt "2 Effect Veiler" side
    """
    to_zone = _chosen_zone(zone, side)
    if not to_zone and len(cards) > 1:
        to_zone = cards[-1]
        cards = cards[:-1]
    if not to_zone:
        raise click.UsageError("say which zone to move to, such as main or side")

    workspace = Workspace(day)
    format = workspace.find_format(format_name)
    with noting_waits(), edit_service.editing(workspace, file, format) as draft:
        edit = edit_service.move_cards(
            draft, _card_lines(cards), to_zone=to_zone, from_zone=from_zone
        )
        saved = edit_service.save_edit(edit)
    _report(edit, saved, workspace, report)


def _chosen_zone(zone: str | None, side: bool) -> str | None:
    if not side:
        return zone
    if zone not in (None, "side"):
        raise click.UsageError("--side and --zone name different zones")
    return "side"


def _card_lines(arguments: Sequence[str]) -> list[str]:
    """A count may be an argument of its own: `2 Sangan` means the same as `"2 Sangan"`."""
    lines: list[str] = []
    for argument in arguments:
        if lines and _is_count(lines[-1]):
            lines[-1] += f" {argument}"
        else:
            lines.append(argument)
    return lines


def _is_count(argument: str) -> bool:
    return argument.isdecimal() and len(argument) <= _MOST_DIGITS_IN_A_COUNT


def _report(
    edit: edit_service.EditResult, saved: edit_service.SavedEdit, workspace: Workspace, report: str
) -> None:
    for warning in edit.warnings:
        print_remark("warning", warning)
    if report == "json":
        emit_json(changes_report.edit_json(saved, workspace))
    else:
        emit(changes_report.edit_text(saved))
