"""A goal may ask for a play that is of no other use. It is made, or the answer is a floor."""

from math import comb

import pytest

from tests.simulate.yugioh.lines.made_up import MadeUpDeck, effect, monster, spell, take, trap
from tests.support import EXAMPLES

TCG = ["-f", "ygo-tcg"]
ONE_OF_THREE = 1 - comb(37, 5) / comb(40, 5)


@pytest.fixture
def answers(synced, odds, run_json):
    """Those of `odds`, `combos` and `tune`, for three copies of a card among blanks."""

    def answers(card, goal, *options):
        return [
            odds(f"3 {card}\n37 Blank", goal, *TCG, *options),
            run_json("combos", "deck.txt", "--goal", goal, *TCG, *options),
            run_json("tune", "deck.txt", goal, *TCG, *options),
        ]

    return answers


@pytest.mark.parametrize("goal", ['field("Infinite Impermanence")', "field(trap)"])
def test_a_trap_is_set_for_a_goal_that_asks_for_it(answers, goal):
    results = answers("Infinite Impermanence", goal)
    assert [each["probability"] for each in results] == pytest.approx([ONE_OF_THREE] * 3)
    assert results[0]["bound"] == "exactly"
    assert results[1]["hands"][0]["steps"] == ["Set Infinite Impermanence."]


@pytest.mark.parametrize(
    ("card", "place"),
    [
        ("Necrovalley", "cast"),
        ("Necrovalley", "graveyard"),
        ("Skill Drain", "field"),
        ("Dian Keto the Cure Master", "cast"),
        ("Dian Keto the Cure Master", "graveyard"),
        ("Dimension Shifter", "graveyard"),
    ],
)
def test_a_card_that_is_asked_for_and_not_played_makes_a_floor(answers, card, place):
    for result in answers(card, f'{place}("{card}")'):
        assert result["bound"] == "at least"
        assert card in [each["card"] for each in result["skipped"]]


def test_a_blocked_card_that_is_only_offered_makes_a_floor(synced, odds, run_json):
    deck = "3 Necrovalley\n3 Battle Ox\n34 Blank"
    assert odds(deck, 'field("Battle Ox")', *TCG)["skipped"] == []
    offer = ["--with", "Skill Drain"]
    result = run_json("tune", "deck.txt", 'cast("Skill Drain")', *offer, *TCG)
    assert [(each["card"], each["copies"]) for each in result["skipped"]] == [("Skill Drain", 0)]


def test_going_second_says_that_the_opponent_has_no_cards(answers):
    goal = 'field("Cyber Dragon")'
    for options, is_noted in ([["--second"], True], [[], False]):
        for result in answers("Cyber Dragon", goal, *options):
            assert any("opponent's field" in note for note in result["notes"]) == is_noted


def test_a_later_turn_is_a_floor_even_with_no_line(synced, odds):
    answer = odds("3 Mirror Force\n37 Blank", "cast(trap)", "--turn", "2", *TCG)
    assert (answer["probability"], answer["bound"]) == (0, "at least")


@pytest.mark.parametrize(
    ("other", "bound"), [("Dragonpulse Magician", "at least"), ("Battle Ox", "exactly")]
)
def test_scales_that_allow_a_pendulum_summon_make_a_floor(synced, odds, other, bound):
    deck = f"3 Flash Knight\n3 {other}\n3 Summoned Skull\n31 Blank"
    assert odds(deck, 'field("Summoned Skull")', *TCG)["bound"] == bound


def test_a_field_spell_is_set_over_another_to_send_it_to_the_gy():
    deck = MadeUpDeck(spell("Old", kind="Field"), spell("New", kind="Field"))
    found = deck.finder.smallest_hands(deck.goal("graveyard", "Old"))
    assert [[card.name for card in line.hand] for line in found.lines] == [["Old", "New"]]


def test_a_card_is_set_to_empty_the_hand():
    no_hand = [{"in": "hand", "at_least": 0, "at_most": 0}]
    hermit = monster("Hermit", effect("main phase", take("Prize"), if_=no_hand))
    deck = MadeUpDeck(hermit, trap("Snare"), monster("Prize"), hand_size=2)
    assert deck.reaches("Hermit", "Snare") == {"Prize"}


def test_a_spell_that_does_nothing_is_tried_for_a_card_that_waits_for_one():
    waits = effect("card activated", take("Prize"), event={"of": "is:spell"})
    idle = spell("Idle", effect("activated", {"pay": 100}))
    deck = MadeUpDeck(monster("Watcher", waits), idle, monster("Prize"))
    found = deck.finder.smallest_hands(deck.goal("hand", "Prize"))
    assert ["Watcher", "Idle"] in [[card.name for card in line.hand] for line in found.lines]


def test_the_odds_rest_on_lines_without_their_needless_needs(synced, run_json):
    deck = EXAMPLES / "yugioh" / "branded-despia.txt"
    goal = 'field("Mirrorjade the Iceblade Dragon")'
    listed = run_json("combos", deck, "--goal", goal)["probability"]
    assert run_json("odds", deck, goal)["probability"] >= listed > 0
