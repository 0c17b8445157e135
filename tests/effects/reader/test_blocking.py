"""A drawback that is not understood keeps the whole card from being played."""

import pytest

from tests.effects.reader.texts import ADD, SEARCH, SPELL, helps, played, read

EFFECT = f"During your Main Phase: You can {ADD}"


@pytest.mark.parametrize(
    "drawback",
    [
        "You cannot whistle.",
        "Your other monsters must hum.",
        "If this card is Normal Summoned: Banish every candle you control.",
        'You can only use this effect of "Lamp" once per whistle.',
        "You cannot whistle the turn you activate either of this card's effects.",
    ],
)
def test_an_unknown_drawback_blocks_a_monster(drawback):
    reading = read(f"{EFFECT} {drawback}")
    assert reading.is_blocked
    assert reading.unread == (drawback,)


@pytest.mark.parametrize(
    "drawback", ["You cannot whistle the turn you activate this card.", "Your cards must hum."]
)
def test_an_unknown_drawback_blocks_a_spell(drawback):
    assert read(f"{SEARCH} {drawback}", SPELL).is_blocked


@pytest.mark.parametrize(
    "ending",
    [", also you cannot whistle this turn.", ", then whistle.", ". It cannot hum this turn."],
)
def test_an_unknown_drawback_of_one_effect_stops_that_effect(ending):
    assert not helps(read(EFFECT[:-1] + ending))


def test_an_unknown_effect_that_is_a_choice_blocks_nothing():
    assert helps(read(f"{EFFECT} If this card is banished: You can destroy every candle."))


def test_an_unknown_pendulum_effect_only_keeps_the_card_out_of_the_pendulum_zone():
    reading = read(f"You cannot whistle.\n{EFFECT}", "Monster Pendulum Effect", pendulum_lines=1)
    assert not reading.is_blocked
    assert [effect["when"] for effect in played(reading)] == ["main phase"]


@pytest.mark.parametrize(
    ("text", "fields"),
    [("", {}), (EFFECT, {"pool": ["rush"]}), (f"{EFFECT} " * 100, {})],
    ids=["no text", "rush", "too long"],
)
def test_a_card_that_is_not_read_is_blocked(text, fields):
    reading = read(text, **fields)
    assert reading.is_blocked
    assert not reading.effects


def test_a_rule_about_materials_is_no_choice():
    text = (
        'Fusion Summon 1 "Moth" Fusion Monster from your Extra Deck, using monsters you control. '
        "Only dusty monsters can be used as Fusion Material for it."
    )
    assert not helps(read(text, SPELL))


@pytest.mark.parametrize(
    "drawback",
    [
        "If this card is Normal Summoned, it gains this effect:\n● Neither player can whistle.",
        "When a Spell Card is activated: Destroy this card and every candle.",
    ],
)
def test_a_drawback_that_binds_both_players_binds_this_one(drawback):
    assert read(f"{EFFECT} {drawback}").is_blocked


def test_what_waits_for_the_end_phase_blocks_nothing():
    assert not read("During your End Phase: Destroy every zorp you control.").is_blocked


def test_a_blocked_spell_is_warned_of_only_if_it_could_have_helped():
    drawback = "You cannot zorp."
    assert not read(drawback, "Spell Continuous").could_help
    assert read(f"When this card is activated: {SEARCH} {drawback}", "Spell Continuous").could_help
