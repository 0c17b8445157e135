"""Starting the editor with `deckcli edit`."""

import asyncio
import gc
import subprocess
import sys
from pathlib import Path

import pytest

from deckcli.editor import Editor
from tests.support import sample


@pytest.mark.parametrize(
    ("file", "format_id"), sample([("new.txt", "mw-standard"), ("new.ydk", "ygo-speed")], 1)
)
def test_a_new_file_starts_empty_and_is_written_on_saving(
    run, run_json, monkeypatch, file, format_id
):
    async def add_a_card_and_save(editor):
        async with editor.run_test() as pilot:
            assert gc.isenabled()
            assert not Path(file).exists()
            await pilot.press("right", "-", "d", "left", "+", "ctrl+s", "q")

    monkeypatch.setattr("deckcli.cli.edit.in_a_terminal", lambda: True)
    monkeypatch.setattr(Editor, "run", lambda editor: asyncio.run(add_a_card_and_save(editor)))
    assert run("edit", file, "-f", format_id).exit_code == 0

    [deck] = run_json("check", file, "-f", format_id)["decks"]
    assert sum(deck["counts"].values()) == 1


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (["new.txt"], "name its format with -f"),
        (["nowhere/new.txt", "-f", "dm-open"], "there is no folder nowhere"),
        (["new.txt", "-f", "dm-open"], "needs a terminal"),
    ],
)
def test_what_stops_the_editor_from_opening(run, arguments, problem):
    result = run("edit", *arguments)
    assert result.exit_code == 2
    assert problem in result.stderr


def test_help_does_not_load_textual():
    code = "import sys, deckcli.cli.edit; sys.exit('textual' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
