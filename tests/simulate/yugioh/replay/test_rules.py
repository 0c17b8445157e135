"""Each rule can refuse: a line is found with easy cards, and replayed with stricter ones."""

from dataclasses import fields, is_dataclass

import pytest

from deckcli.effects.language import Effect, Step
from tests.simulate.yugioh.lines.made_up import (
    MadeUpDeck,
    bring,
    effect,
    made_of,
    monster,
    spell,
    take,
    trap,
)
from tests.simulate.yugioh.replay.board import RefusedError
from tests.simulate.yugioh.replay.turn import replay

FREE = effect("procedure", {"move": "self", "to": "field"})
PRIZE = spell("Prize", copies=3)
IMPS = monster("Imp", FREE, copies=3)
SEARCH = take("Prize")


def refusal(easy_cards, hand, goal, *strict_cards, easy_setup=None, **strict_setup):
    """`goal` is a place and the names that must be there. A strict card replaces its namesake."""
    easy = MadeUpDeck(*easy_cards, **easy_setup or {})
    by_name = {each[0].name: each for each in (*easy_cards, *strict_cards)}
    strict = MadeUpDeck(*by_name.values(), **strict_setup)
    hand = [easy.cards[name] for name in hand]
    line = easy.finder.attempt(hand, easy.goal(*goal), positions=5000).line
    replay(easy.rules, line)

    twins = {}
    for name, card in easy.cards.items():
        twins[id(card)] = strict.cards[name]
        _pair_up(easy.effects_of(card).effects, strict.effects_of(twins[id(card)]).effects, twins)
    with pytest.raises(RefusedError) as refused:
        replay(strict.rules, _translated(line, twins))
    return str(refused.value)


def _pair_up(easy, strict, twins):
    if isinstance(easy, Effect | Step):
        twins[id(easy)] = strict
        for key in fields(easy):
            _pair_up(getattr(easy, key.name), getattr(strict, key.name), twins)
    elif isinstance(easy, tuple):
        for pair in zip(easy, strict, strict=False):
            _pair_up(*pair, twins)


def _translated(part, twins):
    if is_dataclass(part):
        return twins.get(id(part), part)
    if isinstance(part, dict):
        return {_translated(card, twins): copies for card, copies in part.items()}
    if isinstance(part, tuple | list):
        parts = [_translated(each, twins) for each in part]
        return type(part)(*parts) if hasattr(part, "_fields") else parts
    return part


def has(*keywords):
    return effect("always", keywords=list(keywords))


def test_one_normal_summon():
    cards = [monster("Ox", copies=2)]
    rule = refusal(cards, ["Ox", "Ox"], ("field", "Ox", "Ox"), easy_setup={"summons": 2})
    assert "no Normal Summon is left" in rule


@pytest.mark.parametrize(
    ("strict", "rule"),
    [
        (monster("Ox", level=5), "needs 1 Tributes"),
        (monster("Ox", level=7), "needs 2 Tributes"),
        (monster("Ox", has("cannot be normal summoned")), "cannot be Normal Summoned"),
        (monster("Ox", kind="Ritual"), "cannot be Normal Summoned"),
        (monster("Ox", blocked=True), "is not understood"),
    ],
)
def test_who_is_normal_summoned(strict, rule):
    assert rule in refusal([monster("Ox")], ["Ox"], ("field", "Ox"), strict)


def test_zones():
    goal = ("field", "Imp", "Imp", "Imp")
    assert "there is no zone" in refusal([IMPS], ["Imp"] * 3, goal, monster_zones=2)
    hills = spell("Hill", effect("activated"), kind="Continuous", copies=3)
    goal = ("field", "Hill", "Hill", "Hill")
    assert "no Spell & Trap Zone" in refusal([hills], ["Hill"] * 3, goal, monster_zones=2)


def test_link_arrows():
    def link(name, *arrows):
        return monster(name, made_of((1, 'name="Imp"')), kind="Link", link=1, arrows=list(arrows))

    cards = [IMPS, link("Left", "bottom"), link("Right")]
    rule = refusal(cards, ["Imp", "Imp"], ("field", "Left", "Right"), link("Left", "top"))
    assert "no Link Monster points" in rule


def test_a_trap_waits():
    search = effect("activated", SEARCH)
    cards = [
        spell("Lay", effect("activated", take("Late", to="set"))),
        spell("Late", search),
        PRIZE,
    ]
    goal = ("hand", "Prize")
    assert "was Set this turn" in refusal(cards, ["Lay"], goal, trap("Late", search))
    assert "Late" in refusal(cards, ["Late"], goal, trap("Late", search))


@pytest.mark.parametrize(
    ("keys", "rule"),
    [
        ({"limit": "once per turn"}, "is used once per turn"),
        ({"limit": "once per turn per copy"}, "is used once per turn per copy"),
        ({"in_": "graveyard"}, "does not work from there"),
        ({"if_": [{"in": "graveyard"}]}, "a condition that does not hold"),
        ({"cost": [{"pay": 100}]}, "is left out"),
        ({"cost": [{"move": 1, "from": "hand", "how": "discard"}]}, "takes 1 cards"),
        ({"first_action": True}, "not the first action"),
    ],
)
def test_the_terms_of_an_effect(keys, rule):
    cards = [monster("Ox", effect("main phase", SEARCH)), PRIZE]
    strict = monster("Ox", effect("main phase", SEARCH, **keys))
    assert rule in refusal(cards, ["Ox"], ("hand", "Prize", "Prize"), strict)


@pytest.mark.parametrize(
    ("steps", "rule"),
    [
        ([take("Prize", origin="graveyard")], "has no card to begin with"),
        ([take("Prize", origin="graveyard", optional=True)], "is not in ('graveyard',)"),
        ([take("Prize", count=2, optional=True)], "takes 2 cards"),
        ([take("Prize", to="banished")], "goes to the banished"),
        ([take("Prize", relation=[{"is": "same", "to": "self"}])], "is not `same`"),
        ([SEARCH, {"draw": 1}], "is left out"),
    ],
)
def test_the_terms_of_a_step(steps, rule):
    cards = [spell("Seek", effect("activated", SEARCH)), PRIZE]
    strict = spell("Seek", effect("activated", *steps))
    assert rule in refusal(cards, ["Seek"], ("hand", "Prize"), strict)


@pytest.mark.parametrize(
    "strict",
    [
        effect("banished", SEARCH),
        effect("sent to graveyard", SEARCH, event={"from": "hand"}),
        effect("sent to graveyard", SEARCH, event={"by": "effect"}),
        effect("sent to graveyard", SEARCH, event={"by_card": "is:synchro"}),
        effect("sent to graveyard", SEARCH, event={"can_miss": True}),
    ],
)
def test_a_trigger_must_have_happened(strict):
    knot = monster("Knot", made_of((1, "")), kind="Link", link=1)
    cards = [monster("Ox", effect("sent to graveyard", SEARCH)), knot, PRIZE]
    rule = refusal(cards, ["Ox"], ("hand", "Prize"), monster("Ox", strict))
    assert "nothing has just set Ox off" in rule


def test_a_mandatory_trigger():
    search = effect("main phase", SEARCH)
    vanish = effect("normal summoned", {"move": "self", "to": "banished"}, mandatory=True)
    strict = monster("Ox", search, vanish)
    assert "mandatory" in refusal([monster("Ox", search), PRIZE], ["Ox"], ("hand", "Prize"), strict)


def test_locks():
    def vow(**lock):
        return spell("Vow", effect("activated", bring("Ox"), {"lock": lock}))

    cards = [vow(no="draw"), monster("Ox"), monster("Knot", made_of((1, "")), kind="Link", link=1)]
    asked = (cards, ["Vow"], ("field", "Knot"))
    assert "forbids" in refusal(*asked, vow(no="link summon"))
    assert "looks back" in refusal(*asked, vow(no="special summon", lasts="whole turn"))
    assert "forbids" in refusal(*asked, monster("Ox", effect("always", {"lock": {"no": "summon"}})))


@pytest.mark.parametrize(
    ("strict", "rule"),
    [
        (monster("Ox", has("cannot be special summoned")), "is never Special Summoned"),
        (monster("Ox", has("only summoned its own way")), "has its own way"),
        (monster("Ox", has("first summoned its own way")), "has its own first way"),
        (monster("Ox", kind="Ritual"), "has its own first way"),
    ],
)
def test_summoning_conditions(strict, rule):
    cards = [spell("Call", effect("activated", bring("Ox"))), monster("Ox")]
    assert rule in refusal(cards, ["Call"], ("field", "Ox"), strict)


def test_a_negated_monster():
    def call(**keys):
        return spell("Call", effect("activated", bring("Ox", **keys)))

    cards = [call(), monster("Ox", effect("main phase", SEARCH)), PRIZE]
    strict = call(gains={"keywords": ["negated"]})
    assert "is negated" in refusal(cards, ["Call"], ("hand", "Prize"), strict)


@pytest.mark.parametrize(
    ("kind", "easy", "strict", "rule"),
    [
        ("Synchro", {"level": 7}, {"level": 8}, "Levels do not add up"),
        ("Link", {"link": 2}, {"link": 3}, "Ratings do not add up"),
    ],
)
def test_the_sums_of_materials(kind, easy, strict, rule):
    two = made_of((1, "is:tuner"), (1, "-is:tuner"))
    cards = [IMPS, monster("Bell", kind="Tuner", level=3), monster("Boss", two, kind=kind, **easy)]
    strict_boss = monster("Boss", two, kind=kind, **strict)
    assert rule in refusal(cards, ["Imp", "Bell"], ("field", "Boss"), strict_boss)


@pytest.mark.parametrize(
    "strict",
    [
        made_of((2, "level=5")),
        made_of((3, "level=4")),
        made_of((2, "level=4"), different=["name"]),
        made_of((2, "level=4"), including=["race=Fish"]),
    ],
)
def test_the_materials_must_match(strict):
    cards = [IMPS, monster("Gem", made_of((2, "level=4")), kind="Xyz", rank=4)]
    strict_gem = monster("Gem", strict, kind="Xyz", rank=4)
    assert "not the materials" in refusal(cards, ["Imp", "Imp"], ("field", "Gem"), strict_gem)


def test_fusion_and_ritual_summons():
    def rite(kind, **using):
        return spell("Rite", effect("activated", {"summon": kind, "using": using}))

    oxen = monster("Ox", copies=2)
    cards = [
        rite("fusion", **{"from": "deck"}),
        oxen,
        monster("Boss", made_of((2, "")), kind="Fusion"),
    ]
    assert "no material from there" in refusal(cards, ["Rite"], ("field", "Boss"), rite("fusion"))

    cards = [rite("ritual"), oxen, monster("Idol", kind="Ritual", level=7)]
    asked = (cards, ["Rite", "Idol", "Ox", "Ox"], ("field", "Idol"))
    assert "must be equal" in refusal(*asked, rite("ritual", exact_levels=True))
    assert "too few Levels" in refusal(*asked, monster("Idol", kind="Ritual", level=9))
    assert "is not needed" in refusal(*asked, monster("Idol", kind="Ritual", level=4))


@pytest.mark.parametrize("stricter", [{"of": "race=Fish"}, {"level": 3}, {"at_most": 1}])
def test_stand_ins(stricter):
    def gem(**keys):
        materials = made_of((2, "level=2"), stand_in={"level": 2, **keys})
        return monster("Gem", materials, kind="Xyz", rank=2)

    rule = refusal([IMPS, gem()], ["Imp", "Imp"], ("field", "Gem"), gem(**stricter))
    assert "not the materials" in rule


def test_a_relation_to_a_place():
    def seek(likeness, place):
        search = take("Prize", relation={"is": likeness, "in": place})
        return spell("Seek", effect("activated", search))

    asked = ([seek("different", "field"), PRIZE], ["Seek", "Prize"], ("hand", "Prize", "Prize"))
    assert "is not `different`" in refusal(*asked, seek("different", "hand"))
    assert "is not `same`" in refusal(*asked, seek("same", "graveyard"))


def test_the_turn_that_a_card_is_set():
    early = effect("activated", SEARCH, turn_it_is_set=True)
    usual = effect("activated", SEARCH)
    asked = (["Snare"], ("hand", "Prize"))
    assert "Set this turn" in refusal([trap("Snare", early), PRIZE], *asked, trap("Snare", usual))
    assert "Set first" in refusal([spell("Snare", usual), PRIZE], *asked, spell("Snare", early))


def test_the_monster_that_points_to_a_zone():
    def elf(host):
        return monster(
            "Elf", effect("procedure", {"move": "self", "to": "linked zone", "host": host}), level=8
        )

    knot = monster("Knot", made_of((1, "level=4")), kind="Link", link=1, arrows=["bottom"])
    rule = refusal([IMPS, knot, elf("all")], ["Imp", "Elf"], ("field", "Elf"), elf("self"))
    assert "does not point to" in rule


def test_a_monster_that_is_placed_as_a_trap_is_no_spell():
    def lay(kind):
        return spell("Lay", effect("activated", take("Ox", to="spell zone", gains={"type": kind})))

    query = "is:spell type=Continuous"
    seek = monster("Owl", effect("main phase", SEARCH, if_={"of": query, "in": "field"}))
    cards = [lay([]), monster("Ox"), seek, PRIZE]
    assert "does not hold" in refusal(cards, ["Lay", "Owl"], ("hand", "Prize"), lay("Trap"))


def test_a_fusion_monster_with_a_procedure():
    def boss(*keywords):
        never = effect("procedure", {"move": "self", "to": "field"}, if_={"in": "banished"})
        fact = has("only summoned its own way", *keywords)
        return monster("Boss", made_of((2, "")), never, fact, kind="Fusion")

    rite = spell("Rite", effect("activated", {"summon": "fusion"}))
    cards = [rite, IMPS, boss("may be fusion summoned")]
    assert "has its own way" in refusal(cards, ["Rite", "Imp", "Imp"], ("field", "Boss"), boss())


def test_a_card_that_may_be_protected():
    destroy = {"move": 1, "from": "monster zone", "how": "destroy"}
    cards = [spell("Axe", effect("activated", destroy)), monster("Ox")]
    strict = monster("Ox", has("may be protected"))
    assert "may be protected" in refusal(cards, ["Axe", "Ox"], ("graveyard", "Ox"), strict)


@pytest.mark.parametrize("step", [bring("Ox", count=2), {"token": 2, "gains": {"level": 1}}])
def test_summoning_together(step):
    def call(barred):
        return spell("Call", effect("activated", {"lock": {"no": barred}}, step, SEARCH))

    cards = [call("draw"), monster("Ox", copies=2), PRIZE]
    rule = refusal(cards, ["Call"], ("hand", "Prize"), call("summon together"))
    assert "forbids `summon together`" in rule
