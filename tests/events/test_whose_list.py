"""Namesakes, shared ids and addresses, empty rows, uploads and removals."""

import json
import zipfile
from pathlib import Path

import pytest

from tests.events.repositories import commit, git
from tests.events.support import ILLEGAL, LEGAL, OTHER_LEGAL, sent_by, write_event, write_signups
from tests.events.test_identity import TITLES, owners

DRIVE = "https://drive.google.com/open?id=1abcdefghijklmnop"
TWINS = ["Player 1", "Player 1"]


def write_latest(*rows, **keys):
    write_signups(TITLES, *rows, resubmissions="latest", **keys)


def messages(run):
    run("event", "check", "--report", "messages=out")
    return [path.read_text() for path in sorted(Path("out").glob("*.txt"))]


@pytest.mark.parametrize("roster", [TWINS, "roster.txt", "roster.csv"])
def test_namesakes_on_the_roster(run, faults, roster):
    Path("roster.txt").write_text("\n".join(TWINS))
    Path("roster.csv").write_text("Name,Table\nPlayer 1,1\nPlayer 1,2\n")
    first = ["Player 1", "0101", "", LEGAL]
    write_latest(first, roster=roster)
    assert "2 players: 1 ready, 1 missing" in run("event", "check").stdout
    write_latest(first, ["Player 1", "0102", "", LEGAL], roster=roster)
    assert list(faults().values()) == [[], []]
    assert [owner.table for owner in owners().values()] == ["", ""]
    write_latest(*[["Player 1", "", "", LEGAL]] * 2, roster=roster)
    assert list(faults().values()) == [["unsure-player"]] * 2


def test_an_old_event_that_repeats_a_name(run):
    write_event({"a.txt": sent_by("Player 1")}, roster=TWINS)
    result = run("event", "check")
    assert result.exit_code == 0
    assert 'the roster repeats "Player 1"' in result.stderr


def test_one_id_is_one_player_under_any_name_and_address(run, decks):
    first = ["Player 1", "0101", "a@example.com", LEGAL]
    write_latest(first, ["Player 2", "0101", "b@example.com", ILLEGAL])
    [deck] = decks().values()
    assert deck["source"] == "form.csv#2"
    assert "several-names" in [finding["rule"] for finding in deck["findings"]]
    [message] = messages(run)
    assert message.startswith("To: b@example.com")


@pytest.mark.parametrize("resubmissions", ["latest", "unverified"])
def test_a_message_goes_where_its_list_came_from(run, resubmissions):
    first = ["Player 1", "0101", "a@example.com", ILLEGAL]
    second = ["Player 1", "0101", "b@example.com", LEGAL]
    write_signups(TITLES, first, second, resubmissions=resubmissions)
    [message] = messages(run)
    assert message.startswith("To: b@example.com")
    assert "Book of Moon" not in message


@pytest.mark.parametrize("name", ["Second Player", "F. Player"])
def test_with_no_id_one_address_is_one_player(faults, name):
    write_latest(["First Player", "", "a@example.com", LEGAL], [name, "", "a@example.com", LEGAL])
    assert faults() == {"form.csv#2": []}
    assert [owner.name for owner in owners().values()] == [name]


@pytest.mark.parametrize("cell", ["", "No changes, thanks!", "N/A"])
def test_a_row_with_no_deck_replaces_nothing(decks, cell):
    write_latest(["Player 1", "", "", LEGAL], ["Player 1", "", "", cell])
    [deck] = decks().values()
    assert (deck["source"], deck["verdict"]) == ("form.csv#1", "legal")
    assert "empty-row" in [finding["rule"] for finding in deck["findings"]]


@pytest.mark.parametrize("cell", ["https://example.com/deck", "same but with Sangan"])
def test_a_row_that_cannot_be_read_is_a_doubt(faults, cell):
    write_latest(["Player 1", "", "", LEGAL], ["Player 1", "", "", cell])
    assert faults() == {"form.csv#2": ["unreadable"]}


def test_what_states_a_player(faults):
    lists = {
        "my deck - Player 1.txt": LEGAL,
        "Player 2.txt": LEGAL,
        "z.txt": f"Name: Player 3\n{LEGAL}",
    }
    write_event(lists, roster=["Player 1", "Player 2", "Player 3"], require=["player"])
    assert faults() == {
        "lists/my deck - Player 1.txt": [],
        "lists/Player 2.txt": ["missing-detail"],
        "lists/z.txt": [],
    }


def test_a_file_from_nobody_is_no_player(run):
    write_event({"Player 1.txt": LEGAL, "z.txt": f"Name: Dragons\n{LEGAL}"}, roster=["Player 1"])
    result = run("event", "check")
    assert result.exit_code == 3
    assert "1 player: 1 ready" in result.stdout
    assert '"Player: ..."' in result.stdout


@pytest.mark.parametrize(
    ("second_name", "second_day", "is_sure"),
    [
        ("deck (1) - Player 1.txt", 20, True),
        ("other - Player 1.txt", 21, True),
        ("other - Player 1.txt", 20, False),
        ("deck - Player 1(2).txt", 20, False),
        ("deck - Player 1(1).txt", 19, False),
    ],
)
def test_the_order_of_uploads(faults, second_name, second_day, is_sure):
    write_latest(*[["Player 1", "", "", DRIVE]] * 2)
    write_event(lists=["form.csv", "up.zip"], resubmissions="latest")
    with zipfile.ZipFile("up.zip", "w") as archive:
        archive.writestr(zipfile.ZipInfo("deck - Player 1.txt", (2026, 7, 20, 9, 0, 0)), LEGAL)
        archive.writestr(zipfile.ZipInfo(second_name, (2026, 7, second_day, 9, 0, 0)), OTHER_LEGAL)
    if is_sure:
        assert faults() == {f"up.zip/{second_name}": []}
    else:
        assert list(faults().values()) == [["duplicate-player", "unmatched-upload"]] * 2


class TestChanges:
    @pytest.fixture(autouse=True)
    def event(self, monkeypatch):
        for name in ("GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"):
            monkeypatch.delenv(name, raising=False)
        write_event({"1.txt": sent_by("Player 1"), "2.txt": sent_by("Player 2")})
        git("init", "--initial-branch", "main")
        commit()

    @pytest.mark.parametrize("report", ["text", "json", "junit", "html", "csv", "markdown"])
    def test_a_removed_list_is_a_doubt(self, run, report):
        Path("lists/2.txt").unlink()
        result = run("event", "check", "--base", "main", "--report", report)
        assert result.exit_code == 3
        assert "Player 2" in result.stdout
        assert "lists/2.txt" in result.stdout

    def test_blank_lines_touch_a_player(self, run):
        Path("lists/1.txt").write_text(sent_by("Player 1") + "\n")
        Path("lists/2.txt").unlink()
        result = run("event", "check", "--base", "main", "--report", "json")
        assert result.exit_code == 1
        assert json.loads(result.stdout)["decks"][0]["findings"][0]["rule"] == "several-players"
