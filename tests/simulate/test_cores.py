"""Games on several cores: the same results, clean errors, and no process left behind."""

import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from deckcli.base import cores
from deckcli.base.errors import DeckcliError
from deckcli.simulate.game_batch import cores_with_room
from tests.simulate.goldfishing import CONTROL_DECK

ENDLESS_GOLDFISH = """
import os, signal
from deckcli.cli import main
from deckcli.base import cores
from deckcli.simulate import goldfish

play_batch = goldfish.Simulation._play_batch

def stall_after_two_batches(simulation, batch):
    if batch.first_game >= 2 * batch.places.shape[1]:
        os.write(2, b"stalled\\n")
        signal.pause()
    return play_batch(simulation, batch)

signal.signal(signal.SIGINT, signal.default_int_handler)
goldfish.Simulation._play_batch = stall_after_two_batches
cores.usable_cores = lambda: 2
main()
"""


@pytest.fixture
def two_cores(monkeypatch):
    monkeypatch.setattr(cores, "usable_cores", lambda: 2)


def test_a_seed_gives_the_same_result_on_any_number_of_cores(run_json, monkeypatch, fake_model):
    Path("longer.txt").write_text(CONTROL_DECK.read_text() + "1 Torcon\n")

    def result_on(count):
        monkeypatch.setattr(cores, "usable_cores", lambda: count)
        return run_json("goldfish", CONTROL_DECK, "longer.txt", "--games", 2345, "--goal", "Corile")

    assert result_on(1) == result_on(2) == result_on(3)


def test_results_come_in_order_from_other_processes(two_cores):
    def work(number):
        time.sleep(0.05 if number == 0 else 0)
        return number, os.getpid()

    numbers, processes = zip(*cores.map_on_cores(work, range(5), most_cores=5), strict=True)
    assert numbers == (0, 1, 2, 3, 4)
    assert len(set(processes) - {os.getpid()}) == 2
    for process in processes:
        with pytest.raises(ProcessLookupError):
            os.kill(process, 0)


@pytest.mark.parametrize(
    ("work", "message"),
    [
        (lambda _: 1 / 0, "ZeroDivisionError"),
        (lambda _: os.kill(os.getpid(), signal.SIGKILL), "has died"),
    ],
)
def test_a_workers_failure_is_an_error(two_cores, work, message):
    with pytest.raises(DeckcliError, match=message):
        list(cores.map_on_cores(work, range(4), most_cores=2))


def test_the_work_goes_on_if_no_process_can_be_started(two_cores, monkeypatch):
    def refuse():
        raise BlockingIOError

    monkeypatch.setattr(os, "fork", refuse)
    assert list(cores.map_on_cores(abs, [-1, -2], most_cores=2)) == [1, 2]


def test_a_deck_of_many_different_cards_gets_fewer_cores():
    assert cores_with_room(different_cards=15, games_per_batch=25_000) >= 4
    assert cores_with_room(different_cards=250, games_per_batch=25_000) == 1


def test_a_program_with_threads_is_not_forked():
    counts = []
    thread = threading.Thread(target=lambda: counts.append(cores.usable_cores()))
    thread.start()
    thread.join()
    assert counts == [1]


def test_an_interrupt_reports_the_finished_games_and_ends_the_workers():
    arguments = ["goldfish", CONTROL_DECK, "--turns", "1", "--games", "1000000000"]
    process = subprocess.Popen(
        [sys.executable, "-c", ENDLESS_GOLDFISH, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )
    assert "stalled" in process.stderr.readline()
    assert "stalled" in process.stderr.readline()
    time.sleep(0.1)
    os.killpg(process.pid, signal.SIGINT)  # as a terminal does
    report, remarks = process.communicate()
    assert process.returncode == 130
    assert "games going first" in report
    assert "interrupted; these figures are from the first" in remarks
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)
