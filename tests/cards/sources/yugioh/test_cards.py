"""How the made-up upstream's faulty cards and ids come out."""

import json

import pytest

from tests.cards.sources.stored import (
    catalogue,
)
from tests.cards.sources.upstream import SET_DATES, card


@pytest.fixture
def ygo(made_up_catalogues):
    return made_up_catalogues["ygo"]


def test_ids(ygo):
    expected = {
        71000300: ["Sky Idol"],  # a fake passcode
        71000001: ["Steam Token"],
        72000000: ["Copper Kettle"],  # an artwork
        71001500: ["Whisk Shadow"],  # an alias, and its own passcode
        101900001: ["Tin Ladle"],  # a prerelease id
        71000105: ["Tin Ladle"],  # just above one card
        71000205: [],  # just above two
        71000110: [],
        511900001: ["Tin Ladle"],
        511900002: ["Tin Ladle (Anime) (unofficial)"],
        504790001: ["Whisk"],
        160001001: ["Copper Kettle (Rush)"],
        160001002: [],  # a Rush card whose alias is an ordinary card
        300900001: ["Second Breath (Skill)"],
        300900002: ["Quick Hands (Skill)"],
        300900003: ["Millennial Patience of the Potter (Skill)"],
        300900004: [],
        301000001: [],  # a character card
    }
    assert {card_id: list(ygo.find_id(card_id).keys) for card_id in expected} == expected
    assert [card_id for card_id in expected if ygo.find_id(card_id).guessed_from] == [71000105]


def test_names(ygo):
    assert ygo.find("銅のやかん").keys == ygo.find("どうのやかん").keys == ["Copper Kettle"]
    assert ygo.find("Whisk").keys == ["Whisk"]
    assert "Ritual" in ygo.card("Namesake Knight").values("type")
    assert ygo.card(*ygo.find_id(71000700).keys).counts_as == "Namesake Knight"
    assert ygo.card("Copper Kettle (Rush)").fields["atk"] == 1000


def test_two_records_of_one_card_are_merged(ygo):
    merged = ygo.card("Twice Filed")
    assert merged.ids == [71000500, 71000400]
    assert merged.fields["released"] == "2003-01-01"
    assert set(merged.values("product")) == {"First Light", "Gift Box (set)", "Second Wind"}


def test_shared_names(ygo):
    shared = [ygo.card(f"Whisk {kin}").counts_as for kin in ("Twin", "Shadow", "Cousin", "Mimic")]
    assert shared == ["Whisk", "Whisk", "", ""]


def test_pools_and_release_dates(ygo):
    expected = {
        "Forgotten Relic": (["tcg", "ocg"], "2003-01-01"),
        "Coming Comet": (["ocg"], None),
        "Boxed Gift": (["tcg", "ocg"], "2004-02-02"),
        "Undated Promo": (["tcg", "ocg"], None),
        "Nameless Stub": ([], None),
        "Tin Ladle": (["tcg", "ocg", "master-duel"], "2003-01-01"),
        "Second Breath": (["tcg", "ocg", "speed"], "2003-01-01"),
        "Elder Spoon (Rush)": (["rush"], None),
    }
    for key, (pools, released) in expected.items():
        fields = ygo.card(key).fields
        assert fields["pool"] == pools, key
        assert fields.get("released") == released, key


def test_a_correction_dates_a_set(upstream, sync):
    mayhem = "Battles of Legend: Monster Mayhem"
    sets = json.loads(upstream.files[SET_DATES])
    upstream.put(SET_DATES, [*sets, {"set_name": mayhem, "tcg_date": "2025-08-28"}])
    upstream.add_card(card("Early Bird", 917, 71001700, sets=[mayhem]))
    upstream.add_card(card("Boxed Bird", 918, 71001800, sets=[f"{mayhem} (set)"]))
    upstream.add_card(card("Reprinted Bird", 919, 71001900, sets=[mayhem, "First Light"]))
    sync()
    ygo = catalogue("ygo")
    assert ygo.card("Early Bird").fields["released"] == "2025-06-12"
    assert ygo.card("Boxed Bird").fields["released"] == "2025-06-12"
    assert ygo.card("Reprinted Bird").fields["released"] == "2003-01-01"


def test_starter_cards_that_upstream_lacks_are_kept(ygo):
    assert ygo.find("Pot of Greed").keys
