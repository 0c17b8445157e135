"""The odds from a few lines, against searching every hand of small decks by itself."""

import random
from collections import Counter
from itertools import combinations, permutations
from math import comb
from pathlib import Path

import pytest

from deckcli.decklists import submissions
from deckcli.services.dealing import open_draw_pile
from deckcli.services.goal_hands import find_goal_hands
from deckcli.services.lines import open_line_finder
from deckcli.services.odds import OddsRequest, calculate_odds, open_calculator
from deckcli.services.workspace import Workspace
from deckcli.simulate.odds.goals import goal_of
from tests.simulate.odds.support import assert_sample_agrees
from tests.support import sample

ALWAYS = ["Battle Ox", "Celtic Guardian", "Flame Viper", "Dark Magician"]
SOMETIMES = [
    "Bonfire",
    "Reinforcement of the Army",
    "Goblindbergh",
    "Small World",
    "Mystical Elf",
    "Lonefire Blossom",
    "Tytannial, Princess of Camellias",
]
CONDITIONS = [
    '"Dark Magician"',
    '"Celtic Guardian" and "Flame Viper"',
    'field("Gem-Knight Pearl")',
    'field(monster) and ("Celtic Guardian" or "Flame Viper")>=2',
    'graveyard(monster) or field("Dark Magician")',
    "distinct(monster)>=3 and cast(spell)",
]


def open_deck(text, hand_size):
    Path("deck.txt").write_text(text)
    Path("small.toml").write_text(f'extends = "ygo-tcg"\nsetup.hand = {hand_size}')
    workspace = Workspace()
    submission = submissions.from_argument("deck.txt")
    return workspace, open_draw_pile(workspace, submission, workspace.find_format("small.toml"))


def share_of_hands_that_get_there(workspace, deck, condition):
    calculator = open_calculator(workspace, deck, OddsRequest())
    goal = goal_of(calculator.read(condition))
    hand_size = deck.pile.setup.hand
    finder = open_line_finder(workspace, deck.pile, calculator.odds_file, hand_size)
    wins = 0
    for hand, ways in Counter(combinations(deck.pile.cards(), hand_size)).items():
        attempt = finder.attempt(hand, goal, positions=5_000)
        assert attempt.line or attempt.is_complete
        wins += ways * bool(attempt.line)
    return wins / comb(deck.pile.size, hand_size)


@pytest.mark.parametrize("seed", sample(range(36), 6))
def test_the_odds_equal_searching_every_hand(seed):
    picker = random.Random(seed)
    lines = [f"{picker.randint(1, 2)} {name}" for name in ALWAYS + picker.sample(SOMETIMES, 5)]
    text = "\n".join([*lines, "5 Blank", "Extra", "1 Gem-Knight Pearl"])
    workspace, deck = open_deck(text, hand_size=4)
    condition = CONDITIONS[seed % len(CONDITIONS)]

    truth = share_of_hands_that_get_there(workspace, deck, condition)
    answer = calculate_odds(workspace, deck, condition, OddsRequest(play_effects=True)).answer
    assert answer.odds.probability == pytest.approx(truth)
    hands = find_goal_hands(workspace, open_calculator(workspace, deck, OddsRequest()), condition)
    assert hands.odds.probability <= truth + 1e-9
    assert hands.odds.probability == pytest.approx(truth) or not hands.has_tried_every_hand


DISCARDING_DRAWS = """
[[effects."Pot of Greed"]]
when = "activated"
do = [{ draw = 3 }, { move = 2, from = "hand", how = "discard" }]

[[effects."Upstart Goblin"]]
when = "activated"
cost = [{ move = 1, of = "level=7", from = "hand", how = "discard" }]
do = [{ draw = 2 }]

[effects]
"Pot of Desires" = { banish = 1, draw = 2, once_per_turn = true }
"""


def finds_viper_and_ox(order):
    """A hand of two can keep only two cards, so it has no room for the Dark Magician."""
    hand = set(order[:2])
    if "Pot of Greed" in hand:
        hand.update(order[2:5])
    return "Battle Ox" in hand and not hand.isdisjoint(["Flame Viper", "Bonfire"])


def test_a_draw_with_discards_equals_playing_out_every_order(odds):
    cards = ["Battle Ox", "Flame Viper", "Bonfire", "Pot of Greed", "Dark Magician", "Xx", "Xx"]
    orders = list(permutations(cards))
    open_deck("\n".join(f"1 {name}" for name in cards), hand_size=2)
    Path("deck.odds.toml").write_text(DISCARDING_DRAWS)
    arguments = [Path("deck.txt").read_text(), "--effects", "-f", "small.toml"]

    answer = odds(*arguments, '"Battle Ox" and "Flame Viper"')
    assert answer["probability"] == pytest.approx(sum(map(finds_viper_and_ox, orders)) / 5040)
    assert odds(*arguments, "monster>=3")["probability"] == 0


def test_a_draw_with_a_cost_needs_a_card_to_pay_with(odds):
    Path("deck.odds.toml").write_text(DISCARDING_DRAWS)
    deck = "1 Battle Ox\n1 Upstart Goblin\n1 Dark Magician\n37 Blank"
    with_both_and_no_ox = comb(37, 3) / comb(40, 5)
    answer = odds(deck, '"Battle Ox"', "--effects")
    assert answer["probability"] == pytest.approx(5 / 40 + with_both_and_no_ox * 2 / 35)


@pytest.mark.parametrize(
    "condition",
    ['field("Tytannial, Princess of Camellias")', 'field("Battle Ox") and "Dark Magician"=0'],
)
def test_samples_cover_the_exact_odds_of_draws_and_lines(condition):
    pots = "1 Pot of Greed\n2 Upstart Goblin\n1 Pot of Desires\n1 Pot of Duality"
    monsters = (
        "2 Lonefire Blossom\n1 Tytannial, Princess of Camellias\n1 Battle Ox\n3 Dark Magician"
    )
    workspace, deck = open_deck(f"{pots}\n{monsters}\n14 Blank", hand_size=3)
    Path("deck.odds.toml").write_text(DISCARDING_DRAWS)
    exact, sampled = (
        calculate_odds(workspace, deck, condition, request).answer.odds
        for request in (OddsRequest(always_exact=True), OddsRequest(samples=100_000))
    )
    assert_sample_agrees(exact, sampled)
