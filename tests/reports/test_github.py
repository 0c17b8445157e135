"""Annotations and the job summary, within GitHub's limits."""

from pathlib import Path

from deckcli.reports import github
from tests.events.support import ILLEGAL, LEGAL, MISSPELT, sent_by, write_event, write_signups
from tests.reports.readers import parse_annotations


def test_annotations_are_escaped(report):
    write_event({"a,b:%0A.txt": sent_by("1, 100%: x", LEGAL + "Side\n1 %0A\n1 Jinzo")})
    (annotation,) = parse_annotations(report("github"))
    assert annotation.properties["file"] == "lists/a,b:%0A.txt"
    assert annotation.properties["title"] == "1, 100%: x: illegal in ygo-speed"
    assert "\n" in annotation.message


def test_a_rows_annotation_is_on_its_line_of_the_sheet(report):
    write_signups(["Name", "Deck"], ["Player 1", LEGAL], ["Player 2", ILLEGAL])
    (annotation,) = parse_annotations(report("github"))
    lines = Path(annotation.properties["file"]).read_text().split("\n")
    assert lines[int(annotation.properties["line"]) - 1].startswith("Player 2,")


def test_ten_annotations_of_a_severity(report):
    write_event({f"{number}.txt": ILLEGAL if number < 13 else MISSPELT for number in range(24)})
    annotations = parse_annotations(report("github"))
    commands = [annotation.command for annotation in annotations]
    assert commands == ["error"] * 10 + ["warning"] * 10 + ["notice"]
    assert "4 more decks" in annotations[-1].message


def test_the_summary_fits_what_is_left_of_its_limit(report, monkeypatch):
    player_count = 1200
    rows = [[f"{number} {'<é' * 90}", ""] for number in range(player_count)]
    write_signups(["Name", "Deck"], *rows)
    summary = Path("summary.md")
    summary.write_text("x" * (github.SUMMARY_BYTES - 50_000) + "\n")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(summary))

    report("github")
    text = summary.read_text(encoding="utf-8")
    left_out = player_count - text.count("## form")
    assert f"{left_out:,} decks with findings" in text.splitlines()[-1]

    report("github")
    assert github.SUMMARY_BYTES - 2000 < summary.stat().st_size <= github.SUMMARY_BYTES
