"""The offer of a first sync, on a real terminal and with a folder for a mirror."""

import os
import select
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from deckcli.cards.sources import sync as syncing
from deckcli.cli import cli, sync_offer
from deckcli.services.missing_cards import first_sync_may_help
from deckcli.services.workspace import Workspace
from tests.cards.sources.upstream import Upstream, deck
from tests.formats.support import write
from tests.support import DAY, EXAMPLES, ROOT, sample

pty = pytest.importorskip("pty")

QUESTION = "now (about 30 MB"
END_OF_FILE = "\x04"
CHECK = ("check", "deck.txt", "--date", "2025-03-20")
DECK_COMMANDS = [
    ("check", "deck.txt", "--fix"),
    ("stats", "deck.txt"),
    ("convert", "deck.txt"),
    ("diff", "deck.txt", "deck.txt"),
    ("odds", "deck.txt"),
    ("hand", "deck.txt"),
    ("combos", "deck.txt"),
    ("tune", "deck.txt", "missing"),
    ("goldfish", "deck.txt"),
    ("edit", "deck.txt"),
    ("add", "deck.txt", "Sangan"),
]


@pytest.fixture(autouse=True)
def unknown_deck_and_mirror(monkeypatch, tmp_path_factory):
    for name in sync_offer._CI_VARIABLES:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("DECKCLI_MIRROR", str(tmp_path_factory.mktemp("empty") / "missing"))
    write("deck.txt", deck())


@pytest.fixture
def mirror(monkeypatch, tmp_path_factory):
    monkeypatch.setattr(syncing, "starter_files", lambda game: [])
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    monkeypatch.setenv("DECKCLI_MIRROR", str(Upstream().write(tmp_path_factory.mktemp("mirror"))))


@pytest.fixture
def at_terminal(monkeypatch):
    """Runs a command in this process on a new terminal. Gives its exit status and the screen."""

    def at_terminal(*arguments, typed="n\n", piped=""):
        keyboard, terminal = pty.openpty()
        os.write(keyboard, typed.encode())
        with monkeypatch.context() as patch:
            for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
                file = os.devnull if name == piped else os.dup(terminal)
                patch.setattr(sys, name, os.fdopen(_descriptor(file), mode))
            # Nothing reads the screen meanwhile, and the steps of a sync would fill it.
            patch.setattr("deckcli.cli.db.SyncProgress.show", lambda *_: None)
            with pytest.raises(SystemExit) as stop:
                cli(list(map(str, arguments)))
            for stream in (sys.stdin, sys.stdout, sys.stderr):
                stream.close()
        os.close(terminal)
        screen = read_screen(keyboard)
        os.close(keyboard)
        return stop.value.code, screen

    return at_terminal


def _descriptor(file):
    return file if isinstance(file, int) else os.open(file, os.O_RDWR)


def read_screen(keyboard, until=None):
    screen = ""
    with suppress(OSError):  # the terminal has been closed
        while not (until and until in screen) and select.select([keyboard], [], [], 60)[0]:
            data = os.read(keyboard, 4096)
            if not data:
                break
            screen += data.decode(errors="replace")
    return screen


def test_yes_syncs_and_goes_on(at_terminal, mirror):
    status, screen = at_terminal(*CHECK, typed="y\n")
    assert screen.count(QUESTION) == 1
    assert os.environ["DECKCLI_MIRROR"] in screen
    assert status == 0

    write("deck.txt", "1 Zzyzx Qwop\n")
    assert QUESTION not in at_terminal(*CHECK)[1]


@pytest.mark.parametrize("typed", ["n\n", "\n", END_OF_FILE, "y\n"])
def test_a_declined_or_failed_sync_changes_nothing(at_terminal, home, typed):
    status, screen = at_terminal(*CHECK, typed=typed)
    assert screen.count(QUESTION) == 1
    assert ("the sync failed" in screen) == (typed == "y\n")
    assert "is known in any game" in screen
    assert status == 3
    assert not (home / "catalogue").exists()


@pytest.mark.parametrize("arguments", sample(DECK_COMMANDS, 2), ids=lambda words: words[0])
def test_every_command_that_reads_a_deck_asks_once(at_terminal, arguments):
    assert at_terminal(*arguments)[1].count(QUESTION) == 1


def test_a_script_is_never_asked(at_terminal, monkeypatch):
    for stream in ("stdin", "stdout", "stderr"):
        assert QUESTION not in at_terminal(*CHECK, piped=stream)[1]
    assert QUESTION not in at_terminal("check", "-", typed=f"1 Zzyzx{END_OF_FILE * 3}")[1]
    for name in ("CI", "GITHUB_ACTIONS"):
        with monkeypatch.context() as patch:
            patch.setenv(name, "true")
            assert QUESTION not in at_terminal(*CHECK)[1]


def test_only_where_a_sync_may_help():
    workspace = Workspace()

    def may_help(text, format_name=None, **options):
        return first_sync_may_help(workspace, [write("a.txt", text)], format_name, **options)

    assert may_help("3 Sangan\n3 Zzyzx Qwop\n", may_be_sketch=True)
    assert may_help("#main\n12345\n", may_be_sketch=True)
    assert may_help("3 Sangan\n", cards_to_add=["Zzyzx Qwop"])
    assert not may_help("3 Sangan\n", cards_to_add=["Pot of Greed"])
    assert not may_help("3 Zzyzx Qwop\n", workspace.games.get("mw").default_format)
    assert not may_help("")
    for sketch in ("9 Starter\n31 Other\n", "3 Sangan\n37 The Rest\n", "3 Up\n1 Win\n"):
        assert not may_help(sketch, may_be_sketch=True)
    os.mkfifo("pipe")
    assert not first_sync_may_help(workspace, ["deck.txt", "pipe"], None)


def test_a_clean_check_loads_nothing_for_it(at_terminal, monkeypatch):
    monkeypatch.delitem(sys.modules, "deckcli.cli.sync_offer")
    assert at_terminal("check", EXAMPLES / "legal/ygo-tcg.txt", "--date", DAY)[0] == 0
    assert "deckcli.cli.sync_offer" not in sys.modules


def test_an_interrupt_at_the_question_is_a_no(home):
    keyboard, terminal = pty.openpty()
    process = subprocess.Popen(
        [sys.executable, "-m", "deckcli", *CHECK],
        stdin=terminal,
        stdout=terminal,
        stderr=terminal,
        env={**os.environ, "PYTHONPATH": str(ROOT)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(terminal)
    assert QUESTION in read_screen(keyboard, until="[y/N]")
    process.send_signal(signal.SIGINT)
    assert "unverified" in read_screen(keyboard)
    assert process.wait(60) == 3
    assert not (home / "catalogue").exists()
    os.close(keyboard)
