"""What holds for every play model: seeds, shared shuffles, traces and interrupts."""

import signal
import subprocess
import sys
from pathlib import Path

from deckcli import api
from deckcli.simulate.goldfish import GAMES_PER_BATCH
from tests.simulate.goldfishing import CONTROL_DECK, column

INTERRUPT_AFTER_ONE_BATCH = f"""
import os, signal
from deckcli.cli import goldfish, main

def tracked(batches, label):
    yield batches[0]
    os.kill(os.getpid(), {signal.SIGINT.value})
    yield from batches[1:]

signal.signal(signal.SIGINT, signal.default_int_handler)
goldfish.with_progress_bar = tracked
main()
"""


def test_the_same_seed_gives_the_same_numbers():
    def turns_with(seed):
        return api.goldfish(CONTROL_DECK, games=500, seed=seed).turns

    assert turns_with(seed=1) == turns_with(seed=1) != turns_with(seed=2)


def test_the_order_of_a_decklist_makes_no_difference(run_json):
    lines = CONTROL_DECK.read_text().splitlines()
    Path("reordered.txt").write_text("\n".join(reversed(lines)))
    result = run_json("goldfish", CONTROL_DECK, "reordered.txt", "--games", 500)
    assert {turn["spent"] for turn in result["difference"]} == {0}


def test_shared_shuffles_narrow_the_interval_of_a_difference(run_json):
    def interval_width(turns):
        low, high = turns[4]["intervals"]["spent"]
        return high - low

    Path("longer.txt").write_text(CONTROL_DECK.read_text() + "1 Corile\n")
    result = run_json("goldfish", CONTROL_DECK, "longer.txt", "--games", 500)
    assert interval_width(result["difference"]) < interval_width(result["decks"][0]["turns"])


def test_a_trace_is_the_engines_own_game(run_json):
    command = ["goldfish", CONTROL_DECK, "--seed", 3, "--turns", 30]
    [trace] = run_json(*command, "--trace")["traces"]
    won = column(run_json(*command, "--games", 1), "won")
    assert [step["turn"] for step in trace if "wins" in step["action"]] == [won.index(1) + 1]


def test_unknown_cards_are_refused_by_name(run):
    result = run("goldfish", "-", "-f", "dm-open", input="36 Corile\n4 Made Up")
    assert result.exit_code == 2
    assert "Made Up" in result.stderr


def test_an_interrupt_reports_the_finished_games():
    arguments = ["goldfish", CONTROL_DECK, "--turns", "2"]
    result = subprocess.run(
        [sys.executable, "-c", INTERRUPT_AFTER_ONE_BATCH, *arguments],
        capture_output=True,
        text=True,
        check=False,
    )
    assert result.returncode == 130
    assert f"{GAMES_PER_BATCH:,} games" in result.stdout
