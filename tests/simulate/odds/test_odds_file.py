"""Groups, questions and effects that are kept in a file."""

import shutil
from pathlib import Path

import pytest

from tests.decks import lines
from tests.support import ROOT

STORED_FILES = sorted((ROOT / "tests" / "stored").glob("*/sketch.odds.toml"))


def test_groups_and_questions_beside_a_deck(run, odds):
    Path("deck.odds.toml").write_text(
        'groups.key = ["Sangan"]\nquestions.open = { condition = "key", min = "35%" }'
    )
    assert round(odds("3 Sangan\n" + lines(37), "open")["probability"], 4) == 0.3376
    assert run("odds", "deck.txt").exit_code == 1
    assert run("odds", "deck.txt", "--second").exit_code == 0
    assert run("odds", "deck.txt", "key", "--min", "33%").exit_code == 0


@pytest.mark.parametrize("command", ["odds", "tune"])
def test_questions_names_the_file_to_read(run_json, command):
    Path("deck.txt").write_text("3 Target\n37 Other")
    Path("deck.odds.toml").write_text('questions.open = "target>=2"')
    Path("other.toml").write_text('groups.key = ["Target"]\nquestions.open = "key"')
    assert run_json(command, "deck.txt", "open")["condition"] == "target>=2"

    report = run_json(command, "deck.txt", "open", "--questions", "other.toml")
    assert report["condition"] == "key"
    assert round(report["probability"], 4) == 0.3376


def test_questions_leaves_out_the_files_beside_the_deck(odds):
    Path("odds.toml").write_text('questions.shared = "target"')
    Path("deck.odds.toml").write_text('questions.own = "target"')
    Path("other.toml").write_text('questions.given = "target"')

    def question_names(*options):
        overview = odds("3 Target\n37 Other", *options)
        return [question["name"] for question in overview["questions"]]

    assert question_names() == ["shared", "own"]
    assert question_names("--questions", "other.toml") == ["given"]


@pytest.mark.parametrize("stored_file", STORED_FILES, ids=lambda path: path.parent.name)
def test_the_odds_file_of_an_earlier_release_is_read(odds, stored_file):
    shutil.copy(stored_file, "deck.odds.toml")
    deck = "3 Target\n3 Digger\n2 Seer\n1 Costly\n31 Other"
    overview = odds(deck, "-f", "ygo-tcg", "--effects")

    copies = {group["name"]: group["copies"] for group in overview["groups"]}
    assert copies == {"key": 3, "helpers": 5}

    opening, late = overview["questions"]
    assert (opening["name"], opening["condition"]) == ("opening", "key")
    assert opening["effects"] == ["Digger", "Seer"]
    assert round(opening["probability"], 6) == 0.414629
    assert any("Costly" in note and "6 Extra Deck cards" in note for note in opening["notes"])

    assert (late["second"], late["turn"], late["min"]) == (True, 2, 0.6)
    assert round(late["probability"], 6) == 0.112141
    assert late["falls_short"]
