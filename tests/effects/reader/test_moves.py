"""What an effect does with cards."""

import pytest

from tests.effects.reader.texts import DISCARD_STEP, MOTH, SEARCH, SEARCH_STEP, SPELL, table, tables

A_MOTH = '1 "Moth" monster'
SUMMON = f"Special Summon {A_MOTH} from your Deck"


@pytest.mark.parametrize(
    ("text", "origin", "keys"),
    [
        (f"Add {A_MOTH} from your Deck or GY to your hand.", ["deck", "graveyard"], {"to": "hand"}),
        ('Add 1 of your banished "Moth" monsters to your hand.', "banished", {"to": "hand"}),
        (f"Send {A_MOTH} from your Deck to the GY.", "deck", {"to": "graveyard"}),
        (f"Shuffle {A_MOTH} from your GY into the Deck.", "graveyard", {"to": "deck"}),
        (f"Place {A_MOTH} from your hand on top of your Deck.", "hand", {"to": "top of deck"}),
        (
            f"Banish {A_MOTH} from your Deck, face-down.",
            "deck",
            {"to": "banished", "face_down": True},
        ),
        (f"Destroy {A_MOTH} in your hand.", "hand", {"how": "destroy"}),
        (f"{SUMMON} in Defense Position.", "deck", {"to": "field"}),
        (f"{SUMMON} in face-down Defense Position.", "deck", {"to": "field", "face_down": True}),
        (
            f"{SUMMON}, ignoring its Summoning conditions.",
            "deck",
            {"to": "field", "ignoring_conditions": True},
        ),
    ],
)
def test_a_move_has_an_origin_and_an_end(text, origin, keys):
    assert table(text, SPELL)["do"] == [{"move": 1, "of": MOTH, "from": origin, **keys}]


@pytest.mark.parametrize(
    ("words", "keyword"),
    [
        ("negate its effects", "negated"),
        ("it cannot activate its effects", "cannot activate effects"),
        ("it cannot be Tributed", "cannot be tributed"),
        ("destroy it during the End Phase", "leaves at end of turn"),
        ("banish it when it leaves the field", "banished on leaving"),
    ],
)
def test_a_summoned_monster_keeps_its_drawback(words, keyword):
    summon, drawback = table(f"{SUMMON}, but {words}.", SPELL)["do"]
    assert drawback == {"grant": summon["label"], "gains": {"keywords": keyword}}


@pytest.mark.parametrize(
    ("words", "step"),
    [
        ("then discard 1 card", DISCARD_STEP),
        ("and if you do, discard 1 card", DISCARD_STEP),
        ("then you can discard 1 card", {**DISCARD_STEP, "optional": True}),
        ("then draw 2 cards", {"draw": 2}),
        ("then send the top 4 cards of your Deck to the GY", {"mill": 4}),
    ],
)
def test_steps_keep_their_order(words, step):
    assert table(f"{SEARCH[:-1]}, {words}.", SPELL)["do"] == [SEARCH_STEP, step]


def test_each_choice_is_an_effect():
    effects = tables(f"Activate 1 of these effects;\n● {SEARCH}\n● Draw 1 card.", SPELL)
    assert [effect["do"] for effect in effects] == [[SEARCH_STEP], [{"draw": 1}]]


def test_tokens():
    text = 'Special Summon 2 "Moth Tokens" (Insect/WIND/Level 2/ATK 100/DEF 200).'
    [step] = table(text, SPELL)["do"]
    kind = {"name": "Moth Token", "race": "Insect", "attribute": "WIND"}
    assert step == {"token": 2, "gains": {**kind, "level": 2, "atk": 100, "def": 200}}


@pytest.mark.parametrize(
    ("words", "using"),
    [
        ("using monsters you control as material", {"from": "field"}),
        (
            "by banishing Fusion Materials mentioned on it from your GY",
            {"from": "graveyard", "to": "banished"},
        ),
    ],
)
def test_a_fusion_summon_says_where_its_materials_are(words, using):
    text = f'Fusion Summon 1 "Moth" Fusion Monster from your Extra Deck, {words}.'
    [step] = table(text, SPELL)["do"]
    assert (step["summon"], step["using"]) == ("fusion", using)


@pytest.mark.parametrize(("words", "is_exact"), [("equal", True), ("equal or exceed", False)])
def test_a_ritual_summon_may_need_exact_levels(words, is_exact):
    text = (
        'Ritual Summon 1 "Moth" Ritual Monster from your hand, by Tributing monsters from your '
        f"hand or field whose total Levels {words} the Level of the Ritual Monster."
    )
    [step] = table(text, SPELL)["do"]
    assert step["using"].get("exact_levels", False) == is_exact


def test_an_equip_spell_needs_a_monster_that_may_wear_it():
    effect = table("Equip only to an Insect monster.", "Spell Equip")
    [wearer] = effect["cost"]
    assert 'race="Insect"' in wearer["of"]
    assert effect["do"] == [{"move": "self", "to": "equipped", "host": wearer["label"]}]
