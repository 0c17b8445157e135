"""A 64-player event of real decks, as a form's workbook and a zip of its uploads."""

import base64
import json
import struct
import zipfile
from datetime import datetime, timedelta
from pathlib import Path

import pytest
import xlsxwriter

from deckcli.services.workspace import Workspace
from tests.support import SHARED, rules

pytestmark = pytest.mark.usefixtures("synced")

FIRST_DAY, EVENT_DAY = "2025-04-07", "2025-09-14"
"""One ban list was in force all this time."""
POT_OF_GREED = 55144522
ZONES = ("main", "extra", "side")
TITLES = [
    "Timestamp",
    "Email Address",
    "Name",
    "Your full name",
    "Konami ID",
    "Paste your decklist",
    "Or upload your .ydk",
    "Any changes?",
]
EVENT = f"""
name = "Regional"
format = "ygo-tcg"
date = {EVENT_DAY}
lists = ["answers.xlsx", "uploads.zip"]
roster = "roster.csv"
resubmissions = "latest"
deadline = 2025-09-13T20:00:00
"""
NAMES_ON_THE_ROSTER = {11: "Player 10", 20: "Łukasz 20", 21: "Søren 21"}
NAMES_IN_THE_FORM = {20: "Lukasz 20", 21: "soren 21"}
WITHOUT_ID = (20, 21, 22)


def legal_decks():
    lines = (SHARED / "decks" / "tournament" / "tcg.jsonl").read_text().splitlines()
    decks = [deck for deck in map(json.loads, lines) if not deck["faults"]]
    return [deck for deck in decks if FIRST_DAY <= deck["date"] <= EVENT_DAY][:64]


def as_ydk(deck):
    lines = ["#main", *deck["main"], "#extra", *deck["extra"], "!side", *deck["side"]]
    return "\n".join(map(str, lines))


def as_url(deck):
    parts = [struct.pack(f"<{len(deck[zone])}I", *deck[zone]) for zone in ZONES]
    return "ydke://" + "".join(f"{base64.b64encode(part).decode()}!" for part in parts)


def as_text(deck, catalogue):
    lines = []
    for zone in ZONES:
        names = [catalogue.name_of(catalogue.find_id(card_id).keys[0]) for card_id in deck[zone]]
        lines.append(f"{zone.title()} Deck")
        lines.extend(f"{names.count(name)} {name}" for name in dict.fromkeys(names))
    return "\n".join(lines)


def with_a_typo(text):
    lines = text.splitlines()
    longest = max(lines, key=len)
    return text.replace(longest, f"{longest[:6]}x{longest[6:]}", 1)


def with_a_banned_card(deck):
    return {**deck, "main": [POT_OF_GREED, *deck["main"][1:]]}


def name_of(number):
    return NAMES_ON_THE_ROSTER.get(number, f"Player {number}")


class Form:
    def __init__(self):
        self.rows = []
        self.uploads = {}

    def answer(self, number, *, pasted="", uploaded="", changes="", name=None, minutes=None):
        name = name or NAMES_IN_THE_FORM.get(number, name_of(number))
        sent = datetime(2025, 9, 13, 9) + timedelta(minutes=minutes or len(self.rows))
        player_id = "" if number in WITHOUT_ID else f"{number:010}"
        link = ""
        if uploaded:
            link = f"https://drive.google.com/open?id=1aBc{len(self.rows)}"
            self.uploads[f"Upload (File responses)/my deck - {name}.ydk"] = uploaded
        email = f"player{number}@example.com"
        self.rows.append([sent, email, "", name, player_id, pasted, link, changes])

    def export(self):
        with xlsxwriter.Workbook("answers.xlsx", {"default_date_format": "m/d/yyyy h:mm"}) as book:
            sheet = book.add_worksheet("Form Responses 1")
            for index, row in enumerate([TITLES, *self.rows]):
                sheet.write_row(index, 0, row)
        with zipfile.ZipFile("uploads.zip", "w") as archive:
            for name, text in self.uploads.items():
                archive.writestr(name, text)


@pytest.fixture
def decks_by_player():
    """Writes the event. Players 1, 2, 3 and 4 have a fault, and Player 64 sends nothing."""
    catalogue = Workspace().catalogues["ygo"]
    decks = dict(enumerate(legal_decks(), start=1))
    form = Form()
    form.answer(30, pasted=as_url(with_a_banned_card(decks[30])))
    form.answer(31, pasted=with_a_typo(as_text(decks[31], catalogue)), name="P. 31")
    form.answer(33, pasted="will send it later")
    form.answer(1, pasted=with_a_typo(as_text(decks[1], catalogue)))
    form.answer(2, pasted=with_a_typo(as_text(decks[2], catalogue)))
    form.answer(3, uploaded=as_ydk(with_a_banned_card(decks[3])))
    form.answer(4, pasted=as_url(decks[4]), changes=as_text(decks[5], catalogue))
    for number in range(5, 64):
        if number % 3 == 0:
            form.answer(number, uploaded=as_ydk(decks[number]), changes="no")
        elif number % 3 == 1:
            form.answer(number, pasted=as_url(decks[number]))
        else:
            form.answer(number, pasted=as_text(decks[number], catalogue), changes="None, thanks!")
    form.answer(40, pasted=as_url(with_a_banned_card(decks[40])), minutes=12 * 60)
    form.export()

    roster = [f"{number},{name_of(number)},{number:010}" for number in decks]
    Path("roster.csv").write_text("\n".join(["Table,Name,Konami ID", *roster]), encoding="utf-8")
    Path("event.toml").write_text(EVENT)
    return decks


def test_it_finds_exactly_the_faults_that_were_put_in(decks_by_player, run, run_json):
    report = run_json("event", "check")
    assert len(report["decks"]) == 64
    assert {deck["player"]: rules(deck) for deck in report["decks"] if rules(deck)} == {
        "Player 1": ["unknown-card"],
        "Player 2": ["unknown-card"],
        "Player 3": ["banned"],
        "Player 4": ["stray-list"],
        "Player 64": ["missing-list"],
    }

    result = run("event", "check")
    assert result.exit_code == 1
    assert result.stderr == ""
    summary = "64 players: 59 ready, 4 to fix, 1 missing; 3 superseded, 1 late"
    assert result.stdout.startswith(summary)
    assert result.stdout.count(summary) == 2


@pytest.mark.parametrize(("player", "number"), [("Lukasz 20", 20), ("0000000030", 30), ("11", 11)])
def test_each_player_has_their_own_last_list(decks_by_player, run, player, number):
    for found, status in [(number, 0), (10, 1)]:
        Path("found.ydk").write_text(as_ydk(decks_by_player[found]))
        assert run("event", "deckcheck", player, "found.ydk").exit_code == status


def test_only_the_lists_that_count_are_surveyed_and_written_to(decks_by_player, run, run_json):
    assert sum(theme["decks"] for theme in run_json("event", "report")["themes"]) == 63
    run("event", "check", "--report", "messages=outbox")
    messages = [path.read_text(encoding="utf-8") for path in Path("outbox").glob("*.txt")]
    assert len(messages) == 64
    assert sum("Pot of Greed" in message for message in messages) == 1
