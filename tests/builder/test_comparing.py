"""`diff`, `diff --siding` and `check --owned`."""

from pathlib import Path

import pytest

from tests.decks import lines


@pytest.mark.parametrize(
    ("sided", "exit_status"),
    [
        pytest.param("1 Sangan\n1 Kuriboh\nSide\n2 Sangan", 0, id="one for one"),
        pytest.param("3 Sangan\n1 Kuriboh\nSide", 1, id="a smaller side"),
        pytest.param("2 Sangan\nSide\n1 Sangan\n1 Raigeki", 1, id="a new card"),
        pytest.param("2 Sangan\nSide\n1 Sangan\n1 Kuribo", 3, id="a misspelt card"),
    ],
)
def test_siding(run, sided, exit_status):
    padding = lines(40, where="-kuriboh")
    Path("registered.txt").write_text(padding + "2 Sangan\nSide\n1 Sangan\n1 Kuriboh")
    Path("sided.txt").write_text(padding + sided)
    assert run("diff", "--siding", "registered.txt", "sided.txt").exit_code == exit_status


def test_a_diff_ignores_syntax_and_artwork(run_json):
    Path("a.txt").write_text("1 Harpie's Feather Duster\n2 Sangan")
    Path("b.ydk").write_text("#main\n18144507\n26202165\n!side\n26202165\n")
    changes = run_json("diff", "a.txt", "b.ydk")["changes"]
    assert list(changes) == ["main", "side"]
    assert changes["main"]["in"] == {}
    assert changes["main"]["out"] == {"Sangan": 1}
    assert changes["side"]["in"] == {"Sangan": 1}
    assert changes["side"]["out"] == {}


def test_owned_notes_what_is_lacking(run_json):
    Path("deck.txt").write_text(f"{lines(38)}2 Sangan\nSide\n1 Sangan")
    Path("mine.txt").write_text(f"{lines(60)}1 Sangan")
    [deck] = run_json("check", "deck.txt", "--owned", "mine.txt")["decks"]
    assert deck["verdict"] == "legal"
    assert deck["findings"][-1]["message"] == "2 cards not in mine.txt: 2 Sangan"
