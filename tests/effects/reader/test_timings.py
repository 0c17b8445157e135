"""When an effect is used, and from where."""

import pytest

from tests.effects.reader.texts import (
    ADD,
    INSECT,
    SEARCH,
    SEARCH_STEP,
    SPELL,
    played,
    read,
    table,
    tables,
)


@pytest.mark.parametrize(
    ("opening", "when"),
    [
        ("During your Main Phase", "main phase"),
        ("(Quick Effect)", "main phase"),
        ("During your End Phase", "end of turn"),
        ("If this card is Normal Summoned", "normal summoned"),
        ("If this card is Tribute Summoned", "tribute summoned"),
        ("If this card is Link Summoned", "link summoned"),
        ("If this card is Normal or Special Summoned", ["normal summoned", "special summoned"]),
        ("If this card is Normal or Flip Summoned", "normal summoned"),
        ("If this card is sent to the GY", "sent to graveyard"),
        ("If this card is banished", "banished"),
        ("If this card is discarded", "discarded"),
        ("If this card is Tributed", "tributed"),
        ("If this card is added to your hand, except by drawing it", "added to hand"),
    ],
)
def test_an_opening_gives_the_timing(opening, when):
    assert table(f"{opening}: You can {ADD}") == {"when": when, "do": [SEARCH_STEP]}


@pytest.mark.parametrize(
    ("opening", "event"),
    [
        ("When this card is Normal Summoned", {"can_miss": True}),
        ("If this card is sent from the field to the GY", {"from": "field"}),
        ("If this card is sent to the GY by card effect", {"by": "effect"}),
        ("If this card is sent to the GY as Link Material", {"by": "link"}),
        ("If this card is destroyed by battle or card effect", {"by": "effect"}),
        ("If this card is Special Summoned from the GY", {"from": "graveyard"}),
        ("If this Synchro Summoned card is sent to the GY", {"was": 'state="synchro summoned"'}),
        ('If this card is Link Summoned using "Old Wick"', {"using": 'name="Old Wick"'}),
        ("If an Insect monster is Normal Summoned to your field", {"of": INSECT}),
        ("If another Insect monster is Normal Summoned", {"of": INSECT, "other": True}),
    ],
)
def test_a_trigger_keeps_what_narrows_it(opening, event):
    assert table(f"{opening}: You can {ADD}")["event"] == event


def test_a_trigger_without_you_can_is_mandatory():
    assert table(f"If this card is Normal Summoned: {SEARCH}")["mandatory"]


@pytest.mark.parametrize(
    ("text", "place"),
    [
        (f"If this card is in your GY: You can {ADD}", "graveyard"),
        (f"You can banish this card from your GY; {ADD}", "graveyard"),
        (f"You can discard this card; {ADD}", "hand"),
        ("You can pay 300 LP; Special Summon this card from your hand.", "hand"),
        (f"You can send this card from your hand or field to the GY; {ADD}", ["hand", "field"]),
    ],
)
def test_an_effect_is_used_where_the_text_puts_the_card(text, place):
    assert table(text)["in"] == place


@pytest.mark.parametrize(
    ("text", "kind"), [(SEARCH, SPELL), (f"When this card is activated: {SEARCH}", "Spell Field")]
)
def test_a_spell_acts_as_it_is_played(text, kind):
    assert table(text, kind) == {"when": "activated", "do": [SEARCH_STEP]}


def test_a_spell_that_stays_can_be_played_for_no_effect():
    effect, activation = tables(f"Once per turn: You can {ADD}", "Spell Field")
    assert effect["when"] == "main phase"
    assert activation == {"when": "activated"}


def test_a_pendulum_effect_works_only_in_the_pendulum_zone():
    text = f"Once per turn: You can {ADD}\nIf this card is Normal Summoned: You can draw 1 card."
    reading = read(text, "Monster Pendulum Effect", pendulum_lines=1)
    places = {each["when"]: each.get("in") for each in played(reading)}
    assert places == {"main phase": "pendulum zone", "normal summoned": None, "activated": None}
