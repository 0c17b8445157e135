import pytest

from tests.simulate.yugioh.lines.made_up import (
    MadeUpDeck,
    bring,
    effect,
    made_of,
    monster,
    spell,
    take,
)

FREE = effect("procedure", {"move": "self", "to": "field"})
TWO_MONSTERS = made_of((2, "is:monster"))


def link(name, materials=TWO_MONSTERS, rating=2, arrows=()):
    return monster(name, materials, kind="Link", link=rating, arrows=list(arrows))


def test_there_is_one_normal_summon():
    deck = MadeUpDeck(monster("Ox"), monster("Elk"))
    assert deck.can_have("field", ["Ox"], hand=["Ox", "Elk"])
    assert not deck.can_have("field", ["Ox", "Elk"], hand=["Ox", "Elk"])


def test_an_extra_normal_summon_is_only_for_the_monsters_that_it_names():
    herd = effect("always", {"extra_summon": True, "of": "race=Beast"})
    deck = MadeUpDeck(monster("Ox", herd), monster("Elk", copies=2), monster("Eel", race=["Fish"]))
    assert deck.can_have("field", ["Ox", "Elk"], hand=["Ox", "Elk"])
    assert not deck.can_have("field", ["Ox", "Eel"], hand=["Ox", "Eel"])
    assert not deck.can_have("field", ["Ox", "Elk", "Elk"], hand=["Ox", "Elk", "Elk"])


def test_high_levels_need_tributes():
    deck = MadeUpDeck(
        monster("Imp", FREE, copies=2), monster("Six", level=6), monster("Eight", level=8)
    )
    assert not deck.can_have("field", ["Six"], hand=["Six"])
    assert deck.can_have("field", ["Six"], hand=["Six", "Imp"])
    assert not deck.can_have("field", ["Eight"], hand=["Eight", "Imp"])
    assert deck.can_have("field", ["Eight"], hand=["Eight", "Imp", "Imp"])


def test_a_format_sets_the_number_of_zones():
    imps = monster("Imp", FREE, copies=4)
    assert MadeUpDeck(imps).can_have("field", ["Imp"] * 4, hand=["Imp"] * 4)
    assert not MadeUpDeck(imps, monster_zones=3).can_have("field", ["Imp"] * 4, hand=["Imp"] * 4)


def test_synchro_levels_add_up_with_one_tuner():
    materials = made_of((1, "is:tuner"), (1, "-is:tuner"))
    deck = MadeUpDeck(
        monster("Bell", FREE, kind="Tuner", level=3, copies=2),
        monster("Ox"),
        monster("Seven", materials, kind="Synchro", level=7),
        monster("Six", materials, kind="Synchro", level=6),
    )
    assert deck.reaches("Bell", "Ox") == {"Seven"}
    assert deck.reaches("Bell", "Bell") == set()


def test_tokens_make_a_link_monster_and_no_xyz_monster():
    tokens = {"token": 2, "gains": {"name": "Seed Token", "level": 4}}
    deck = MadeUpDeck(
        spell("Sow", effect("activated", tokens)),
        link("Web"),
        monster("Gem", made_of((2, "level=4")), kind="Xyz", rank=4),
    )
    assert deck.reaches("Sow") == {"Web"}


def test_a_link_monster_may_count_as_its_rating():
    two_or_more = effect("always", materials={"need": [{"count": 2, "or_more": True}]})
    deck = MadeUpDeck(
        monster("Imp", FREE, copies=3),
        link("Two"),
        link("Three", made_of((2, "is:monster")), rating=3),
        link("Four", two_or_more, rating=4),
    )
    assert deck.reaches("Imp", "Imp", "Imp") == {"Two", "Three"}


def test_a_second_link_monster_needs_a_zone_that_is_pointed_to():
    one_imp = made_of((1, 'name="Imp"'))
    for arrows, is_possible in ((["bottom"], True), (["top"], False), ([], False)):
        deck = MadeUpDeck(
            monster("Imp", FREE, copies=2),
            link("Left", one_imp, rating=1, arrows=arrows),
            link("Right", one_imp, rating=1),
        )
        assert deck.can_have("field", ["Left", "Right"], hand=["Imp", "Imp"]) == is_possible


def test_an_xyz_monster_pays_with_its_materials():
    detach = {"move": 1, "from": "materials", "to": "graveyard"}
    search = effect("main phase", take("Prize"), cost=[detach])
    deck = MadeUpDeck(
        monster("Imp", FREE, copies=2),
        monster("Gem", made_of((2, "level=4")), search, kind="Xyz", rank=4),
        spell("Prize", copies=3),
    )
    assert deck.can_have("hand", ["Prize"] * 2, hand=["Imp", "Imp"])
    assert not deck.can_have("hand", ["Prize"] * 3, hand=["Imp", "Imp"])


def test_a_fusion_needs_all_its_materials_from_the_places_named():
    materials = made_of((1, 'name="Ox"'), (1, "race=Fish"))
    from_deck = {"summon": "fusion", "using": {"from": ["hand", "deck"]}}
    deck = MadeUpDeck(
        spell("Blend", effect("activated", {"summon": "fusion"})),
        spell("Deep Blend", effect("activated", from_deck)),
        monster("Ox"),
        monster("Eel", race=["Fish"]),
        monster("Oxeel", materials, kind="Fusion"),
    )
    assert deck.reaches("Blend", "Ox") == set()
    assert deck.reaches("Blend", "Ox", "Eel") == {"Oxeel"}
    assert deck.reaches("Deep Blend") == {"Oxeel"}


def test_a_ritual_takes_enough_levels():
    exact = {"summon": "ritual", "using": {"exact_levels": True}}
    deck = MadeUpDeck(
        spell("Rite", effect("activated", {"summon": "ritual"}), kind="Ritual"),
        spell("Strict Rite", effect("activated", exact), kind="Ritual"),
        monster("Idol", kind="Ritual", level=7),
        monster("Ox", copies=2),
    )
    assert not deck.can_have("field", ["Idol"], hand=["Rite", "Idol", "Ox"])
    assert deck.can_have("field", ["Idol"], hand=["Rite", "Idol", "Ox", "Ox"])
    assert not deck.can_have("field", ["Idol"], hand=["Strict Rite", "Idol", "Ox", "Ox"])


def test_only_a_monster_that_was_properly_summoned_comes_back():
    bury = take("Web", "extra deck", to="graveyard")
    deck = MadeUpDeck(
        spell("Cheat", effect("activated", bury, bring("Web", "graveyard"))),
        spell("Revive", effect("activated", bring("Web", "graveyard"))),
        monster("Imp", FREE, copies=2),
        link("Web"),
        link("Knot", made_of((1, 'name="Web"')), rating=1),
    )
    assert deck.reaches("Cheat") == set()
    assert deck.can_have("field", ["Web", "Knot"], hand=["Imp", "Imp", "Revive"])


def test_summoning_conditions_stop_other_effects():
    fussy = effect("always", keywords=["only summoned its own way"])
    deck = MadeUpDeck(
        spell("Call", effect("activated", bring("Lord"))),
        spell("Command", effect("activated", bring("Lord", ignoring_conditions=True))),
        monster("Lord", fussy),
    )
    assert deck.reaches("Call") == set()
    assert deck.reaches("Command") == {"Lord"}


def test_a_pendulum_monster_that_leaves_the_field_is_not_in_the_graveyard():
    deck = MadeUpDeck(monster("Swing", kind="Pendulum"), link("Knot", made_of((1, "")), rating=1))
    assert deck.reaches("Swing") == {"Knot"}
    assert not deck.can_have("graveyard", ["Swing"], hand=["Swing"])


def test_a_card_with_an_unknown_drawback_is_never_summoned():
    deck = MadeUpDeck(
        spell("Call", effect("activated", bring("Hex"))),
        spell("Seek", effect("activated", take("Hex"))),
        monster("Hex", blocked=True),
    )
    assert deck.reaches("Call") == set()
    assert deck.reaches("Seek") == {"Hex"}
    assert not deck.can_have("field", ["Hex"], hand=["Hex"])
    assert [each.card.name for each in deck.finder.skipped()] == ["Filler", "Hex"]


def test_a_stand_in_counts_as_a_tuner_with_a_level():
    stand_in = {"of": "link=1", "level": 1, "tuner": True, "at_most": 1}
    materials = made_of((1, "is:tuner"), (1, "-is:tuner"), stand_in=stand_in)
    deck = MadeUpDeck(
        monster("Imp", FREE, copies=2),
        link("Knot", made_of((1, "level=4")), rating=1),
        monster("Five", materials, kind="Synchro", level=5),
        monster("Eight", materials, kind="Synchro", level=8),
    )
    assert deck.reaches("Imp", "Imp") == {"Knot", "Five"}


@pytest.mark.parametrize(("at_most", "reached"), [(1, set()), (2, {"Gem"})])
def test_only_so_many_monsters_stand_in(at_most, reached):
    materials = made_of((2, "level=2"), stand_in={"level": 2, "at_most": at_most})
    deck = MadeUpDeck(monster("Imp", FREE, copies=2), monster("Gem", materials, kind="Xyz", rank=2))
    assert deck.reaches("Imp", "Imp") == reached


@pytest.mark.parametrize(("arrows", "fits"), [(["bottom"], True), (["top"], False)])
def test_a_monster_goes_where_another_points(arrows, fits):
    beside = effect("procedure", {"move": "self", "to": "linked zone", "host": "all"})
    knot = link("Knot", made_of((1, "level=4")), rating=1, arrows=arrows)
    deck = MadeUpDeck(monster("Ox"), knot, monster("Elf", beside, level=8))
    assert deck.can_have("field", ["Elf"], hand=["Ox", "Elf"]) == fits


@pytest.mark.parametrize(("more", "reached"), [([], set()), (["may be fusion summoned"], {"Boss"})])
def test_a_procedure_rules_out_a_fusion_summon_unless_the_card_allows_both(more, reached):
    never = effect("procedure", {"move": "self", "to": "field"}, if_={"in": "banished"})
    fact = effect("always", keywords=["only summoned its own way", *more])
    deck = MadeUpDeck(
        spell("Rite", effect("activated", {"summon": "fusion"})),
        monster("Ox", copies=2),
        monster("Boss", TWO_MONSTERS, never, fact, kind="Fusion"),
    )
    assert deck.reaches("Rite", "Ox", "Ox") == reached


def test_a_monster_with_no_procedure_is_summoned_by_its_own_effect_alone():
    rise = effect("main phase", {"move": "self", "to": "field"}, in_="hand")
    fact = effect("always", keywords=["only summoned its own way"])
    deck = MadeUpDeck(
        spell("Call", effect("activated", bring("Lord"))), monster("Lord", rise, fact, level=8)
    )
    assert deck.can_have("field", ["Lord"], hand=["Lord"])
    assert deck.reaches("Call") == set()


@pytest.mark.parametrize(("count", "reached"), [(1, {"Ox"}), (2, set())])
def test_a_lock_on_summoning_together(count, reached):
    call = effect("activated", {"lock": {"no": "summon together"}}, bring("Ox", count=count))
    assert MadeUpDeck(spell("Call", call), monster("Ox", copies=2)).reaches("Call") == reached


@pytest.mark.parametrize(
    ("kind", "boss"),
    [
        ("link", link("Boss", made_of((1, "")), rating=1)),
        ("xyz", monster("Boss", made_of((1, "")), kind="Xyz", rank=4)),
        ("normal", monster("Boss", level=6)),
    ],
)
def test_an_effect_makes_a_summon_that_the_rules_could(kind, boss):
    hurry = effect("normal summoned", {"summon": kind}, take("Prize"))
    deck = MadeUpDeck(monster("Ox", hurry), boss, spell("Prize"))
    hand = ["Ox", "Boss"] if kind == "normal" else ["Ox"]
    assert deck.can_have("hand", ["Prize"], hand)


def fusion_of_ox_and_elk(*effects):
    return monster("Both", made_of((1, "name=Ox"), (1, "name=Elk")), *effects, kind="Fusion")


FUSE = spell("Fuse", effect("activated", {"summon": "fusion", "using": {"from": ["hand", "deck"]}}))
CLAY = monster("Clay", effect("always", keywords="fusion substitute"), copies=2)


def test_a_substitute_is_one_named_material_and_never_comes_from_the_deck():
    deck = MadeUpDeck(FUSE, CLAY, monster("Ox"), fusion_of_ox_and_elk())
    assert deck.reaches("Fuse", "Clay") == {"Both"}
    assert deck.reaches("Fuse", "Ox") == set()
    assert MadeUpDeck(FUSE, CLAY, fusion_of_ox_and_elk()).reaches("Fuse", "Clay", "Clay") == set()


def test_a_fusion_monster_may_take_no_substitute():
    strict = fusion_of_ox_and_elk(effect("always", keywords="takes no substitute"))
    assert MadeUpDeck(FUSE, CLAY, monster("Ox"), strict).reaches("Fuse", "Clay") == set()


def test_a_monster_may_be_summoned_only_by_one_card():
    only_by_mask = effect("always", keywords="only summoned its own way", summoned_by="name=Mask")
    call = effect("activated", bring("Hero"))
    deck = MadeUpDeck(spell("Mask", call), spell("Horn", call), monster("Hero", only_by_mask))
    assert deck.reaches("Mask") == {"Hero"}
    assert deck.reaches("Horn") == set()


def test_scales_that_could_pendulum_summon_are_named_as_skipped():
    low = monster("Low", kind="Pendulum", scale=1)
    wide = MadeUpDeck(low, monster("High", kind="Pendulum", scale=8))
    assert {each.card.name for each in wide.finder.skipped()} >= {"Low", "High"}
    narrow = MadeUpDeck(low, monster("Next", kind="Pendulum", scale=2))
    assert "Low" not in {each.card.name for each in narrow.finder.skipped()}
