"""The text reports of `odds` fit the terminal."""

from pathlib import Path

import pytest

DECK = """3 Reinforcement of the Army\n3 Ash Blossom & Joyous Spring\n3 Effect Veiler
3 Infinite Impermanence\n3 Nibiru, the Primal Being\n25 Celtic Guardian"""
QUESTIONS = '[questions]\nlate = { condition = "handtrap", second = true, turn = 2 }'


@pytest.mark.parametrize("columns", [60, 80])
@pytest.mark.parametrize("argument", ["--opening", "late"])
def test_no_line_is_wider_than_the_terminal(run, monkeypatch, columns, argument):
    Path("deck.txt").write_text(DECK)
    Path("odds.toml").write_text(QUESTIONS)
    monkeypatch.setenv("COLUMNS", str(columns))
    text = run("odds", "deck.txt", argument).stdout
    assert "note: " in text
    assert [line for line in text.splitlines() if len(line) > columns] == []


def test_two_decks_fit_and_each_has_its_own_notes(run, monkeypatch):
    Path("a.txt").write_text(DECK)
    Path("b.txt").write_text(DECK.replace("3 Effect Veiler", "3 Sangan"))
    monkeypatch.setenv("COLUMNS", "60")
    text = run("odds", "a.txt", "b.txt", "handtrap").stdout
    assert [line for line in text.splitlines() if len(line) > 60] == []
    assert "B second" in text
    assert "note: A: counted as handtrap" in text
    assert "note: B: counted as handtrap" in text
