"""How often an effect may be used, and which effects a limit is about."""

import pytest

from tests.effects.reader.texts import ADD, SEARCH, SPELL, table, tables

FIRST = f"During your Main Phase: You can {ADD}"
SECOND = "If this card is banished: You can draw 1 card."
ONCE = "once per turn"


@pytest.mark.parametrize(
    ("text", "limit", "times"),
    [
        (FIRST, None, None),
        (f"Once per turn: You can {ADD}", "once per turn per copy", None),
        (f"Twice per turn: You can {ADD}", "once per turn per copy", 2),
        (f'{FIRST} You can only use this effect of "Lamp" once per turn.', ONCE, None),
        (f'{FIRST} You can only use this effect of "Lamp" twice per turn.', ONCE, 2),
        (f'{FIRST} You can only use this effect of "Lamp" once per Duel.', "once per duel", None),
    ],
)
def test_how_often(text, limit, times):
    effect = table(text)
    assert (effect.get("limit"), effect.get("times")) == (limit, times)


@pytest.mark.parametrize(
    ("text", "limits"),
    [
        (f'{FIRST} {SECOND} You can only use each effect of "Lamp" once per turn.', [ONCE, ONCE]),
        (f'{FIRST} {SECOND} You can only use this effect of "Lamp" once per turn.', [None, ONCE]),
        (f'{FIRST} You can only use this effect of "Lamp" once per turn. {SECOND}', [ONCE, None]),
        (
            f'{FIRST} You can only use each of the following effects of "Lamp" once per turn. '
            f"{SECOND}",
            [None, ONCE],
        ),
    ],
)
def test_which_effects_are_limited(text, limits):
    effects = tables(text)
    assert [effect.get("limit") for effect in effects] == limits
    assert not any("shared" in effect for effect in effects)


def test_one_effect_per_turn_is_one_limit_for_all():
    limit = 'You can only use 1 "Lamp" effect per turn, and only once that turn.'
    first, second = tables(f"{FIRST} {SECOND} {limit}")
    assert first["limit"] == second["limit"] == ONCE
    assert first["shared"] == second["shared"]


def test_the_choices_of_one_effect_share_its_limit():
    text = f"Once per turn: You can activate 1 of these effects;\n● {SEARCH}\n● Draw 1 card."
    first, second = tables(text)
    assert first["limit"] == second["limit"] == "once per turn per copy"
    assert first["shared"] == second["shared"]


def test_a_limit_on_playing_a_spell_spares_its_effect_in_the_gy():
    in_the_gy = "You can banish this card from your GY; draw 1 card."
    effects = tables(f'{SEARCH} {in_the_gy} You can only activate 1 "Lamp" per turn.', SPELL)
    assert [effect.get("limit") for effect in effects] == [ONCE, None]


def test_the_stricter_of_two_limits_holds():
    text = f'Once per turn: You can {ADD} You can only use this effect of "Lamp" once per Duel.'
    assert table(text)["limit"] == "once per duel"


def test_a_limit_needs_no_only():
    effect = table(f'{SEARCH} You can activate up to 2 "Lamp" per turn.', SPELL)
    assert (effect["limit"], effect["times"]) == (ONCE, 2)
