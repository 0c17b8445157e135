"""The fields that a sync derives from Duel Masters card text, for the simulator to play."""

from collections import Counter

import pytest

from deckcli.cards.sources.duel_masters.abilities import fields_from_text
from deckcli.services.workspace import Workspace


def test_card_text_with_other_line_ends_and_markup(run_json, synced):
    [keen] = run_json("card", "Keen, the Mobile Sage")["cards"]
    assert keen["fields"]["ability"] == ["blocker", "cannot attack players"]
    [aeropica] = run_json("card", "Aeropica")["cards"]
    assert "\nTap: " in aeropica["fields"]["text"]
    assert "$" not in aeropica["fields"]["text"]


def test_the_abilities_found_in_the_english_cards(synced):
    formats = Workspace().formats
    card_pool = formats.card_pool(formats.find("dm-01-12"))
    every_card = list(card_pool.catalogue.cards())
    cards = [card for card in every_card if card_pool.contains(card)]
    assert len(cards) == 890

    abilities = Counter()
    for card in cards:
        abilities.update(card.values("ability"))
    expected = {
        "shield trigger": 77,
        "blocker": 92,
        "charger": 15,
        "speed attacker": 11,
        "double breaker": 109,
        "triple breaker": 12,
    }
    assert {ability: abilities[ability] for ability in expected} == expected

    races = set()
    for card in every_card:
        races.update(card.values("race"))
    evolutions_by_races = Counter()
    for card in cards:
        if "Evolution" not in card.values("type"):
            continue
        assert set(card.values("evolves_from")) <= races
        if "vortex" in card.values("ability"):
            evolutions_by_races["both"] += 1
        else:
            evolutions_by_races[min(3, len(card.values("evolves_from")))] += 1
    assert evolutions_by_races == {1: 53, 2: 5, "both": 5, 3: 3}


@pytest.mark.parametrize(
    ("text", "mark", "removal"),
    [
        ("Destroy 1 of your opponent's dancing creatures.", "text", True),
        ("Choose a sleepy creature in the battle zone and return it to the toy box.", "text", True),
        ("At noon, return all your other creatures to the toy box.", "drawback", False),
        ("At noon, you may return all your other creatures to the toy box.", "text", False),
        ("At noon, destroy all creatures that snore.", "drawback", True),
        (
            "When this creature is destroyed at noon, destroy all creatures that snore.",
            "text",
            True,
        ),
        ("$tap Move a pebble from your mana zone to your pocket.", "text", False),
        ("At noon, move a pebble from your mana zone to your pocket.", "drawback", False),
        ("At noon, tap this creature.", "drawback", False),
        ("The wind can't tap this creature.", "text", False),
        ("Power attacker +50", None, False),
    ],
)
def test_a_drawback_is_a_cost_that_cannot_be_avoided(text, mark, removal):
    fields = fields_from_text(text, "Creature", ())
    assert (fields.get("unmodelled"), "removal" in fields.get("ability", ())) == (mark, removal)


def test_part_of_a_race_is_a_whole_word():
    fields = fields_from_text(
        "Evolution: put on anything that has Kite in its race",
        "Creature",
        {"Paper Kite", "Kiteling"},
    )
    assert fields == {"evolves_from": ["Paper Kite"]}
