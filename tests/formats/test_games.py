"""Games of the user's own."""

import shutil
from pathlib import Path

import pytest

from deckcli.services.workspace import Workspace
from tests.formats.support import write
from tests.support import EXAMPLES, rules


def test_a_home_made_game_needs_no_python(run, check):
    shutil.copytree(EXAMPLES / "lanternfall", ".", dirs_exist_ok=True)
    assert run("check", "ember-moss.txt").exit_code == 0

    deck = Path("ember-moss.txt").read_text().replace("Main\n", "Main\n1 Glowcap Toad\n")
    assert rules(check(deck)) == ["unknown-card"]
    assert run("db", "import", "more-cards.csv").exit_code == 0
    assert rules(check(deck)) == ["distinct-limit"]


def write_mana_game(mana_field_line):
    """A game whose one card costs 1 and is of two guilds, and a deck of that card."""
    game = f"""
        name = "Tin"
        play = "mana"
        {mana_field_line}
        fields.guild.kind = "list"
        fields.cost.kind = "number"
        zones.main = {{}}
        display = {{ theme = "guild", curve = "cost" }}
    """
    cardset = 'cards = [{ name = "Twin", guild = ["Ember", "Moss"], cost = 1 }]'
    write("formats/tin/game.toml", game)
    write("formats/tin/tin.toml", "zones.main.min = 20")
    write("cardsets/tin/core.toml", cardset)
    write("deck.txt", "20 Twin\n")


@pytest.mark.parametrize(
    ("mana_field_line", "spent_on_turn_one"),
    [('mana_field = "guild"', 0), ("", 0), ('mana_field = ""', 1)],
)
def test_an_empty_mana_field_is_colourless_and_a_missing_one_is_the_theme(
    run_json, mana_field_line, spent_on_turn_one
):
    # A card of two colours enters the mana zone tapped, so only colourless mana pays on turn 1.
    write_mana_game(mana_field_line)
    result = run_json("goldfish", "deck.txt", "-f", "tin", "--games", 10, "--turns", 1)
    assert result["turns"][0]["spent"] == spent_on_turn_one


@pytest.mark.parametrize(
    ("mana_field_line", "sort_by"), [("", "cost"), ('mana_field = "guild"', "")]
)
def test_only_a_game_without_a_mana_field_sorts_by_its_curve(mana_field_line, sort_by):
    write_mana_game(mana_field_line)
    assert Workspace().games.get("tin").display.sort_by == sort_by


def test_lint_gives_the_keys_that_a_mana_game_lacks(run):
    write_mana_game("")
    result = run("formats", "lint", "formats/tin/game.toml")
    assert result.exit_code == 0
    assert "warning: formats/tin/game.toml:3: play: there is no `mana_field`" in result.stdout
    assert '`mana_field = "guild"`' in result.stdout
    assert '`sort_by = "cost"`' in result.stdout


def test_lint_accepts_an_empty_mana_field(run):
    write_mana_game('mana_field = ""')
    assert "0 errors, 0 warnings" in run("formats", "lint", "formats/tin/game.toml").stdout
