"""A judge's rulings."""

from pathlib import Path

from tests.events.support import LEGAL, MISSPELT, write_event, write_signups


def test_a_ruling_holds_until_the_list_changes(run, decks):
    write_event({"a.txt": MISSPELT})
    Path("event.toml").write_text("# Kept\n" + Path("event.toml").read_text())
    run("event", "rule", "lists/a.txt", "legal", "--reason", "It is Jinzo", "--judge", "Judge 1")
    assert Path("event.toml").read_text().startswith("# Kept\n")

    Path("lists/a.txt").write_text(MISSPELT, newline="\r\n")
    for kind in ("text", "json", "junit", "markdown", "csv", "html", "sheet"):
        result = run("event", "check", "--report", kind)
        assert result.exit_code == 0, kind
        assert "ruled legal by Judge 1: It is Jinzo" in result.stdout, kind

    Path("lists/a.txt").write_text(MISSPELT.replace("2 Jinzoo", "1 Jinzoo"))
    deck = decks()["lists/a.txt"]
    assert deck["verdict"] == "unverified"
    assert deck["ruling"] is None
    assert deck["findings"][-1]["rule"] == "lapsed-ruling"

    Path("lists/a.txt").rename("lists/b.txt")
    warnings = run("event", "check").stderr
    assert "a ruling on lists/a.txt, which is not among the decklists" in warnings


def test_a_ruling_follows_its_player_when_rows_move(run, decks):
    write_signups(["Name", "Deck"], ["Player 1", LEGAL], ["Player 2", LEGAL], ["Player 3", LEGAL])
    run("event", "rule", "form.csv#2", "illegal", "--reason", "Marked sleeves")
    ruled = Path("event.toml").read_text()
    write_signups(["Name", "Deck"], ["Player 2", LEGAL], ["Player 3", LEGAL])
    Path("event.toml").write_text(ruled)
    assert [deck["verdict"] for deck in decks().values()] == ["illegal", "legal"]
    assert "Marked sleeves" in run("event", "check", "--report", "github").stdout
