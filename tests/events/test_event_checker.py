"""What an event asks of a decklist, and checking only some of its decklists."""

from pathlib import Path

import pytest

from tests.events.support import ILLEGAL, LEGAL, sent_by, write_event
from tests.support import EXAMPLES

ALL = ["lists/a.txt", "lists/b.txt", "roster/Player 3"]


@pytest.fixture
def two_of_three():
    write_event(
        {"a.txt": sent_by("Player 1"), "b.txt": sent_by("Player 2", ILLEGAL)},
        roster="roster.txt",
        require=["player"],
    )
    Path("roster.txt").write_text("Player 1\nPlayer 2\nPlayer 3\n")


def test_the_example(faults):
    assert list(faults(EXAMPLES / "tournament").values()) == [[], [], ["shared-limit"]]


def test_the_events_format_beats_a_lists(decks):
    write_event(
        {
            "a.txt": "# format: ygo-tcg\n# date: 2001-01-01\n" + LEGAL,
            "b.txt": "# format: nonsense\n" + LEGAL,
        }
    )
    assert {(deck["format"], deck["verdict"]) for deck in decks().values()} == {
        ("ygo-speed", "legal")
    }


def test_a_list_that_may_be_outdated_must_be_named(run, faults):
    Path("lists").mkdir()
    Path("lists/a.txt").write_text(LEGAL)
    init = ["event", "init", "-f", "ygo-speed", "--date", "2030-01-01"]
    assert "every deck will be unverified" in run(*init).stderr
    assert faults() == {"lists/a.txt": ["no-list"]}
    assert run(*init).exit_code == 2
    run(*init, "--force", "--list-date", "2026-07-10")
    assert faults() == {"lists/a.txt": []}


def test_required_details(faults):
    write_event(
        {"a.txt": sent_by("Player 1", "# Player ID: 7\n" + LEGAL), "b.txt": sent_by("Player 2")},
        require=["Player ID"],
    )
    assert faults() == {"lists/a.txt": [], "lists/b.txt": ["missing-detail"]}


@pytest.mark.usefixtures("two_of_three")
def test_named_lists(run, faults, monkeypatch):
    assert run("event", "check", "lists/a.txt").exit_code == 0
    assert run("event", "check", "player 2").exit_code == 1
    assert run("event", "check", "Player 3").exit_code == 3
    assert 'did you mean "Player 1"?' in run("event", "check", "Plyer 1").stderr

    Path("draft.txt").write_text(LEGAL)
    assert faults("draft.txt") == {"draft.txt": ["missing-detail"]}

    monkeypatch.chdir("lists")
    assert list(faults("a.txt")) == list(faults("lists/a.txt")) == ["lists/a.txt"]


@pytest.mark.usefixtures("two_of_three")
@pytest.mark.parametrize(
    ("changed", "checked"),
    [
        (["lists/a.txt", "README.md", "lists/deleted.txt"], ["lists/a.txt"]),
        (["lists/a.txt", "event.toml"], ALL),
        (["lists/a.txt", "roster.txt"], ALL),
        (["README.md"], ALL),
        ([], ALL),
    ],
)
def test_changed_files(faults, changed, checked):
    assert list(faults("--changed", *changed)) == checked


@pytest.mark.usefixtures("two_of_three")
@pytest.mark.parametrize("name", ["lists", "Player 3", "roster.txt"])
def test_a_ruling_needs_one_list(run, name):
    assert run("event", "rule", name, "legal", "--reason", "x").exit_code == 2
