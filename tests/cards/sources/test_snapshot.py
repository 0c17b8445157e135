"""The faults that the real upstream files are known to have."""

from datetime import date

import pytest

from deckcli.cards import query
from deckcli.cards.sources.yugioh import edopro
from deckcli.services.workspace import Workspace
from tests.cards.sources.stored import catalogue, spans
from tests.support import SHARED, rules

pytestmark = pytest.mark.usefixtures("synced")


@pytest.fixture
def ygo(synced):
    return catalogue()


@pytest.fixture
def dm(synced):
    return catalogue("dm")


def rows(source):
    return edopro.read_cdb(SHARED / "upstream" / f"{source.address}.gz")


def select(cards, text):
    return cards.matching_keys(query.parse(text, cards.game))


def with_id(cards, card_id):
    return cards.card(*cards.find_id(card_id).keys)


def faults(entry):
    """Those of a few lines that are not meant to be a whole deck."""
    return [rule for rule in rules(entry) if rule != "zone-size"]


def test_artworks_gods_and_prerelease_ids(ygo):
    expected = {
        14558128: "Ash Blossom & Joyous Spring",
        18144507: "Harpie's Feather Duster",
        10000000: "Obelisk the Tormentor",
        10000010: "The Winged Dragon of Ra",
        10000020: "Slifer the Sky Dragon",
        100442040: '"A Case for K9"',
    }
    assert {card_id: with_id(ygo, card_id).key for card_id in expected} == expected
    assert not any(ygo.find_id(card_id).guessed_from for card_id in expected)


def test_an_id_just_above_one_card_is_read_with_a_note(check):
    [note] = [
        f["message"]
        for f in check("#main\n81480461\n", "ygo-tcg")["findings"]
        if "artwork" in f["message"]
    ]
    assert "Barrel Dragon" in note


def test_no_token_is_taken_for_the_card_below_it(ygo):
    tokens = [row.id for row in rows(edopro.CARDS) if row.is_token]
    assert len(tokens) > 200
    assert [token for token in tokens if "Token" not in with_id(ygo, token).values("type")] == []


def test_an_alias_on_a_card_with_its_own_passcode_is_a_shared_name(ygo):
    card = with_id(ygo, 295517)
    assert (card.key, card.counts_as) == ("A Legendary Ocean", "Umi")


def test_rush_ids_never_lead_to_an_ordinary_card(ygo):
    rush = [row for row in rows(edopro.RUSH) if not row.is_token]
    assert any(0 < row.alias < 10**8 for row in rush)
    keys = [key for row in rush for key in ygo.find_id(row.id).keys]
    assert len(keys) > 0.99 * len(rush)
    assert [key for key in keys if not key.endswith("(Rush)")] == []


def test_pre_errata_cards_are_real_and_anime_cards_are_in_no_pool(ygo):
    unofficial = rows(edopro.UNOFFICIAL)
    old = [row for row in unofficial if row.name.endswith("(Pre-Errata)")] + rows(edopro.GOAT)
    anime = [row for row in unofficial if row.name.endswith("(Anime)")]
    assert min(len(old), len(anime)) > 100
    assert [
        row.name for row in old if not row.is_token and not with_id(ygo, row.id).values("pool")
    ] == []
    assert [row.name for row in anime if with_id(ygo, row.id).values("pool")] == []


def test_every_skill_joins_its_id_and_no_character_does(ygo):
    skills = select(ygo, "is:skill")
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
    assert (
        faults(
            check("Ritual Sanctuary\nZera the Mant\nSuper War-Lion\nFiend's Mirror\n", "ygo-tcg")
        )
        == []
    )


def test_names_in_other_languages(ygo):
    assert "Polymerization" in ygo.find("融合").keys
    assert not ygo.synced.rows("SELECT spelling FROM names WHERE spelling LIKE '%<r%>%'")
    for name in ("Tornado", "Doppelganger"):
        assert {ygo.card(key).name for key in ygo.find(name).keys} == {name}


def test_brackets_in_rush_names_are_not_tags(ygo, check):
    names = [ygo.card(key).name for key in select(ygo, "is:rush") if "[" in key]
    assert len(names) > 40
    assert "unknown-card" not in rules(check("\n".join(f"1 {name}" for name in names), "ygo-rush"))


def test_pools_and_legends(ygo):
    assert {"master-duel", "speed"} <= set(ygo.card("Dark Magician").values("pool"))
    assert "speed" not in ygo.card("Ash Blossom & Joyous Spring").values("pool")
    assert "Blue-Eyes White Dragon (Rush)" in select(ygo, "is:legend")


def test_only_a_name_that_is_always_shared_counts(ygo):
    shared = {
        key: ygo.card(key).counts_as
        for key in select(ygo, 'text:"treated as"')
        if ygo.card(key).counts_as
    }
    assert len(shared.keys() - {"Black Luster Soldier (Normal Monster)"}) == 21
    assert shared["Harpie Lady 1"] == "Harpie Lady"
    assert not ygo.card("Summoned Skull").counts_as
    assert not ygo.card("Harpie Queen").counts_as


def test_release_dates(ygo, check):
    assert ygo.card("Blue-Eyes White Dragon").fields["released"] == "2002-03-08"
    undated = next(
        key for key in select(ygo, "is:tcg is:vanilla") if "released" not in ygo.card(key).fields
    )
    assert faults(check(f"1 {undated}", "ygo-edison")) == ["not-in-pool"]
    assert faults(check(f"1 {undated}", "ygo-tcg", "2015-01-01")) == []


def test_the_goat_pools_exceptions(check):
    assert faults(check("Harpie's Pet Dragon\nRed-Eyes Black Metal Dragon\n", "ygo-goat")) == []


@pytest.mark.parametrize(
    ("day", "effective"),
    [
        ("2005-06-01", "2005-04-01"),
        ("2008-10-01", "2008-09-01"),
        ("2010-04-24", "2010-03-01"),
        ("2012-06-01", None),
        ("2013-12-31", None),
        ("2014-01-01", "2014-01-01"),
        ("2022-05-16", "2022-02-07"),
        ("2022-05-17", "2022-05-17"),
        ("2024-04-21", "2024-01-01"),
        ("2024-04-22", "2024-04-22"),
    ],
)
def test_the_tcg_list_in_force(day, effective):
    workspace = Workspace()
    ban_list = workspace.formats.ban_list_lookup(
        workspace.formats.find("ygo-tcg"), date.fromisoformat(day)
    ).ban_list
    assert (ban_list and str(ban_list.effective)) == effective


@pytest.mark.parametrize(
    ("day", "words"), [("2024-04-15", "Americas"), ("2019-01-10", "only to the month")]
)
def test_a_doubtful_list_date_gives_a_note(check, day, words):
    assert any(
        words in finding["message"] for finding in check("1 Sangan", "ygo-tcg", day)["findings"]
    )


def test_the_last_good_genesys_list_serves_after_the_empty_ones(check):
    assert list(spans("genesys")) == ["2026-08-13"]
    assert check("1 Sangan", "ygo-genesys", "2026-08-22")["list_date"] == "2026-08-13"


def test_the_snapshot_is_dated_by_its_lists(ygo, dm):
    assert ygo.as_of == dm.as_of == date(2026, 8, 22)


def test_duel_masters_text_is_mended(dm):
    cards = [dm.card(key) for key in select(dm, "cost>=0")]
    assert len(cards) == 1152
    assert [
        card.key
        for card in cards
        if any(mark in card.name + card.value_text("text") for mark in ("Ã", "â€"))
    ] == []
    assert dm.get("Überdragon Zaschack")
    assert dm.find("Uberdragon Jabaha").keys == ["Überdragon Jabaha"]


def test_duel_masters_costs_and_powers(dm):
    costs = {
        "Boomerang Comet": 6,
        "Sieg Balicula, the Intense": 3,
        "Kip Chippotto": 3,
        "Kipo's Contraption": 6,
    }
    assert {name: dm.card(name).fields["cost"] for name in costs} == costs
    assert dm.card("Bolshack Dragon").fields["power"] == 6000
