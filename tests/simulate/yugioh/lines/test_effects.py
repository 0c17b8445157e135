import pytest

from tests.simulate.yugioh.lines.made_up import (
    MadeUpDeck,
    bring,
    effect,
    made_of,
    monster,
    skill,
    spell,
    take,
    trap,
)

PRIZE = spell("Prize", copies=3)
FREE = effect("procedure", {"move": "self", "to": "field"})
KNOT = monster("Knot", made_of((1, "-is:link")), kind="Link", link=1)


@pytest.mark.parametrize(
    ("limit", "from_one", "from_two"),
    [("once per turn", 1, 1), ("once per turn per copy", 1, 2), (None, 3, 3)],
)
def test_limits_count_by_name_or_by_copy(limit, from_one, from_two):
    limits = {"limit": limit} if limit else {}
    search = effect("main phase", take("Prize"), **limits)
    deck = MadeUpDeck(monster("Imp", FREE, search, copies=2), PRIZE)
    for hand, most in ((["Imp"], from_one), (["Imp", "Imp"], from_two)):
        assert deck.can_have("hand", ["Prize"] * most, hand)
        assert not deck.can_have("hand", ["Prize"] * (most + 1), hand)


def test_effects_may_share_a_limit():
    limit = {"limit": "once per turn", "shared": "either"}
    effects = [effect("main phase", take(name), **limit) for name in ("Prize", "Gift")]
    deck = MadeUpDeck(monster("Ox", *effects), PRIZE, spell("Gift"))
    assert deck.reaches("Ox") == {"Prize", "Gift"}
    assert not deck.can_have("hand", ["Prize", "Gift"], hand=["Ox"])


def test_a_cost_is_paid_with_the_rest_of_the_hand():
    discard = {"move": 2, "from": "hand", "how": "discard"}
    trade = spell("Trade", effect("activated", take("Prize"), cost=[discard]))
    [line] = MadeUpDeck(trade, PRIZE).reach("Trade").lines.values()
    assert line.blanks_needed == 2
    assert MadeUpDeck(trade, PRIZE, hand_size=2).reaches("Trade") == set()


def test_a_blank_is_no_particular_card():
    discard = {"move": 1, "of": "-is:monster", "from": "hand", "how": "discard"}
    deck = MadeUpDeck(spell("Trade", effect("activated", take("Prize"), cost=[discard])), PRIZE)
    assert deck.reaches("Trade") == set()


@pytest.mark.parametrize(("lasts", "reaches_both"), [("rest of turn", True), ("whole turn", False)])
def test_a_lock_may_look_back(lasts, reaches_both):
    lock = {"lock": {"no": "special summon", "lasts": lasts}}
    deck = MadeUpDeck(
        spell("Vow", effect("activated", take("Imp"), lock)),
        monster("Imp", FREE, level=8, copies=2),
    )
    assert not deck.can_have("field", ["Imp"], hand=["Vow"])
    assert deck.can_have("cast", ["Imp", "Vow"], hand=["Vow", "Imp"]) == reaches_both


def test_a_continuous_lock_bars_a_summon_that_would_use_its_card():
    lock = effect("always", {"lock": {"no": "special summon"}})
    assert MadeUpDeck(monster("Ox"), KNOT).reaches("Ox") == {"Knot"}
    assert MadeUpDeck(monster("Ox", lock), KNOT).reaches("Ox") == set()


@pytest.mark.parametrize(("can_miss", "reaches"), [(False, {"Knot", "Prize"}), (True, {"Knot"})])
def test_a_material_misses_the_timing(can_miss, reaches):
    search = effect("sent to graveyard", take("Prize"), event={"can_miss": can_miss})
    assert MadeUpDeck(monster("Ox", search), KNOT, PRIZE).reaches("Ox") == reaches


def test_a_trigger_knows_a_cost_from_an_effect():
    search = effect("sent to graveyard", take("Prize"), event={"by": "effect"})
    bury = take("Ox", to="graveyard")
    deck = MadeUpDeck(
        spell("Bury", effect("activated", bury)),
        spell("Pay", effect("activated", {"aside": "nothing"}, cost=[bury])),
        monster("Ox", search),
        PRIZE,
    )
    assert deck.reaches("Bury") == {"Prize"}
    assert deck.reaches("Pay") == set()


def test_triggers_of_one_chain_cannot_target_what_another_brings():
    bury = effect("normal summoned", take("Elk", to="graveyard"))
    target = {"choose": 1, "of": "is:monster", "from": "graveyard", "label": "target"}
    revive = effect("normal summoned", {"move": "target", "to": "field"}, cost=[target])
    deck = MadeUpDeck(monster("Ox", bury, revive), monster("Elk"))
    assert deck.can_have("graveyard", ["Elk"], hand=["Ox"])
    assert deck.reaches("Ox") == set()


def test_a_mandatory_trigger_cannot_be_left_out():
    search = effect("main phase", take("Prize"))
    for mandatory, reaches in ((True, set()), (False, {"Prize"})):
        vanish = effect("normal summoned", {"move": "self", "to": "banished"}, mandatory=mandatory)
        assert MadeUpDeck(monster("Ox", vanish, search), PRIZE).reaches("Ox") == reaches


def test_a_card_in_the_hand_sees_what_happens_to_another():
    follow = effect(
        "normal summoned", {"move": "self", "to": "field"}, in_="hand", event={"of": "race=Beast"}
    )
    deck = MadeUpDeck(monster("Pup", follow, level=8), monster("Ox"), monster("Eel", race=["Fish"]))
    assert deck.can_have("field", ["Pup"], hand=["Pup", "Ox"])
    assert not deck.can_have("field", ["Pup"], hand=["Pup", "Eel"])


def test_a_negated_monster_has_no_effects_on_the_field():
    negated = bring("Ox", gains={"keywords": ["negated"]})
    search = effect(["special summoned", "main phase"], take("Prize"))
    deck = MadeUpDeck(spell("Call", effect("activated", negated)), monster("Ox", search), PRIZE)
    assert deck.reaches("Call") == {"Ox"}


def test_a_set_trap_or_quick_play_spell_waits():
    search = effect("activated", take("Prize"))
    for card, can_be_played in (
        (trap("Late", search), False),
        (spell("Late", search, kind="Quick-Play"), False),
        (spell("Late", search), True),
    ):
        deck = MadeUpDeck(spell("Lay", effect("activated", take("Late", to="set"))), card, PRIZE)
        assert ("Prize" in deck.reaches("Lay")) == can_be_played
    assert MadeUpDeck(trap("Late", search), PRIZE).reaches("Late") == set()


def test_no_line_hopes_that_a_draw_misses_its_card():
    dig = spell("Dig", effect("activated", {"draw": 1}, take("Gift")))
    assert MadeUpDeck(dig, spell("Gift")).reaches("Dig") == set()
    deck = MadeUpDeck(dig, spell("Gift", copies=2))
    [line] = deck.reach("Dig").lines.values()
    assert line.deck_needs == {deck.cards["Gift"]: 2}


def test_a_card_is_compared_with_the_one_that_paid():
    tribute = {"move": 1, "from": "monster zone", "how": "tribute", "label": "paid"}
    relation = [{"is": "one higher", "to": "paid", "fields": ["level"]}]
    climb = {"move": 1, "from": "deck", "to": "field", "relation": relation}
    deck = MadeUpDeck(
        spell("Climb", effect("activated", climb, cost=[tribute])),
        *(monster(f"Level {level}", level=level) for level in (3, 4, 5, 6)),
    )
    assert deck.reaches("Climb", "Level 4") == {"Level 5"}


def test_what_waits_for_the_end_phase_cannot_be_played():
    later = {"at_end_of_turn": [take("Ox")]}
    deck = MadeUpDeck(spell("Wait", effect("activated", later)), monster("Ox"), KNOT)
    reach = deck.reach("Wait")
    assert [card.name for card in reach.end_phase_lines] == ["Ox"]
    assert not reach.lines
    assert not reach.is_starter


def test_an_equip_card_goes_with_its_monster():
    host = {"choose": 1, "from": "monster zone", "label": "target"}
    equip = effect("activated", {"move": "self", "to": "equipped", "host": "target"}, cost=[host])
    search = effect("sent to graveyard", take("Prize"), event={"from": "field"})
    deck = MadeUpDeck(spell("Axe", equip, search, kind="Equip"), monster("Ox"), KNOT, PRIZE)
    assert deck.reaches("Axe") == set()
    assert deck.reaches("Axe", "Ox") == {"Knot", "Prize"}


def test_a_continuous_effect_changes_levels():
    raise_levels = {"grant": "all", "from": "monster zone", "gains": {"add_level": 1}}
    deck = MadeUpDeck(
        spell("Hill", effect("activated"), effect("always", raise_levels), kind="Field"),
        monster("Imp", FREE, copies=2),
        monster("Gem", made_of((2, "level=5")), kind="Xyz", rank=5),
    )
    assert deck.reaches("Imp", "Imp") == set()
    assert deck.reaches("Imp", "Imp", "Hill") == {"Gem"}


def test_life_points_run_out():
    search = effect("main phase", take("Prize"), cost=[{"pay": 2000}])
    deck = MadeUpDeck(monster("Ox", search), PRIZE, life=4000)
    assert deck.can_have("hand", ["Prize"], hand=["Ox"])
    assert not deck.can_have("hand", ["Prize"] * 2, hand=["Ox"])


def test_what_a_skill_finds_makes_no_card_a_starter():
    deck = MadeUpDeck(skill("Knack", effect("start of duel", take("Prize"))), monster("Ox"), PRIZE)
    assert deck.reaches() == {"Prize"}
    assert deck.finder.starters() == []


def test_a_search_for_a_name_that_is_not_in_a_place():
    unlike = {"is": "different", "in": "graveyard"}
    search = {"move": 1, "of": "is:monster", "from": "deck", "to": "hand", "relation": unlike}
    seek = spell("Seek", effect("activated", take("Ox", to="graveyard"), search))
    assert MadeUpDeck(seek, monster("Ox", copies=3), monster("Elk")).reaches("Seek") == {"Elk"}


def test_a_trap_is_activated_in_the_turn_it_is_set_only_in_the_way_that_it_says():
    early = effect("activated", take("Prize"), turn_it_is_set=True)
    deck = MadeUpDeck(trap("Snare", effect("activated", take("Gift")), early), PRIZE, spell("Gift"))
    lines = deck.reach("Snare").lines
    assert [card.name for card in lines] == ["Prize"]
    assert lines[deck.cards["Prize"]].plays[0].kind == "set"


@pytest.mark.parametrize(("asked", "finds"), [("is:trap", True), ("is:spell", False)])
def test_a_monster_that_is_placed_as_a_trap(asked, finds):
    lay = spell("Lay", effect("activated", take("Ox", to="spell zone", gains={"type": "Trap"})))
    is_there = {"of": f"{asked} type=Continuous", "in": "field"}
    owl = monster("Owl", effect("main phase", take("Prize"), if_=is_there))
    deck = MadeUpDeck(lay, owl, monster("Ox"), PRIZE)
    assert deck.can_have("hand", ["Prize"], hand=["Lay", "Owl"]) == finds


@pytest.mark.parametrize(("amount", "is_lost"), [(1, False), ("all", True)])
def test_a_card_that_may_be_protected_is_not_picked_to_be_destroyed(amount, is_lost):
    destroy = {"move": amount, "from": "monster zone", "how": "destroy"}
    ox = monster("Ox", effect("always", keywords=["may be protected"]))
    deck = MadeUpDeck(spell("Axe", effect("activated", destroy)), ox)
    assert deck.can_have("graveyard", ["Ox"], hand=["Axe", "Ox"]) == is_lost


def test_a_search_needs_a_card_in_the_deck_besides_one_that_its_cost_returns():
    back = take("Prize", origin="hand", to="deck")
    seek = spell("Seek", effect("activated", take("Prize"), take("Gift"), cost=[back]))
    deck = MadeUpDeck(seek, PRIZE, spell("Gift"))
    line = deck.reach("Seek", "Prize").lines[deck.cards["Gift"]]
    assert line.deck_needs[deck.cards["Prize"]] == 1


def test_a_card_in_the_hand_answers_only_the_chain_that_added_it():
    rise = effect("destroyed", {"move": "self", "to": "field"}, in_="hand", event={"of": ""})
    destroy = {"move": 1, "from": "hand", "how": "destroy"}
    deck = MadeUpDeck(
        spell("Pyre", effect("activated", destroy, take("Bird"))),
        spell("Burn", effect("activated", destroy), effect("sent to graveyard", take("Bird"))),
        monster("Bird", rise, level=8),
    )
    assert deck.can_have("field", ["Bird"], hand=["Pyre"])
    assert not deck.can_have("field", ["Bird"], hand=["Burn"])


@pytest.mark.parametrize(
    ("keywords", "finds"), [([], {"Ox"}), (["cannot activate effects"], set())]
)
def test_a_spell_that_is_set_by_an_effect_may_have_to_wait(keywords, finds):
    put_down = take("Call", to="set", gains={"keywords": keywords})
    deck = MadeUpDeck(
        spell("Plan", effect("activated", put_down)),
        spell("Call", effect("activated", take("Ox"))),
        monster("Ox"),
    )
    assert deck.reaches("Plan") == {"Call", *finds}
