"""One id or address under two names: one player's resubmission, or another player's slip."""

import pytest

from tests.events.support import ILLEGAL, LEGAL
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


@pytest.mark.parametrize(("first", "second"), ONE_PERSON)
def test_two_forms_of_a_name_are_one_player(run, decks, first, second):
    write_latest([first, "0101", "a@example.com", ILLEGAL], [second, "101", "b@example.com", LEGAL])
    [deck] = decks().values()
    assert (deck["source"], deck["verdict"]) == ("form.csv#2", "legal")
    assert "several-names" in [finding["rule"] for finding in deck["findings"]]
    [message] = messages(run)
    assert message.startswith("To: b@example.com")
    assert "warning" not in run("event", "check").stderr


@pytest.mark.parametrize("details", SHARED_DETAILS)
@pytest.mark.parametrize(("first", "second"), TWO_PEOPLE)
def test_unlike_names_are_one_player_with_a_warning(run_json, first, second, details):
    write_latest([first, *details, ILLEGAL], [second, *details, LEGAL])
    report = run_json("event", "check")
    assert [deck["source"] for deck in report["decks"]] == ["form.csv#2"]
    [warning] = report["warnings"]
    assert f'"{first}" and "{second}" have one id or address' in warning


def test_an_initial_does_not_hide_two_people(run):
    write_latest(*[[name, "0101", "", LEGAL] for name in ("J Lee", "Jack Lee", "Jill Lee")])
    assert "have one id or address" in run("event", "check").stderr


def test_a_stranger_with_the_id_of_a_player_on_the_roster_is_warned_of(run, tmp_path):
    roster = tmp_path / "roster.csv"
    roster.write_text("Name,Player ID\nAnn Lee,0101\n")
    write_latest(["Bob Ray", "0101", "b@example.com", LEGAL], roster=str(roster))
    assert '"Ann Lee" and "Bob Ray" have one id' in run("event", "check").stderr


def test_a_ruling_that_settles_who_it_is_warns_of_the_faults_that_it_passes(run):
    write_latest(
        ["Ann Lee", "0101", "", ILLEGAL], ["Bob Ray", "0102", "", LEGAL], roster=["Cy Day"]
    )
    assert "Book of Moon" in run("event", "rule", "Ann Lee", "legal", "--reason", "Seen").stderr
    assert not run("event", "rule", "Bob Ray", "legal", "--reason", "Seen").stderr
