"""Under `--public`, nothing on stderr names a player's file."""

from pathlib import Path

import pytest

from tests.events.repositories import commit, git
from tests.events.support import LEGAL, sent_by, write_event

SECRET = "jinzo-turbo"


@pytest.fixture(autouse=True)
def namesakes():
    lists = {f"{SECRET}-{n}.txt": f"Konami ID: 010{n}\n{sent_by('Player 1')}" for n in (1, 2)}
    write_event(lists)
    Path(f"{SECRET}.txt").write_text(LEGAL)


@pytest.mark.parametrize(
    "arguments",
    [
        ["check", "Player 1"],
        ["check", "lists/jinzo-turb-1.txt"],
        ["deckcheck", "Player 1", f"{SECRET}.txt"],
    ],
)
def test_an_error_about_players_is_hidden(run, arguments):
    assert SECRET in run("event", *arguments).stderr
    result = run("event", *arguments, "--public")
    assert result.exit_code == 2
    assert "--public hides an error" in result.stderr
    assert SECRET not in result.output


@pytest.mark.parametrize("command", ["check", "report"])
def test_an_error_in_the_event_file_keeps_its_line(run, command):
    write_event(lists="lists/jinzo-turb-1.txt")
    assert SECRET in run("event", command).stderr
    stderr = run("event", command, "--public").stderr
    assert "in event.toml:4 " in stderr
    assert "jinzo" not in stderr


def test_a_missing_event_or_ref_is_told_in_full(run, monkeypatch):
    for name in ("GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"):
        monkeypatch.delenv(name, raising=False)
    git("init", "--initial-branch", "main")
    commit()
    assert "no event.toml at lists" in run("event", "check", "-e", "lists", "--public").stderr
    assert "fetch it first" in run("event", "check", "--base", "gone", "--public").stderr


def test_the_file_of_the_cards_found_is_not_named(run):
    result = run("event", "deckcheck", "0101", f"{SECRET}.txt", "--public")
    assert result.exit_code == 0
    assert SECRET not in result.output
