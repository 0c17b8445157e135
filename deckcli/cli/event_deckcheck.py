"""The `event deckcheck` command."""

from collections.abc import Sequence
from pathlib import Path

import click

from deckcli.cli import options, reporting
from deckcli.cli.parameter_types import ReportRequest
from deckcli.cli.public_errors import hiding_private_errors
from deckcli.decklists import submissions
from deckcli.events.event import find_event


@click.command()
@click.argument("player")
@click.argument("found", type=click.Path(readable=False))
@click.option(
    "--sided", is_flag=True, help="After game 1: cards may have been swapped with the Side."
)
@options.event_option
@reporting.verdict_report_options(("text", "json", "markdown", "html"))
def deckcheck(
    player: str,
    found: str,
    sided: bool,
    event_path: Path | None,
    asked: Sequence[ReportRequest],
    files: Sequence[Path],
    public: bool,
) -> None:
    """Compare the cards found at the table with a player's list.

    PLAYER is a name, an id, an email address or one of the event's decklists. FOUND is a decklist
    in any syntax, or - to type it. The exit statuses are those of `deckcli check`.

    \b
    Examples:
      deckcli event deckcheck "Player 1" found.txt
      deckcli event deckcheck 0101 found.ydk --sided
    """
    from deckcli.services.deck_check import check_at_the_table

    wanted = reporting.plan_reports(asked, files, public)
    with hiding_private_errors(public):
        event = find_event(event_path)
        cards_found = submissions.from_argument(found)
        results = check_at_the_table(event, player, cards_found, is_sided=sided)
    if public:  # a judge may have named the file for its deck
        unnamed = [verdict._replace(source="<cards found>") for verdict in results.verdicts]
        results = results._replace(verdicts=unnamed)
    reporting.write_reports_and_exit(results, wanted, public)
