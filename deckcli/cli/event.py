import os
import re
from collections.abc import Sequence
from datetime import date
from functools import partial
from pathlib import Path

import click

from deckcli import reports
from deckcli.base import files, places
from deckcli.base.errors import DeckcliError, UnreadableError
from deckcli.base.words import fold, pluralize
from deckcli.cli import options, reporting
from deckcli.cli.options import Wanted
from deckcli.cli.output import basis, complain, emit, emit_json, emit_page, say, tracked
from deckcli.events import rulings
from deckcli.events.event import FILE_NAME, SCHEMA, event_of, find_event
from deckcli.events.lock import write_lock
from deckcli.legality.rules import data_freshness
from deckcli.model import Outcome, Ruling, Verdict
from deckcli.services.events import DeckCheck

_track = partial(tracked, label="Checking")
_event_option = click.option(
    "-e",
    "--event",
    "path",
    type=click.Path(path_type=Path),
    help="The event.toml, or its folder. [default: the nearest]",
)


@click.group()
def event() -> None:
    """Run a tournament's deck check, here or in CI.

    \b
    Examples:
      deckcli event init -f ygo-tcg --date 2026-08-01
      deckcli event check
    """


@event.command()
@click.argument("folder", default=".", type=click.Path(file_okay=False, path_type=Path))
@click.option("--name", help="The event's name. [default: the folder's]")
@options.format_option("The event's format. [default: ygo-tcg]")
@click.option("--date", "day", type=options.Day(), help="The event's day. [default: today]")
@click.option("--list-date", type=options.Day(), help="Use the ban list in force on this day.")
@click.option(
    "--lists",
    default="lists",
    show_default=True,
    help="The folder, zip or sign-up CSV of the lists.",
)
@click.option(
    "--require", multiple=True, metavar="DETAIL", help="What each list must state, such as player."
)
@click.option("--roster", metavar="FILE", help="A text or CSV file of the players.")
@click.option(
    "--source",
    metavar="URL",
    help="Where the workflow installs deckcli from, such as git+https://...",
)
@options.force_option
@options.report_option()
def init(
    folder: Path,
    name: str | None,
    format_name: str | None,
    day: date | None,
    list_date: date | None,
    lists: str,
    require: tuple[str, ...],
    roster: str | None,
    source: str | None,
    force: bool,
    report: str,
) -> None:
    """Write event.toml and a GitHub Actions workflow that checks every push.

    \b
    Example:
      deckcli event init --name "Summer Cup" -f ygo-speed --date 2026-08-01 --require player
    """
    from deckcli.base.validation import validate
    from deckcli.events import scaffold

    def from_folder(path: str | None) -> str | None:
        return (
            Path(os.path.relpath(path, folder)).as_posix()
            if path and os.path.isfile(path)
            else path
        )

    data = {"name": name or folder.resolve().name, "format": from_folder(format_name) or "ygo-tcg"}
    text = scaffold.event_text(
        {
            **data,
            "date": day or date.today(),
            "list_date": list_date,
            "lists": from_folder(lists),
            "require": require,
        }
        | {"roster": from_folder(roster)}
    )
    check = DeckCheck(
        event_of(validate((folder / FILE_NAME).absolute(), text, SCHEMA)), use_lock=False
    )
    source = source or scaffold.own_source()
    written = {
        folder / FILE_NAME: text,
        scaffold.workflow_path(folder): scaffold.workflow_text(folder, source),
    }
    for path in written:
        options.refuse_overwrite(path, force)
    if not Path(lists).suffix and not (folder / lists).exists():
        written[folder / lists / ".gitkeep"] = ""
    for path, content in written.items():
        files.write(path, content)
    _warn_of_the_list(check)
    if not source:
        complain(
            "note",
            "on GitHub, set the repository variable DECKCLI_SOURCE to the git URL that you installed from",
        )
    if report == "json":
        emit_json(written=list(map(places.shown, written)))
    else:
        say(f"Wrote {', '.join(map(places.shown, list(written)[:2]))}. Next: deckcli event check")


@event.command()
@click.argument("names", nargs=-1, metavar="[LIST]...", type=click.Path(readable=False))
@_event_option
@click.option(
    "--changed",
    is_flag=True,
    help="Take LIST as all changed files: check the lists among them, or else all.",
)
@reporting.reports_options()
def check(
    names: tuple[str, ...],
    path: Path | None,
    changed: bool,
    asked: Sequence[Wanted],
    files: Sequence[Path],
    public: bool,
) -> None:
    """Check an event's lists: all, or those named by file or by player.

    The exit statuses are those of `deckcli check`.

    \b
    Examples:
      deckcli event check
      deckcli event check lists/seat-01.ydk
      deckcli event check --report github --report html=verdicts.html --public
    """
    wanted = reporting.paired(asked, files, public)
    if not path and not changed and names and _is_event(Path(names[0])):
        path, names = Path(names[0]), names[1:]
    checking = DeckCheck(find_event(path))
    verdicts = checking.run(names, changed, _track, reporting.needs_decks(wanted, public))
    for deck in checking.idle_rulings():
        complain("warning", f"{FILE_NAME} has a ruling on {deck}, which is not among the lists")
    reporting.deliver(_run(checking, verdicts), wanted, public)


@event.command()
@_event_option
@options.report_option()
def lock(path: Path | None, report: str) -> None:
    """Write event.lock: the list in force and the facts of the submitted cards.

    Commit it, and the same commit gives the same verdicts later, with no network.

    \b
    Example:
      deckcli event lock
    """
    checking = DeckCheck(find_event(path), use_lock=False)
    decks = [verdict.deck for verdict in checking.run(track=_track) if verdict.deck]
    unknown = {entry.card for deck in decks for entry in deck.entries if not entry.card.known}
    if (
        unknown
        and not checking.format_on_date.card_pool.catalogue.complete
        and checking.event.lock_path.exists()
    ):
        raise DeckcliError(
            "a new lock could lose cards that the present one has; run `deckcli db sync` first"
        )
    cards = write_lock(checking.event, checking.format_on_date, decks)
    _warn_of_the_list(checking)
    if unknown:
        complain(
            "warning",
            f"{pluralize(len(unknown), 'unknown card')} could not be locked; `deckcli event check` names them",
        )
    file, list_date = places.shown(checking.event.lock_path), checking.format_on_date.list_date
    if report == "json":
        emit_json(
            written=[file],
            locked_cards=cards,
            list_date=list_date,
            **basis(checking.workspace, checking.event.day),
        )
    else:
        say(
            f"Wrote {file}: {pluralize(cards, 'card')}{f' and the list of {list_date}' if list_date else ''}"
        )


@event.command()
@click.argument("name", metavar="LIST")
@click.argument("verdict", type=click.Choice(["legal", "illegal"]))
@click.option("--reason", required=True, callback=options.not_empty, help="Why, for the reports.")
@click.option("--judge", default="", help="Who ruled.")
@_event_option
@options.report_option()
def rule(
    name: str, verdict: Outcome, reason: str, judge: str, path: Path | None, report: str
) -> None:
    """Record a judge's ruling on a list in event.toml. It lapses if the list changes.

    \b
    Example:
      deckcli event rule lists/seat-07.txt legal --reason "The name is unambiguous"
    """
    checking = DeckCheck(find_event(path))
    sources = [found.source for found in checking.run([name], keep_decks=False)]
    lists = [checking.lists[source] for source in sources if source in checking.lists]
    if len(lists) != 1:
        raise DeckcliError(
            "\n".join(
                [
                    f'"{name}" stands for {pluralize(len(lists), "list")}; name one',
                    *(found.source for found in lists[:9]),
                ]
            )
        )
    try:
        content = rulings.digest(lists[0])
    except UnreadableError as error:
        raise error.at(lists[0].source) from None
    ruling = Ruling(rulings.subject(lists[0]), content, verdict, reason, judge)
    if ruling.deck.encode(errors="replace").decode() != ruling.deck:
        raise DeckcliError(f"event.toml cannot hold the name {ruling.deck}; rename the file")
    rulings.record(checking.event, ruling)
    if report == "json":
        emit_json(ruling=ruling._asdict(), written=[places.shown(checking.event.document.path)])
    else:
        say(f"{lists[0].source}: ruled {verdict}")


@event.command()
@_event_option
@options.top_option(15, "How many rows each chart has.")
@reporting.reports_options(("text", "json", "html", "sheet"))
def report(
    path: Path | None, top: int, asked: Sequence[Wanted], files: Sequence[Path], public: bool
) -> None:
    """Show the field at a glance, or print a registration sheet for each player.

    \b
    Examples:
      deckcli event report
      deckcli event report --report html=field.html --report sheet=sheets.html
    """
    from deckcli.events.field import survey
    from deckcli.reports.field import field_data, field_page

    wanted = reporting.paired(asked, files, public)
    checking = DeckCheck(find_event(path))
    run = _run(checking, checking.run(track=_track))
    field = survey([verdict.deck for verdict in run.verdicts if verdict.deck])
    field = field._replace(cards={}) if public else field
    page = field_page(field, run, checking.format.game, top)
    for kind, file in wanted:
        if kind == "json":
            emit_json(file, **field_data(field, run))
        elif kind == "sheet":
            emit(
                reports.render(kind, run._replace(verdicts=sorted(run.verdicts, key=_by_player))),
                file,
            )
        else:
            emit_page(page, kind, file)


def _by_player(verdict: Verdict) -> str:
    """Alphabetical, with 2 before 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(9), fold(verdict.player or verdict.source))


def _is_event(path: Path) -> bool:
    return path.name == FILE_NAME or os.path.isfile(path / FILE_NAME)


def _run(checking: DeckCheck, verdicts: Sequence[Verdict]) -> reports.CheckResults:
    held = checking.event
    folder = Path(os.path.relpath(held.folder)).as_posix()
    return reports.CheckResults(
        verdicts, held.day, checking.workspace.card_data(), title=held.name, folder=folder
    )


def _warn_of_the_list(checking: DeckCheck) -> None:
    for finding in data_freshness.findings(checking.format_on_date, strict=True):
        if finding.severity != "note":
            complain(
                "warning", f"every deck will be unverified: {finding.message}\nfix: {finding.fix}"
            )
