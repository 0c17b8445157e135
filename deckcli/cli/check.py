from collections.abc import Sequence
from datetime import date
from pathlib import Path

import click

from deckcli import reports
from deckcli.cli import options, reporting
from deckcli.cli.output import tracked
from deckcli.decklists import submissions
from deckcli.legality import Judge


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="PATH...", type=click.Path(readable=False))
@options.format_option()
@options.date_option
@click.option("--all-formats", is_flag=True, help="Check in every format of the deck's game.")
@reporting.reports_options()
def check(
    paths: Sequence[str],
    format_name: str | None,
    day: date | None,
    all_formats: bool,
    asked: Sequence[reporting.Wanted],
    files: Sequence[Path],
    public: bool,
) -> None:
    """Say whether decks are legal, and exactly why not.

    PATH is a decklist, a folder of them, - for stdin, or a ydke:// URL. The exit status is 0 if every deck is legal,
    1 if one is illegal, 3 if none is illegal but one is unverified, and 2 if the command could not run.

    \b
    Examples:
      deckcli check deck.ydk
      deckcli check lists/ -f ygo-tcg --date 2026-06-01 --report json
      deckcli check deck.txt --all-formats
    """
    wanted = reporting.paired(asked, files, public)
    judge = Judge(day)
    ruleset = judge.library.formats.find(format_name) if format_name else None
    if ruleset:
        judge.referee(ruleset)  # a broken format stops the run, whatever the decks are
    found = tracked(submissions.gather(paths), "Checking")
    if all_formats:
        verdicts = (verdict for submission in found for verdict in judge.check_everywhere(submission, ruleset))
    else:
        verdicts = (judge.check(submission, ruleset) for submission in found)
    kept = list(verdicts) if reporting.needs_decks(wanted, public) else [v._replace(deck=None) for v in verdicts]
    reporting.deliver(reports.Run(kept, judge.day, judge.library.card_data(), all_formats), wanted, public)
