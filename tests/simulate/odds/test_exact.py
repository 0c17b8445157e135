"""Exact odds against worked answers, and against trying every deal."""

import random
from collections.abc import Callable
from fractions import Fraction
from itertools import combinations, permutations
from pathlib import Path
from typing import NamedTuple

import pytest

from deckcli import api
from tests.simulate.odds.support import (
    GOOD_OPENING,
    ODDS_OF_GOOD_OPENING,
    SKETCH,
    assert_sample_agrees,
)
from tests.support import sample

TAGS = "abc"
HAND_SIZE = 3
SHIELDS = 2


@pytest.mark.parametrize(
    ("deck", "arguments", "percent"),
    [
        ("3 Target\n37 Other", [], 33.7551),
        ("3 Target\n37 Other", ["--second"], 39.4332),
        ("3 Target\n37 Other", ["--turn", "2"], 39.4332),
        ("3 Target\n37 Other", ["-f", "ygo-goat"], 39.4332),
        ("3 Target\n37 Other", ["-f", "ygo-rush"], 33.7551),
        ("3 Target\n37 Other", ["-f", "ygo-rush", "--turn", "2"], 58.9069),
        ("3 Target\n37 Other", ["-f", "ygo-rush", "--turn", "2", "--plays", "0"], 39.4332),
        ("3 Target\n37 Other\n1 Stardust Dragon\nSide\n3 Target", [], 33.7551),
        ("3 Target\n17 Other", ["-f", "ygo-speed"], 50.8772),
        ("Skill: Heavy Metal Raiders\n3 Target\n17 Other", ["-f", "ygo-speed"], 40.3509),
        ("3 Target\n3 Pot of Desires\n34 Other", ["--effects"], 37.7412),
        ("3 Target\n3 Digger\n34 Other", ["--effect", "Digger=banish 10, draw 2, once"], 37.7412),
        ("3 Target\n3 Pot of Prosperity\n34 Other", ["--effects"], 33.7551),
    ],
)
def test_three_copies(odds, deck, arguments, percent):
    answer = odds(deck, "target", *arguments)
    assert round(100 * answer["probability"], 4) == percent
    assert answer["method"] == "exact"


def test_a_starter_a_hand_trap_and_no_brick(odds):
    assert odds(SKETCH, GOOD_OPENING)["probability"] == ODDS_OF_GOOD_OPENING


def test_twenty_pairs(odds):
    pairs = [(group, (group + 1) % 15) for group in range(15)]
    pairs += [(0, 5), (1, 7), (2, 9), (3, 11), (4, 13)]
    deck = "".join(f"3 Card {group} [g{group}]\n" for group in range(15)) + "15 Other"
    condition = " or ".join(f"g{first} + g{second}" for first, second in pairs)
    answer = odds(deck, condition, "--second")
    assert answer["probability"] == 37_479_395 / 50_063_860
    assert answer["method"] == "exact"


@pytest.mark.parametrize(("count", "percent"), [(0, 30.604), (1, 43.720), (2, 21.106), (3, 4.221)])
def test_shield_triggers(odds, count, percent):
    answer = odds("8 Terror Pit\n32 Corile", f"shields({{is:shield-trigger}})={count}")
    assert round(100 * answer["probability"], 3) == percent


class TaggedCard(NamedTuple):
    name: str
    tags: frozenset[str]


class RandomCondition(NamedTuple):
    text: str
    is_met: Callable[[dict[str, list[TaggedCard]]], bool]
    """A plain test of the cards in each place, which shares no code with the solver."""


def random_deck(dice):
    """Up to twelve cards of six names, among which every tag appears."""
    tags_by_card = [frozenset(tag) for tag in TAGS]
    for _ in range(3):
        tags_by_card.append(frozenset(dice.sample(TAGS, dice.randrange(3))))
    cards = []
    for letter, tags in zip("ABCDEF", tags_by_card, strict=True):
        copies = dice.choice([1, 1, 2])
        cards.extend([TaggedCard(f"Card {letter}", tags)] * copies)
    return cards


def random_condition(dice, depth=2):
    place = dice.choice(["hand", "hand", "deck", "shields"])
    distinct = dice.random() < 0.3
    kinds = ["count", "count", "combo"]
    if depth:
        kinds += ["and", "or", "not"]
    kind = dice.choice(kinds)
    if kind == "count":
        return random_count(dice, place, distinct)
    if kind == "combo":
        return random_combo(dice, place, distinct)

    left = random_condition(dice, depth - 1)
    right = random_condition(dice, depth - 1)
    if kind == "not":
        return RandomCondition(f"not ({left.text})", lambda deal: not left.is_met(deal))
    combine = any if kind == "or" else all
    return RandomCondition(
        f"({left.text}) {kind} ({right.text})",
        lambda deal: combine([left.is_met(deal), right.is_met(deal)]),
    )


def random_count(dice, place, distinct):
    tags = dice.sample(TAGS, dice.choice([1, 1, 2]))
    least = dice.randrange(3)
    most = least + dice.choice([0, 1, 9])

    def is_met(deal):
        cards = set(deal[place]) if distinct else deal[place]
        matches = [card for card in cards if card.tags.intersection(tags)]
        return least <= len(matches) <= most

    group = in_functions(" or ".join(tags), place, distinct)
    return RandomCondition(f"{group}={least}..{most}", is_met)


def random_combo(dice, place, distinct):
    tags = dice.choices(TAGS, k=dice.choice([2, 3]))

    def is_met(deal):
        cards = set(deal[place]) if distinct else deal[place]
        for chosen in permutations(cards, len(tags)):
            if all(tag in card.tags for tag, card in zip(tags, chosen, strict=True)):
                return True
        return False

    return RandomCondition(in_functions(" + ".join(tags), place, distinct), is_met)


def in_functions(text, place, distinct):
    if distinct:
        text = f"distinct({text})"
    return f"{place}({text})"


def every_deal(cards):
    indexes = set(range(len(cards)))
    for hand in combinations(indexes, HAND_SIZE):
        for shields in combinations(indexes.difference(hand), SHIELDS):
            yield {
                "hand": [cards[index] for index in hand],
                "shields": [cards[index] for index in shields],
                "deck": [cards[index] for index in indexes.difference(hand, shields)],
            }


@pytest.mark.parametrize("seed", sample(range(40), 15))
def test_exact_odds_equal_brute_force(seed):
    dice = random.Random(seed)
    cards = random_deck(dice)
    condition = random_condition(dice)
    outcomes = [condition.is_met(deal) for deal in every_deal(cards)]

    setup = f"setup = {{ hand = {HAND_SIZE}, shields = {SHIELDS} }}"
    Path("small.toml").write_text(f'extends = "dm-open"\n{setup}')
    text = "".join(f"1 {card.name} [{', '.join(card.tags)}]\n" for card in cards)
    deck = api.parse_deck(text, "small.toml")
    exact = api.odds(deck, condition.text, "small.toml")
    assert exact.probability == float(Fraction(sum(outcomes), len(outcomes))), condition.text

    sampled = api.odds(deck, condition.text, "small.toml", sample=20_000, seed=seed)
    assert_sample_agrees(exact, sampled)
