"""Card pools, release dates and printings."""

from pathlib import Path

import pytest

from tests.decks import ids, lines
from tests.legality.support import only_fault, speed_deck
from tests.support import notes, rules, ydk

ASH_OF_2017_05_04 = "1 Ash Blossom & Joyous Spring\n"


def test_a_token_is_never_the_card_below_it(check, synced):
    fault = only_fault(check(ydk([73915052, *ids(39)]), "ygo-tcg"))
    assert (fault["rule"], fault["cards"]) == ("not-in-pool", ["Sheep Token"])


def test_a_retro_pool_gives_the_release_date(check):
    fault = only_fault(
        check("1 Ash Blossom & Joyous Spring\n" + lines(39, "ygo-edison"), "ygo-edison")
    )
    assert fault["rule"] == "not-in-pool"
    assert "2017-05-04" in fault["message"]


def test_a_set_number_without_the_watermark_gets_a_note(check, synced):
    assert "watermark" in notes(check(speed_deck("1 LOB-005\n"), "ygo-speed"))[0]
    assert notes(check(speed_deck("1 SS01-ENA01\n"), "ygo-speed")) == []


def test_a_later_duel_masters_set(check):
    text = "1 Admiral Queen\n" + lines(39, "dm-01-12")
    assert (rules(check(text, "dm-01-12")), rules(check(text, "dm-open"))) == (["not-in-pool"], [])


@pytest.mark.parametrize(
    ("released_by", "expected"), [("2017-05-03", ["not-in-pool"]), ("2017-05-04", [])]
)
def test_a_card_of_the_last_day_of_released_by_is_in_the_pool(check, released_by, expected):
    Path("retro.toml").write_text(f'extends = "ygo-tcg"\nreleased_by = {released_by}')
    deck = check(ASH_OF_2017_05_04 + lines(39, where="released<=2003"), "retro.toml")
    assert rules(deck) == expected


@pytest.mark.parametrize(("released_by", "fits"), [("2017-05-03", False), ("2017-05-04", True)])
def test_the_last_day_of_released_by_counts_when_naming_other_formats(check, released_by, fits):
    Path("formats").mkdir()
    Path("formats/retro.toml").write_text(
        f'extends = "ygo-tcg"\nreleased_by = {released_by}\nzones.main.min = 30'
    )
    deck = check(ASH_OF_2017_05_04 + lines(29, where="released<=2003"))
    assert ("retro" in deck["legal_in"]) == fits


@pytest.mark.parametrize(("day", "expected"), [("2017-05-03", ["not-in-pool"]), ("2017-05-04", [])])
def test_a_card_is_legal_from_the_day_of_its_release(check, day, expected):
    Path("no-bans.toml").write_text('extends = "ygo-tcg"\ndrop = ["lists"]')
    deck = check(ASH_OF_2017_05_04 + lines(39, where="released<=2003"), "no-bans.toml", day)
    assert rules(deck) == expected
