"""`formats new`."""

import shlex
from pathlib import Path

from tests.decks import lines
from tests.formats.support import write
from tests.support import rules


def test_new(run, check):
    command = shlex.split(
        "formats new friday --extends dm-01-12 --main 40- --copies 3 --max-civilizations 2 "
        "--ban Corile --limit 'Terror Pit=1' --points 'Holy Awe=5' --point-cap 0"
    )
    assert run(*command).exit_code == 0
    deck = check("1 Corile\n2 Terror Pit\n1 Holy Awe\n" + lines(40, "dm-01-12"), "friday")
    assert rules(deck) == ["banned", "copy-limit", "distinct-limit", "point-cap"]
    assert "--force" in run(*command).stderr


def test_new_replaces_inherited_sizes(run):
    write("p.toml", 'extends = "ygo-tcg"\nzones.side.sizes = [0, 15]')
    assert run("formats", "new", "x", "--extends", "p.toml", "--side", "0-10").exit_code == 0


def test_new_writes_nothing_that_would_not_load(run):
    result = run("formats", "new", "x", "--extends", "ygo-tcg", "--max-civilizations", "2")
    assert result.exit_code == 2
    assert not Path("formats").exists()
