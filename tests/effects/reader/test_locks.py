"""What a card forbids its own player."""

import pytest

from tests.effects.reader.texts import (
    ADD,
    INSECT,
    SEARCH,
    SEARCH_STEP,
    SPELL,
    table,
    tables,
    written,
)
from tests.simulate.yugioh.lines.made_up import MadeUpDeck, monster

NO_SUMMON = {"no": "special summon"}
ONLY_INSECTS = {**NO_SUMMON, "of": f"-({INSECT})"}


@pytest.mark.parametrize(
    ("words", "lock"),
    [
        ("you cannot Special Summon for the rest of this turn", NO_SUMMON),
        ("you cannot Special Summon this turn, except Insect monsters", ONLY_INSECTS),
        ("for the rest of this turn, you can only Special Summon Insect monsters", ONLY_INSECTS),
        (
            "you cannot Special Summon from the Extra Deck this turn, except Insect monsters",
            {**ONLY_INSECTS, "from": "extra deck"},
        ),
        ("you cannot Special Summon Insect monsters this turn", {**NO_SUMMON, "of": INSECT}),
        ("you cannot Link Summon this turn", {"no": "link summon"}),
        ("you cannot Normal Summon/Set this turn", {"no": "normal summon"}),
        ("you cannot draw cards by card effects this turn", {"no": "draw"}),
        (
            "you cannot activate monster effects this turn",
            {"no": "activation", "of": 'state="monster card"'},
        ),
    ],
)
def test_a_lock_follows_the_effect(words, lock):
    assert table(f"{SEARCH[:-1]}, also {words}.", SPELL)["do"] == [SEARCH_STEP, {"lock": lock}]


def test_a_lock_on_the_whole_turn_is_part_of_playing_the_card():
    lock = "You cannot Special Summon the turn you activate this card, except Insect monsters."
    effect = table(f"{SEARCH} {lock}", SPELL)
    assert effect["cost"] == [{"lock": {**ONLY_INSECTS, "lasts": "whole turn"}}]


def test_a_lock_on_either_effect_goes_with_both():
    effects = tables(
        f"During your Main Phase: You can {ADD} If this card is banished: You can draw 1 card. "
        "You cannot Special Summon the turn you activate either of this card's effects."
    )
    cost = [{"lock": {**NO_SUMMON, "lasts": "whole turn"}}]
    assert [effect["cost"] for effect in effects] == [cost, cost]


@pytest.mark.parametrize("subject", ["You cannot", "Neither player can"])
def test_a_lock_with_no_timing_always_holds(subject):
    effect = table(f"{subject} Special Summon monsters, except Insect monsters.")
    assert effect == {"when": "always", "do": [{"lock": ONLY_INSECTS}]}


def test_a_lock_may_last_while_a_summoned_monster_stays():
    text = (
        'Special Summon 1 "Moth" monster from your Deck, '
        "but you cannot Special Summon while it is face-up on the field."
    )
    summon, lock = table(text, SPELL)["do"]
    assert lock == {"lock": {**NO_SUMMON, "lasts": "while on field", "card": summon["label"]}}


def test_a_lock_on_other_summons_spares_the_cards_own():
    text = (
        'Special Summon 1 "Moth" monster from your Deck. '
        "You cannot Summon other monsters the turn you activate this card."
    )
    deck = MadeUpDeck(written("Call", text, SPELL), monster("Moth"), monster("Ox"))
    assert deck.reaches("Call") == {"Moth"}
    assert not deck.can_have("field", ["Moth", "Ox"], hand=["Call", "Ox"])
