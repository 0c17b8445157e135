"""The words before an effect's semicolon."""

import pytest

from tests.effects.reader.texts import (
    ADD,
    DISCARD_STEP,
    INSECT,
    SEARCH_STEP,
    SPELL,
    WICK,
    helps,
    read,
    table,
)

TARGET = {"choose": 1, "of": WICK, "from": "graveyard", "label": "target"}


@pytest.mark.parametrize(
    ("words", "cost"),
    [
        ("discard 1 card", DISCARD_STEP),
        (
            "discard 2 other Insect monsters",
            {**DISCARD_STEP, "move": 2, "of": INSECT, "except": "self"},
        ),
        ("pay 700 LP", {"pay": 700}),
        ("pay half your LP", {"pay": "half"}),
        ("Tribute this card", {"move": "self", "how": "tribute"}),
        (
            'Tribute 1 "Wick" monster',
            {"move": 1, "of": WICK, "from": "monster zone", "how": "tribute"},
        ),
        ('reveal 1 "Wick" monster in your hand', {"reveal": 1, "of": WICK, "from": "hand"}),
        ("detach 2 materials from this card", {"move": 2, "from": "materials", "to": "graveyard"}),
        ("banish 3 cards from your GY", {"move": 3, "from": "graveyard", "to": "banished"}),
        ("send the top 2 cards of your Deck to the GY", {"mill": 2}),
    ],
)
def test_a_cost_is_kept_apart_from_the_effect(words, cost):
    effect = table(f"You can {words}; {ADD}")
    assert effect["cost"] == [cost]
    assert effect["do"] == [SEARCH_STEP]


@pytest.mark.parametrize("pronoun", ["it", "that target", "that monster"])
def test_a_pronoun_means_the_target(pronoun):
    effect = table(f'Target 1 "Wick" monster in your GY; add {pronoun} to your hand.', SPELL)
    assert effect["cost"] == [TARGET]
    assert effect["do"] == [{"move": "target", "to": "hand"}]


def test_a_cost_is_paid_before_the_target_is_picked():
    text = 'Discard 1 card, then target 1 "Wick" monster in your GY; Special Summon it.'
    assert table(text, SPELL)["cost"] == [DISCARD_STEP, TARGET]


def test_a_choice_of_costs():
    effect = table(f"You can either pay 700 LP, or discard 1 card; {ADD}")
    assert effect["cost"] == [{"either": [[{"pay": 700}], [DISCARD_STEP]]}]


def test_an_effect_may_compare_with_what_was_paid():
    text = 'Discard 1 Insect monster; add 1 "Moth" monster with a different Attribute'
    effect = table(f"{text} from your Deck to your hand.", SPELL)
    [paid] = effect["cost"]
    [search] = effect["do"]
    assert search["relation"] == [{"is": "different", "to": paid["label"], "fields": "attribute"}]


@pytest.mark.parametrize(
    "text",
    [
        f"You can whistle; {ADD}",
        f"You can discard 1 card and whistle; {ADD}",
        f"You can remove 2 Wax Counters from this card; {ADD}",
        f"You can target 1 card your opponent controls; destroy it, and if you do, {ADD}",
    ],
)
def test_a_cost_that_cannot_be_paid_stops_the_effect(text):
    assert not helps(read(text))
