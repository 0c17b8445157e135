"""No fault in a card's record or in a ban list lifts a ban."""

import json
from datetime import date
from pathlib import Path

import pytest

from deckcli.cards.sources import sync as syncing
from deckcli.cards.sources.yugioh import ban_list_vetting, ban_lists, known_cards
from deckcli.cards.sources.yugioh.known_cards import KnownCard
from deckcli.services.workspace import Workspace
from tests.cards.sources.outcomes import lost_sources
from tests.cards.sources.stored import periods, verdicts
from tests.cards.sources.upstream import (
    INDEX,
    KETTLE,
    LADLE,
    RUSH,
    RUSH_KETTLE,
    SKILLS,
    TAKEN,
    card,
    deck,
    list_address,
)
from tests.support import sample

NEWEST = "2025-01-06"
KNOWN_KETTLE = KnownCard(KETTLE, "Copper Kettle", "", 71000000)
POT = KnownCard(4844, "Pot of Greed", "", 55144522)
LONG_LIST = {KETTLE: 0} | dict.fromkeys(range(1000, 1055), 1)

RECORD_FAULTS = [
    {"password": "n/a"},
    {},  # the record is missing
    {"konami_id": None},
    {"konami_id": 55555},
    {"konami_id": 903},
    {"konami_id": LADLE},
    {"name": {"en": None}},
    {"name": {"en": "Cooper Kettle"}},
    {"name": {"en": "Whisk"}},
    {"password": None},
    {"password": 71000100},
    {"limit_regulation": None},
    {"limit_regulation": {"tcg": "Unlimited"}},
]


def use_starter_card(monkeypatch, facts):
    path = Path("starter.toml")
    path.write_text(f"cards = [{{ {facts} }}]")
    monkeypatch.setattr(syncing, "starter_files", lambda game: [path] if game.id == "ygo" else [])


def causes(problems):
    return " ".join(problem.cause for problem in problems)


@pytest.mark.parametrize(
    ("fault", "known_from"),
    sample([(fault, known) for fault in RECORD_FAULTS for known in ("release", "sync")], 2),
)
def test_a_faulty_record_lifts_no_ban(upstream, sync, bundle, fault, known_from):
    upstream.add_spare_cards()
    if known_from == "sync":
        sync()
    else:
        bundle([KNOWN_KETTLE])
    upstream.change_card(KETTLE, **fault)
    sync()
    assert "legal" not in verdicts("1 Copper Kettle", "1 71000000")
    assert verdicts("3 Close Neighbour", "3 71000200") == ["legal", "legal"]


@pytest.mark.parametrize(
    "fault",
    sample([{"konami_id": KETTLE}, {"password": 71000000}, {"name": {"en": "Copper Kettle"}}], 1),
)
def test_another_record_cannot_take_a_banned_cards_place(upstream, sync, bundle, fault):
    bundle([KNOWN_KETTLE])
    upstream.add_card(card("An Older Card", 5, 60000000) | fault)
    sync()
    assert verdicts("1 Copper Kettle", "1 71000000") == ["illegal", "illegal"]


@pytest.mark.parametrize("konami_id", sample([None, 55555, 903], 1))
def test_a_card_that_is_not_known_is_in_doubt_without_its_konami_id(upstream, sync, konami_id):
    upstream.change_card(KETTLE, konami_id=konami_id, limit_regulation={"tcg": "Forbidden"})
    sync()
    assert verdicts("1 Copper Kettle", "1 Close Neighbour") == ["unverified", "legal"]


def test_a_starter_card_is_put_back_with_its_ban(upstream, sync, bundle, monkeypatch):
    bundle([POT])
    use_starter_card(
        monkeypatch, 'name = "Pot of Greed", id = 55144522, type = ["Spell"], pool = ["tcg"]'
    )
    upstream.add_spare_cards()
    upstream.add_card(card("Pot of Greed", POT.konami_id, "n/a"))
    upstream.publish("tcg", "2025-03-01", {POT.konami_id: 0})
    upstream.publish("tcg", "2025-02-01", {"Pot of Greed": 0}, link="2025-02-01")
    assert "no valid record of Pot of Greed" in causes(sync())
    assert verdicts("1 Pot of Greed", "1 55144522") == ["illegal", "illegal"]
    assert verdicts("1 Pot of Greed", day="2025-02-02") == ["illegal"]


def test_the_cards_of_the_bundled_lists_are_known():
    known = known_cards.read_known_cards(learnt_path=None)
    assert known[POT.konami_id] == POT
    known_keys = {card.key for card in known.values()}
    for series in ban_lists.SERIES:
        for numbers in ban_list_vetting.bundled_lists(series).values():
            assert numbers.keys() - known_keys == set()


def test_a_starter_card_with_no_known_konami_id_is_put_back_in_doubt(upstream, sync, monkeypatch):
    use_starter_card(monkeypatch, 'name = "Old Pan", type = ["Spell"], pool = ["tcg"]')
    upstream.publish("tcg", "2025-03-01", {KETTLE: 0, LADLE: 2, 12345: 0})
    sync()
    assert verdicts("1 Old Pan", "1 Whisk") == ["unverified", "legal"]


def test_a_renamed_skill_is_found_by_the_name_in_the_bundled_lists(upstream, sync, monkeypatch):
    use_starter_card(
        monkeypatch, 'name = "Slow Hands", variant = "Skill", id = 300900002, type = ["Skill"]'
    )
    sync()
    assert Workspace().catalogues["ygo"].find("Slow Hands (Skill)").keys == ["Quick Hands (Skill)"]


def test_rush_bans_and_genesys_points_outlast_a_wrong_konami_id(upstream, sync):
    sync()
    upstream.change_card(RUSH_KETTLE, address=RUSH, konami_id=55555)
    upstream.change_card(KETTLE, konami_id=None)
    assert "Konami id of Copper Kettle" in causes(sync())
    assert verdicts("1 Copper Kettle", format_id="ygo-rush") == ["illegal"]
    assert verdicts("2 Copper Kettle", format_id="ygo-genesys", day="2025-03-18") == ["illegal"]


def test_a_skill_cannot_take_a_cards_passcode(upstream, sync):
    upstream.add_card({"name": {"en": "Borrowed Time"}, "password": 71000000}, address=SKILLS)
    sync()
    assert verdicts("1 71000000", "1 72000000") == ["illegal", "illegal"]


class TestOddEntries:
    def test_the_rest_applies_and_what_is_left_is_reported(self, upstream, sync, check):
        regulation = {"undefined": 0, "copper kettle": 0, LADLE: "Limited", 903: None, 904: 7}
        upstream.publish("tcg", "2025-03-01", regulation | {12345: 0})
        problems = sync()
        assert not lost_sources(problems)
        assert "4 entries cannot be read" in causes(problems)
        assert verdicts("1 Copper Kettle", "2 Tin Ladle", "1 Whisk", "1 Close Neighbour") == [
            "illegal", "illegal", "unverified", "unverified"
        ]  # fmt: skip
        entry = check(deck("1 Tin Ladle"), "ygo-tcg", TAKEN)
        assert entry["verdict"] == "legal"
        [note] = [finding for finding in entry["findings"] if finding["rule"] == "list-entry"]
        assert '"undefined: 0"' in note["message"]

    def test_they_pass_through_an_event_lock(self, upstream, sync, run, run_json, move_home):
        upstream.change_card(KETTLE, limit_regulation={"tcg": "Forbidden"})
        upstream.publish("tcg", "2025-03-01", {"undefined": 0, LADLE: 2})
        sync()
        Path("event.toml").write_text(f'name = "Cup"\nformat = "ygo-tcg"\ndate = {TAKEN}')
        Path("lists").mkdir()
        Path("lists/ana.txt").write_text(deck("1 Copper Kettle"))
        locked = run("event", "lock")
        assert locked.exit_code == 0, locked.stderr
        move_home()
        [entry] = run_json("event", "check")["decks"]
        assert entry["verdict"] == "unverified", "its status is Forbidden"
        assert {"list-entry", "doubtful-ban"} <= {finding["rule"] for finding in entry["findings"]}

    def test_the_bundled_list_of_the_day_supplies_the_lost_entry(self, upstream, sync, bundle):
        bundle(tcg={date(2025, 3, 1): {"Copper Kettle": 0, "Tin Ladle": 2}})
        upstream.publish("tcg", "2025-03-01", {"undefined": 0, LADLE: 2})
        assert not lost_sources(sync())
        assert verdicts("1 Copper Kettle") == ["illegal"]

    def test_a_card_with_two_numbers_is_in_doubt(self, upstream, sync):
        text = '{"date": "2025-03-01", "regulation": {"903": 0, "903": 2, "901": 0, "902": 2}}'
        upstream.files[list_address("tcg", "2025-03-01")] = text.encode()
        upstream.reindex()
        sync()
        assert verdicts("1 Whisk") == ["unverified"]


class TestShrunkenLists:
    @pytest.mark.parametrize("index", sample(["unchanged", "updated", "missing"], 1))
    def test_a_cut_list_is_refused_and_the_good_copy_stays(self, upstream, sync, index):
        upstream.add_spare_cards()
        upstream.publish("tcg", NEWEST, LONG_LIST)
        sync()
        old_index = upstream.files[INDEX]
        upstream.publish("tcg", NEWEST, {1000: 1, 1001: 1})
        if index == "unchanged":
            upstream.files[INDEX] = old_index
        elif index == "missing":
            del upstream.files[INDEX]
        assert lost_sources(sync())
        assert verdicts("1 Copper Kettle") == ["illegal"]

    def test_a_new_list_is_held_against_its_neighbour_until_the_flag_accepts_it(
        self, upstream, sync, run_sync
    ):
        upstream.add_spare_cards()
        upstream.publish("ocg", "2025-01-01", LONG_LIST)
        sync()
        upstream.publish("ocg", "2025-03-01", {1000: 1, 1001: 1})
        result = run_sync()
        assert result.exit_code == 1
        assert "only 2 entries, and the list of 2025-01-01 has 56" in result.stderr
        assert verdicts("1 Copper Kettle", format_id="ygo-ocg") == ["unverified"]
        assert run_sync("--accept-shrinking").exit_code == 0
        assert not lost_sources(sync())
        assert verdicts("1 Copper Kettle", format_id="ygo-ocg") == ["legal"]

    def test_a_first_sync_holds_a_list_against_the_bundled_one(self, upstream, sync, bundle):
        bundle(tcg={date.fromisoformat(NEWEST): {"Copper Kettle": 0, "Whisk": 0}})
        assert "it frees Whisk" in causes(sync())
        assert periods("tcg")[NEWEST] is None

    def test_the_index_vouches_for_each_list_whatever_its_line_ends(self, upstream, sync):
        address = list_address("tcg", "2021-10-01")
        upstream.files[address] = upstream.files[address].replace(b"\n", b"\r\n")
        address = list_address("tcg", "2024-04-22")
        upstream.files[address] = upstream.files[address].replace(b": 1", b": 2")
        assert lost_sources(sync()) == [f"tcg list 2024-04-22 ({address})"]

    def test_an_index_that_has_lost_a_list_is_refused(self, upstream, sync):
        sync()
        index = json.loads(upstream.files[INDEX])
        index["tree"] = [blob for blob in index["tree"] if "2024-04-22" not in blob["path"]]
        upstream.put(INDEX, index)
        assert "no longer has the tcg list of 2024-04-22" in causes(sync())
        assert "2024-04-22" in periods("tcg")


def test_the_list_of_december_2024_begins_on_the_ninth(upstream, sync):
    for day in ("2024-12-06", "2024-12-09"):
        upstream.publish("tcg", day, {KETTLE: 0}, link=day)
    sync()
    assert verdicts("1 Copper Kettle", day="2024-12-07") == ["legal"]
    assert verdicts("1 Copper Kettle", day="2024-12-09") == ["illegal"]
