import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from pathlib import Path

import click

from deckcli import reports
from deckcli.base.errors import DeckcliError
from deckcli.base.memo import Memo
from deckcli.base.words import safe
from deckcli.cli import options, reporting
from deckcli.cli.output import complain, tracked
from deckcli.decklists import submissions
from deckcli.legality import Judge
from deckcli.model import Deck, Ruleset, Verdict


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="PATH...", type=click.Path(readable=False))
@options.format_option()
@options.date_option
@click.option("--all-formats", is_flag=True, help="Check in every format of the deck's game.")
@click.option("--fix", is_flag=True, help="Offer spellings and zones, and apply those that you confirm.")
@click.option(
    "--owned",
    metavar="COLLECTION",
    callback=options.not_empty,
    type=click.Path(),
    help="A list of your cards: note those that you lack.",
)
@reporting.reports_options()
def check(
    paths: Sequence[str],
    format_name: str | None,
    day: date | None,
    all_formats: bool,
    fix: bool,
    owned: str | None,
    asked: Sequence[options.Wanted],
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
      deckcli check deck.txt --fix --owned collection.csv
    """
    wanted = reporting.paired(asked, files, public)
    judge = Judge(day)
    ruleset = options.format_meant(judge.library, format_name)
    if ruleset:
        judge.referee(ruleset)  # a broken format stops the run, whatever the decks are
    if fix:
        _fix(paths, judge, ruleset)
    found = tracked(submissions.gather(paths), "Checking")
    if all_formats:
        verdicts = (verdict for submission in found for verdict in judge.check_everywhere(submission, ruleset))
    else:
        verdicts = (judge.check(submission, ruleset) for submission in found)
    noted = _with_lacking(verdicts, owned, judge, ruleset) if owned else verdicts
    kept = list(noted) if reporting.needs_decks(wanted, public) else [verdict._replace(deck=None) for verdict in noted]
    reporting.deliver(reports.Run(kept, judge.day, judge.library.card_data(), all_formats), wanted, public)


def _fix(paths: Sequence[str], judge: Judge, ruleset: Ruleset | None) -> None:
    from deckcli.builder.draft import Draft
    from deckcli.builder.fixing import Offer, fixed

    if not all(map(os.path.exists, paths)):
        submissions.gather(paths)  # a missing file has its own message
        raise click.UsageError("--fix works only on files")
    for submission in submissions.gather(paths):

        def confirm(offer: Offer, source: str = submission.source) -> bool:
            click.echo(safe(f"{source}:{offer.line}: {offer.question}? [y/N] "), nl=False, err=True)
            answer = sys.stdin.readline() if sys.stdin else ""
            click.echo("" if answer and sys.stdin.isatty() else safe(answer.strip() or "n") + "\n", nl=False, err=True)
            return answer.strip().lower() in ("y", "yes")

        if judge.check(submission, ruleset).deck:
            draft = Draft.open(Path(submission.source), judge, ruleset)
            try:
                if (mended := fixed(draft, confirm)) is not draft:
                    mended.save()
            except DeckcliError as error:
                complain("warning", str(error))


def _with_lacking(verdicts: Iterable[Verdict], owned: str, judge: Judge, ruleset: Ruleset | None) -> Iterator[Verdict]:
    from deckcli.builder.comparing import lacking

    collection, formats = submissions.single(owned), judge.library.formats
    # A name may mean another card in another format.
    read = Memo[str, Deck](
        lambda name: judge.read(collection, ruleset if ruleset and name == ruleset.id else formats.by_id(name)).deck
    )
    for verdict in verdicts:
        notes = [lacking(verdict.deck, read[verdict.format])] if verdict.deck and verdict.format else []
        yield verdict._replace(findings=[*verdict.findings, *notes])
