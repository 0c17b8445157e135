"""`event report`: what the players brought, and their registration sheets."""

from pathlib import Path

from tests.events.support import ILLEGAL, OTHER_LEGAL, sent_by, write_event
from tests.reports.readers import parse_html, text_of
from tests.support import DAY, EXAMPLES


def test_the_field_and_the_sheets(run, run_json):
    write_event(
        {
            "a.txt": sent_by("Player 10"),
            "b.txt": sent_by("Player 2", ILLEGAL),
            "c.txt": sent_by("Player 1", OTHER_LEGAL),
            "d.txt": "",
        }
    )
    metagame = run_json("event", "report")
    assert metagame["decks_read"] == 3
    usage = {"name": "Cosmic Cyclone", "decks": 2, "copies": 3, "share": 2 / 3, "average": 1.5}
    assert usage in metagame["most_played"]["main"]

    result = run("event", "report", "--report", "html=field.html", "--report", "sheet=sheets.html")
    assert result.exit_code == 0
    charts = parse_html(Path("field.html").read_text(encoding="utf-8"))
    assert "Twin-Barrel Dragon" in text_of(charts)
    sheets = parse_html(Path("sheets.html").read_text(encoding="utf-8"))
    players = [text_of(sheet.find(".//b")) for sheet in sheets.iter("section")]
    assert players == ["Player 1", "Player 2", "Player 10", ""]

    single_sheet = run("check", "lists/a.txt", "--date", DAY, "--report", "sheet").stdout
    assert "Main 22, Extra 0, Side 6, Skill 1" in text_of(parse_html(single_sheet))


def test_the_field_by_civilization(run_json):
    write_event(
        {"a.txt": (EXAMPLES / "duel-masters/fire-nature-rush.txt").read_text()}, format="dm-open"
    )
    themes = run_json("event", "report")["themes"]
    assert themes == [{"name": "Fire/Nature", "decks": 1, "share": 1.0}]
    assert run_json("stats", "lists/a.txt")["archetype"] == "Fire/Nature"
