"""A line with a card's own name is seldom a label, whatever the lines below it add up to."""

from tests.decks import lines


def test_two_large_counts_that_happen_to_be_equal(check):
    deck = check("20 Gonta, the Warrior Savage\n20 Corile\n", "dm-open")
    assert deck["counts"]["main"] == 40


def test_a_few_copies_too_many_in_another_style_are_a_doubt(check):
    deck = check(f"{lines(34)}Sangan (6)\n3 Dark Magician\n3 Dark Magician Girl\n", "ygo-tcg")
    assert deck["verdict"] == "unverified"
