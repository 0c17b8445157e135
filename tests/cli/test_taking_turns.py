"""Two commands that change one file at the same time both take effect."""

import os
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

from deckcli.base import files, locks
from deckcli.decklists import submissions
from deckcli.services.check import fix_file
from deckcli.services.workspace import Workspace
from tests.events.support import LEGAL, write_event
from tests.formats.support import write
from tests.support import sample

DECK = "# format: dm-01-12\n2 Terror Pit\n2 corile\n1 Aqua Hulcas\n"
RULE = ("event", "rule", "lists/a.txt", "legal", "--reason")
COMMANDS = {
    "add": (("add", "deck.txt", "Corile"), "deck.txt"),
    "add through a link": (("add", "links/deck.txt", "Corile"), "deck.txt"),
    "remove": (("remove", "deck.txt", "Corile"), "deck.txt"),
    "move": (("move", "speed.txt", "Jinzo", "main", "-f", "ygo-speed"), "speed.txt"),
    "fmt": (("fmt", "deck.txt"), "deck.txt"),
    "check --fix": (("check", "deck.txt", "--fix"), "deck.txt"),
    "event rule": ((*RULE, "Seen"), "event.toml"),
}
OTHERS = ["add", "remove", "move", "fmt", "check --fix"]


@pytest.fixture(autouse=True)
def users_files():
    write("deck.txt", DECK)
    write("speed.txt", LEGAL)
    write("cards.csv", "name,cost\nMine,1\n")
    write_event({"a.txt": LEGAL})
    Path("links").mkdir()
    Path("links/deck.txt").symlink_to("../deck.txt")


@pytest.fixture
def run_during(run, monkeypatch):
    """Runs a command while another thread holds a file's lock.

    That thread makes its change when the command first waits, and then lets go.
    """

    def run_during(change, path, *arguments):
        has_lock = threading.Event()
        may_finish = threading.Event()

        def hold_lock():
            with locks.changing(path):
                has_lock.set()
                may_finish.wait()
                change()

        def wait(seconds):
            may_finish.set()
            other.join()

        other = threading.Thread(target=hold_lock)
        other.start()
        has_lock.wait()
        monkeypatch.setattr(locks, "time", SimpleNamespace(monotonic=lambda: 0, sleep=wait))
        monkeypatch.setattr(locks, "QUIET_SECONDS", 0)
        try:
            return run(*arguments, input="y\n")
        finally:
            wait(0)

    return run_during


def add_comment(name):
    files.write(Path(name), Path(name).read_text() + "# meanwhile\n")


@pytest.mark.parametrize("command", ["add through a link", "event rule", *sample(OTHERS, 1)])
def test_a_command_waits_and_keeps_both_changes(run_during, command):
    arguments, name = COMMANDS[command]
    only_the_other_change = Path(name).read_text() + "# meanwhile\n"
    names_before = sorted(Path().rglob("*"))
    result = run_during(lambda: add_comment(name), name, *arguments)
    assert "waiting for another command" in result.stderr
    assert "# meanwhile" in Path(name).read_text()
    assert Path(name).read_text() != only_the_other_change
    assert sorted(Path().rglob("*")) == names_before
    assert Path("links/deck.txt").is_symlink()


def test_an_event_lock_has_the_decklists_that_came_while_it_waited(run_during):
    run_during(lambda: write("lists/b.txt", "1 Sangan\n"), "event.lock", "event", "lock")
    assert 'name = "Sangan"' in Path("event.lock").read_text()


def test_an_import_keeps_the_cards_that_came_while_it_waited(run_during, home):
    cardset = home / "cardsets/dm/cards.toml"

    def import_another():
        write(cardset, 'cards = [{ name = "Theirs" }]\n')

    run_during(import_another, home / "cardsets", "db", "import", "cards.csv", "-g", "dm")
    assert "Mine" in cardset.read_text()
    assert "Theirs" in cardset.read_text()


def test_a_question_keeps_nobody_waiting(run):
    def add_and_agree(source, line, question):
        adding = threading.Thread(target=run, args=("add", "deck.txt", "Terror Pit"))
        adding.start()
        adding.join()
        return True

    assert fix_file(Workspace(), submissions.from_argument("deck.txt"), None, add_and_agree) == []
    assert "3 Terror Pit\n2 corile\n1 Aqua Hulcus" in Path("deck.txt").read_text()


def test_a_wait_has_an_end(run_during, monkeypatch):
    monkeypatch.setattr(locks, "MOST_SECONDS", 0)
    result = run_during(lambda: None, "deck.txt", "add", "deck.txt", "Corile")
    assert result.exit_code == 2
    assert "was not changed" in result.stderr
    assert Path("deck.txt").read_text() == DECK


def test_the_lock_needs_no_home(monkeypatch):
    monkeypatch.setenv("DECKCLI_HOME", "no-home")
    with locks.changing("deck.txt"), locks.changing("links/deck.txt"):
        assert not os.path.exists("no-home")
