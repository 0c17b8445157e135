"""Text from before the colon and the semicolon reads as its modern wording does."""

import pytest

from tests.effects.reader.texts import (
    ADD,
    INSECT,
    MONSTER,
    SEARCH,
    SEARCH_STEP,
    SPELL,
    helps,
    read,
    table,
    tables,
)


@pytest.mark.parametrize(
    ("kind", "old", "modern"),
    [
        (
            MONSTER,
            f"When this card is Normal Summoned, you can {ADD}",
            f"When this card is Normal Summoned: You can {ADD}",
        ),
        (
            MONSTER,
            f"When this card is removed from play, {ADD}",
            f"If this card is banished: {SEARCH}",
        ),
        (
            MONSTER,
            f"Once per turn, you can discard 1 card to {ADD}",
            f"Once per turn: You can discard 1 card; {ADD}",
        ),
        (MONSTER, f"You can Tribute this card to {ADD}", f"You can Tribute this card; {ADD}"),
        (SPELL, f"Pay 700 Life Points to {ADD}", f"Pay 700 LP; {ADD}"),
        (
            SPELL,
            "Remove from play 1 Insect-Type monster from your Graveyard.",
            "Banish 1 Insect monster from your GY.",
        ),
        (
            MONSTER,
            "This card cannot be Normal Summoned or Set. This card can only be Special Summoned "
            "by removing from play 4 Insect-Type monsters in your Graveyard.",
            "Cannot be Normal Summoned/Set. Must be Special Summoned "
            "by banishing 4 Insect monsters from your GY.",
        ),
    ],
)
def test_old_words_mean_the_same(kind, old, modern):
    assert tables(modern, kind)
    assert tables(old, kind) == tables(modern, kind)


@pytest.mark.parametrize(
    "condition",
    ["Activate only when your opponent declares an attack.", "Activate only if the moon is full."],
)
def test_a_condition_in_its_own_sentence_is_not_dropped(condition):
    assert not helps(read(f"{condition} {SEARCH}", SPELL))


def test_a_cost_may_have_a_sentence_of_its_own():
    effect = table(f"Tribute 1 Insect monster. {SEARCH}", SPELL)
    assert effect["cost"][0]["how"] == "tribute"
    assert effect["do"] == [SEARCH_STEP]


def test_so_may_a_condition():
    effect = table(f"Activate only while you control an Insect monster. {SEARCH}", SPELL)
    assert effect["if"] == [{"of": INSECT, "in": "field"}]
    assert effect["do"] == [SEARCH_STEP]
