"""The faults that the real Yu-Gi-Oh! files are known to have."""

from datetime import date

import pytest

from deckcli.cards.sources.yugioh import edopro
from deckcli.cards.sources.yugioh.cdb import read_cdb
from deckcli.services.workspace import Workspace
from tests.cards.sources.stored import (
    catalogue,
    matching_keys,
    periods,
)
from tests.support import SHARED, jsonl, rules

pytestmark = pytest.mark.usefixtures("synced")


@pytest.fixture
def ygo(synced):
    return catalogue()


def rows(source):
    return read_cdb(SHARED / "upstream" / f"{source.address}.gz")


def with_id(cards, card_id):
    return cards.card(*cards.find_id(card_id).keys)


def faults(entry):
    """The rules broken by a few lines that are not meant to be a whole deck."""
    return [rule for rule in rules(entry) if rule != "zone-size"]


def messages(entry):
    return [finding["message"] for finding in entry["findings"]]


def test_artworks_gods_and_prerelease_ids(ygo):
    expected = {
        14558128: "Ash Blossom & Joyous Spring",
        18144507: "Harpie's Feather Duster",
        10000000: "Obelisk the Tormentor",
        10000010: "The Winged Dragon of Ra",
        10000020: "Slifer the Sky Dragon",
        100442040: '"A Case for K9"',
        81480461: "Barrel Dragon",
        101402001: "Swiftwind Panther Warrior",
        300302038: "Rainbow Crystal Collection (Skill)",
    }
    assert {card_id: with_id(ygo, card_id).key for card_id in expected} == expected
    assert not any(ygo.find_id(card_id).guessed_from for card_id in expected)


def test_every_prerelease_id_is_a_card_that_another_source_has(ygo):
    paths = list((SHARED / "upstream" / edopro.CDB_FOLDER).glob("prerelease-*"))
    assert paths
    for path in paths:
        for row in read_cdb(path):
            card = with_id(ygo, row.id)
            assert row.is_token or "set" in card.fields, row.name
            assert card.key.endswith("(Rush)") == row.is_rush_card, row.name


def test_no_real_speed_duel_deck_has_an_unknown_card(ygo):
    decks = jsonl(SHARED / "decks" / "self-labelled" / "speed.jsonl")
    assert len(decks) == 71
    for deck in decks:
        for card_id in [*deck["main"], *deck["extra"], *deck["side"]]:
            assert ygo.find_id(int(card_id)).keys, card_id


def test_a_release_date_names_its_set_and_source(ygo):
    keys = matching_keys(ygo, 'release_source:"Monster Mayhem"')
    assert {ygo.card(key).value_text("release_source") for key in keys} == {
        "deckcli's corrections (set: Battles of Legend: Monster Mayhem)"
    }
    assert ygo.card("Scrap Synchron").values("released"), "its set's name has `&apos;`"


def test_an_id_just_above_one_card_is_read_with_a_note(check):
    entry = check("#main\n81480467\n", "ygo-tcg")
    [note] = [message for message in messages(entry) if "artwork" in message]
    assert "Barrel Dragon" in note


def test_no_token_is_taken_for_the_card_below_it(ygo):
    tokens = [row.id for row in rows(edopro.CARDS) if row.is_token]
    assert len(tokens) > 200
    assert [token for token in tokens if "Token" not in with_id(ygo, token).values("type")] == []


def test_an_alias_on_a_card_with_its_own_passcode_is_a_shared_name(ygo):
    card = with_id(ygo, 295517)
    assert (card.key, card.counts_as) == ("A Legendary Ocean", "Umi")


def test_rush_ids_never_lead_to_an_ordinary_card(ygo):
    rush_rows = [row for row in rows(edopro.RUSH) if not row.is_token]
    assert any(0 < row.alias < 10**8 for row in rush_rows)
    keys = []
    for row in rush_rows:
        keys.extend(ygo.find_id(row.id).keys)
    assert len(keys) > 0.99 * len(rush_rows)
    assert [key for key in keys if not key.endswith("(Rush)")] == []


def test_pre_errata_cards_are_real_and_anime_cards_are_in_no_pool(ygo):
    unofficial = rows(edopro.UNOFFICIAL)
    pre_errata = [row for row in unofficial if row.name.endswith("(Pre-Errata)")] + rows(
        edopro.GOAT
    )
    anime = [row for row in unofficial if row.name.endswith("(Anime)")]
    assert len(pre_errata) > 100
    assert len(anime) > 100
    for row in pre_errata:
        assert row.is_token or with_id(ygo, row.id).values("pool"), row.name
    for row in anime:
        assert not with_id(ygo, row.id).values("pool"), row.name


def test_every_skill_joins_its_id_and_no_character_does(ygo):
    skills = matching_keys(ygo, "is:skill")
    assert len(skills) == 175
    assert [key for key in skills if not ygo.card(key).ids] == []
    assert with_id(ygo, 300309013).name == "Malevolence of the Millennium Ring"
    assert not ygo.find_id(301000001).keys


def test_an_unknown_skill_id_is_an_unidentified_skill(check):
    entry = check("#main\n300999999\n", "ygo-speed")
    assert (faults(entry), entry["counts"]["skill"]) == (["unknown-card"], 1)


@pytest.mark.parametrize(
    ("name", "ids", "printings"),
    [
        ("Dark Magician", [46986414, 36996508], ["LOB-EN005", "YGLD-ENB02"]),
        ("Polymerization", [24094653, 27847700], ["LOB-EN059", "FUEN-EN049"]),
    ],
)
def test_two_records_are_one_card(ygo, name, ids, printings):
    assert ygo.card(name).ids[:2] == ids
    assert [ygo.find(number).keys for number in printings] == [[name], [name]]


def test_a_typed_black_luster_soldier_is_the_ritual_monster(ygo, check):
    assert "Ritual" in ygo.card("Black Luster Soldier").values("type")
    assert "Normal" in with_id(ygo, 10000100).values("type")
    assert faults(check("3 Black Luster Soldier", "ygo-goat")) == []


def test_a_dated_printing_beats_a_wrong_status(check):
    decklist = "Ritual Sanctuary\nZera the Mant\nSuper War-Lion\nFiend's Mirror\n"
    assert faults(check(decklist, "ygo-tcg")) == []


def test_names_in_other_languages(ygo):
    assert "Polymerization" in ygo.find("融合").keys
    assert not ygo.synced.rows("SELECT spelling FROM names WHERE spelling LIKE '%<r%>%'")
    for name in ("Tornado", "Doppelganger"):
        assert {ygo.card(key).name for key in ygo.find(name).keys} == {name}


def test_brackets_in_rush_names_are_not_tags(ygo, check):
    names = [ygo.card(key).name for key in matching_keys(ygo, "is:rush") if "[" in key]
    assert len(names) > 40
    assert "unknown-card" not in rules(check("\n".join(f"1 {name}" for name in names), "ygo-rush"))


def test_pools_and_legends(ygo):
    assert {"master-duel", "speed"} <= set(ygo.card("Dark Magician").values("pool"))
    assert "speed" not in ygo.card("Ash Blossom & Joyous Spring").values("pool")
    assert "Blue-Eyes White Dragon (Rush)" in matching_keys(ygo, "is:legend")


def test_only_a_name_that_is_always_shared_counts(ygo):
    shared = {
        key: ygo.card(key).counts_as
        for key in matching_keys(ygo, 'text:"treated as"')
        if ygo.card(key).counts_as
    }
    assert len(shared.keys() - {"Black Luster Soldier (Normal Monster)"}) == 21
    assert shared["Harpie Lady 1"] == "Harpie Lady"
    assert not ygo.card("Summoned Skull").counts_as
    assert not ygo.card("Harpie Queen").counts_as


def test_release_dates(ygo, check):
    assert ygo.card("Blue-Eyes White Dragon").fields["released"] == "2002-03-08"
    vanillas = matching_keys(ygo, "is:tcg is:vanilla")
    undated = next(key for key in vanillas if "released" not in ygo.card(key).fields)
    assert faults(check(f"1 {undated}", "ygo-edison")) == ["not-in-pool"]
    assert faults(check(f"1 {undated}", "ygo-tcg", "2015-01-01")) == []


def test_the_goat_pools_exceptions(check):
    assert faults(check("Harpie's Pet Dragon\nRed-Eyes Black Metal Dragon\n", "ygo-goat")) == []


def test_the_tcg_list_in_force():
    effective_by_day = {
        "2005-06-01": "2005-04-01",
        "2008-10-01": "2008-09-01",
        "2010-04-24": "2010-03-01",
        "2012-06-01": None,
        "2013-12-31": None,
        "2014-01-01": "2014-01-01",
        "2022-05-16": "2022-02-07",
        "2022-05-17": "2022-05-17",
        "2024-04-21": "2024-01-01",
        "2024-04-22": "2024-04-22",
    }
    formats = Workspace().formats
    tcg = formats.find("ygo-tcg")
    for day, expected in effective_by_day.items():
        ban_list = formats.ban_list_lookup(tcg, date.fromisoformat(day)).ban_list
        effective = str(ban_list.effective) if ban_list else None
        assert effective == expected, day


@pytest.mark.parametrize(
    ("day", "words"), [("2024-04-15", "Americas"), ("2019-01-10", "only to the month")]
)
def test_a_doubtful_list_date_gives_a_note(check, day, words):
    entry = check("1 Sangan", "ygo-tcg", day)
    assert any(words in message for message in messages(entry))


def test_the_last_good_genesys_list_serves_after_the_empty_ones(check):
    assert list(periods("genesys")) == ["2026-08-13"]
    assert check("1 Sangan", "ygo-genesys", "2026-08-22")["list_date"] == "2026-08-13"


def test_the_files_are_dated_by_their_ban_lists(ygo):
    assert ygo.as_of == date(2026, 8, 22)


def test_a_rush_duel_card_with_no_requirement_has_no_line_for_it(run, synced):
    lines = run("card", "Eclipse (Rush)").stdout.splitlines()
    assert any("face-up monster" in line for line in lines)
    assert "None" not in lines
