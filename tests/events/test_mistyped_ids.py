"""One id or address under two names: one player's resubmission, or another player's slip."""

import pytest

from tests.events.support import ILLEGAL, LEGAL, OTHER_LEGAL
from tests.events.test_whose_list import messages, write_latest

ONE_PERSON = [
    ("Robert Ray", "Bob Ray"),
    ("Robert Ray", "RAY, Rob"),
    ("Ann Ames", "A Ames"),
    ("Ann Marie Lee", "Ann Lee"),
    ("Ann Lee", "annlee"),
    ("John Smith", "Jon Smiht"),
    ("Ann Lee", "Ann"),
]
TWO_PEOPLE = [
    ("Ann Lee", "Bob Ray"),
    ("Jack Lee", "Jill Lee"),
    ("Maria Lee", "Mario Lee"),
    ("Ann Lee", "Ann Ray"),
    ("Player 1", "Player 12"),
]
SHARED_DETAILS = [("0101", ""), ("", "a@example.com")]
UNSURE = ["unsure-player"]


@pytest.mark.parametrize(("first", "second"), ONE_PERSON)
def test_two_forms_of_a_name_are_one_player(run, decks, first, second):
    write_latest([first, "0101", "a@example.com", ILLEGAL], [second, "101", "b@example.com", LEGAL])
    [deck] = decks().values()
    assert (deck["source"], deck["verdict"]) == ("form.csv#2", "legal")
    assert "several-names" in [finding["rule"] for finding in deck["findings"]]
    [message] = messages(run)
    assert message.startswith("To: b@example.com")


def test_an_id_and_an_address_together_are_one_player_under_any_name(faults):
    details = ["0101", "a@example.com"]
    write_latest(["Ann Lee", *details, ILLEGAL], ["DragonQueen", *details, LEGAL])
    assert faults() == {"form.csv#2": []}


@pytest.mark.parametrize("details", SHARED_DETAILS)
@pytest.mark.parametrize(("first", "second"), TWO_PEOPLE)
def test_one_person_never_supersedes_another(faults, first, second, details):
    write_latest([first, *details, ILLEGAL], [second, *details, LEGAL])
    assert faults() == {"form.csv#1": ["shared-limit", *UNSURE], "form.csv#2": UNSURE}


def test_an_initial_does_not_join_two_people(faults):
    write_latest(*[[name, "0101", "", LEGAL] for name in ("J Lee", "Jack Lee", "Jill Lee")])
    assert faults() == {"form.csv#2": UNSURE, "form.csv#3": UNSURE}


@pytest.mark.parametrize("details", SHARED_DETAILS)
def test_each_still_resubmits_and_a_judge_passes_both(run, faults, details):
    write_latest(
        ["Ann Lee", *details, ILLEGAL],
        ["Bob Ray", *details, ILLEGAL],
        ["Ann Lee", *details, LEGAL],
        ["Bob Ray", *details, OTHER_LEGAL],
    )
    assert faults() == {"form.csv#3": UNSURE, "form.csv#4": UNSURE}
    assert "any of 2 players" in run("event", "check", "".join(details)).stderr
    for name in ("Ann Lee", "Bob Ray"):
        run("event", "rule", name, "legal", "--reason", "Seen in person")
    assert "2 players: 2 ready; 2 superseded" in run("event", "check").stdout


def test_a_stranger_does_not_make_a_player_on_the_roster_ready(run, faults, tmp_path):
    roster = tmp_path / "roster.csv"
    roster.write_text("Name,Player ID\nAnn Lee,0101\n")
    stranger = ["Bob Ray", "0101", "b@example.com", LEGAL]
    write_latest(stranger, roster=str(roster))
    assert faults() == {"form.csv#1": UNSURE}

    write_latest(["Ann Lee", "", "", OTHER_LEGAL], stranger, roster=str(roster))
    assert faults() == {"form.csv#1": UNSURE, "form.csv#2": UNSURE}
    assert "2 players: 2 to fix" in run("event", "check").stdout


def test_a_ruling_that_settles_who_it_is_warns_of_the_faults_that_it_passes(run):
    write_latest(["Ann Lee", "0101", "", ILLEGAL], ["Bob Ray", "0101", "", LEGAL])
    assert "Book of Moon" in run("event", "rule", "Ann Lee", "legal", "--reason", "Seen").stderr
    assert not run("event", "rule", "Bob Ray", "legal", "--reason", "Seen").stderr
