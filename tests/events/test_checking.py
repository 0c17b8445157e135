"""Players, named lists and rulings."""

from pathlib import Path

import pytest

from tests.events.support import ILLEGAL, LEGAL, MISSPELT, by, event, signups
from tests.support import EXAMPLES

ALL = ["lists/a.txt", "lists/b.txt", "roster/Player 3"]


@pytest.fixture
def two_of_three():
    event(
        {"a.txt": by("Player 1"), "b.txt": by("Player 2", ILLEGAL)},
        roster="roster.txt",
        require=["player"],
    )
    Path("roster.txt").write_text("Player 1\nPlayer 2\nPlayer 3\n")


def test_the_example(faults):
    assert list(faults(EXAMPLES / "tournament").values()) == [[], [], ["shared-limit"]]


def test_the_events_format_beats_a_lists(decks):
    event(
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


def test_two_lists_from_one_player(faults):
    event(
        {
            "a.txt": by("Plàyer 1"),
            "b.txt": by("player  1"),
            "player-1.txt": LEGAL,
            "c.txt": by("Player 11"),
        }
    )
    assert [source for source, rules in faults().items() if rules != ["duplicate-player"]] == [
        "lists/c.txt"
    ]
    assert faults("lists/a.txt") == {"lists/a.txt": ["duplicate-player"]}


def test_the_roster(decks, faults):
    lists = {
        "a.txt": by("Plyer 1"),
        "player_2/deck.txt": LEGAL,
        "c.txt": by("Player 3", "ydke://abc"),
    }
    event(lists, roster=["Player 1", "Player 2", "Player 3"])
    assert faults() == {
        "lists/a.txt": ["not-on-roster"],
        "lists/c.txt": ["unreadable"],
        "lists/player_2/deck.txt": [],
        "roster/Player 1": ["missing-list"],
    }
    assert 'did you mean "Player 1"?' in decks()["lists/a.txt"]["findings"][0]["message"]
    assert decks()["lists/player_2/deck.txt"]["player"] == "Player 2"


def test_required_details(faults):
    event(
        {"a.txt": by("Player 1", "# Player ID: 7\n" + LEGAL), "b.txt": by("Player 2")},
        require=["Player ID"],
    )
    assert faults() == {"lists/a.txt": [], "lists/b.txt": ["missing-detail"]}


@pytest.mark.usefixtures("two_of_three")
def test_named_lists(run, faults, monkeypatch):
    assert [
        run("event", "check", name).exit_code for name in ("lists/a.txt", "player 2", "Player 3")
    ] == [0, 1, 3]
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


def test_a_ruling_holds_until_the_list_changes(run, decks):
    event({"a.txt": MISSPELT})
    Path("event.toml").write_text("# Kept\n" + Path("event.toml").read_text())
    run("event", "rule", "lists/a.txt", "legal", "--reason", "It is Jinzo", "--judge", "Judge 1")
    assert Path("event.toml").read_text().startswith("# Kept\n")
    Path("lists/a.txt").write_text(MISSPELT, newline="\r\n")
    for kind in ("text", "json", "junit", "markdown", "csv", "html", "sheet"):
        result = run("event", "check", "--report", kind)
        assert (result.exit_code, "ruled legal by Judge 1: It is Jinzo" in result.stdout) == (
            0,
            True,
        ), kind
    Path("lists/a.txt").write_text(MISSPELT.replace("2 Jinzoo", "1 Jinzoo"))
    deck = decks()["lists/a.txt"]
    assert (deck["verdict"], deck["ruling"], deck["findings"][-1]["rule"]) == (
        "unverified",
        None,
        "lapsed-ruling",
    )
    Path("lists/a.txt").rename("lists/b.txt")
    assert "a ruling on lists/a.txt, which is not among the lists" in run("event", "check").stderr


def test_a_ruling_follows_its_player_when_rows_move(run, decks):
    signups(["Name", "Deck"], ["Player 1", LEGAL], ["Player 2", LEGAL], ["Player 3", LEGAL])
    run("event", "rule", "form.csv#2", "illegal", "--reason", "Marked sleeves")
    ruled = Path("event.toml").read_text()
    signups(["Name", "Deck"], ["Player 2", LEGAL], ["Player 3", LEGAL])
    Path("event.toml").write_text(ruled)
    assert [deck["verdict"] for deck in decks().values()] == ["illegal", "legal"]
    assert "Marked sleeves" in run("event", "check", "--report", "github").stdout


@pytest.mark.usefixtures("two_of_three")
@pytest.mark.parametrize("name", ["lists", "Player 3", "roster.txt"])
def test_a_ruling_needs_one_list(run, name):
    assert run("event", "rule", name, "legal", "--reason", "x").exit_code == 2
