"""Lines that name no card, or several."""

from pathlib import Path

from tests.decks import ids, lines
from tests.legality.support import only_fault
from tests.support import rules, ydk


def test_a_near_name_is_suggested_and_not_accepted(check):
    deck = check("3 Ash Blosom & Joyous Spring\n" + lines(37), "ygo-tcg")
    assert deck["verdict"] == "unverified"
    assert only_fault(deck)["suggestions"] == ["Ash Blossom & Joyous Spring"]


def test_misspelt_cards_are_counted_though_no_card_is_known(check):
    deck = check("9 Ash Blosom & Joyous Spring\n31 Dark Magican", "ygo-tcg")
    assert deck["verdict"] == "illegal"
    assert "copy-limit" in rules(deck)


def test_cards_that_the_starter_cards_lack_get_one_message(check):
    fault = only_fault(check(ydk([0, 11111111, 22222222, *ids(37)]), "ygo-tcg"))
    assert (fault["rule"], len(fault["cards"])) == ("unknown-card", 3)
    assert "deckcli db sync" in fault["fix"]


def test_a_token_is_not_guessed_at_with_the_starter_cards(check):
    assert rules(check(ydk([73915052, *ids(39)]), "ygo-tcg")) == ["unknown-card"]


def test_a_skill_with_an_ordinary_namesake(check):
    main = lines(20, "ygo-speed")
    assert rules(check(f"Skill: Heavy Metal Raiders\n{main}", "ygo-speed")) == []
    assert rules(check(f"1 Cocoon of Ultra Evolution (Skill)\n{main}", "ygo-speed")) == []


def test_a_namesake_that_decides_the_verdict_leaves_it_open(check, synced):
    Path("any.toml").write_text('extends = "ygo-speed"\ndrop = ["pool"]')
    main = lines(20, "ygo-speed")
    assert rules(check(f"1 Power Bond\n{main}", "ygo-speed")) == []
    assert rules(check(f"1 Power Bond\n{main}", "any.toml")) == ["unknown-card"]
    assert rules(check(f"Skill: Grit\n1 Power Bond\n{main}", "any.toml")) == []
    assert check("1 Power Bond\n", "any.toml")["verdict"] == "illegal"


def test_a_pool_on_a_field_that_the_starter_cards_omit_is_unverified(check):
    Path("lob.toml").write_text('extends = "ygo-tcg"\npool = "set:lob"')
    assert rules(check(lines(40), "lob.toml")) == ["unknown-card"]
