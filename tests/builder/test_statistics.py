"""`stats`."""

from pathlib import Path

from tests.support import EXAMPLES


def test_a_deck_in_numbers(run, run_json):
    Path("deck.txt").write_text(
        "4 Terror Pit\n4 Gonta, the Warrior Savage\n2 La Ura Giga, Sky Guardian"
    )
    stats = run_json("stats", "deck.txt")
    assert stats["kinds"] == {"creature": 6, "spell": 4}
    assert stats["average"] == 3.4
    assert stats["curve"] == {"1": 2, "2": 4, "3": 0, "4": 0, "5": 0, "6": 4}
    civilizations = stats["breakdowns"]["civilization"]
    assert civilizations == {"Darkness": 4, "Fire": 4, "Nature": 4, "Light": 2}
    assert stats["highlights"]["shield-trigger"] == 4
    assert stats["highlights"]["blocker"] == 2
    assert stats["advice"][0].startswith("4 different civilizations")
    assert "<svg" in run("stats", "deck.txt", "--report", "html").stdout


def test_points_are_shown_against_the_cap(run):
    assert "Points: 152 of 100" in run("stats", EXAMPLES / "illegal" / "genesys-points.txt").stdout
