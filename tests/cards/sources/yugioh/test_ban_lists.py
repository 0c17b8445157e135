"""Which ban lists a sync stores, and the days that it lets each one answer for."""

from pathlib import Path

import pytest

from tests.cards.sources.outcomes import lost_sources
from tests.cards.sources.stored import (
    periods,
)
from tests.cards.sources.upstream import INDEX, KETTLE, LADLE, LISTS, TAKEN, deck, list_address
from tests.support import rules, sample

CURRENT = list_address("tcg", "current")
UPCOMING = list_address("tcg", "upcoming")


def note(entry, rule):
    """The text of a deck's notes under one rule."""
    notes = [finding for finding in entry["findings"] if finding["severity"] == "note"]
    return " ".join(finding["message"] for finding in notes if finding["rule"] == rule)


def publish_later_lists(upstream):
    """Two more TCG lists, and a daily list that gives the copy a later date."""
    upstream.publish("tcg", "2025-04-07", {KETTLE: 1})
    upstream.publish("tcg", "2025-06-02", {KETTLE: 2})
    upstream.publish("genesys", "2025-06-10", {KETTLE: 1})


def test_each_list_holds_until_the_next(sync, check):
    sync()
    assert periods("tcg") == {
        "2021-10-01": "2022-05-16",
        "2022-05-17": "2024-04-21",
        "2024-04-22": "2025-01-05",
        "2025-01-06": TAKEN,
    }
    assert rules(check(deck(), "ygo-tcg", "2013-10-01")) == ["no-list"]
    assert "Americas" in note(check(deck(), "ygo-tcg", "2024-04-16"), "list-date")
    assert "only to the month" in note(check(deck(), "ygo-tcg", "2021-10-03"), "list-date")


def test_a_list_that_is_amended_is_fetched_again(upstream, download, check):
    download()
    upstream.put(
        list_address("tcg", "2024-04-22"), {"date": "2024-04-22", "regulation": {LADLE: 0}}
    )
    upstream.reindex()
    download()
    assert rules(check(deck("1 Tin Ladle"), "ygo-tcg", "2024-05-01")) == ["banned"]


def test_an_announced_list_gives_a_note(upstream, sync, check):
    upstream.publish("tcg", "2025-04-07", {LADLE: 0}, "upcoming")
    sync()
    entry = check(deck("1 Tin Ladle"), "ygo-tcg", TAKEN)
    assert (entry["verdict"], entry["list_date"]) == ("legal", "2025-01-06")
    assert "from 2025-04-07 the deck is illegal" in note(entry, "upcoming-list")
    assert rules(check(deck("1 Tin Ladle"), "ygo-tcg", "2025-04-07")) == ["banned"]


def test_an_older_list_never_stands_in_for_one_that_failed(upstream, run_sync, check):
    address = list_address("tcg", "2024-04-22")
    content = upstream.files.pop(address)
    result = run_sync()
    assert result.exit_code == 1
    assert "error: tcg list 2024-04-22" in result.stderr
    assert rules(check(deck(), "ygo-tcg", "2024-04-21")) == []
    assert rules(check(deck(), "ygo-tcg", "2024-04-22")) == ["no-list"]
    assert rules(check(deck(), "ygo-tcg", "2025-01-06")) == []

    upstream.files[address] = content
    assert run_sync().exit_code == 0
    assert rules(check(deck(), "ygo-tcg", "2024-04-22")) == []


@pytest.mark.parametrize("lost_file", ["current", "2025-01-06"])
def test_the_newest_list_outlasts_the_loss_of_one_of_its_files(upstream, sync, lost_file):
    del upstream.files[list_address("tcg", lost_file)]
    assert not lost_sources(sync())
    assert periods("tcg")["2025-01-06"] == TAKEN


def test_the_newest_list_is_lost_with_both_its_files(upstream, sync):
    del upstream.files[CURRENT]
    del upstream.files[list_address("tcg", "2025-01-06")]
    assert lost_sources(sync())
    assert periods("tcg")["2025-01-06"] is None


def test_a_list_of_cards_that_the_card_data_lacks_is_a_warning(upstream, sync):
    upstream.publish("ocg", "2025-02-01", {KETTLE: 1, 12345: 0})
    [problem] = [problem for problem in sync() if "card data" in problem.cause]
    assert problem.source == "ocg list 2025-02-01"
    assert not problem.needed


class TestWithoutTheIndex:
    def test_the_current_and_the_announced_list_serve(self, upstream, run_sync, check):
        upstream.publish("tcg", "2025-04-07", {LADLE: 0}, "upcoming")
        del upstream.files[INDEX]
        result = run_sync()
        assert result.exit_code == 0
        assert "GITHUB_TOKEN" in result.stderr
        assert periods("tcg") == {"2025-01-06": "2025-04-06", "2025-04-07": "2025-04-07"}
        assert rules(check(deck("1 Copper Kettle"), "ygo-tcg", TAKEN)) == ["banned"]
        assert rules(check(deck(), "ygo-tcg", "2024-12-01")) == ["no-list"]

    def test_the_current_list_is_needed(self, upstream, sync):
        del upstream.files[INDEX], upstream.files[CURRENT]
        assert lost_sources(sync()) == [f"tcg list current ({CURRENT})"]

    def test_a_truncated_index_counts_as_none(self, upstream, sync):
        upstream.files[INDEX] = upstream.files[INDEX].replace(b"false", b"true")
        assert sync()[0].cause == "incomplete"
        assert list(periods("tcg")) == ["2025-01-06"]

    def test_lists_that_may_have_been_missed_leave_a_gap_even_in_a_saved_mirror(
        self, upstream, sync, run, move_home
    ):
        sync()
        publish_later_lists(upstream)
        del upstream.files[INDEX]
        sync(save_to=Path("stick"))
        last_days = periods("tcg")
        assert last_days["2024-04-22"] == "2025-01-05"
        assert last_days["2025-01-06"] == TAKEN
        assert last_days["2025-06-02"] == "2025-06-10"
        move_home()
        run("db", "sync", "--from", "stick")
        assert periods("tcg") == last_days

    def test_an_old_copy_of_the_current_list_does_not_reach_the_announced_one(self, upstream, sync):
        sync()
        publish_later_lists(upstream)
        upstream.publish("tcg", "2025-07-01", {LADLE: 0}, "upcoming")
        del upstream.files[INDEX], upstream.files[CURRENT]
        sync()
        assert periods("tcg")["2025-01-06"] == TAKEN

    def test_an_announced_list_outlasts_a_failure_and_not_its_withdrawal(
        self, upstream, download, mirror
    ):
        upstream.publish("tcg", "2025-04-07", {LADLE: 0}, "upcoming")
        mirror.faults = {INDEX: 403}
        download()
        mirror.faults[UPCOMING] = 500
        assert "warning: tcg list upcoming" in download().stderr
        assert periods("tcg") == {"2025-01-06": "2025-04-06", "2025-04-07": "2025-04-07"}
        mirror.faults[UPCOMING] = 404
        download()
        assert list(periods("tcg")) == ["2025-01-06"]


class TestGenesys:
    @pytest.mark.parametrize("sizes", sample([True, False], 1))
    def test_empty_lists_are_skipped_with_a_warning(self, upstream, download, mirror, check, sizes):
        upstream.reindex(sizes)
        result = download()
        assert result.exit_code == 0
        [warning] = [line for line in result.stderr.splitlines() if line.startswith("warning")]
        assert "from 2025-03-19 on: empty upstream; the list of 2025-03-18" in warning
        assert list(periods("genesys")) == ["2025-03-18"]
        assert len(mirror.asked(f"{LISTS}/genesys/20")) == (1 if sizes else 3)
        assert rules(check(deck("2 Copper Kettle"), "ygo-genesys", "2025-03-18")) == ["point-cap"]

    def test_held_lists_are_kept_and_answer_only_for_their_own_days(self, upstream, sync):
        sync()
        upstream.publish("genesys", "2025-03-21", {KETTLE: 20})
        upstream.publish("genesys", "2025-03-22", {KETTLE: 30})
        assert sync() == []
        assert periods("genesys") == {"2025-03-18": "2025-03-18", "2025-03-22": "2025-03-22"}

    def test_an_empty_current_list_is_no_failure_without_the_index(self, upstream, sync):
        sync()
        del upstream.files[INDEX]
        assert not lost_sources(sync())
        assert list(periods("genesys")) == ["2025-03-18"]

    def test_a_failed_list_is_not_taken_for_an_empty_one(self, upstream, sync):
        del upstream.files[list_address("genesys", "2025-03-18")]
        assert lost_sources(sync())
        assert periods("genesys") == {"2025-03-18": None}
