"""Ranks, Link ratings, arrows and Pendulum text, in `card`, `search` and `stats`."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from deckcli.cli import cli

CARDS = """
version = 1
cards = [
  { name = "Zz Level", type = ["Monster"], level = 4, pool = ["tcg"] },
  { name = "Zz Rank", type = ["Monster", "Xyz"], rank = 5, pool = ["tcg"] },
  { name = "Zz Link", type = ["Monster", "Link"], link = 2, arrows = ["bottom-right", "left"] },
  { name = "Zz Old Link", type = ["Monster", "Link"], link = 3 },
  { name = "Zz Swing", type = ["Monster"], scale = 0, pendulum_lines = 2, text = "A.\\nB.\\nC." },
  { name = "Zz Plain Swing", type = ["Monster"], scale = 8, pendulum_lines = 0, text = "C." },
  { name = "Zz Old Swing", type = ["Monster"], scale = 1, text = "A.\\nC." },
  { name = "Zz Headed", type = ["Monster"], scale = 1, text = "[ Pendulum Effect ]\\nA." },
]
"""


@pytest.fixture(autouse=True)
def _own_cards(run, home):
    Path("cards.toml").write_text(CARDS)
    assert run("db", "import", "cards.toml", "--game", "ygo").exit_code == 0


def test_a_search_names_what_stands_in_for_a_level(run):
    table = run("search", "zz", "-g", "ygo").stdout
    assert "Level/Rank/Link" in table
    assert "Scale" in table
    assert "Rank 5" in table
    assert "Link 2 ←↘" in table
    assert "Level" not in run("search", "zz rank=5").stdout


def test_arrows_are_drawn_and_named(run):
    assert "←↘ (bottom-right, left)" in run("card", "Zz Link").stdout


def test_pendulum_text_is_kept_apart(run, run_json):
    text = run("card", "Zz Swing").stdout
    assert "Pendulum Effect (scale 0)\nA.\nB.\n\nMonster text\nC.\n" in text
    assert "(scale 8)\nNone.\n\nMonster text\nC.\n" in run("card", "Zz Plain Swing").stdout
    card = run_json("card", "Zz Swing")["cards"][0]
    assert card["fields"]["text"] == "A.\nB.\nC."
    assert card["text_parts"][1] == {"title": "Monster text", "text": "C."}


def test_what_older_card_data_lacks_is_said_and_not_guessed(run):
    assert "does not give its arrows" in run("card", "Zz Old Link").stdout
    text = run("card", "Zz Old Swing").stdout
    assert "\nA.\nC.\n" in text
    assert "does not give where any Pendulum Effect ends" in text
    assert "does not give" not in run("card", "Zz Headed").stdout


def test_a_retro_format_says_that_the_text_is_todays(run):
    assert "text is today's" in run("card", "Sangan", "-f", "ygo-goat").stdout
    assert "today's" not in run("card", "Sangan", "-f", "ygo-tcg").stdout
    assert "today's" not in run("card", "Zz Swing", "-f", "ygo-goat").stdout


def test_stats_count_scales_and_the_extra_deck(run, run_json):
    lines = ["# format: ygo-tcg", "Main", "1 Zz Level", "3 Zz Swing", "Extra", "2 Zz Rank"]
    Path("deck.txt").write_text("\n".join([*lines, "1 Zz Link", "Side", "1 Zz Rank"]))
    result = run_json("stats", "deck.txt")
    assert result["curve"] == {"4": 1}
    assert result["second_curve"] == {"0": 3}
    assert result["zone_curves"] == {
        "extra": [
            {"field": "rank", "value": 5, "label": "Rank 5", "count": 2},
            {"field": "link", "value": 2, "label": "Link 2 ←↘", "count": 1},
        ]
    }
    assert "Link 2 ←↘" in run("stats", "deck.txt").stdout


def test_a_terminal_without_unicode_gets_points_of_the_compass():
    result = CliRunner(charset="cp1252").invoke(cli, ["search", "zz link=2"])
    assert "Link 2 [W][SE]" in result.stdout
