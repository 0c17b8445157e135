from datetime import date
from pathlib import Path

import click

from deckcli import reports
from deckcli.base.errors import DeckcliError
from deckcli.builder import comparing
from deckcli.cli import options
from deckcli.cli.output import basis, emit, emit_json
from deckcli.decklists import submissions
from deckcli.reports import decks as described
from deckcli.reports.json import verdict_data
from deckcli.services.workspace import Workspace


@click.command()
@click.argument("first", type=click.Path(readable=False))
@click.argument("second", type=click.Path(readable=False))
@click.option(
    "--siding",
    is_flag=True,
    help="Say whether SECOND is a legal siding of FIRST, the registered deck.",
)
@options.format_option("The game format. [default: the first deck's]")
@options.date_option
@options.result_options()
def diff(
    first: str,
    second: str,
    siding: bool,
    format_name: str | None,
    day: date | None,
    report: str,
    output: Path | None,
) -> None:
    """Show the cards that come in and go out between two decks.

    With --siding, the exit statuses are those of `deckcli check`.

    \b
    Examples:
      deckcli diff old.ydk new.txt
      deckcli diff --siding registered.txt game-two.txt
    """
    workspace = Workspace(day)
    before, format, format_from = workspace.reader.read(
        submissions.single(first), workspace.find_format(format_name)
    )
    after = workspace.reader.read(submissions.single(second), format).deck
    if (
        any(entry.card.known for entry in before.entries)
        and after.entries
        and not any(e.card.known for e in after.entries)
    ):
        raise DeckcliError(
            f"{after.source} has no {format.game.name} card at hand; is it for another game?"
        )
    changes, verdicts = comparing.diff(before, after), []
    if siding:
        verdict = (
            workspace.checker.format_checker(format).check(after)._replace(format_from=format_from)
        )
        verdicts = [
            verdict._replace(findings=[*comparing.siding_faults(before, after), *verdict.findings])
        ]
    run = reports.CheckResults(verdicts, workspace.day, workspace.card_data())
    if report == "json":
        judged = {"deck": verdict_data(verdicts[0])} if siding else {}
        emit_json(
            output,
            sources=[before.source, after.source],
            format=format.id,
            changes=described.diff_data(changes),
            **judged,
            **basis(workspace, workspace.day),
        )
    else:
        emit(
            [
                described.diff_text(changes, format.game),
                *(["\n", *reports.render("text", run)] if siding else []),
            ],
            output,
        )
    raise SystemExit(run.exit_status())
