import gc
import sys
from datetime import date
from pathlib import Path

import click

from deckcli.base.errors import DeckcliError
from deckcli.builder import converting
from deckcli.builder.draft import Draft
from deckcli.cli import options
from deckcli.cli.output import complain
from deckcli.services.workspace import Workspace


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@options.format_option()
@options.date_option
def edit(file: Path, format_name: str | None, day: date | None) -> None:
    """Build a deck in a full-screen editor.

    A FILE that does not exist yet starts empty, in the format that -f names. In the editor, ? lists the keys.

    \b
    Examples:
      deckcli edit deck.ydk
      deckcli edit rush.txt -f dm-01-12
    """
    draft, remarks = _open(file, format_name, Workspace(day))
    draft.verdict()  # a broken format is reported here, before the screen is taken over
    if not _in_a_terminal():
        raise DeckcliError(
            "the editor needs a terminal; in a script, use `deckcli add`, `remove` and `move`"
        )

    from deckcli.editor import Editor

    gc.enable()  # unlike the other commands, this one runs for long and makes cycles
    editor = Editor(draft)
    editor.run()
    if editor.return_code:
        raise SystemExit(2)
    if file.exists():
        for remark in remarks:
            complain("note", remark)


def _in_a_terminal() -> bool:
    return all(
        stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)
    )  # Textual draws on stderr


def _open(file: Path, format_name: str | None, workspace: Workspace) -> tuple[Draft, list[str]]:
    """The deck, and what there is to say about a new file."""
    format = workspace.find_format(format_name)
    if file.exists():
        return Draft.open(file, workspace.checker, format), []
    if not format:
        raise DeckcliError(f"{file} does not exist; to start a deck there, name its format with -f")
    if not file.parent.is_dir():
        raise DeckcliError(f"there is no folder {file.parent}")
    text, remarks = converting.new_deck(
        file.stem, format, workspace.checker, converting.syntax_for(file)
    )
    return Draft.of_text(file, text, workspace.checker, format), remarks
