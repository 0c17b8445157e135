"""What must be so before an effect is used."""

import pytest

from tests.effects.reader.texts import (
    INSECT,
    NONE,
    SEARCH,
    SEARCH_STEP,
    SPELL,
    WICK,
    helps,
    read,
    table,
)

CONTROLS_A_WICK = {"of": WICK, "in": "field"}


@pytest.mark.parametrize(
    ("words", "conditions"),
    [
        ('you control a "Wick" monster', [CONTROLS_A_WICK]),
        ('you control 2 or more "Wick" monsters', [{**CONTROLS_A_WICK, "at_least": 2}]),
        ('you control no "Wick" monsters', [{**CONTROLS_A_WICK, **NONE}]),
        ("you control no cards", [{"in": "field", **NONE}]),
        (
            "you have exactly 3 Insect monsters in your GY",
            [{"of": INSECT, "in": "graveyard", "at_least": 3, "at_most": 3}],
        ),
        (
            'you control a "Wick" monster and you have a Spell in your GY',
            [CONTROLS_A_WICK, {"of": "is:spell", "in": "graveyard"}],
        ),
        (
            'you control a "Wick" monster or you have a Spell in your GY',
            [{"any": [CONTROLS_A_WICK, {"of": "is:spell", "in": "graveyard"}]}],
        ),
        (
            'all monsters you control are "Wick" monsters',
            [CONTROLS_A_WICK, {"of": f"is:monster -({WICK})", "in": "field", **NONE}],
        ),
        (
            'a "Wick" monster was sent to your GY this turn',
            [{"of": WICK, "happened": "sent to graveyard"}],
        ),
    ],
)
def test_a_condition_counts_cards(words, conditions):
    assert table(f"If {words}: {SEARCH}", SPELL)["if"] == conditions


def test_an_empty_field_of_the_opponents_is_taken_for_granted():
    effect = table(f"If your opponent controls no monsters: {SEARCH}", SPELL)
    assert effect == {"when": "activated", "do": [SEARCH_STEP]}


@pytest.mark.parametrize(
    "words",
    [
        "your opponent controls a monster",
        'you control a "Wick" monster and your opponent controls a monster',
        "your LP are lower than your opponent's",
        "the moon is full",
        'you control a "Wick" monster and the moon is full',
    ],
)
def test_a_condition_that_is_not_met_or_not_known_stops_the_effect(words):
    assert not helps(read(f"If {words}: {SEARCH}", SPELL))


def test_a_condition_on_one_step_leaves_the_others_alone():
    text = f"{SEARCH[:-1]}, then, if you have 4 or more Spells in your GY, draw 1 card."
    condition = {"of": "is:spell", "in": "graveyard", "at_least": 4}
    assert table(text, SPELL) == {
        "when": "activated",
        "do": [SEARCH_STEP, {"draw": 1, "if": [condition]}],
    }
