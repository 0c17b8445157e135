"""What Google Forms and Microsoft Forms export, with the files that players uploaded."""

import random
import zipfile
from datetime import datetime
from pathlib import Path
from urllib.parse import quote

import pytest

from deckcli.events.upload_links import uploads_in
from tests.decklists.workbooks import xlsx
from tests.events.support import (
    ILLEGAL,
    LEGAL,
    OTHER_LEGAL,
    replace_in_file,
    sent_by,
    write_event,
    write_signups,
)
from tests.support import DAY

DRIVE = "https://drive.google.com/u/0/open?usp=forms_web&id=1abc"
SHAREPOINT = "https://example-my.sharepoint.com/personal/a/Documents/Apps/Microsoft%20Forms/Cup/Q/"
MICROSOFT_TITLES = ["Id", "Start time", "Completion time", "Email", "Name"]


def write_uploads(rows, files, **keys):
    write_signups(["Timestamp", "Name", "Konami ID", "Upload your deck"], *rows)
    write_event(files, lists=["form.csv", "lists"], resubmissions="latest", **keys)


@pytest.mark.parametrize("name_title", ["Your full name", "Name2"])
def test_a_workbook_of_microsoft_forms(decks, name_title):
    def row(number, day, player, answer):
        start, end = datetime(2026, 7, 1), datetime(2026, 7, day, 12)
        return [number, start, end, "anonymous", "", player, answer]

    def format_dates(workbook):
        dates = workbook.add_format({"num_format": "m/d/yy h:mm:ss"})
        workbook.worksheets()[0].set_column(1, 2, None, dates)

    rows = [
        [*MICROSOFT_TITLES, name_title, "Decklist"],
        row(1, 2, "Player 1", SHAREPOINT + "old_Account%201.txt"),
        row(2, 3, "Player 1", SHAREPOINT + "my%20deck_Account%201.txt"),
        row(3, 4, "Player 2", LEGAL),
        row(4, 9, "Player 2", ILLEGAL),
    ]
    standings = [["Name", "Points"], ["Player 1", 3]]
    Path("form.xlsx").write_bytes(xlsx({"Answers": rows, "Standings": standings}, format_dates))
    with zipfile.ZipFile("uploads.zip", "w") as archive:
        archive.writestr("Q/old_Account 1.txt", ILLEGAL)
        archive.writestr("Q/my deck_Account 1.txt", LEGAL)
    keys = {"resubmissions": "latest", "deadline": datetime(2026, 7, 8)}
    write_event(lists=["form.xlsx", "uploads.zip"], **keys)
    assert {source: (deck["player"], deck["verdict"]) for source, deck in decks().items()} == {
        "form.xlsx#3": ("Player 2", "legal"),
        "uploads.zip/Q/my deck_Account 1.txt": ("Player 1", "legal"),
    }


def test_the_zipped_sheet_of_google_forms(run, faults):
    rows = [["a@example.com", "Player 1", ILLEGAL], ["a@example.com", "Player One", LEGAL]]
    write_signups(["Username", "Your name", "Decklist"], *rows, resubmissions="latest")
    with zipfile.ZipFile("form.csv.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write("form.csv")
    replace_in_file("event.toml", "form.csv", "form.csv.zip")
    assert faults() == {"form.csv.zip#2": []}
    Path("form.csv.zip").write_text("no zip")
    assert "form.csv.zip: this is not a zip file" in run("event", "check").stderr


def test_uploads_on_google_drive_go_by_name(faults):
    rows = [
        ["7/20/2026", "Player 1", "0101", DRIVE],
        ["7/20/2026", "Player 2", "0102", DRIVE],
        ["7/20/2026", "Player 3", "0103", DRIVE],
        ["7/20/2026", "Player 3", "0104", DRIVE],
        ["7/20/2026", "Player 5", "0105", DRIVE],
    ]
    files = {
        "a - b - Player 1(1).txt": ILLEGAL,
        "deck - Account 5.txt": sent_by("Player 5"),
        "deck - Player 3.txt": LEGAL,
        "deck - Player 9.txt": LEGAL,
    }
    write_uploads(rows, files)
    assert faults() == {
        "form.csv#2": ["unreadable"],
        "form.csv#3": ["unreadable"],
        "form.csv#4": ["unreadable"],
        "lists/a - b - Player 1(1).txt": ["shared-limit"],
        "lists/deck - Account 5.txt": [],
        "lists/deck - Player 3.txt": ["unmatched-upload"],
        "lists/deck - Player 9.txt": ["unmatched-upload"],
    }


def test_two_uploads_from_one_player(faults):
    rows = [["7/20/2026", "Player 1", "", DRIVE], ["7/21/2026", "Player 1", "", DRIVE]]
    files = {"deck - Player 1.txt": LEGAL, "deck - Player 1(1).txt": OTHER_LEGAL}
    write_uploads(rows, files)
    assert faults() == {"lists/deck - Player 1(1).txt": []}
    write_uploads([*rows, ["7/22/2026", "Player 1", "", LEGAL]], files)
    assert faults() == {"form.csv#3": []}
    write_uploads([rows[0], [*rows[1][:3], "deck - Player 1(1).txt"]], files)
    assert faults() == {"lists/deck - Player 1(1).txt": []}
    write_uploads(rows, dict.fromkeys(files, LEGAL))
    assert list(faults().values()) == [[]]


def test_an_old_upload_does_not_stand_for_a_new_one(faults):
    rows = [["7/20/2026", "Player 1", "", DRIVE], ["7/21/2026", "Player 1", "", DRIVE]]
    write_uploads(rows, {"deck - Player 1.txt": LEGAL})
    assert faults() == {"lists/deck - Player 1.txt": ["unmatched-upload"]}


def test_several_decks_uploaded_in_one_answer(faults):
    files = {"a - Player 1.txt": LEGAL, "b - Player 1.txt": OTHER_LEGAL}
    write_uploads([["7/20/2026", "Player 1", "", f"{DRIVE};{DRIVE}2"]], files, decks_per_player=2)
    assert list(faults().values()) == [[], []]


def test_the_names_in_links_come_back():
    chance = random.Random(4)
    for _ in range(300):
        stems = [
            "".join(chance.choices("aŁ 1_-(),;#%&?.", k=8)) for _ in range(chance.randint(1, 3))
        ]
        names = [f"x{stem}.ydk" for stem in stems]
        cell = chance.choice(["; ", ";", ", ", "\n"]).join(
            SHAREPOINT + quote(name) for name in names
        )
        assert [path.rpartition("/")[2] for path in uploads_in(cell)] == names


@pytest.mark.parametrize(
    ("title", "cell", "expected"),
    [
        ("Any changes?", OTHER_LEGAL, ["stray-list"]),
        ("Any changes?", "swap Jinzo for Sangan", ["stray-list"]),
        ("Any changes to your list?", OTHER_LEGAL, ["stray-list"]),
        ("Comments", "-1 Jinzo, +1 Sangan", ["stray-list"]),
        ("Anything else?", SHAREPOINT + "new.ydk", ["stray-list"]),
        ("Anything else?", "Please swap Jinzo for Sangan", ["stray-list"]),
        ("Comments", "could you add two Sangan to my side", ["stray-list"]),
        ("Comments", "Side: 2 Sangan", ["stray-list"]),
        ("Comments", "Can I swap my seat with a friend? Add me to the mailing list", []),
        ("Any changes?", "No, thanks", []),
        ("Any changes?", LEGAL, []),
        ("I accept that no changes are allowed", "I agree", []),
        ("Phone", "+1 555 0100", []),
        ("Upload your receipt", DRIVE, []),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_list_in_another_column_is_a_doubt(faults, title, cell, expected):
    write_signups(["Name", "Decklist", title], ["Player 1", LEGAL, cell])
    assert faults() == {"form.csv#1": expected}


def test_a_changed_list_outside_lists_is_a_doubt(faults):
    write_event({"a.txt": LEGAL, ".b.txt": LEGAL})
    Path("other").mkdir()
    texts = {
        "c.txt": LEGAL,
        "notes.txt": "Doors at 9",
        "other/event.toml": "",
        "other/d.txt": LEGAL,
    }
    for name, text in texts.items():
        Path(name).write_text(text)
    changed = ["lists/a.txt", "lists/.b.txt", "c.txt", "notes.txt", "other/d.txt", "gone.ydk"]
    assert faults("--changed", *changed) == {
        "lists/a.txt": [],
        "lists/.b.txt": ["stray-list"],
        "c.txt": ["stray-list"],
    }


@pytest.mark.parametrize("label", ["form.csv#Player 1", "form.csv#1"])
def test_a_ruling_on_a_row_applies_by_either_name(run, decks, label):
    write_signups(["Name", "Your full name", "Konami ID", "Deck"], ["", "Player 1", "01", ILLEGAL])
    run("event", "rule", "Player 1", "legal", "--reason", "Agreed")
    replace_in_file("event.toml", '"form.csv#Player 1"', f'"{label}"')
    assert label in Path("event.toml").read_text()
    assert decks()["form.csv#1"]["verdict"] == "legal"
    assert "warning" not in run("event", "check").stderr


def test_init_takes_a_sheet_and_its_uploads(run, faults):
    write_uploads([["7/20/2026", "Player 1", "", DRIVE]], {"a - Player 1.txt": LEGAL})
    sources = ["--lists", "form.csv", "--uploads", "lists"]
    run("event", "init", "--force", "-f", "ygo-speed", "--date", DAY, *sources)
    assert faults() == {"lists/a - Player 1.txt": []}


def test_a_player_is_not_told_to_edit_the_event(run):
    write_uploads([["7/20/2026", "Player 1", "", DRIVE]], {})
    assert "`lists`" in run("event", "check", "--report", "text", "--report", "messages=out").stdout
    message = Path("out/to-fix-player-1.txt").read_text()
    assert "links to an upload" in message
    assert "`lists`" not in message


def test_an_upload_that_fits_no_row_is_reported_once(run):
    files = {"a - Player 9.txt": LEGAL}
    write_uploads([["7/20/2026", "Player 1", "", DRIVE]], files, deadline=datetime(2026, 7, 31))
    result = run("event", "check")
    assert "unmatched-upload" in result.stdout
    assert not result.stderr


def test_an_upload_that_fits_two_namesakes_is_no_third_player(run):
    rows = [["7/20/2026", "Player 1", player_id, DRIVE] for player_id in ("0101", "0102")]
    write_uploads(rows, {"a - Player 1.txt": LEGAL})
    assert "2 players: 2 to fix; 1 other problem" in run("event", "check").stdout


def test_init_keeps_a_place_for_the_sheet_and_for_the_uploads(run, run_json):
    sources = ["--lists", "answers.xlsx", "--uploads", "uploads.zip"]
    run("event", "init", "--force", "-f", "ygo-speed", "--date", DAY, *sources)
    assert "there are no decklists" in run_json("event", "check")["notes"][0]
