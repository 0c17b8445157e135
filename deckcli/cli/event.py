"""`deckcli event`: a tournament's deck check."""

import os
from collections.abc import Sequence
from datetime import date
from pathlib import Path

import click

from deckcli import reports
from deckcli.cli import event_deckcheck, event_judging, options, reporting
from deckcli.cli.output import emit, emit_json, emit_page, print_remark, say, text_width
from deckcli.cli.parameter_types import DateType, ReportRequest
from deckcli.cli.public_errors import hiding_private_errors
from deckcli.events.event import FILE_NAME, EventSettings, find_event
from deckcli.model import Outcome
from deckcli.reports import events as event_reports
from deckcli.services import events


@click.group()
def event() -> None:
    """Run a tournament's deck check, here or in CI.

    \b
    Examples:
      deckcli event init -f ygo-tcg --date 2026-08-01
      deckcli event check
    """


event.add_command(event_judging.alias)
event.add_command(event_judging.resolve)
event.add_command(event_judging.enter)
event.add_command(event_deckcheck.deckcheck)


@event.command()
@click.argument("folder", default=".", type=click.Path(file_okay=False, path_type=Path))
@click.option("--name", help="The event's name. [default: the folder's]")
@options.format_option("The event's format. [default: ygo-tcg]")
@click.option("--date", "day", type=DateType(), help="The event's day. [default: today]")
@click.option("--list-date", type=DateType(), help="Use the ban list in force on this day.")
@click.option(
    "--lists",
    "decklist_path",
    default="lists",
    show_default=True,
    metavar="PATH",
    help="The folder, zip or sign-up sheet of the decklists.",
)
@click.option(
    "--uploads",
    "upload_paths",
    multiple=True,
    metavar="PATH",
    help="The folder or zip of the files that were uploaded to the sign-up form.",
)
@click.option(
    "--require",
    "required_details",
    multiple=True,
    metavar="DETAIL",
    help="What each decklist must state, such as player.",
)
@click.option("--roster", "roster_file", metavar="FILE", help="A text file or sheet of players.")
@click.option(
    "--source",
    "install_url",
    metavar="URL",
    help="Where the workflow installs deckcli from, such as git+https://...",
)
@click.option(
    "--codeowners",
    "code_owners",
    multiple=True,
    metavar="OWNER",
    help="Write a CODEOWNERS file that gives all but the decklists to this @user or @org/team.",
)
@options.force_option
@options.report_option()
def init(
    folder: Path,
    name: str | None,
    format_name: str | None,
    day: date | None,
    list_date: date | None,
    decklist_path: str,
    upload_paths: tuple[str, ...],
    required_details: tuple[str, ...],
    roster_file: str | None,
    install_url: str | None,
    code_owners: tuple[str, ...],
    force: bool,
    report: str,
) -> None:
    """Write event.toml and a GitHub Actions workflow that checks every push.

    \b
    Examples:
      deckcli event init --name "Summer Cup" -f ygo-speed --date 2026-08-01 --require player
      deckcli event init -f ygo-speed --lists answers.xlsx --uploads uploads.zip
    """
    day = day or date.today()
    settings = EventSettings(
        name=name,
        format_name=format_name,
        day=day,
        list_date=list_date,
        decklist_paths=[decklist_path, *upload_paths],
        required_details=required_details,
        roster_file=roster_file,
    )
    created = events.create_event(
        folder, settings, install_url=install_url, code_owners=code_owners, overwrite=force
    )
    _warn(created.warnings)
    for note in created.notes:
        print_remark("note", note)
    if report == "json":
        emit_json(event_reports.created_event_json(created, day))
    else:
        say(event_reports.created_event_text(created))


@event.command()
@click.argument("names", nargs=-1, metavar="[LIST]...", type=click.Path(readable=False))
@options.event_option
@click.option(
    "--changed",
    is_flag=True,
    help="Treat the arguments as changed files: check the decklists among them, or else all.",
)
@click.option(
    "--base",
    "base_ref",
    metavar="REF",
    help="Check a change, such as a pull request, by the rules at this git branch or commit. "
    "It fails if it touches more than one player's decklists, or an organiser's file.",
)
@reporting.verdict_report_options(reports.EVENT_KINDS)
def check(
    names: tuple[str, ...],
    event_path: Path | None,
    changed: bool,
    base_ref: str | None,
    asked: Sequence[ReportRequest],
    files: Sequence[Path],
    public: bool,
) -> None:
    """Check an event's decklists: all, or those named by file or by player.

    `form.xlsx#7` is the seventh answer in that sheet, not counting its row of titles. The exit
    statuses are those of `deckcli check`.

    \b
    Examples:
      deckcli event check
      deckcli event check lists/seat-01.ydk
      deckcli event check --base origin/main
      deckcli event check --report github --report html=verdicts.html --public
      deckcli event check --report text --report messages=outbox
    """
    wanted = reporting.plan_reports(asked, files, public)
    if names and not event_path and not changed and _is_event(Path(names[0])):
        event_path = Path(names[0])
        names = names[1:]

    if base_ref is not None and (names or changed):
        raise click.UsageError("--base finds the changed decklists itself; name none")
    if any(report.kind == "messages" for report in wanted):
        reporting.refuse_messages_among(wanted, find_event(event_path))

    kept = reporting.what_to_keep(wanted, public)
    with hiding_private_errors(public):
        if base_ref is None:
            results = events.check_event(
                find_event(event_path),
                names=() if changed else names,
                changed_files=names if changed else (),
                kept=kept,
            )
        else:
            from deckcli.services.event_changes import check_change

            results = check_change(event_path, base_ref, kept=kept)
    reporting.print_warnings(results.warnings, public)
    for note in results.notes:
        print_remark("note", note)
    reporting.write_reports_and_exit(results, wanted, public)


@event.command()
@options.event_option
@options.report_option()
def lock(event_path: Path | None, report: str) -> None:
    """Write event.lock: the ban list in force and the facts of the submitted cards.

    Commit it, and the same commit gives the same verdicts later, with no network.

    \b
    Example:
      deckcli event lock
    """
    from deckcli.cli.waiting import noting_waits

    with noting_waits():
        written_lock = events.lock_event(find_event(event_path))
    _warn(written_lock.warnings)
    if report == "json":
        emit_json(event_reports.written_lock_json(written_lock))
    else:
        say(event_reports.written_lock_text(written_lock))


@event.command()
@click.argument("name", metavar="LIST")
@click.argument("verdict", type=click.Choice(["legal", "illegal"]))
@click.option("--reason", required=True, callback=options.not_empty, help="Why. Reports show it.")
@click.option("--judge", default="", help="Who ruled.")
@options.event_option
@options.report_option()
def rule(
    name: str, verdict: Outcome, reason: str, judge: str, event_path: Path | None, report: str
) -> None:
    """Record a judge's ruling on a decklist in event.toml.

    It lapses if the decklist changes, and a ruling of legal if the deck shows another fault.

    \b
    Example:
      deckcli event rule lists/seat-07.txt legal --reason "Sent before the list changed"
    """
    from deckcli.cli.waiting import noting_waits

    with noting_waits():
        recorded = events.record_ruling(
            find_event(event_path), name, outcome=verdict, reason=reason, judge=judge
        )
    _warn(recorded.warnings)
    if report == "json":
        emit_json(event_reports.recorded_ruling_json(recorded))
    else:
        say(event_reports.recorded_ruling_text(recorded))


@event.command()
@options.event_option
@options.top_option(15, "How many rows each chart has.")
@click.option(
    "--sort",
    "sheet_order",
    type=click.Choice(["table", "player"]),
    default="table",
    help="The order of the sheets. [default: table, and then player]",
)
@reporting.verdict_report_options(("text", "json", "html", "sheet"))
def report(
    event_path: Path | None,
    top: int,
    sheet_order: str,
    asked: Sequence[ReportRequest],
    files: Sequence[Path],
    public: bool,
) -> None:
    """Chart the decks and cards that were played, or print a registration sheet for each player.

    \b
    Examples:
      deckcli event report
      deckcli event report --report html=field.html --report sheet=sheets.html
    """
    from deckcli.reports import registration_sheets
    from deckcli.reports.metagame import metagame_html, metagame_json, metagame_page

    wanted = reporting.plan_reports(asked, files, public)
    with hiding_private_errors(public):
        survey = events.survey_event(find_event(event_path), name_cards=not public)
    for kind, file in wanted:
        if kind == "json":
            emit_json(metagame_json(survey), file)
        elif kind == "sheet":
            emit(registration_sheets.render(survey.results, sheet_order), file, data=True)
        elif kind == "html":
            emit(metagame_html(survey, top), file, data=True)
        else:
            emit_page(metagame_page(survey, top, text_width(file)), kind, file)


def _is_event(path: Path) -> bool:
    """Whether this is an event's file or folder, as in `deckcli event check cup/`."""
    return path.name == FILE_NAME or os.path.isfile(path / FILE_NAME)


def _warn(warnings: Sequence[str]) -> None:
    for warning in warnings:
        print_remark("warning", warning)
