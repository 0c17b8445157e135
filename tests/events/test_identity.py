"""A player is their id, else their email address, else their name."""

import random
from pathlib import Path

import pytest

from deckcli.events.event import find_event
from deckcli.events.identity import People
from deckcli.model import Player
from deckcli.services.events import check_event
from tests.decklists.workbooks import xlsx
from tests.events.support import ILLEGAL, LEGAL, sent_by, write_event, write_signups

TITLES = ["Name", "Konami ID", "Email", "Decklist"]


def owners():
    verdicts = check_event(find_event(None)).verdicts
    return {verdict.source: verdict.owner for verdict in verdicts}


@pytest.mark.parametrize(
    ("first", "second", "is_one_player"),
    [
        (["Player 1", "0101", ""], ["Player One", "101", ""], True),
        (["Player 1", "0101", ""], ["Player 1", "0102", ""], False),
        (["Player 1", "0101", ""], ["Player 1", "", ""], True),
        (["Player 1", "N/A", ""], ["Player 2", "N/A", ""], False),
        (["Player 1", "0000000000", ""], ["Player 2", "0000000000", ""], False),
        (["Player 1", "1.23457E+11", ""], ["Player 2", "1.23457E+11", ""], False),
        (["Player 1", "", "a@example.com"], ["Player One", "", "A@example.com"], True),
        (["Player 1", "", "a@example.com"], ["Player 1", "", "b@example.com"], False),
        (["Player 1", "0101", "a@example.com"], ["Player 2", "0102", "a@example.com"], False),
        (["Player 1", "", "anonymous"], ["Player 2", "", "anonymous"], False),
        (["Łukasz", "", ""], ["lukasz", "", ""], True),
        (["Søren", "", ""], ["Soren", "", ""], True),
    ],
)
def test_one_player_or_two(faults, first, second, is_one_player):
    write_signups(TITLES, [*first, LEGAL], [*second, LEGAL])
    expected = ["duplicate-player"] if is_one_player else []
    assert faults() == {"form.csv#1": expected, "form.csv#2": expected}


def test_a_list_that_fits_two_players_replaces_neither(faults, run):
    write_signups(
        TITLES,
        ["Player 1", "0101", "", LEGAL],
        ["Player 1", "0102", "", ILLEGAL],
        ["Player 1", "", "", LEGAL],
        resubmissions="latest",
    )
    assert list(faults().values()) == [[], ["shared-limit"], ["unsure-player"]]
    assert faults("102") == {"form.csv#2": ["shared-limit"]}
    result = run("event", "check", "Player 1")
    assert result.exit_code == 2
    assert "Player 1 (0101): form.csv#1" in result.stderr
    assert "Player 1 (0102): form.csv#2" in result.stderr


def test_someone_elses_id_does_not_replace_their_list(faults):
    rows = [["Player 1", "0101", "", ILLEGAL], ["Player 2", "0101", "", LEGAL]]
    write_signups(TITLES, *rows, resubmissions="latest", roster=["Player 1", "Player 2"])
    assert faults() == {"form.csv#1": ["shared-limit"], "form.csv#2": ["unsure-player"]}


@pytest.mark.parametrize(("email", "roster"), [("a@example.com", []), ("", ["Player 1"])])
def test_two_ids_that_may_be_one_players(faults, email, roster):
    rows = [["Player 1", "0101", email, LEGAL], ["Player 1", "0110", email, LEGAL]]
    write_signups(TITLES, *rows, resubmissions="latest", roster=roster)
    assert list(faults().values()) == [["unsure-player"]] * 2


def test_a_workbook_as_the_roster(faults):
    rows = [["Name", "Konami ID", "Table", "Team"]]
    rows += [["Player 1", number, number - 100, "Red"] for number in (101, 102, 103)]
    Path("roster.xlsx").write_bytes(xlsx({"Players": rows}))
    lists = {
        "a.txt": f"Konami ID: 0102\n{LEGAL}",
        "b.txt": sent_by("Player 1", f"Konami ID: 0199\n{LEGAL}"),
    }
    write_event(lists, roster="roster.xlsx", require=["player id"])
    assert faults() == {
        "lists/a.txt": [],
        "lists/b.txt": ["not-on-roster"],
        "roster/Player 1 (101)": ["missing-list"],
        "roster/Player 1 (103)": ["missing-list"],
    }
    assert owners()["lists/a.txt"][1:] == ("Player 1", "102", "", "2", "Red")


def test_a_typed_list_states_its_player(decks):
    headers = "Player: Player 1\nKonami ID: 77585513\nEmail: a@example.com\nTable: 3\nTeam: Red\n"
    write_event({"a.txt": headers + LEGAL})
    assert decks()["lists/a.txt"]["verdict"] == "legal"
    assert owners()["lists/a.txt"][1:] == ("Player 1", "77585513", "a@example.com", "3", "Red")


def test_files_are_matched_to_the_roster(faults):
    names = ["my deck - Player 1.txt", "my_deck_Player 2 (1).txt", "Player 3 - Player 4.txt"]
    write_event(dict.fromkeys(names, LEGAL), roster=[f"Player {number}" for number in (1, 2, 3, 4)])
    assert faults() == {
        "lists/my deck - Player 1.txt": [],
        "lists/my_deck_Player 2 (1).txt": [],
        "lists/Player 3 - Player 4.txt": ["unsure-player"],
        "roster/Player 3": ["missing-list"],
        "roster/Player 4": ["missing-list"],
    }


def test_two_players_are_never_taken_for_one():
    chance = random.Random(3)
    for _ in range(200):
        roster = [
            Player("", f"Player {chance.randrange(4)}", f"01{number}", f"{number}@example.com")
            for number in range(6)
        ]
        senders = {f"list-{number}": chance.choice(roster) for number in range(10)}
        stated = {}
        for source, sender in senders.items():
            left_out = chance.sample(["name", "id", "email"], chance.randrange(3))
            stated[source] = sender._replace(**dict.fromkeys(left_out, ""))
        people = People(roster)
        people.add_lists(stated)
        for source, sender in senders.items():
            if source in people.doubts:
                assert not stated[source].id and not stated[source].email
            else:
                assert people.by_source[source].player.id == sender.id
