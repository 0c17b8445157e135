"""`edit`."""

import gc
from datetime import date
from pathlib import Path

import click

from deckcli.base.errors import DeckcliError
from deckcli.cli import options
from deckcli.cli.output import in_a_terminal, print_remark, stop_progress
from deckcli.cli.sync_offer import offer_sync
from deckcli.services.edit import check_draft, open_or_start_draft
from deckcli.services.workspace import Workspace


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@options.format_option()
@options.date_option
def edit(file: Path, format_name: str | None, day: date | None) -> None:
    """Build a deck in a full-screen editor.

    A FILE that does not exist yet starts empty, in the format that -f names. In the editor, ?
    lists the keys.

    \b
    Examples:
      deckcli edit deck.ydk
      deckcli edit rush.txt -f dm-01-12
    """
    workspace = offer_sync(Workspace(day), [str(file)], format_name)
    draft, notes = open_or_start_draft(workspace, file, workspace.find_format(format_name))
    check_draft(draft)  # a broken format is reported here, before the screen is taken over
    if not in_a_terminal():
        raise DeckcliError(
            "the editor needs a terminal; in a script, use `deckcli add`, `remove` and `move`"
        )

    from deckcli.editor import Editor  # Textual is slow to import, and --help does not need it

    gc.enable()  # unlike the other commands, this one runs for long and makes cycles
    editor = Editor(workspace, draft)
    stop_progress()
    editor.run()
    if editor.return_code:
        raise SystemExit(2)
    if file.exists():  # the notes are about a new file, which may never have been saved
        for note in notes:
            print_remark("note", note)
