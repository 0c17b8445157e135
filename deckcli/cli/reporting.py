"""`--report KIND[=FILE]`, as often as wanted, for the commands that give verdicts."""

import os
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

import click

from deckcli import reports
from deckcli.cli.options import F, Report, Wanted
from deckcli.cli.output import emit

_FOR_A_LOG = {"text", "github"}


def reports_options(kinds: Collection[str] = reports.KINDS) -> Callable[[F], F]:
    about = f"The kind of output: {', '.join(kinds)}. Repeat it to write several. [default: text]"
    report = click.option("--report", "asked", multiple=True, type=Report(kinds), help=about)
    file = click.Path(dir_okay=False, path_type=Path)
    output = click.option(
        "-o",
        "--output",
        "files",
        multiple=True,
        type=file,
        help="Write to this file instead of stdout.",
    )
    public = click.option(
        "--public", is_flag=True, help="Give verdicts without showing anyone's cards."
    )
    return lambda command: report(output(public(command)))


def paired(asked: Sequence[Wanted], files: Sequence[Path], public: bool) -> list[Wanted]:
    """Each report with its destination. The `-o` files go, in order, to the last reports that name none."""
    wanted = list(asked) or [Wanted("text", None)]
    open_ended = [index for index, report in enumerate(wanted) if not report.file]
    if len(files) > len(open_ended):
        raise click.UsageError("there are more -o files than reports to write")
    for index, file in zip(reversed(open_ended), reversed(files), strict=False):
        wanted[index] = wanted[index]._replace(file=file)
    printed = [report.kind for report in wanted if not report.file]
    if len(printed) > 1 and not set(printed) <= _FOR_A_LOG:
        raise click.UsageError(
            f"only one of these reports can go to stdout; write --report {printed[-1]}=FILE"
        )
    if len({os.path.abspath(report.file) for report in wanted if report.file}) < len(wanted) - len(
        printed
    ):
        raise click.UsageError("two reports would go to the same file")
    if public and any(report.kind == "sheet" for report in wanted):
        raise click.UsageError(
            "a registration sheet shows a player's cards, so it cannot be --public"
        )
    return wanted


def needs_decks(wanted: Sequence[Wanted], public: bool) -> bool:
    return not public and any(report.kind in reports.SHOWING_DECKS for report in wanted)


def deliver(run: reports.CheckResults, wanted: Sequence[Wanted], public: bool) -> None:
    """Write the reports, and exit with the run's status."""
    if public:
        from deckcli.reports.public import redacted

        run = redacted(run)
    # Files first: a pipe that closes early must not cost them.
    for kind, file in sorted(wanted, key=lambda report: not report.file):
        if kind == "github" and (summary := os.environ.get("GITHUB_STEP_SUMMARY")):
            from deckcli.reports import github

            with open(summary, "ab") as step:
                step.write(github.summary(run, github.SUMMARY_BYTES - step.tell()).encode())
        emit(reports.render(kind, run), file, data=kind != "text")
    raise SystemExit(run.exit_status())
