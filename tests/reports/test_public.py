"""`--public` gives verdicts without showing anyone's cards."""

import re
from pathlib import Path

from deckcli import reports
from tests.events.support import ILLEGAL, LEGAL, MISSPELT, OTHER_LEGAL, sent_by, write_event

CARD_NAMES = [*re.findall(r"(?m)^\d (.*)", LEGAL + OTHER_LEGAL), "Pot of Greed"]


def test_public_reports_show_no_card(run, report, monkeypatch):
    write_event(
        {
            "a.txt": sent_by("Player 1", "# name: Jinzo\n" + ILLEGAL),
            "b.txt": MISSPELT,
            "c.txt": "99999 Jinzo\n",
        }
    )
    run("event", "lock")
    Path("lists/d.txt").write_text(OTHER_LEGAL + "Side\n1 Pot of Greed")
    run("event", "rule", "lists/b.txt", "legal", "--reason", "It is Jinzo")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", "summary.md")

    for kind in reports.KINDS:
        if kind == "sheet":
            continue
        Path("summary.md").write_text("")
        shown = report(kind, "--public") + Path("summary.md").read_text()
        assert "Player 1" in shown, kind
        assert [name for name in CARD_NAMES if name in shown] == [], kind

    for kind in ("text", "json"):
        shown = run("event", "report", "--public", "--report", kind).stdout
        assert [name for name in CARD_NAMES if name in shown] == [], kind


def test_a_public_report_hides_urls_and_refuses_sheets(run, run_json):
    urls = [f"ydke://o6lXBaOpVwWjqVcFo6lXBaOpVwWjqVcF!{extra}!!" for extra in ("", "o6lXBQ==")]
    assert [deck["source"] for deck in run_json("check", *urls, "--public")["decks"]] == [
        "<URL 1>",
        "<URL 2>",
    ]
    assert run("check", urls[0], "--public", "--report", "sheet").exit_code == 2
