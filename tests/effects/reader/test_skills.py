"""Speed Duel Skills."""

import pytest

from tests.effects.reader.texts import ADD, DISCARD_STEP, SEARCH_STEP, helps, read, table

SKILL = "Skill"
FLIP = "Flip this card over when you activate this Skill."


@pytest.mark.parametrize(
    ("text", "when"),
    [
        (f"At the start of the Duel, {ADD}", "start of duel"),
        (f"During your Main Phase, you can {ADD}", "main phase"),
        (f"{FLIP}\nOnce per Duel, you can {ADD}", "main phase"),
        (f"{FLIP}\nOnce per turn, you can {ADD}", "main phase"),
        (
            f"At the start of the Duel, flip this card over.\nOnce per Duel, you can {ADD}",
            "main phase",
        ),
    ],
)
def test_a_skill_is_used_once(text, when):
    assert table(text, SKILL) == {"when": when, "do": [SEARCH_STEP], "limit": "once per duel"}


def test_a_timing_may_have_a_sentence_of_its_own():
    text = f"{FLIP}\nActivate this Skill during your Main Phase. Discard 1 card, then {ADD}"
    effect = table(text, SKILL)
    assert (effect["when"], effect["do"]) == ("main phase", [DISCARD_STEP, SEARCH_STEP])


@pytest.mark.parametrize(
    "text",
    [
        f"During your Draw Phase, you can {ADD}",
        f"During your opponent's turn, you can {ADD}",
        f"Once per Duel, you can {ADD}\nYour Deck must hum.",
    ],
)
def test_a_skill_for_later_or_with_an_unknown_rule_is_not_played(text):
    assert not helps(read(f"{FLIP}\n{text}", SKILL))


@pytest.mark.parametrize(
    "condition",
    [
        'If you control a "Wick" monster, you can flip this card face-up.',
        'You can activate this Skill while you control a "Wick" monster.',
        "In your Draw Phase, you can pay 700 LP to activate this Skill.",
    ],
)
def test_a_condition_in_a_sentence_of_its_own_is_not_dropped(condition):
    assert not helps(read(f"{condition}\nDiscard 1 card, then {ADD}", SKILL))
