"""Where a mana game's colours come from.

The stored game, Kiln, is written for deckcli 1.0.0, which took them from `display.theme` and had
no `mana_field`. The expected figures and order are what that release gives.
"""

import shutil
from pathlib import Path

import pytest

from tests.simulate.goldfishing import column
from tests.support import ROOT

GAME_FILE = Path("formats/kiln/game.toml")
DECK = Path("decks/kiln.txt")

FIGURES_OF_THE_RELEASE = {
    "mana": [1.0, 2.0, 3.0, 3.82, 3.925],
    "spent": [0.18, 1.535, 2.83, 3.675, 3.265],
    "wasted": [0.82, 0.465, 0.17, 0.145, 0.66],
    "hand": [3.82, 2.975, 1.835, 0.835, 0.615],
    "played": [0.18, 0.845, 0.99, 0.995, 0.99],
    "stuck": [0.205, 0.065, 0.0, 0.0, 0.01],
    "won": [0.0, 0.0, 0.0, 0.24, 0.84],
    "decked": [0.0, 0.0, 0.0, 0.0, 0.0],
}


@pytest.fixture(autouse=True)
def stored_game(home):
    shutil.copytree(ROOT / "tests" / "stored" / "v1", ".", dirs_exist_ok=True)


@pytest.fixture
def figures(run_json):
    def figures():
        result = run_json("goldfish", DECK, "--games", 200, "--turns", 5)
        return {measure: column(result, measure) for measure in FIGURES_OF_THE_RELEASE}

    return figures


def edit_game(old, new):
    text = GAME_FILE.read_text()
    assert old in text
    GAME_FILE.write_text(text.replace(old, new))


def test_without_mana_field_the_theme_gives_the_colours(figures):
    assert figures() == FIGURES_OF_THE_RELEASE


def test_without_mana_field_fmt_sorts_by_the_curve(run):
    assert run("fmt", DECK).exit_code == 0
    assert DECK.read_text().splitlines() == [
        "# format: kiln",
        "",
        "5 Rust Cup",
        "6 Cobalt Jug",
        "4 Mottled Vase",
        "6 Ash Urn",
        "4 Quenching",
        "5 Firing",
    ]


def test_the_colours_matter_to_this_deck(figures):
    edit_game('theme = "glaze"', 'theme = "type"')
    assert figures() != FIGURES_OF_THE_RELEASE


@pytest.mark.parametrize("theme_line", ['theme = "glaze"', 'theme = "type"', ""])
def test_with_mana_field_the_theme_changes_no_figure(figures, theme_line):
    edit_game('play = "mana"', 'play = "mana"\nmana_field = "glaze"')
    edit_game('theme = "glaze"', theme_line)
    assert figures() == FIGURES_OF_THE_RELEASE
