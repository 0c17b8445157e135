"""Games of the user's own."""

import shutil
from pathlib import Path

from tests.support import EXAMPLES, rules


def test_a_home_made_game_needs_no_python(run, check):
    shutil.copytree(EXAMPLES / "lanternfall", ".", dirs_exist_ok=True)
    assert run("check", "ember-moss.txt").exit_code == 0

    deck = Path("ember-moss.txt").read_text().replace("Main\n", "Main\n1 Glowcap Toad\n")
    assert rules(check(deck)) == ["unknown-card"]
    assert run("db", "import", "more-cards.csv").exit_code == 0
    assert rules(check(deck)) == ["distinct-limit"]
