"""Lines that may be no card."""

import pytest

from tests.decklists.support import read
from tests.decks import lines
from tests.support import notes, rules


def test_one_name_above_the_list_is_a_title_and_two_are_cards():
    assert read("Ann Lee\nDark Magician\nMain\n3 Sangan") == {"main": {"Sangan": 3}}
    assert sum(read("Pot of Gred\nDark Magician\nMain\n3 Sangan")["main"].values()) == 5


@pytest.mark.parametrize(
    "title",
    [
        "\n\nMy locals list\n\n",
        "My locals list\nMain Deck\n",
        "2026 Regionals\n",
        "Dark Magician\nMain\n",
    ],
)
def test_a_title_is_skipped_with_a_note(check, title):
    deck = check(title + lines(40), "ygo-tcg")
    assert (deck["verdict"], deck["counts"]["main"]) == ("legal", 40)
    assert "title" in notes(deck)[0]


@pytest.mark.parametrize(
    "text", ["Ash Blosom & Joyous Spring\n{}", "{}good luck\n", "Zzyzx\nSangan\n{}"]
)
def test_any_other_strange_line_is_a_doubt_and_no_fault(check, text):
    assert rules(check(text.format(lines(59)) + "Extra\n", "ygo-tcg")) == ["unknown-card"]


def test_a_title_that_begins_like_a_count_makes_no_deck_illegal(check):
    assert rules(check(f"5 Colour Control\nMain\n{lines(40)}", "ygo-tcg")) == ["unknown-card"]


def test_a_first_line_may_be_a_card_that_the_starter_cards_lack(check):
    assert rules(check("Some Obscure Card\n" + lines(39), "ygo-tcg")) == ["unknown-card"]
