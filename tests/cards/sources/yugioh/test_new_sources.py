"""YGOPRODeck's ids and prices, and EDOPro's files of the newest cards."""

from pathlib import Path

import pytest

from tests.cards.sources.stored import catalogue, identities
from tests.cards.sources.upstream import (
    CARD_INFO,
    CDB_FOLDER,
    CDB_INDEX,
    MAPPINGS,
    RUSH,
    TAKEN,
    card,
    cdb,
    deck,
    listing,
)
from tests.support import rules

MONSTER = 0x11
SPELL = 0x2
TOKEN = 0x4011
PRERELEASE = 0x101
RUSH_PRERELEASE = 0x300


def printed_as(name, konami_id, set_number):
    return card(name, konami_id) | {"sets": {"ja": [{"set_number": set_number, "set_name": "Set"}]}}


def keys_by_id(card_ids):
    cards = catalogue()
    return {card_id: "".join(cards.find_id(card_id).keys) for card_id in card_ids}


def test_ygoprodecks_ids_and_prices(upstream, sync, check):
    listings = [
        listing("Copper Kettle", 71000000, artworks=[73000000, 71000100], usd="1.5", eur="0.02"),
        listing("Tin Ladle, renamed", 71000100, usd="0.00", eur="12.00"),
        listing("Whisk", 73000100, usd="n/a", eur=None),
        listing("Second Breath (Skill Card)", 300800001, type="Skill Card"),
        listing("quick hands", 300900001, artworks=[300800002], type="Skill Card", usd="3.00"),
        listing("Only Here", 73000200),
        listing("Whisk", 73000300, type="Token"),
    ]
    upstream.put(CARD_INFO, {"data": listings})
    sync()
    expected = {
        73000000: "Copper Kettle",
        71000100: "Tin Ladle",
        73000100: "Whisk",
        300800001: "Second Breath (Skill)",
        300900001: "Second Breath (Skill)",  # Project Ignis gives it this id
        300800002: "Quick Hands (Skill)",
        73000200: "",
        73000300: "",
    }
    assert keys_by_id(expected) == expected
    assert catalogue().card("Second Breath (Skill)").ids[0] == 300900001

    def prices(key):
        fields = catalogue().card(key).fields
        return [fields.get(name) for name in ("price_usd_cents", "price_eur_cents", "price_date")]

    assert prices("Copper Kettle") == [150, 2, TAKEN]
    assert prices("Tin Ladle") == [None, 1200, TAKEN]
    assert prices("Quick Hands (Skill)") == [300, None, TAKEN]
    assert prices("Whisk") == prices("Second Breath (Skill)") == [None, None, None]

    Path("cheap.toml").write_text(
        'extends = "ygo-tcg"\npool = "price_eur_cents<100"\nzones.main.min = 1'
    )
    assert rules(check("1 Tin Ladle", "cheap.toml", TAKEN)) == ["not-in-pool"]
    assert rules(check("1 Whisk", "cheap.toml", TAKEN)) == ["unknown-card"], "it may be cheap"


def test_the_newest_cards_are_joined_or_are_in_no_pool(upstream, sync, check):
    upstream.add_card(printed_as("Brass Pan", 920, "OVEN-JP001"))
    upstream.add_card(printed_as("Swift Sieve", 921, "OVEN-JP002"))
    upstream.add_card(printed_as("Slow Sieve", 922, "OVEN-JP003"))
    upstream.add_card(printed_as("Lone Fork", 923, "FORK-JP001"))
    upstream.add_card(printed_as("Late Spoon", 924, "OVEN-JP009"))
    upstream.add_card(card("Grater", 925, 71002000, names={"de": "Reibe"}))
    upstream.put(MAPPINGS, {"mappings": [[101900001, 71000100], [101800009, 74000000]]})
    upstream.publish_new_cards(
        {
            "prerelease-others.cdb": cdb(
                (101800001, "Brass Pan", 0, PRERELEASE, MONSTER),
                (101800002, "Quick Strainer", 0, PRERELEASE, MONSTER),
                (101800102, "Quick Strainer", 101800002, PRERELEASE, MONSTER),
                (101800003, "Slow Cooking", 0, PRERELEASE, SPELL),
                (101800004, "Foam Token", 0, PRERELEASE, TOKEN),
                (101800005, "Reibe", 0, PRERELEASE, MONSTER),
                (101800006, "Whisk", 0, PRERELEASE, SPELL),
                (101900001, "Whisk", 0, PRERELEASE, MONSTER),
                (160800001, "Elder Spoon (Rush)", 0, RUSH_PRERELEASE, MONSTER),
                (160800002, "Tin Ladle (Rush)", 71000100, RUSH_PRERELEASE, MONSTER),
            ),
            "prerelease-fork.cdb": cdb((101700001, "Only Fork", 0, PRERELEASE, MONSTER)),
            "prerelease-empty.cdb": cdb(),
            "release-oven.cdb": cdb((74000000, "Tardy Spoon", 0, 1, MONSTER)),
        }
    )
    assert not [problem for problem in sync() if "release-" in problem.source]
    expected = {
        101800001: "Brass Pan",
        101800002: "Swift Sieve",
        101800102: "Swift Sieve",
        101800003: "Slow Cooking",  # the card with its set number is a monster
        101800004: "Foam Token",
        101800005: "Reibe (Prerelease)",
        101800006: "Whisk (Prerelease)",
        101900001: "Tin Ladle",
        160800001: "Elder Spoon (Rush)",
        160800002: "Tin Ladle (Rush)",
        101700001: "Lone Fork",
        74000000: "Late Spoon",
        101800009: "Late Spoon",
    }
    assert keys_by_id(expected) == expected
    assert catalogue().find("Quick Strainer").keys == ["Swift Sieve"]
    assert catalogue().find("Reibe").keys == ["Grater"]
    assert rules(check(deck("1 101800003"), "ygo-ocg", TAKEN)) == ["not-in-pool"]
    assert rules(check(deck("3 101800002", "3 Whisk"), "ygo-ocg", TAKEN)) == []


def test_no_card_is_taken_for_new_after_a_lost_source(upstream, sync):
    del upstream.files[RUSH]
    rush_card = (160800001, "Elder Spoon (Rush)", 0, RUSH_PRERELEASE, MONSTER)
    upstream.publish_new_cards({"prerelease-cards-rush.cdb": cdb(rush_card)})
    sync()
    assert keys_by_id([160800001]) == {160800001: ""}


def test_a_withdrawn_file_leaves_the_catalogue_and_a_saved_mirror(upstream, sync, tmp_path):
    def saved():
        return sorted(path.name for path in (tmp_path / CDB_FOLDER).glob("*release-*"))

    rows = [(101800000 + place, f"Pan No{place}", 0, PRERELEASE, MONSTER) for place in range(9)]
    files = {f"prerelease-set{place}.cdb": cdb(row) for place, row in enumerate(rows[:4])}
    upstream.publish_new_cards(files | {"prerelease-oven.cdb": cdb(*rows[4:])})
    sync(save_to=tmp_path)
    assert len(saved()) == 5
    assert (tmp_path / CDB_INDEX).exists()
    assert (tmp_path / f"{CARD_INFO}.gz").exists()

    upstream.publish_new_cards({"prerelease-oven.cdb": cdb(rows[4])})
    sync(save_to=tmp_path)
    assert saved() == ["prerelease-oven.cdb.gz"]
    expected = {101800000: "", 101800004: "Pan No4", 101800005: ""}
    assert keys_by_id(expected) == expected


@pytest.mark.parametrize("content", [None, b'{"message": "API rate limit exceeded"}'])
def test_losing_them_is_only_a_warning(upstream, run_sync, check, content):
    for address in (CARD_INFO, CDB_INDEX):
        del upstream.files[address]
        if content:
            upstream.files[address] = content
    result = run_sync()
    assert result.exit_code == 0
    assert CARD_INFO in result.stderr
    assert CDB_INDEX in result.stderr
    assert catalogue().complete
    assert rules(check(deck("1 Copper Kettle"), "ygo-tcg", TAKEN)) == ["banned"]


def test_an_index_names_no_file_outside_its_folder(upstream, sync):
    names = ["prerelease-a/../../x.cdb", "../prerelease-a.cdb", "prerelease-gone.cdb"]
    upstream.put(CDB_INDEX, {"tree": [{"path": name} for name in names]})
    [problem] = [problem for problem in sync() if "release-" in problem.source]
    assert "prerelease-gone.cdb" in problem.source
    assert not problem.needed


def test_prices_change_no_digest_and_stay_out_of_a_lock(upstream, sync, run):
    sync()
    without_prices = identities()
    upstream.put(CARD_INFO, {"data": [listing("Whisk", 71000200, usd="4.44")]})
    sync()
    assert catalogue().card("Whisk").number("price_usd_cents") == 444
    assert identities() == without_prices
    assert run("db", "status").exit_code == 0

    Path("lists").mkdir()
    Path("lists/a.txt").write_text(deck("1 Whisk"))
    Path("event.toml").write_text(f'name = "Cup"\nformat = "ygo-tcg"\ndate = {TAKEN}')
    assert run("event", "lock").exit_code == 0
    lock = Path("event.lock").read_text()
    assert "Whisk" in lock
    assert "price_usd_cents =" not in lock
    assert "release_source =" not in lock
