import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.decks import lines
from tests.support import DAY, EXAMPLES

LEGAL, ILLEGAL = EXAMPLES / "legal" / "ygo-tcg.txt", EXAMPLES / "illegal" / "forbidden-card.txt"
UNVERIFIED = EXAMPLES / "unverified" / "misspelt-name.txt"


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ([LEGAL], 0),
        ([LEGAL, UNVERIFIED], 3),
        ([LEGAL, UNVERIFIED, ILLEGAL], 1),
        ([ILLEGAL, "--all-formats"], 0),
        (["missing.txt"], 2),
        (["."], 2),
        ([LEGAL, "-f", "nonsense"], 2),
        ([LEGAL, "-f", ""], 2),
        ([LEGAL, "--date", "yesterday"], 2),
        ([LEGAL, "-o", "/dev/null/report"], 2),
        (["ydke://o6lXBZyFNAI=!viOnAg==!7ydRAA==!"], 1),
    ],
)
def test_exit_status(run, arguments, status):
    assert run("check", *arguments).exit_code == status


def test_the_text_report(run):
    result = run(
        "check",
        "-",
        "-f",
        "ygo-tcg",
        "--date",
        DAY,
        input=f"Main\n3 Sangan\n{lines(37)}Side\n1 Sangan\n",
    )
    assert result.stdout.splitlines()[:-1] == [
        "error[copy-limit]: 4 copies of Sangan (3 in Main, 1 in Side); the limit is 3",
        "  --> <stdin>:2",
        " 2 | 3 Sangan",
        "17 | 1 Sangan",
        "   = fix: remove 1 copy",
        "",
        "<stdin>: illegal in ygo-tcg (list of 2026-05-18): 1 fault",
    ]
    assert "ygo starter cards" in result.stdout.splitlines()[-1]


def test_the_json_report(run_json):
    report = run_json("check", ILLEGAL, "--date", DAY)
    [deck] = report["decks"]
    assert (report["schema"], report["summary"]) == (1, {"legal": 0, "illegal": 1, "unverified": 0})
    assert (deck["format"], deck["list_date"], list(deck["counts"])) == (
        "ygo-tcg",
        "2026-05-18",
        ["main", "extra", "side"],
    )
    assert {"rule", "severity", "cards", "lines", "message"} <= deck["findings"][0].keys()
    assert report["card_data"][0]["digest"]


def test_all_formats(run, run_json):
    verdicts = {
        deck["format"]: deck["verdict"]
        for deck in run_json("check", ILLEGAL, "--all-formats")["decks"]
    }
    assert (len(verdicts), verdicts["ygo-tcg"], verdicts["ygo-traditional"]) == (
        11,
        "illegal",
        "legal",
    )
    assert "banned: Pot of Greed" in run("check", ILLEGAL, "--all-formats").stdout


def test_a_folder_is_read_in_order_and_links_are_not_followed(run_json):
    Path("lists/b").mkdir(parents=True)
    for name in ("z.txt", "a.txt", "b/c.txt", "README.md", ".hidden"):
        Path("lists", name).write_text(LEGAL.read_text())
    Path("lists/link.txt").symlink_to(LEGAL)
    decks = {deck["source"]: deck["verdict"] for deck in run_json("check", "lists")["decks"]}
    assert list(decks) == ["lists/a.txt", "lists/link.txt", "lists/z.txt", "lists/b/c.txt"]
    assert decks["lists/link.txt"] == "unverified"


def test_control_codes_never_reach_the_terminal(run, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    shown = run(
        "check", "-", "-f", "ygo-tcg", input="# player: \x1b]0;x\x07\n3 San\x1b[2Jgan\u202e\n"
    ).stdout
    assert "San\\x1b[2Jgan\\u202e" in shown
    assert not {"\x07", "\u202e"} & set(shown)


def test_no_color_beats_force_color(run, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert "\x1b[" in run("check", LEGAL).stdout
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b[" not in run("check", LEGAL).stdout


def process(*arguments, python=(), **options):
    command = [sys.executable, *python, "-m", "deckcli", *map(str, arguments)]
    return subprocess.run(
        command,
        **{"stdout": subprocess.PIPE, **options},
        stderr=subprocess.PIPE,
        text=True,
        check=False,
    )


def test_a_warm_check_loads_no_heavy_library():
    imported = {
        line.split("|")[-1].strip()
        for line in process("check", LEGAL, python=["-Ximporttime"]).stderr.splitlines()
    }
    assert "sqlite3" in imported
    assert not imported & {"pydantic", "numpy", "tabulate", "requests", "rapidfuzz"}


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    result = process("check", LEGAL, stdout=writer)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, "")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_an_error():
    with open("/dev/full", "w") as full:
        result = process("check", LEGAL, stdout=full)
    assert (result.returncode, result.stderr) == (
        2,
        "error: cannot write the output: no space left on device\n",
    )


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("--version >/dev/full", 2),
        ("--help >/dev/full", 2),
        ("formats >&-", 2),
        ("check x 2>/dev/full", 2),
        ("search a 2>/dev/full", 0),
    ],
)
def test_a_broken_stream_is_never_taken_for_an_illegal_deck(command, status):
    result = subprocess.run(
        f'"{sys.executable}" -m deckcli {command}',
        shell=True,
        capture_output=True,
        text=True,
        check=False,
    )
    assert (result.returncode, "Traceback" in result.stderr) == (status, False)


def test_a_redirected_deck_is_utf8():
    result = process(
        "convert",
        "-",
        input="1 Evil Twin Ki-sikil",
        env={**os.environ, "PYTHONIOENCODING": "cp1252"},
    )
    assert "1 Evil★Twin Ki-sikil" in result.stdout


def test_a_read_only_file_is_not_replaced(run):
    Path("deck.txt").write_text("1 Sangan\n")
    Path("deck.txt").chmod(0o444)
    assert (run("add", "deck.txt", "Sangan").exit_code, Path("deck.txt").read_text()) == (
        2,
        "1 Sangan\n",
    )


@pytest.mark.parametrize(
    "command",
    [
        ["formats", "show", "ygo-tcg"],
        ["search", "sangan"],
        ["card", "sangan"],
        ["diff", LEGAL, LEGAL],
        ["stats", LEGAL],
        ["hand", LEGAL],
        ["combos", LEGAL],
        ["odds", LEGAL, "starter"],
        ["tune", LEGAL, "starter"],
        ["goldfish", LEGAL, "--games", 9],
        ["check", LEGAL],
    ],
    ids=lambda command: command[0],
)
def test_every_result_has_the_same_json_frame_and_can_go_to_a_file(run, command):
    assert run(*command, "--report", "json=out.json").stdout == ""
    report = json.loads(Path("out.json").read_text())
    assert (report["schema"], bool(report["deckcli"]), bool(report["card_data"])) == (1, True, True)


def test_a_terminal_without_utf8():
    result = process(
        "check",
        "-",
        "-f",
        "ygo-tcg",
        input="4 Evil★Twin Ki-sikil",
        env={**os.environ, "PYTHONIOENCODING": "latin-1"},
    )
    assert (result.returncode, result.stderr) == (1, "")


def test_a_home_that_cannot_be_written(run, monkeypatch):
    monkeypatch.setenv("DECKCLI_HOME", "/dev/null/home")
    assert run("check", EXAMPLES / "legal" / "dm-open.txt").exit_code == 0
