"""`new`, `add`, `remove` and `move`. An edit succeeds whether or not the deck is then legal."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

import click

from deckcli import decklists
from deckcli.base import files
from deckcli.base.errors import DeckcliError, UnreadableError
from deckcli.base.words import join_words, printable
from deckcli.builder import comparing, converting
from deckcli.builder.draft import Draft
from deckcli.builder.naming import entry_named
from deckcli.cli import options
from deckcli.cli.options import F
from deckcli.cli.output import basis, complain, emit, emit_json
from deckcli.decklists import submissions
from deckcli.legality.results import with_fix
from deckcli.model import Entry
from deckcli.reports import decks as described
from deckcli.reports.json import verdict_data
from deckcli.reports.text import fault_label, verdict_line
from deckcli.services.workspace import Workspace

_file_argument = click.argument("file", type=click.Path(dir_okay=False, path_type=Path))


def _edit_options(command: F) -> F:
    cards = click.argument(
        "cards", nargs=-1, required=True, metavar="CARD...", shell_complete=options.complete_cards
    )
    return _file_argument(
        cards(options.format_option()(options.date_option(options.report_option()(command))))
    )


def _zone_option(about: str) -> Callable[[F], F]:
    zone = click.option("-z", "--zone", help=about)
    side = click.option("--side", is_flag=True, help="The same as --zone side.")
    return lambda command: zone(side(command))


@click.command()
@_file_argument
@options.format_option("The deck's format. [default: the starter deck's]")
@click.option(
    "--starter",
    metavar="NAME",
    shell_complete=lambda *_: list(converting.starters()),
    help=f"Begin with a starter deck: {join_words(list(converting.starters()), 'or')}.",
)
@click.option("--name", help="The deck's name. [default: the file's]")
@click.option(
    "--to",
    type=click.Choice(decklists.WRITABLE),
    help="The syntax. [default: by the file's name, else text]",
)
@options.force_option
@options.report_option()
def new(
    file: Path,
    format_name: str | None,
    starter: str | None,
    name: str | None,
    to: str | None,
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
    options.refuse_overwrite(file, force)
    workspace, deck = Workspace(), None
    format = workspace.find_format(format_name)
    if starter:
        deck, own, _ = workspace.reader.read(
            submissions.single(str(converting.starter_path(starter, format and format.game.id)))
        )
        if (format := format or own).game.id != own.game.id:
            raise DeckcliError(
                f"{starter} is a {own.game.name} deck, and {format.id} is for {format.game.name}"
            )
    assert format
    text, remarks = converting.new_deck(
        name or file.stem, format, workspace.checker, to or converting.syntax_for(file), deck
    )
    draft = Draft.of_text(file, text, workspace.checker, format)
    files.write(file, text)
    _report(workspace, draft, draft, report)
    if not starter:
        remarks.append(
            f"next, find cards with `deckcli search` and `deckcli add` them, or run `deckcli edit {file}`"
        )
    for remark in remarks:
        complain("note", remark)


@click.command()
@_edit_options
@_zone_option("The zone to add to. [default: the card's own]")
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
    workspace = Workspace(day)
    before = draft = _open(workspace, file, format_name, coming=cards)
    zone = _zone(draft, _chosen(zone, side))
    for entry in _entries(draft, cards, zone, held=False):
        draft = draft.added(entry.card, entry.count, zone, entry.tags)
        if entry.tags and not any(
            held.card is entry.card and held.tags == entry.tags for held in draft.deck.entries
        ):
            complain("warning", f"{file} cannot hold tags; a NAME.odds.toml beside it can")
    _report(workspace, before, draft.save(), report)


@click.command()
@_edit_options
@_zone_option("The zone to remove from. [default: the card's own, then the others]")
@click.option("--all", "every", is_flag=True, help="Remove every copy.")
def remove(
    file: Path,
    cards: Sequence[str],
    format_name: str | None,
    day: date | None,
    report: str,
    zone: str | None,
    side: bool,
    every: bool,
) -> None:
    """Remove cards from a deck.

    \b
    Examples:
      deckcli remove deck.txt "2 Aqua Hulcus"
      deckcli remove deck.ydk "Pot of Greed" --all
    """
    workspace = Workspace(day)
    before = draft = _open(workspace, file, format_name)
    zone = _zone(draft, _chosen(zone, side))
    for entry in _entries(draft, cards, zone, held=True):
        held = sum(draft.holding(entry.card, zone, entry.tags).values())
        draft = draft.removed(entry.card, max(1, held) if every else entry.count, zone, entry.tags)
    _report(workspace, before, draft.save(), report)


@click.command()
@_edit_options
@_zone_option("The zone to move to. It may also be given as the last argument.")
@click.option(
    "--from",
    "origin",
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
    origin: str | None,
) -> None:
    """Move cards between zones.

    \b
    Example:
      deckcli move deck.txt "2 Effect Veiler" side
    """
    workspace = Workspace(day)
    before = draft = _open(workspace, file, format_name)
    if not zone and not side and len(cards) > 1:
        *cards, zone = cards
    if not (to := _zone(draft, _chosen(zone, side))):
        raise click.UsageError("say which zone to move to, such as main or side")
    for entry in _entries(draft, cards, None, held=True):
        draft = draft.moved(entry.card, entry.count, to, _zone(draft, origin), entry.tags)
    _report(workspace, before, draft.save(), report)


def _open(
    workspace: Workspace, file: Path, format_name: str | None, coming: Sequence[str] = ()
) -> Draft:
    """A list with no cards and no header takes its format from the cards that are `coming`."""
    format = workspace.find_format(format_name)
    try:
        return Draft.open(file, workspace.checker, format)
    except DeckcliError:
        if format or not coming or not workspace.reader.is_blank(submissions.single(str(file))):
            raise
    draft = Draft.open(
        file,
        workspace.checker,
        workspace.reader.read(submissions.of_text(str(file), "\n".join(_lines(coming)))).format,
    )
    return replace(draft, opened=draft.opened._replace(format_from="guess"))


def _chosen(zone: str | None, side: bool) -> str | None:
    if side and zone not in (None, "side"):
        raise click.UsageError("--side and --zone name different zones")
    return "side" if side else zone


def _zone(draft: Draft, words: str | None) -> str | None:
    heading = draft.card_pool.heading_reader.zone_named(words) if words else None
    zones = dict.fromkeys([*draft.format.zones, *draft.deck.zone_ids()])
    if words and (not heading or heading.zone not in zones):
        raise DeckcliError(
            f'{draft.format.id} has no zone "{words}"; it has {join_words(list(draft.format.zones))}'
        )
    return heading.zone if heading else None


def _lines(cards: Sequence[str]) -> list[str]:
    """A count may be an argument of its own."""
    lines: list[str] = []
    for card in cards:
        if lines and lines[-1].isdecimal() and len(lines[-1]) < 3:
            lines[-1] += f" {card}"
        else:
            lines.append(card)
    return lines


def _entries(draft: Draft, cards: Sequence[str], zone: str | None, held: bool) -> list[Entry]:
    """Every name is looked up before anything changes."""
    try:
        return [
            entry_named(line, draft.card_pool, zone, draft.deck if held else None)
            for line in _lines(cards)
        ]
    except UnreadableError as error:
        raise DeckcliError(error.cause) from None


def _report(workspace: Workspace, before: Draft, draft: Draft, report: str) -> None:
    verdict, changes = draft.verdict(), comparing.diff(before.deck, draft.deck)
    if report == "json":
        emit_json(
            changes=described.diff_data(changes),
            deck=verdict_data(verdict),
            **basis(workspace, workspace.day),
            written=[str(draft.path)],
        )
        return
    faults = "".join(f"{fault_label(f)}: {printable(with_fix(f))}\n" for f in verdict.faults)
    emit(
        ("" if draft is before else f"{described.diff_text(changes, draft.deck.game)}\n")
        + f"{faults}{verdict_line(verdict)}\n"
    )
