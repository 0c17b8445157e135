import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from pathlib import Path

import click

from deckcli import reports
from deckcli.base.errors import DeckcliError
from deckcli.base.memo import Memo
from deckcli.base.words import printable
from deckcli.cli import options, reporting
from deckcli.cli.output import complain, tracked
from deckcli.decklists import submissions
from deckcli.model import Deck, Format, Verdict
from deckcli.services.workspace import Workspace


@click.command()
@click.argument(
    "paths", nargs=-1, required=True, metavar="PATH...", type=click.Path(readable=False)
)
@options.format_option()
@options.date_option
@click.option("--all-formats", is_flag=True, help="Check in every format of the deck's game.")
@click.option(
    "--fix", is_flag=True, help="Offer spellings and zones, and apply those that you confirm."
)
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
    workspace = Workspace(day)
    format = workspace.find_format(format_name)
    if format:
        workspace.checker.format_checker(
            format
        )  # a broken format stops the run, whatever the decks are
    if fix:
        _fix(paths, workspace, format)
    found = tracked(submissions.gather(paths), "Checking")
    if all_formats:
        verdicts = (
            verdict
            for submission in found
            for verdict in workspace.checker.check_in_every_format(submission, format)
        )
    else:
        verdicts = (workspace.checker.check(submission, format) for submission in found)
    noted = _with_lacking(verdicts, owned, workspace, format) if owned else verdicts
    kept = (
        list(noted)
        if reporting.needs_decks(wanted, public)
        else [verdict._replace(deck=None) for verdict in noted]
    )
    reporting.deliver(
        reports.CheckResults(kept, workspace.day, workspace.card_data(), all_formats),
        wanted,
        public,
    )


def _fix(paths: Sequence[str], workspace: Workspace, format: Format | None) -> None:
    from deckcli.builder.draft import Draft
    from deckcli.builder.fixing import Offer, fixed

    if not all(map(os.path.exists, paths)):
        submissions.gather(paths)  # a missing file has its own message
        raise click.UsageError("--fix works only on files")
    for submission in submissions.gather(paths):

        def confirm(offer: Offer, source: str = submission.source) -> bool:
            click.echo(
                printable(f"{source}:{offer.line}: {offer.question}? [y/N] "), nl=False, err=True
            )
            answer = sys.stdin.readline() if sys.stdin else ""
            click.echo(
                "" if answer and sys.stdin.isatty() else printable(answer.strip() or "n") + "\n",
                nl=False,
                err=True,
            )
            return answer.strip().lower() in ("y", "yes")

        if workspace.checker.check(submission, format).deck:
            draft = Draft.open(Path(submission.source), workspace.checker, format)
            try:
                if (mended := fixed(draft, confirm)) is not draft:
                    mended.save()
            except DeckcliError as error:
                complain("warning", str(error))


def _with_lacking(
    verdicts: Iterable[Verdict], owned: str, workspace: Workspace, format: Format | None
) -> Iterator[Verdict]:
    from deckcli.builder.comparing import lacking

    collection, formats = submissions.single(owned), workspace.formats
    # A name may mean another card in another format.
    read = Memo[str, Deck](
        lambda name: (
            workspace.reader.read(
                collection, format if format and name == format.id else formats.by_id(name)
            ).deck
        )
    )
    for verdict in verdicts:
        notes = (
            [lacking(verdict.deck, read[verdict.format])] if verdict.deck and verdict.format else []
        )
        yield verdict._replace(findings=[*verdict.findings, *notes])
