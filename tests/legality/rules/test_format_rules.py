"""A format's own `[rules]`: counts, variety and points."""

from pathlib import Path

import pytest

from tests.decks import lines
from tests.legality.support import only_fault
from tests.support import rules


def test_points_count_in_the_side_deck(check):
    main = f"Main\n1 El Shaddoll Winda\n{lines(40, 'ygo-genesys')}"
    assert rules(check(main, "ygo-genesys", "2026-08-20")) == []
    assert rules(check(f"{main}Side\n1 D.D. Crow\n", "ygo-genesys", "2026-08-20")) == ["point-cap"]


def test_one_legend_of_each_kind(check):
    text = "1 Dark Magician\n1 Pot of Greed\n1 Mirror Force\n" + lines(39, "ygo-rush")
    assert rules(check(text, "ygo-rush")) == []
    assert rules(check(text + "1 Blue-Eyes White Dragon\n", "ygo-rush")) == ["count-limit"]


def test_a_multicoloured_card_counts_for_each_civilization(check):
    Path("two.toml").write_text(
        'extends = "dm-open"\nrules.c = { kind = "distinct", field = "civilization", max = 2 }'
    )
    fault = only_fault(check("2 Gonta, the Warrior Savage\n" + lines(38, "dm-open"), "two.toml"))
    assert (fault["rule"], fault["lines"]) == ("distinct-limit", [1])
    assert fault["message"].startswith("3 different civilizations")


def test_a_cap_on_the_cards_of_one_civilization(check):
    Path("cap.toml").write_text(
        'extends = "dm-open"\nrules.c = { kind = "count", per = "civilization", max = 38 }'
    )
    assert rules(check("2 Bolshack Dragon\n" + lines(38, "dm-open"), "cap.toml")) == []
    assert rules(check("1 Bolshack Dragon\n" + lines(39, "dm-open"), "cap.toml")) == ["count-limit"]


def write_rule(rule, more=""):
    Path("house.toml").write_text(f'extends = "dm-open"\nrules.house = {{ {rule} }}\n{more}')


@pytest.mark.parametrize(
    ("last_card", "expected"),
    [
        ("Corile", ["distinct-limit"]),
        ("Bolshack Dragon", ["distinct-limit"]),
        ("Gonta, the Warrior Savage", []),
        ("No Such Card Anywhere", ["unknown-card"]),
    ],
)
def test_an_unknown_card_may_bring_the_values_that_a_minimum_lacks(check, last_card, expected):
    write_rule('kind = "distinct", field = "civilization", min = 3')
    water = lines(39, "dm-open", where="civ=Water -civ=Fire -civ=Nature -civ=Light -civ=Darkness")
    assert rules(check(f"{water}1 {last_card}\n", "house.toml")) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 Corile\n2 Aqua Hulcus\n", ["point-cap"]),
        ("3 Corile\n", []),
        ("1 Corile\n2 No Such Card Anywhere\n", ["unknown-card"]),
        ("1 Corile\n1 Aqua Hulcus\n1 No Such Card Anywhere\n", ["point-cap", "unknown-card"]),
    ],
)
def test_an_unknown_card_may_bring_at_most_the_points_of_the_costliest(check, text, expected):
    write_rule('kind = "points", min = 30', "list.points.Corile = 10")
    assert rules(check(text + lines(37, "dm-open"), "house.toml")) == expected


def test_an_unknown_card_does_not_excuse_too_many_points(check):
    write_rule('kind = "points", max = 15', "list.points.Corile = 10")
    deck = check("2 Corile\n1 No Such Card Anywhere\n" + lines(37, "dm-open"), "house.toml")
    assert rules(deck) == ["point-cap", "unknown-card"]


def test_a_total_of_one_is_not_put_before_a_plural(check):
    findings = check("1 Terror Pit\n", "dm-open")["findings"]
    messages = [finding["message"] for finding in findings]
    assert any(message.startswith("shield triggers: 1;") for message in messages)
    assert any(message.startswith("0 blockers;") for message in messages)
