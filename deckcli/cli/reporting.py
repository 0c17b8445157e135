"""`--report KIND[=FILE]`, as often as wanted, for the commands that give verdicts."""

import os
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from deckcli import reports
from deckcli.base.words import pluralize
from deckcli.cli.options import F
from deckcli.cli.output import emit, names_a_file, print_remark
from deckcli.cli.parameter_types import ReportRequest, ReportType
from deckcli.legality.batches import Kept

if TYPE_CHECKING:
    from deckcli.events.event import Event

_EXIT_ALL_LEGAL = 0
_EXIT_ILLEGAL = 1
_EXIT_UNVERIFIED = 3
_RECORD_OF_MESSAGES = ".deckcli-messages.json"


def verdict_report_options(kinds: Collection[str] = reports.KINDS) -> Callable[[F], F]:
    """Adds `--report`, `-o` and `--public` to a command, as `asked`, `files` and `public`."""
    report_option = click.option(
        "--report",
        "asked",
        multiple=True,
        type=ReportType(kinds),
        help=f"The kind of output: {', '.join(kinds)}. Repeat it to write several. [default: text]",
    )
    output_option = click.option(
        "-o",
        "--output",
        "files",
        multiple=True,
        type=click.Path(dir_okay=False, path_type=Path),
        help="Write to this file instead of stdout.",
    )
    public_option = click.option(
        "--public", is_flag=True, help="Give verdicts without anyone's cards or file names."
    )

    def add_options(command: F) -> F:
        return report_option(output_option(public_option(command)))

    return add_options


def plan_reports(
    asked: Sequence[ReportRequest], files: Sequence[Path], public: bool
) -> list[ReportRequest]:
    """Each report that was asked for, with its destination."""
    wanted = _assign_files(asked or [ReportRequest("text", None)], files)
    for report in wanted:
        if report.kind == reports.MESSAGES and not names_a_file(report.file):
            raise click.UsageError("messages need a folder; write --report messages=DIR")
        if report.kind == reports.MESSAGES and public:
            raise click.UsageError("a message shows a player's cards, so it cannot be --public")
    _refuse_clash_on_stdout(wanted)
    _refuse_clash_in_files(wanted)
    if public and any(report.kind == "sheet" for report in wanted):
        raise click.UsageError(
            "a registration sheet shows a player's cards, so it cannot be --public"
        )
    return wanted


def _assign_files(asked: Sequence[ReportRequest], files: Sequence[Path]) -> list[ReportRequest]:
    """The `-o` files go, in order, to the last reports that name no file of their own."""
    files_left = list(files)
    wanted: list[ReportRequest] = []
    for report in reversed(asked):
        if files_left and not report.file:
            report = report._replace(file=files_left.pop())
        wanted.insert(0, report)
    if files_left:
        raise click.UsageError("there are more -o files than reports to write")
    return wanted


def _refuse_clash_on_stdout(wanted: Sequence[ReportRequest]) -> None:
    printed_kinds = [report.kind for report in wanted if not report.file]
    can_share = all(reports.KINDS[kind].shares_stdout for kind in printed_kinds)
    if len(printed_kinds) > 1 and not can_share:
        raise click.UsageError(
            f"only one of these reports can go to stdout; write --report {printed_kinds[-1]}=FILE"
        )


def _refuse_clash_in_files(wanted: Sequence[ReportRequest]) -> None:
    paths = [os.path.abspath(report.file) for report in wanted if report.file]
    if len(set(paths)) < len(paths):
        raise click.UsageError("two reports would go to the same file")


def refuse_messages_among(wanted: Sequence[ReportRequest], event: "Event") -> None:
    """The next check would take the messages for decklists."""
    folders = [report.file for report in wanted if report.kind == reports.MESSAGES and report.file]
    decklist_paths = [event.folder / path for path in event.decklist_paths]
    for folder in folders:
        real_folder = Path(os.path.realpath(folder))
        if any(real_folder.is_relative_to(os.path.realpath(path)) for path in decklist_paths):
            raise click.UsageError(f"{folder} is among the decklists; put the messages elsewhere")


def print_warnings(warnings: Sequence[str], public: bool) -> None:
    if public:
        from deckcli.reports.public import redact_warnings

        warnings = redact_warnings(warnings)
    for warning in warnings:
        print_remark("warning", warning)


def what_to_keep(wanted: Sequence[ReportRequest], public: bool) -> Kept:
    """The least of each deck that these reports can be made from."""
    if public:
        return "nothing"
    if any(report.kind == reports.MESSAGES for report in wanted):
        return "deck"
    needs = {reports.KINDS[report.kind].needs for report in wanted}
    if "deck" in needs:
        return "deck"
    return "excerpt" if "excerpt" in needs else "nothing"


def write_reports_and_exit(
    results: reports.CheckResults, wanted: Sequence[ReportRequest], public: bool
) -> None:
    """Write the reports, and exit with the status that the verdicts call for."""
    if public:
        from deckcli.reports.public import redact

        results = redact(results)

    # Files come first, so that they are written even if stdout is a pipe that closes early.
    to_files = [report for report in wanted if report.file]
    to_stdout = [report for report in wanted if not report.file]
    for report in to_files + to_stdout:
        if report.kind == reports.MESSAGES and report.file:
            _write_messages(results, report.file)
            continue
        if report.kind == "github":
            _append_job_summary(results)
        pieces = reports.render(report.kind, results)
        emit(pieces, report.file, data=reports.KINDS[report.kind].always_utf8)
    raise SystemExit(exit_status(results))


def exit_status(results: reports.CheckResults) -> int:
    status = _EXIT_ALL_LEGAL
    for verdict in results.deciding_verdicts():
        outcome = verdict.verdict
        if outcome == "illegal":
            return _EXIT_ILLEGAL
        if outcome == "unverified":
            status = _EXIT_UNVERIFIED
    return status


def _write_messages(results: reports.CheckResults, folder: Path) -> None:
    from deckcli.base import owned_files
    from deckcli.reports.messages import messages_by_file_name

    messages = dict(messages_by_file_name(results))
    owned_files.replace_all(folder / _RECORD_OF_MESSAGES, messages)
    print_remark("note", f"wrote {pluralize(len(messages), 'message')} to {folder}")


def _append_job_summary(results: reports.CheckResults) -> None:
    """Does nothing outside GitHub Actions."""
    from deckcli.reports import github

    path = os.environ.get("GITHUB_STEP_SUMMARY")
    if not path:
        return
    with open(path, "ab") as file:
        bytes_left = github.SUMMARY_BYTES - file.tell()
        file.write(github.summary(results, bytes_left).encode())
