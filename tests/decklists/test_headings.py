"""Headings, and lines that only look like them."""

import pytest

from tests.decklists.support import SAMPLE_DECK, read
from tests.decks import lines
from tests.support import notes, rules


@pytest.mark.parametrize(
    "headings",
    [
        ("Main Deck:", "Extra Deck:", "Side Deck:"),
        ("Monsters (4)", "**EXTRA DECK (2 cards)**", "Sideboard"),
        ("== MONSTER CARDS ==", "Fusion Deck", "#side"),
        ("#main", "#extra", "!side"),
        ("[Main]", "Synchro Monsters: 2", "## Side Deck - 1"),
        ("4 Monsters", "// Extra", "Side\nSpells"),
        ("<Main>", "[b]Extra Deck[/b]", "## Side Deck 1/15"),
        ("【メインデッキ】", "🔥 Extra Deck | 2 🔥", "# side deck (going second)"),
    ],
)
def test_headings(check, headings):
    main, extra, side = headings
    text = (
        f"{main}\n3 Sangan\n1 Nibiru, the Primal Being\n"
        f"{extra}\n2 Stardust Dragon\n"
        f"{side}\n1 Raigeki"
    )
    assert read(text) == SAMPLE_DECK
    assert notes(check(text, "ygo-tcg")) == []


@pytest.mark.parametrize(
    "text",
    [
        "# Side: 1 Raigeki",
        "1 Raigeki [side]",
        "# my side deck\n1 Raigeki",
        "Side Deck (Raigeki)",
        "# format: ygo-tcg\n# format: ygo-ocg",
    ],
)
def test_what_only_looks_like_an_instruction_gets_a_note(check, text):
    assert len(notes(check(f"1 Sangan\n{text}", "ygo-tcg"))) == 1


@pytest.mark.parametrize(
    ("above", "below", "expected"),
    [
        ("Skill - Grit", "", []),
        ("Skill (Grit)", "", []),
        ("Skill: Grit", "Side\nSkill: Twisted Personality", []),
        ("My deck\nGritt", "", ["unknown-card"]),
    ],
)
def test_skills_in_any_position(check, above, below, expected):
    assert rules(check(f"{above}\nMain\n{lines(20, 'ygo-speed')}{below}", "ygo-speed")) == expected


def test_type_headings_stay_within_the_side_deck():
    text = (
        "Monsters\n1 Sangan\n"
        "Side\nMonsters\n2 Sangan\nSpells\nMonster Reborn\n# traps\n1 Mirror Force"
    )
    assert read(text) == {
        "main": {"Sangan": 1},
        "side": {"Sangan": 2, "Monster Reborn": 1, "Mirror Force": 1},
    }


def test_a_headings_count_is_compared_with_its_lines(check):
    assert notes(check("Monsters (20)\n3 Sangan", "ygo-tcg")) == [
        "the heading says 20 cards, and its lines hold 3"
    ]


@pytest.mark.parametrize(
    "text", ["## My side deck build\n## Main\n3 Sangan", "3 Sangan\n## Side deck thoughts"]
)
def test_a_comment_on_a_zone_with_no_cards_under_it_is_only_a_comment(text):
    assert read(text) == {"main": {"Sangan": 3}}


def test_a_long_list_with_no_side_heading_is_told_of_it(check):
    assert 'write "Side"' in check(lines(65), "ygo-tcg")["findings"][0]["fix"]


def test_a_commented_group_is_no_misspelt_zone():
    text = "# Main\n3 Sangan\n# Side Deck\n# Trap Cards (1)\n1 Waboku"
    assert read(text) == {"main": {"Sangan": 3}, "side": {"Waboku": 1}}
