"""`fmt` and `convert`."""

import os
from collections.abc import Sequence
from pathlib import Path

import click

from deckcli import decklists
from deckcli.base.errors import DeckcliError
from deckcli.base.words import pluralize
from deckcli.builder import converting
from deckcli.builder.draft import Draft
from deckcli.builder.tidying import tidied
from deckcli.cli import options
from deckcli.cli.output import complain, emit, emit_json, emit_product, say
from deckcli.decklists import submissions
from deckcli.services.workspace import Workspace


@click.command()
@click.argument(
    "paths", nargs=-1, required=True, metavar="PATH...", type=click.Path(readable=False)
)
@options.format_option()
@click.option(
    "--check", is_flag=True, help="Change nothing, and exit with status 1 if a file would change."
)
@options.report_option()
def fmt(paths: Sequence[str], format_name: str | None, check: bool, report: str) -> None:
    """Tidy the names and order in decklists, keeping comments.

    PATH is a decklist, a folder of them, or - to tidy stdin to stdout.

    \b
    Examples:
      deckcli fmt deck.txt
      deckcli fmt decks/ --check
    """
    workspace = Workspace()
    format = workspace.find_format(format_name)
    changed, failed, printed = [], [], ""
    found = submissions.gather(paths)
    for submission in found:
        try:
            draft = Draft.of(submission, workspace.checker, format)
            tidy = tidied(draft)
            if not os.path.isfile(submission.source):
                printed += "" if check else tidy.text
            elif tidy.text != draft.text and not check:
                tidy.save()
            if tidy.text != draft.text:
                changed.append(submission.source)
        except DeckcliError as error:
            complain("error", str(error))
            failed.append(submission.source)
    if report == "json":
        emit_json(
            changed=changed,
            failed=failed,
            written=[] if check or printed else changed,
            text=printed or None,
            card_data=workspace.card_data(),
        )
    elif printed:
        emit(printed, data=True)
    else:
        for source in changed:
            say(f"{'Would tidy' if check else 'Tidied'} {source}")
        if tidy_already := len(found) - len(changed) - len(failed):
            say(f"{pluralize(tidy_already, 'file')} already tidy")
    raise SystemExit(2 if failed else 1 if check and changed else 0)


@click.command()
@click.argument("deck", type=click.Path(readable=False))
@click.option(
    "--to",
    type=click.Choice(decklists.WRITABLE),
    help="The syntax. [default: by the name after -o, else text]",
)
@options.format_option()
@options.output_option
@options.report_option()
def convert(
    deck: str, to: str | None, format_name: str | None, output: Path | None, report: str
) -> None:
    """Write a deck in another syntax, and say what that cannot hold.

    \b
    Examples:
      deckcli convert deck.ydk --to text
      deckcli convert deck.txt -o deck.ydk
    """
    workspace, to = Workspace(), to or converting.syntax_for(output)
    opened = workspace.reader.read(submissions.single(deck), workspace.find_format(format_name))
    headers = opened.deck.decklist.headers
    if format_name and "headers" in decklists.syntax(to).HOLDS:
        headers = {**headers, **converting.format_header(opened.format, workspace.checker)}
    text, lost = converting.convert(opened.deck, opened.format, workspace.checker, to, headers)
    lost += opened.deck.line_notes()
    if not all(entry.card.known for entry in opened.deck.entries):
        lost.append(
            f"unknown cards are written as they stand; {workspace.catalogues[opened.deck.game.id].missing_card_advice}"
        )
    for message in lost:
        complain("warning", message)
    about = {
        "source": opened.deck.source,
        "format": opened.format.id,
        "card_data": workspace.card_data(),
    }
    emit_product(text, output, report, syntax=to, warnings=lost, **about)
