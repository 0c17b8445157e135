"""A line is told as steps that a player can follow."""

import pytest

from deckcli.reports.steps import steps_of
from tests.simulate.yugioh.lines.made_up import (
    MadeUpDeck,
    bring,
    effect,
    made_of,
    monster,
    skill,
    spell,
    take,
)

ONCE = "once per turn"
PRIZE = monster("Prize", level=8)


def steps_to(target, hand, *cards):
    deck = MadeUpDeck(*cards)
    return steps_of(deck.reach(*hand).line_to(deck.cards[target]), deck.pile.deck.game)


def link(name, rating, arrows, *effects, of=""):
    materials = made_of((rating, of))
    return monster(name, materials, *effects, kind="Link Effect", link=rating, arrows=arrows)


def test_a_spell_is_one_step_with_its_costs():
    costs = [{"pay": 800}, {"move": 2, "from": "hand", "how": "discard"}]
    search = spell("Search", effect("activated", take("Prize"), {"draw": 1}, cost=costs))
    assert steps_to("Prize", ["Search"], search, PRIZE) == [
        "Activate Search, paying 800 LP and discarding 2 spare cards: "
        "add Prize from the Deck to the hand, then draw 1 card."
    ]


def test_damage_is_taken_and_not_paid():
    search = spell("Search", effect("activated", take("Prize"), {"pay": 700, "told_as": "take"}))
    assert steps_to("Prize", ["Search"], search, PRIZE) == [
        "Activate Search: add Prize from the Deck to the hand, then take 700 damage."
    ]


def test_an_effect_says_where_its_card_is_and_what_it_targets():
    target = {"choose": 1, "of": 'name="Prize"', "from": "graveyard", "label": "it"}
    costs = [{"move": "self", "to": "banished"}, target]
    burial = spell(
        "Burial",
        effect("activated", take("Prize", to="graveyard")),
        effect("main phase", {"move": "it", "to": "field"}, cost=costs, in_="graveyard"),
    )
    assert steps_to("Prize", ["Burial"], burial, PRIZE) == [
        "Activate Burial: send Prize from the Deck to the GY.",
        "Activate the effect of Burial in the GY, banishing this card and targeting Prize in the "
        "GY: Special Summon Prize from the GY.",
    ]


def test_a_summoning_procedure_and_a_tribute_summon():
    cost = [take("Fodder", origin="hand", to="graveyard")]
    jumper = monster("Jumper", effect("procedure", {"move": "self", "to": "field"}, cost=cost))
    king = monster("King", effect("tribute summoned", take("Prize")), level=6)
    hand = ["Jumper", "Fodder", "King"]
    assert steps_to("Prize", hand, jumper, king, monster("Fodder", level=8), PRIZE)[:2] == [
        "Special Summon Jumper from the hand by sending Fodder from the hand to the GY.",
        "Tribute Summon King, Tributing Jumper.",
    ]


def test_an_xyz_summon_and_detaching():
    caller = monster("Twin", effect("normal summoned", bring("Twin")), copies=2)
    detach = {"move": 1, "from": "materials", "to": "graveyard"}
    search = effect("main phase", take("Prize"), cost=[detach], limit=ONCE)
    xyz = monster("Stack", made_of((2, "")), search, kind="Xyz Effect", rank=4)
    assert steps_to("Prize", ["Twin"], caller, xyz, PRIZE) == [
        "Normal Summon Twin.",
        "Activate the effect of Twin: Special Summon Twin from the Deck.",
        "Xyz Summon Stack using 2 copies of Twin.",
        "Activate the effect of Stack, detaching Twin from Stack: "
        "add Prize from the Deck to the hand.",
    ]


def test_a_fusion_summon_says_where_its_materials_come_from_and_go():
    using = {"from": ["hand", "deck"], "to": "banished"}
    fuse = spell("Fuse", effect("activated", {"summon": "fusion", "using": using}))
    fusion = monster("Both", made_of((1, 'name="Left"'), (1, 'name="Right"')), kind="Fusion")
    halves = [monster("Left", level=8), monster("Right", level=8)]
    [step] = steps_to("Both", ["Fuse", "Left"], fuse, fusion, *halves)
    assert step == (
        "Activate Fuse: Fusion Summon Both using Left from the hand and Right from the Deck, "
        "banishing them."
    )


def test_a_chain_is_told_link_by_link():
    call = spell(
        "Call", effect("activated", {"move": 2, "of": "level=3", "from": "deck", "to": "field"})
    )
    first = monster("First", effect("special summoned", {"draw": 1}, mandatory=True), level=3)
    second = monster("Second", effect("special summoned", take("Prize")), level=3)
    assert steps_to("Prize", ["Call"], call, first, second, PRIZE)[1:] == [
        "As Chain Link 1, activate the effect of First.",
        "As Chain Link 2, activate the effect of Second.",
        "Resolve Chain Link 2 (Second): add Prize from the Deck to the hand.",
        "Resolve Chain Link 1 (First): draw 1 card.",
    ]


def test_no_zone_is_named_for_one_link_monster():
    steps = steps_to("Top", ["Body"], monster("Body"), link("Top", 1, ["bottom"]))
    assert steps == ["Normal Summon Body.", "Link Summon Top using Body."]


def test_zones_are_named_when_a_link_monster_needs_an_arrow():
    call = effect("link summoned", bring("Guest"))
    top = link("Top", 1, ["bottom"], call, of='name="Body"')
    below = link("Below", 1, ["left"], of='name="Guest"')
    cards = [monster("Body"), monster("Guest"), top, below]
    assert steps_to("Below", ["Body"], *cards) == [
        "Normal Summon Body.",
        "Link Summon Top to the left Extra Monster Zone using Body.",
        "Activate the effect of Top: Special Summon Guest from the Deck.",
        "Link Summon Below to Main Monster Zone 2 using Guest.",
    ]


def test_a_search_that_waits_for_the_end_phase():
    slow = spell("Slow", effect("activated", {"at_end_of_turn": [take("Prize")]}))
    assert steps_to("Prize", ["Slow"], slow, PRIZE) == [
        "Activate Slow: finish it in the End Phase.",
        "Go to the End Phase.",
        "Finish the effect of Slow: add Prize from the Deck to the hand.",
    ]


def test_a_skill():
    gift = skill("Gift", effect("start of duel", take("Prize"), limit="once per duel"))
    assert steps_to("Prize", [], gift, PRIZE) == [
        "Use the Skill Gift: add Prize from the Deck to the hand."
    ]


@pytest.mark.parametrize(
    ("lock", "words"),
    [
        (
            {"no": "special summon", "of": "-race=Fiend"},
            "no Special Summons for the rest of the turn, except Fiend monsters",
        ),
        (
            {"no": "special summon", "of": "-(is:xyz rank=4)", "from": "extra deck"},
            "no Special Summons from the Extra Deck for the rest of the turn, "
            "except Rank 4 Xyz monsters",
        ),
        ({"no": "link summon", "lasts": "whole turn"}, "no Link Summons all this turn"),
        (
            {"no": "activation", "of": "is:trap", "lasts": "while on field"},
            "no activations of Traps while Vow is on the field",
        ),
        (
            {"no": "summon", "named_as": "self"},
            "no Summons of monsters with that name for the rest of the turn",
        ),
    ],
)
def test_a_step_ends_with_its_lock(lock, words):
    vow = spell("Vow", effect("activated", take("Prize"), cost=[{"lock": lock}]))
    assert steps_to("Prize", ["Vow"], vow, PRIZE) == [
        f"Activate Vow: add Prize from the Deck to the hand ({words})."
    ]


def test_a_level_is_not_told_for_a_monster_that_has_none():
    grow = {"grant": "all", "from": "monster zone", "gains": {"level": 7}}
    knot = link("Knot", 1, [], effect("link summoned", grow, take("Prize", of="level=8")))
    assert steps_to("Prize", ["Ox"], monster("Ox"), knot, PRIZE)[-1] == (
        "Activate the effect of Knot: add Prize from the Deck to the hand."
    )


@pytest.mark.parametrize(("levels", "told"), [([4, 8], " as Level 8"), ([8], "")])
def test_a_token_has_its_level_told_where_there_is_a_choice(levels, told):
    tokens = [[{"token": 1, "gains": {"name": "Imp Token", "level": level}}] for level in levels]
    maker = spell("Maker", effect("activated", {"either": [*tokens, [{"draw": 1}]]}))
    boss = link("Boss", 1, ["bottom"], of="level=8")
    steps = steps_to("Boss", ["Maker"], maker, boss)
    assert steps[0] == f"Activate Maker: Special Summon Imp Token{told}."
