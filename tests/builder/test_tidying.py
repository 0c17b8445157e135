"""`fmt`."""

from pathlib import Path

import pytest

DECK = Path("deck.txt")
UNTIDY = """My deck

Monsters (4)
sangan x1
1x Stardust Dragon
- 2 RAIGEKI // strong
kuriboh (2) [fluff]
1 Sangan
# the rest are on trial
1 Dark Hole
1 Dark Magician
Sideboard: # against dragons
2x Zzyzx  # new
1 mirror force
"""
TIDY = """# My deck

Main
2 Kuriboh  [fluff]
2 Sangan
2 Raigeki // strong
# the rest are on trial
1 Dark Magician
1 Dark Hole

Extra
1 Stardust Dragon

Side
# against dragons
1 Mirror Force
2x Zzyzx  # new
"""


def test_fmt(run):
    DECK.write_text(UNTIDY)
    assert run("fmt", DECK, "--check").exit_code == 1
    assert DECK.read_text() == UNTIDY

    assert run("fmt", DECK).exit_code == 0
    assert DECK.read_text() == TIDY
    assert run("fmt", DECK, "--check").exit_code == 0
    assert run("fmt", "-", input=UNTIDY).stdout == TIDY


@pytest.mark.parametrize(
    "text",
    [
        "import os\ndef f():\n    return 1\n",
        "3 Sangan\n1 Stardust Dragon\n1 Blak Rose Dragon\n",
        "2 Sangan\nFor later\n1 Kuriboh\n",
        '{"main": [{"name": "Sangan", "tags": ["a"], "price": 5}]}\n',
    ],
)
def test_fmt_leaves_what_it_cannot_tidy_without_changing_its_meaning(run, text):
    DECK.write_text(text)
    run("fmt", DECK, "-f", "ygo-tcg")
    tidied_lines = DECK.read_text().splitlines()
    assert sorted(tidied_lines) == sorted(text.splitlines())
    assert tidied_lines[-1] == text.splitlines()[-1]


def test_fmt_keeps_what_a_heading_says_of_its_cards(run):
    text = (
        "Main\n# traps\n3 Mirror Force\nSpells\n1 Raigeki\n"
        "Side (going second)\n1 Dark Hole\nSide (going first)\n1 Sangan\n"
    )
    tidy = run("fmt", "-", input=text).stdout
    assert tidy == (
        "Main\n# traps\n3 Mirror Force\n# Spells\n1 Raigeki\n\n"
        "Side\n# going second\n1 Dark Hole\n# going first\n1 Sangan\n"
    )
    assert run("fmt", "-", input=tidy).stdout == tidy
