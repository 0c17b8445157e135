"""Which of a player's decklists count."""

from datetime import UTC, date, datetime
from pathlib import Path

import pytest

from deckcli.events.event import find_event
from deckcli.services.events import check_event
from tests.events.support import ILLEGAL, LEGAL, OTHER_LEGAL, sent_by, write_event, write_signups

TITLES = ["Timestamp", "Name", "Decklist"]
DEADLINE = datetime(2026, 7, 30, 18)


def set_aside():
    results = check_event(find_event(None))
    return {decklist.source: decklist.reason for decklist in results.set_aside}


def write_times(*times, **keys):
    rows = [[time, "Player 1", LEGAL] for time in times]
    write_signups(TITLES, *rows, **{"resubmissions": "latest", **keys})


def test_the_last_list_in_time_counts(run, decks):
    write_signups(
        TITLES,
        ["7/29/2026 9:00:00", "Player 1", LEGAL],
        ["7/28/2026 9:00:00", "Player 1", ILLEGAL],
        ["7/30/2026 18:00:01", "Player 1", ILLEGAL],
        ["7/30/2026 6:00:00 PM", "Player 2", LEGAL],
        ["7/31/2026 9:00:00", "Player 3", LEGAL],
        resubmissions="latest",
        deadline=DEADLINE,
    )
    verdicts = {source: deck["verdict"] for source, deck in decks().items()}
    assert verdicts == {
        "form.csv#1": "legal",
        "form.csv#4": "legal",
        "roster/Player 3": "unverified",
    }
    assert set_aside() == {"form.csv#2": "superseded", "form.csv#3": "late", "form.csv#5": "late"}
    message = decks()["roster/Player 3"]["findings"][0]["message"]
    assert "sent at 2026-07-31 09:00:00, after the deadline of 2026-07-30 18:00:00" in message
    assert list(decks("form.csv#5")) == ["roster/Player 3"]
    assert "roster/Player 3" in decks("--changed", "form.csv")
    assert "what counts is form.csv#1" in run("event", "check", "form.csv#2").stderr


def test_a_list_that_is_set_aside_is_not_locked(run):
    rows = [["Player 1", f"{LEGAL}\nSide\n1 Pot of Greed"], ["Player 1", LEGAL]]
    write_signups(["Name", "Decklist"], *rows, resubmissions="latest")
    run("event", "lock")
    with_both = Path("event.lock").read_text()
    write_signups(["Name", "Decklist"], rows[1])
    run("event", "lock")
    assert Path("event.lock").read_text() == with_both


def test_without_the_key_and_without_times_both_lists_are_in_doubt(faults):
    write_signups(TITLES, ["7/28/2026", "Player 1", LEGAL], ["7/29/2026", "Player 1", LEGAL])
    assert list(faults().values()) == [["duplicate-player"]] * 2
    write_event({"a.txt": sent_by("A"), "a (1).txt": sent_by("A")}, resubmissions="latest")
    assert list(faults().values()) == [["duplicate-player"]] * 2


@pytest.mark.parametrize(
    ("times", "keys", "expected"),
    [
        (["7/1/26 9:00", "7/2/26 9:00"], {}, {2: []}),
        (["6/7/26 9:00", "7/6/26 9:00"], {}, {1: ["duplicate-player"], 2: ["duplicate-player"]}),
        (["6/7/26 9:00", "7/6/26 9:00"], {"date_order": "day-first"}, {1: []}),
        (["7/28/26", "7/28/26"], {}, {2: []}),
        (["7/28/26", "soon"], {}, {1: ["duplicate-player"], 2: ["duplicate-player"]}),
        (["2026/07/28 9:00 AM GMT-5", "2026/07/28 1:00 PM GMT+2"], {}, {1: []}),
        (["7/6/26 9:00"], {"deadline": DEADLINE}, {1: []}),
        (["7/8/26 9:00"], {"deadline": DEADLINE}, {1: ["unsure-time"]}),
        (["7/30/26"], {"deadline": DEADLINE}, {1: ["unsure-time"]}),
        (["7/30/26 23:59"], {"deadline": date(2026, 7, 30)}, {1: []}),
        (["7/30/26 23:59"], {"deadline": "2026-07-30"}, {1: []}),
        ([""], {"deadline": DEADLINE}, {1: ["unsure-time"]}),
        (["7/30/26 17:00"], {"deadline": DEADLINE.replace(tzinfo=UTC)}, {1: ["unsure-time"]}),
        (["2026/07/30 7:00 PM GMT+2"], {"deadline": DEADLINE.replace(tzinfo=UTC)}, {1: []}),
    ],
)
def test_a_time_is_a_doubt_only_where_it_matters(faults, times, keys, expected):
    write_times(*times, **keys)
    assert faults() == {f"form.csv#{number}": rules for number, rules in expected.items()}


def test_a_deadline_needs_times(run):
    write_event(deadline="Friday")
    assert "deadline: should be a date, or" in run("event", "check").stderr
    write_signups(["Name", "Decklist"], ["Player 1", LEGAL], deadline=DEADLINE)
    assert "columns.time" in run("event", "check").stderr
    write_event({"a.txt": LEGAL}, deadline=DEADLINE)
    assert "the deadline was not applied to lists/a.txt" in run("event", "check").stderr


def test_a_judges_entry_counts_after_the_deadline(run, faults):
    write_times("7/28/26 9:00", "7/31/26 9:00", deadline=DEADLINE, resubmissions="unverified")
    Path("new.txt").write_text(OTHER_LEGAL)
    for _ in range(2):
        run("event", "enter", "Player 1", "new.txt", "--judge", "Judge", "--reason", "Misprint")
    assert faults() == {"event.toml#entry-2": []}


def test_a_row_with_a_column_for_each_deck(run, decks, faults):
    write_signups(
        ["Name", "Deck 1", "Deck 2"],
        ["Player 1", ILLEGAL, ILLEGAL],
        ["Player 1", LEGAL, OTHER_LEGAL],
        ["Player 2", ILLEGAL, ILLEGAL],
        ["Player 2", "", LEGAL],
        ["Player 3", LEGAL, "N/A"],
        resubmissions="latest",
        decks_per_player=2,
    )
    assert faults() == {
        "form.csv#2/1": [],
        "form.csv#2/2": [],
        "form.csv#3/1": ["shared-limit"],
        "form.csv#4": [],
        "form.csv#5": ["too-few-lists"],
    }
    run("event", "rule", "form.csv#3/1", "legal", "--reason", "Agreed")
    assert decks()["form.csv#3/1"]["verdict"] == "legal"
    assert "lapsed-ruling" not in [each["rule"] for each in decks()["form.csv#4"]["findings"]]


@pytest.mark.parametrize(
    ("title", "answers", "expected"),
    [
        ("Deck number", ["1", "2", "Deck 1"], {2: [], 3: []}),
        ("Deck name", ["Machines", "Dragons", "machines"], {2: [], 3: []}),
        ("Deck name", ["Machines", "Machines"], {2: ["too-few-lists"]}),
        ("Deck name", ["A", "B", "C"], {row: ["duplicate-player"] for row in (1, 2, 3)}),
        ("Remarks", ["", ""], {1: [], 2: []}),
    ],
)
def test_a_row_for_each_deck(faults, title, answers, expected):
    rows = [["Player 1", answer, LEGAL] for answer in answers]
    write_signups(["Name", title, "Decklist"], *rows, resubmissions="latest", decks_per_player=2)
    assert faults() == {f"form.csv#{number}": rules for number, rules in expected.items()}


def test_one_deck_sent_twice_is_not_two_decks(faults):
    rows = [["Player 1", "1", LEGAL]] * 2
    write_signups(["Name", "Deck number", "Decklist"], *rows, decks_per_player=2)
    assert list(faults().values()) == [["duplicate-player"]] * 2


def test_a_warning_is_in_the_json_report_too(run_json):
    write_event({"a.txt": LEGAL}, deadline=DEADLINE)
    assert "lists/a.txt" in run_json("event", "check")["warnings"][0]
    (public_warning,) = run_json("event", "check", "--public")["warnings"]
    assert "a.txt" not in public_warning
