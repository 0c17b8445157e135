"""What made-up text says of battles and later turns, none of which a first turn sees."""

import pytest

from tests.effects.reader.texts import (
    ADD,
    MONSTER,
    SEARCH,
    SPELL,
    played,
    played_in_a_whole_game,
    read,
    steps_in,
)

REVIVE = 'Special Summon 1 "Moth" monster from your GY'
EARLIER = 'state="from earlier turn"'


def whole(text, kind=MONSTER):
    reading = read(text, kind)
    assert not reading.is_blocked
    return played_in_a_whole_game(reading)


def keywords_in(tables):
    return [step["gains"]["keywords"] for step in steps_in(tables) if "gains" in step]


def locks_in(tables):
    return [step["lock"] for step in steps_in(tables) if "lock" in step]


@pytest.mark.parametrize(
    ("text", "keyword"),
    [
        ("This card cannot attack.", "cannot attack"),
        ("Cannot attack directly.", "cannot attack"),
        ("This card cannot declare an attack unless you control a Fiend.", "cannot attack"),
        ("Your opponent takes no battle damage from attacks involving this card.", "cannot attack"),
        ("If this card attacks: Return it to the hand.", "cannot attack"),
        ("This card can attack twice during each Battle Phase.", "attacks twice"),
        ("During your opponent's End Phase: Banish this card.", "unknown upkeep"),
        ("During your End Phase: Whistle, or destroy this card.", "unknown upkeep"),
        (
            "If this card attacks, it is changed to Defense Position at the end of the Battle "
            "Phase, and its battle position cannot be changed until the end of your next turn.",
            "rests after attacking",
        ),
    ],
)
def test_what_a_monster_says_of_itself(text, keyword):
    assert keywords_in(whole(text)) == [keyword]
    assert played(read(text)) == []


@pytest.mark.parametrize(
    "text",
    [
        "This card cannot attack Insect monsters.",
        "This card can attack directly.",
        "Monsters your opponent controls cannot attack.",
        "Your opponent must pay 300 LP to declare an attack.",
        "Any battle damage you take is halved.",
        "If this card attacks an opponent's monster: Return this card to the hand.",
        "During your End Phase: You can whistle, then destroy this card.",
        "While this card is in Defense Position, monsters cannot attack.",
    ],
)
def test_what_takes_nothing_from_a_direct_attack(text):
    assert whole(text) == []


@pytest.mark.parametrize(
    ("ending", "keyword"),
    [
        (" in Defense Position.", "in defense position"),
        (", but it cannot attack this turn.", "cannot attack this turn"),
        (", but it cannot attack directly.", "cannot attack"),
    ],
)
def test_what_an_effect_says_of_the_monster_it_summons(ending, keyword):
    assert keywords_in(whole(REVIVE + ending, SPELL)) == [keyword]
    assert keywords_in(played(read(REVIVE + ending, SPELL))) == []


@pytest.mark.parametrize(
    ("ending", "lock"),
    [
        (
            ". You cannot conduct your Battle Phase the turn you activate this card.",
            {"no": "attack", "lasts": "whole turn"},
        ),
        (". Your opponent takes no damage this turn.", {"no": "damage"}),
        (". Any damage your opponent takes this turn is halved.", {"no": "full damage"}),
        (", also skip your next Draw Phase.", {"no": "normal draw", "lasts": "next turn too"}),
        (
            ". You cannot declare attacks this turn, except with Insect monsters.",
            {"no": "attack", "of": '-(is:monster race="Insect")'},
        ),
        (
            ", also you cannot Special Summon until the end of your next turn.",
            {"no": "special summon", "lasts": "next turn too"},
        ),
    ],
)
def test_locks_of_a_spell(ending, lock):
    assert locks_in(whole(SEARCH.removesuffix(".") + ending, SPELL)) == [lock]


@pytest.mark.parametrize(
    ("change", "gains"),
    [
        ("gains 500 ATK", {"add_atk": 500}),
        ("gains 500 ATK until the end of this turn", {"add_atk": 500, "this_turn": True}),
        ("becomes Level 3 until the end of this turn", {"level": 3, "this_turn": True}),
        ("gains 100 ATK for each card in your GY", {"keywords": "raised stats"}),
        ("loses 100 ATK for each card in your GY", {"keywords": "unknown stats"}),
    ],
)
def test_how_long_a_change_lasts_and_which_way_it_goes(change, gains):
    [table] = whole(f"Target 1 monster you control; it {change}.", SPELL)
    assert table["do"] == [{"grant": "target", "gains": gains}]


@pytest.mark.parametrize(
    ("text", "step"),
    [
        ("Inflict 700 damage to your opponent.", {"damage": 700}),
        ("Draw 1 card, then your opponent gains 900 LP.", {"opponent_gains": 900}),
        ("Inflict 700 damage to your opponent for each card they control.", {"aside": "battle"}),
        (
            "Draw 1 card, then if it rains, inflict 700 damage to your opponent.",
            {"aside": "battle"},
        ),
    ],
)
def test_life_points_change_only_by_a_sure_amount(text, step):
    assert whole(text, SPELL)[0]["do"][-1] == step


@pytest.mark.parametrize(
    ("text", "verb"), [("take 900 damage", "take"), ("you lose 900 LP", "lose")]
)
def test_lost_life_points_keep_their_verb(text, verb):
    [table] = whole(f"Draw 1 card, then {text}.", SPELL)
    assert table["do"][-1] == {"pay": 900, "told_as": verb}


def test_damage_in_each_turn_is_no_payment():
    [table] = whole("During each of your Standby Phases: Take 900 damage.")
    assert table["do"] == [{"pay": 900, "told_as": "take"}]


def test_a_maintenance_cost_that_is_not_optional():
    text = "During your Standby Phase, you must pay 400 LP (this is not optional), or this card is "
    assert whole(f"{text}destroyed.")[0]["do"] == [{"pay": 400}]


def test_a_maintenance_cost_is_paid_in_the_standby_phase():
    [table] = whole("Once per turn, during your Standby Phase, pay 400 LP or destroy this card.")
    assert (table["when"], table["mandatory"]) == ("start of turn", True)
    assert table["do"][0]["either"] == [[{"pay": 400}], [{"move": "self", "how": "destroy"}]]


@pytest.mark.parametrize(
    ("opening", "query"),
    [
        ("During your Main Phase, except the turn this card was sent to the GY", EARLIER),
        ("If this card is in the GY because it was sent there this turn", f"-{EARLIER}"),
    ],
)
def test_the_turn_in_which_a_card_came(opening, query):
    text = f"{opening}: You can banish this card from your GY; {ADD}"
    assert whole(text)[0]["if"] == [{"of": query, "card": "self"}]
    assert len(played(read(text))) == query.startswith("-")


def test_a_use_that_does_not_come_back():
    [table] = whole(f"Once while face-up on the field: You can {ADD}")
    assert table["limit"] == "once per copy"


def test_an_effect_with_an_unknown_price_is_for_the_first_turn_only():
    [table] = whole(f"{REVIVE}, and if you do, you lose LP equal to its ATK.", SPELL)
    assert table["first_turn_only"]


def test_a_card_is_marked_if_it_may_deal_more_damage():
    assert read("When this card attacks: Double its ATK.").does_more_later
    assert read("This card cannot attack unless you control a Fiend.").does_more_later
    assert not read("This card cannot attack.").does_more_later
    assert not read("If your opponent controls a monster: Double this card's ATK.").does_more_later


@pytest.mark.parametrize(
    ("ending", "lock"),
    [
        (', but "Big Moth" cannot attack this turn.', {"no": "attack", "of": 'name="Big Moth"'}),
        (
            '. "Big Moth" you control cannot attack the turn you activate this card.',
            {"no": "attack", "of": 'name="Big Moth"', "lasts": "whole turn"},
        ),
    ],
)
def test_a_limit_on_a_name_holds_for_that_name(ending, lock):
    assert locks_in(whole(REVIVE + ending, SPELL)) == [lock]


def test_a_limit_whose_monsters_are_not_clear_holds_for_all_and_is_warned_of():
    text = "Level 5 or higher monsters cannot attack."
    assert locks_in(whole(text)) == [{"no": "attack"}]
    assert read(text).does_more_later


def test_a_limit_on_a_linked_monster_is_not_the_cards_own():
    [table] = whole("The monster this card points to cannot attack.")
    assert table["do"][0]["grant"] == "all"


def test_a_limit_that_comes_with_an_old_effect_holds_only_once_that_is_used():
    rider = "If you activate this effect, this card cannot attack during this turn."
    [table] = whole(f"Once per turn, you can inflict 300 damage to your opponent. {rider}")
    assert table["when"] == "main phase"
    assert {"damage": 300} in table["do"]
    assert whole(f"Once per turn, you can whistle. {rider}") == []


def test_a_cost_to_attack_with_this_monster_stops_no_other():
    [table] = whole("You must pay 300 LP to declare an attack with this monster.")
    assert table["attack_cost"] == 300


@pytest.mark.parametrize(
    "text",
    [
        "Control of this card cannot switch.",
        "Gains 700 ATK during your Battle Phase only.",
        "Discard 2 cards, then whistle; destroy all monsters that whistle back.",
    ],
)
def test_harmless_text_does_not_block_a_monster(text):
    assert not read(text).is_blocked


def test_a_sentence_that_is_played_is_not_also_left_out():
    assert read("This card cannot attack.").idle == ()
