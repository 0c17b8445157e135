"""Folders, zips and sign-up sheets."""

import os
import stat
import zipfile
from pathlib import Path

import pytest

from deckcli.events.roster import read_roster
from tests.events.support import ILLEGAL, LEGAL, OTHER, by, event, signups
from tests.support import rules

URL = "ydke://!!!"
BODY, _, SKILL = LEGAL.partition("Skill\n1 ")


def test_a_bad_file_is_one_decks_finding(faults):
    bad = {
        "binary.ydk": bytes(range(256)),
        "huge.txt": "1 Jinzo\n" * 200_000,
        "empty.txt": "",
        "scan.pdf": "%PDF-1.7",
    }
    event({**bad, "good.txt": LEGAL, "README.md": "Put your list here", ".gitkeep": ""})
    Path("secret.txt").write_text(LEGAL)
    Path("lists/link.txt").symlink_to("../secret.txt")
    Path("lists/up").symlink_to("..")
    os.mkfifo("lists/pipe")
    unreadable = {f"lists/{name}": ["unreadable"] for name in (*bad, "link.txt", "up", "pipe")}
    assert faults() == {"lists/good.txt": [], **unreadable}
    assert list(faults()) == sorted(faults())
    assert faults("lists/link.txt") == {"lists/link.txt": ["unreadable"]}


def test_a_bad_zip_entry_is_one_decks_finding(faults, tmp_path):
    event(lists="all.zip")
    link = zipfile.ZipInfo("link.txt")
    link.external_attr = stat.S_IFLNK << 16
    with zipfile.ZipFile("all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name in (
            "in/good.txt",
            "../up.txt",
            "/root.txt",
            "C:\\drive.txt",
            "__MACOSX/._good.txt",
            link,
        ):
            archive.writestr(name, LEGAL)
        archive.writestr("bomb.txt", "\n" * 900_000)
        archive.writestr("damaged.txt", OTHER, zipfile.ZIP_STORED)
    Path("all.zip").write_bytes(
        Path("all.zip").read_bytes().replace(b"Baby Dragon", b"Baby Dragoo")
    )
    found = faults()
    assert found.pop("all.zip/in/good.txt") == []
    assert list(found.values()) == [["unreadable"]] * 6
    assert not (tmp_path.parent / "up.txt").exists()


def test_a_zip_damaged_anywhere_never_stops_the_run(run):
    event(lists="all.zip")
    with zipfile.ZipFile("all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", "1 Jinzo")
    data = Path("all.zip").read_bytes()
    for index in range(0, len(data), 2):
        Path("all.zip").write_bytes(data[:index] + b"\xff" + data[index + 1 :])
        result = run("event", "check")
        assert result.exit_code in (1, 3) or "no lists" in result.stderr


@pytest.mark.parametrize("arguments", [[], ["--changed", "notes.txt"]])
def test_an_event_without_lists_is_an_error(run, arguments):
    event({".gitkeep": ""}, roster=["Player 1"])
    result = run("event", "check", *arguments)
    assert (result.exit_code, "there are no lists" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("separator", "encoding"), [(",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")]
)
def test_a_forms_export(decks, separator, encoding):
    titles = [
        "Timestamp",
        "Discord username",
        "What is your full name?",
        "Email Address",
        "Konami ID",
    ]
    signups(
        [*titles, "Name of your deck", "Paste your decklist"],
        ["1", "p1", "Plàyer 1", "p1@example.com", "01", "Machines", LEGAL],
        ["2", "p2", "Player 2", "", "02", "", "# player: Player 9\n" + ILLEGAL],
        separator=separator,
        encoding=encoding,
        require=["player", "email"],
    )
    assert [
        (source, deck["player"], deck["name"], rules(deck)) for source, deck in decks().items()
    ] == [
        ("form.csv#1", "Plàyer 1", "Machines", []),
        ("form.csv#2", "Player 2", None, ["missing-detail", "shared-limit"]),
    ]


@pytest.mark.parametrize(
    "cell",
    ["", "https://example.com/deck", "will send it later", "ydke://abc", "x\n" * 600_000],
    ids=len,
)
def test_an_answer_that_is_no_list(faults, cell):
    signups(["Name", "Deck"], ["Player 1", cell], ["Player 2", LEGAL])
    assert faults() == {"form.csv#1": ["unreadable"], "form.csv#2": []}


def test_one_players_answers_do_not_change_how_the_others_are_read(faults):
    signups(
        ["First name", "Last name", "Your deck's strategy", "Decklist", "Comments on your list"],
        ["Player", "1", URL, LEGAL, ""],
        ["Player", "2", "Machines", LEGAL, "a\nb\nc\nd"],
        roster=["Player 1", "Player 2"],
    )
    assert faults() == {"form.csv#1": ["unreadable"], "form.csv#2": []}


def test_a_column_for_each_zone(decks):
    main, _, side = BODY.removeprefix("Main\n").partition("Side\n")
    signups(
        ["Name", "Skill level", "Main Deck (20-30 cards)", "Extra Deck", "Side Deck", "Skill card"],
        ["Player 1", "High", main, "N/A", side, SKILL],
    )
    (deck,) = decks().values()
    assert (deck["verdict"], deck["counts"]) == (
        "legal",
        {"main": 22, "extra": 0, "side": 6, "skill": 1},
    )


def test_a_skill_beside_the_list(faults):
    signups(
        ["Name", "Decklist", "Skill"], ["A", BODY, SKILL], ["B", LEGAL, SKILL], ["C", URL, SKILL]
    )
    assert list(faults().values()) == [[], [], ["unreadable"]]


def test_named_columns(run, faults):
    rows = ["Wer", "Was"], ["Player 1", LEGAL]
    signups(*rows)
    assert "[columns]" in run("event", "check").stderr
    signups(*rows, columns={"player": "Wer", "deck": "Wass"})
    assert 'did you mean "Was"?' in run("event", "check").stderr
    signups(*rows, columns={"player": "Wer", "deck": "Was"})
    assert faults() == {"form.csv#1": []}


@pytest.mark.parametrize(
    "rows",
    [
        [["Player ID", "Decklist"], ["1", "# name: Machines\n" + ILLEGAL]],
        [["Who are you?", "Deck"], ["Player 1", "https://example.com"]],
        [["Who are you?", "Deck"], ["A", LEGAL], ["Duelist B", "later"]],
        [["Player 1", "# player name: A\n" + LEGAL]],
        [["Player 1", "ydke://" + "ozIxAaMyMQGjMjEB" + "!!!"]],
    ],
)
def test_an_answer_is_never_taken_for_the_titles(run, rows):
    signups(*rows, ["Player 2", LEGAL])
    result = run("event", "check")
    assert (result.exit_code, "[columns]" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    "top",
    [
        [["Q1", "Q2"], ["What is your full name?", "Decklist"]],
        [
            [
                "Name on your badge",
                "Paste a ydke:// URL, or a list such as:\n3 Jinzo\n2 Sangan\n1 Kuriboh",
            ]
        ],
    ],
)
def test_titles_that_look_like_answers(faults, top):
    signups(*top, ["Player 1", LEGAL])
    assert faults() == {"form.csv#1": []}


def test_a_roster_loses_nobody_above_a_name_that_looks_like_a_title(run):
    Path("roster.csv").write_text("Who,Paid\nA,yes\nDuelist B,no\nC,no")
    event({"a.txt": by("A")}, roster="roster.csv")
    assert "no column names the players" in run("event", "check").stderr


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("roster.txt", "# Saturday\nPlayer 1\n\nPlayer 2\n"),
        ("roster.csv", 'Players\n"Player 1"\nPlayer 2'),
        ("roster.csv", "Saturday;\nName;Paid\nPlayer 1;yes\nPlayer 2;no\n"),
        ("roster.csv", "ID,Last name,First name\n7,1,Player\n8,2,Player\n"),
    ],
)
def test_rosters(name, text):
    Path(name).write_text(text)
    assert read_roster(Path(name)) == ["Player 1", "Player 2"]


def test_the_roster_is_no_list(faults):
    event(
        {"a.txt": by("Player 1"), "roster.txt": "Name\n1, Player\nPlayer 1"},
        roster="lists/roster.txt",
    )
    assert faults() == {"lists/a.txt": [], "roster/1, Player": ["missing-list"]}


@pytest.mark.parametrize(
    ("whole", "side"),
    [("Main\n3 Sangan\n1 Raigeki\n1 Kuriboh", 3), ("1 Raigeki\nSide\n3 Sangan", 3)],
)
def test_a_side_deck_cell_counts_unless_the_whole_list_has_that_side_deck(run_json, whole, side):
    Path("event.toml").write_text(
        'name = "E"\nformat = "ygo-tcg"\ndate = 2026-08-01\nlists = "a.csv"'
    )
    Path("a.csv").write_text(f'Player,Decklist,Side Deck\nPlayer 1,"{whole}",3 Sangan\n')
    counts = run_json("event", "check")["decks"][0]["counts"]
    assert (counts["main"] > 0, counts["side"]) == (True, side)


MAIN, _, SIDE = BODY.removeprefix("Main\n").partition("Side\n")


@pytest.mark.parametrize(
    "titles", [["Monsters", "Spells & Traps"], ["Main Deck (Monsters)", "Main Deck (others)"]]
)
def test_several_columns_of_one_zone_are_joined(decks, titles):
    first, _, rest = MAIN.partition("\n")
    signups(["Name", *titles, "Sideboard", "Skill"], ["A", rest, first, SIDE, SKILL])
    (deck,) = decks().values()
    assert (deck["verdict"], deck["counts"]) == (
        "legal",
        {"main": 22, "extra": 0, "side": 6, "skill": 1},
    )


@pytest.mark.parametrize("title", ["Main Deck", "Was"])
def test_naming_the_deck_column_keeps_the_zone_columns(decks, title):
    signups(
        ["Name", title, "Side Deck", "Skill"], ["A", MAIN, SIDE, SKILL], columns={"deck": title}
    )
    (deck,) = decks().values()
    assert (deck["verdict"], deck["counts"]["side"]) == ("legal", 6)


@pytest.mark.parametrize(
    ("title", "cell", "expected"),
    [
        ("Side/Extra", "Jinzo", ["unreadable"]),
        ("Side and Extra Deck", SIDE, ["unreadable"]),
        ("Side monsters", "1 Jinzo", ["unreadable"]),
        ("Side/Extra", "none", []),
        ("Side Deck", "6", []),
        ("Main reason for coming", "Fun", []),
        ("Link", "https://example.com/deck", []),
    ],
)
def test_cards_in_a_column_of_no_single_zone_are_never_passed_over(faults, title, cell, expected):
    signups(["Name", "Decklist", title], ["A", LEGAL, cell])
    assert faults() == {"form.csv#1": expected}


@pytest.mark.parametrize(
    "arguments",
    [
        "event check -o lists/a.txt",
        "event check -o more.zip",
        "event report --report sheet=lists/a.txt",
        "check lists -o lists/a.txt",
        "check lists -f house.toml -o house.toml",
        "formats export house.toml -o house.toml",
        "stats lists/a.txt -o lists/../lists/a.txt",
        "convert lists/a.txt -o lists/a.txt",
    ],
)
def test_no_output_replaces_a_file_that_was_read(run, arguments):
    event({"a.txt": LEGAL}, lists=["lists", "more.zip"])
    Path("house.toml").write_text('extends = "ygo-tcg"')
    with zipfile.ZipFile("more.zip", "w") as archive:
        archive.writestr("b.txt", OTHER)
    before = {path: path.read_bytes() for path in Path().rglob("*.*")}
    result = run(*arguments.split())
    assert (result.exit_code, "this command reads" in result.stderr) == (2, True)
    assert {path: path.read_bytes() for path in Path().rglob("*.*")} == before
