"""A large batch gives the same reports on any number of cores, and with or without its decks."""

import os
import shutil
import zipfile
from pathlib import Path

import pytest

from deckcli.base import cores
from deckcli.legality import batches
from tests.support import DAY, EXAMPLES

ODD_FILES = {
    "photo.png": b"\x89PNG\r\n",
    "empty.txt": b"",
    "huge.txt": b"3 Sangan\n" * 200_000,
    "misspelt.txt": b"3 Ash Blosom & Joyous Spring\n2 Sangan\n",
    "named.txt": b"# player: Player 1\n# format: ygo-speed\n4 Sangan\n",
    "no-heading.txt": b"Sangan\n",
}


@pytest.fixture
def lists():
    """Decks of every game and syntax, legal and not, and files that are no decks."""
    folder = Path("lists")
    for name in ("legal", "illegal"):
        shutil.copytree(EXAMPLES / name, folder / name)
    for name, content in ODD_FILES.items():
        (folder / name).write_bytes(content)
    return folder


@pytest.fixture
def on_cores(run, monkeypatch):
    """Runs a command on so many cores, with even a small batch shared out among them."""
    forks = []
    fork = os.fork
    monkeypatch.setattr(os, "fork", lambda: forks.append(1) or fork())
    monkeypatch.setattr(batches, "_DECKLISTS_IN_A_PART", 3)

    def on_cores(count, *arguments):
        forks.clear()
        monkeypatch.setattr(batches, "_FEWEST_WORTH_SHARING", 2 if count > 1 else 10**9)
        monkeypatch.setattr(cores, "usable_cores", lambda: count)
        result = run(*arguments)
        assert len(forks) == (count if count > 1 else 0)
        return result.exit_code, result.stdout, result.stderr

    return on_cores


def write_event(lists):
    Path("event.toml").write_text(
        f'name = "Cup"\nformat = "ygo-tcg"\ndate = {DAY}\nlists = "{lists}"\n'
    )


@pytest.mark.parametrize("report", ["text", "json", "junit"])
@pytest.mark.parametrize("options", [[], ["-f", "ygo-tcg"], ["--all-formats"], ["--public"]])
def test_check_gives_one_report_on_any_number_of_cores(lists, on_cores, report, options):
    command = ["check", lists, "--date", DAY, "--report", report, *options]
    alone = on_cores(1, *command)
    assert "misspelt.txt" in alone[1]
    assert on_cores(3, *command) == alone


@pytest.mark.parametrize("report", ["text", "json"])
def test_an_event_from_a_zip_gives_one_report_on_any_number_of_cores(lists, on_cores, report):
    with zipfile.ZipFile("lists.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(lists.rglob("*.*")):
            archive.write(path)
    write_event("lists.zip")
    alone = on_cores(1, "event", "check", "--report", report)
    assert alone[0] == 1
    assert on_cores(2, "event", "check", "--report", report) == alone


def test_a_list_that_a_worker_checked_is_not_written_over(lists, on_cores):
    target = lists / "named.txt"
    status, _, error = on_cores(2, "check", lists, "-o", target)
    assert status == 2
    assert "this command reads" in error
    assert target.read_bytes() == ODD_FILES["named.txt"]


def test_a_broken_format_that_a_worker_meets_stops_the_check(lists, on_cores):
    Path("formats").mkdir()
    Path("formats/mine.toml").write_text('extends = "ygo-tcg"\n[list]\nbaned = ["Sangan"]\n')
    (lists / "z.txt").write_text("# format: mine\n3 Sangan\n")
    alone = on_cores(1, "check", lists, "--date", DAY)
    assert "baned" in alone[2]
    assert on_cores(2, "check", lists, "--date", DAY) == alone


def test_the_text_report_is_the_same_from_excerpts_as_from_whole_decks(lists, run):
    from_excerpts = run("check", lists, "--date", DAY)
    from_decks = run("check", lists, "--date", DAY, "--report", "text", "--report", "html=a.html")
    assert " | " in from_excerpts.stdout
    assert from_excerpts.stdout == from_decks.stdout


def test_a_deck_is_not_told_of_an_unknown_card_in_the_spelling_of_another(run_json):
    Path("a.txt").write_text("1 ZORBLAX PRIME\n")
    Path("b.txt").write_text("1 zorblax prime\n")
    Path("owned.txt").write_text("1 Sangan\n")
    report = run_json("check", "a.txt", "b.txt", "-f", "ygo-tcg", "--owned", "owned.txt")
    assert "ZORBLAX" in str(report["decks"][0])
    assert "ZORBLAX" not in str(report["decks"][1])
