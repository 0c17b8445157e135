"""How a monster may, and may not, come to the field."""

import pytest

from tests.effects.reader.texts import INSECT, WICK, played, read, table, tables

SUMMONS_ITSELF = {"move": "self", "to": "field"}
BY_BANISHING = "(from your hand) by banishing 2 Insect monsters from your GY"
BANISHING = {"move": 2, "of": INSECT, "from": "graveyard", "to": "banished"}
PROCEDURE = {"when": "procedure", "in": "hand", "cost": [BANISHING], "do": [SUMMONS_ITSELF]}


def fact(keyword):
    return {"when": "always", "keywords": keyword}


@pytest.mark.parametrize(
    ("text", "keyword"),
    [
        ("Cannot be Normal Summoned/Set.", "cannot be normal summoned"),
        ("Cannot be Special Summoned.", "cannot be special summoned"),
        ("Must be Ritual Summoned.", "only summoned its own way"),
        ("Must first be Ritual Summoned.", "first summoned its own way"),
        ("Requires 3 Tributes to Normal Summon.", "needs three tributes"),
        ('You can only control 1 "Lamp".', "only one on the field"),
        ('You can only Special Summon "Lamp(s)" once per turn.', "special summoned once per turn"),
    ],
)
def test_a_summoning_condition_is_a_fact(text, keyword):
    assert table(text) == fact(keyword)


def test_a_procedure_with_a_cost():
    assert table(f"You can Special Summon this card {BY_BANISHING}.") == PROCEDURE


def test_a_procedure_with_a_condition():
    text = 'If you control a "Wick" monster, you can Special Summon this card (from your hand).'
    effect = table(text)
    assert (effect["when"], effect["if"]) == ("procedure", [{"of": WICK, "in": "field"}])


@pytest.mark.parametrize(
    ("must", "keyword"),
    [("Must be", "only summoned its own way"), ("Must first be", "first summoned its own way")],
)
def test_a_procedure_may_be_the_only_way(must, keyword):
    assert tables(f"{must} Special Summoned {BY_BANISHING}.") == [fact(keyword), PROCEDURE]


def test_a_procedure_keeps_its_lock_and_its_limit():
    effect = table(
        f"You can Special Summon this card {BY_BANISHING}. "
        "If Summoned this way, you cannot Link Summon for the rest of this turn. "
        'You can only Special Summon "Lamp" once per turn this way.'
    )
    assert effect["do"] == [SUMMONS_ITSELF, {"lock": {"no": "link summon"}}]
    assert effect["limit"] == "once per turn"


def test_a_way_that_is_not_known_allows_no_special_summon():
    reading = read("Must be Special Summoned by whistling.")
    assert played(reading) == [fact("cannot be special summoned")]
    assert reading.unread


def test_a_monster_may_name_the_card_that_summons_it():
    fact = table('Must be Special Summoned with the effect of a "Wick" card.')
    assert fact["summoned_by"] == 'named="Wick"'
    assert fact["keywords"] == "only summoned its own way"
