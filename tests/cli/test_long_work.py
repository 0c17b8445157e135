"""Slow commands show progress on a terminal, and running out of memory is a plain error."""

import io
import time

import pytest

from deckcli.base import progress
from deckcli.cli import hand, output, status_line
from tests.support import EXAMPLES


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def no_delay(monkeypatch):
    monkeypatch.setattr(status_line, "_SHOWN_AFTER_SECONDS", 0)
    monkeypatch.setattr(status_line, "_SECONDS_BETWEEN_UPDATES", 0.001)


def wait_for(text, terminal):
    deadline = time.monotonic() + 30
    while text not in terminal.getvalue():
        assert time.monotonic() < deadline
        time.sleep(0.001)


def test_progress_is_shown_and_is_erased_before_the_result(no_delay, monkeypatch):
    terminal = Terminal()
    monkeypatch.setattr("sys.stderr", terminal)
    monkeypatch.setattr("sys.stdout", terminal)
    output.start_progress()
    wait_for("Working", terminal)
    for share in progress.track(["0%", "50%"], "Sampling"):
        wait_for(f"Sampling {share}", terminal)
    output.say("result")
    assert terminal.getvalue().endswith("  \rresult\n")


@pytest.mark.parametrize("stream_type", [Terminal, io.StringIO])
def test_quick_work_shows_nothing(monkeypatch, stream_type):
    monkeypatch.setattr(status_line, "_SHOWN_AFTER_SECONDS", 60)
    stream = stream_type()
    monkeypatch.setattr("sys.stderr", stream)
    output.start_progress()
    assert list(progress.track([1, 2], "Checking")) == [1, 2]
    output.stop_progress()
    assert not stream.getvalue()


def test_running_out_of_memory_is_an_error_and_not_a_verdict(run, monkeypatch):
    def run_out(*arguments):
        raise MemoryError

    monkeypatch.setattr(hand, "deal_hands", run_out)
    result = run("hand", EXAMPLES / "legal" / "ygo-tcg.txt")
    assert result.exit_code == 2
    assert "not enough memory" in result.stderr
