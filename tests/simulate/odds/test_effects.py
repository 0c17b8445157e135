"""Draw and dig cards: the exact odds against playing every game, and samples against those."""

from itertools import permutations, product
from pathlib import Path

import pytest

from deckcli import api
from tests.simulate.odds.support import assert_sample_agrees
from tests.support import sample

CARDS_SHOWN = {"Greed": 2, "Upstart": 1, "Duality": 3}
"""In the order that the player prefers them."""


def has_both(hand):
    return "A" in hand and "B" in hand


def playable(cards, deck):
    return [name for name, shown in CARDS_SHOWN.items() if name in cards and shown <= len(deck)]


def choose_with_duality(shown, hand, deck):
    for card in shown:
        if has_both([*hand, card]):
            return card
    playable_next = playable(shown, deck)
    if playable_next:
        return playable_next[0]
    wanted = [card for card in shown if card in ("A", "B")]
    return min(wanted or shown)


def finds_both(order):
    """Whether a hand of two from a deck in this order comes to hold A and B."""
    hand = list(order[:2])
    deck = list(order[2:])
    while not has_both(hand) and playable(hand, deck):
        played = playable(hand, deck)[0]
        hand.remove(played)
        shown = deck[: CARDS_SHOWN[played]]
        deck = deck[CARDS_SHOWN[played] :]
        if played == "Duality":
            hand.append(choose_with_duality(shown, hand, deck))
        else:
            hand.extend(shown)
    return has_both(hand)


def test_draw_cards_equal_playing_out_every_order(odds):
    orders = set(permutations(["A", "B", "Greed", "Duality", "Upstart", "x", "x"]))
    wins = sum(finds_both(order) for order in orders)

    Path("two.toml").write_text('extends = "ygo-tcg"\nsetup.hand = 2')
    deck = "1 Aaa\n1 Bbb\n1 Pot of Greed\n1 Pot of Duality\n1 Upstart Goblin\n2 Xxx"
    answer = odds(deck, "aaa and bbb", "--effects", "-f", "two.toml")
    assert answer["probability"] == pytest.approx(wins / len(orders))
    assert len(answer["effects"]) == 3


POTS = [
    "2 Pot of Desires\n2 Upstart Goblin",
    "2 Pot of Prosperity\n2 Pot of Duality\n1 Pot of Extravagance",
]
CONDITIONS = ["aaa + bbb and brick=0", "aaa and deck(brick)>=2"]


@pytest.mark.parametrize(("pots", "condition"), sample(product(POTS, CONDITIONS), 2))
def test_sampled_effects_cover_the_exact_odds(pots, condition):
    deck = api.parse_deck(f"3 Aaa\n4 Bbb\n2 Brick\n{pots}\n12 Other\n6 Stardust Dragon", "ygo-tcg")
    exact = api.odds(deck, condition, effects=True)
    sampled = api.odds(deck, condition, effects=True, sample=100_000)
    assert_sample_agrees(exact, sampled)
