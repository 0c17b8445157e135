"""The text reports of `goldfish` and `tune` fit the terminal."""

from pathlib import Path

import pytest

DECK = """3 Bolmeteus Steel Dragon\n4 Aqua Hulcus\n4 Aqua Surfer\n4 Bloody Squito\n4 Locomotiver
4 Energy Stream\n2 Crystal Memory\n4 Volcano Charger\n4 Crimson Hammer\n3 Burst Shot
4 Terror Pit"""
FOR_A_GOAL = ["--goal", "cast(bolmeteus)", "--turns", 7, "--games", 1000]


@pytest.mark.parametrize("columns", [60, 80])
@pytest.mark.parametrize(
    "command",
    [
        ["goldfish", "deck.txt", *FOR_A_GOAL],
        ["goldfish", "deck.txt", "deck.txt", *FOR_A_GOAL],
        ["goldfish", "deck.txt", "--trace"],
        ["tune", "deck.txt", "bolmeteus"],
        ["tune", "deck.txt", *FOR_A_GOAL, "--steps", 2],
    ],
    ids=["goal", "two decks", "trace", "tune", "tune for a goal"],
)
def test_no_line_is_wider_than_the_terminal(run, monkeypatch, columns, command):
    Path("deck.txt").write_text(DECK)
    monkeypatch.setenv("COLUMNS", str(columns))
    text = run(*command).stdout
    assert "note: " in text
    assert [line for line in text.splitlines() if len(line) > columns] == []


def test_a_table_that_is_split_keeps_every_column(run, monkeypatch):
    Path("deck.txt").write_text(DECK)
    monkeypatch.setenv("COLUMNS", "60")
    lines = run("goldfish", "deck.txt", *FOR_A_GOAL).stdout.splitlines()
    assert [" ".join(line.split()) for line in lines if line.startswith("   Turn")] == [
        "Turn Mana Spent Wasted Hand",
        "Turn A play Stuck Won Goal",
    ]


def test_tune_and_odds_agree_on_the_bound_of_whole_games(run_json):
    Path("deck.txt").write_text(DECK)
    tuned = run_json("tune", "deck.txt", *FOR_A_GOAL)
    odds = run_json("odds", "deck.txt", "cast(bolmeteus)", "--turn", 7, "--sample", 100)
    assert tuned["bound"] == odds["bound"] == "at least"
    assert tuned["notes"][-1].startswith("the opponent does nothing")
