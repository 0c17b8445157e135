"""The targets of `fuzz.py` that are files. Each is written, and a real command reads it.

`prepare` makes the current folder an event with a deck beside it, so run it in an empty one.
"""

import io
import re
import shlex
import zipfile
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from unittest import mock

import xlsxwriter

from deckcli.base import sheets, workbooks
from deckcli.cli import cli

EXAMPLE = Path(__file__).resolve().parent.parent / "examples/tournament/lists/player-1.txt"
DECK_OPTIONS = "-f ygo-speed --date 2026-08-01"
EVENT = 'name = "Cup"\nformat = "ygo-speed"\ndate = 2026-08-01\n'
FORM_EVENT = f'{EVENT}resubmissions = "latest"\ndeadline = 2026-07-31\n'
CHECK_EVENT = "event check --report text --report json=a.json --report csv=a.csv"
PATH_OUT_OF_THE_FOLDER = rb"""["'\n]/|\.\.|\\"""
"""An event file may name any folder, and the fuzzer must keep to its own."""
WORKSHEET_PART = "xl/worksheets/sheet1.xml"

CARDS = "3 Jinzo\n2 Sangan\nSide\n1 Raigeki"
SIGNUPS = (
    "Timestamp,Email,Name,Konami ID,Decklist,Skill,Any changes?\n"
    f'7/20/2026 9:00,a@b.c,Ann Lee,0101,"{CARDS}",Grit,\n'
    "2026-07-21,a@b.c,A Lee,101,https://drive.google.com/a,,swap a for b\n"
    "46230.5,d@b.c,Bob,101,deck - Bob.txt,,\n"
)
ROSTER = "Name;Player ID;Table;Team\nAnn Lee;0101;1;Red\nBob;0102;1.0;\nBob;;2;\n"
RECORDS = (
    'roster = ["Player 1"]\ndeadline = 2026-07-31\n[aliases]\nJin = "Jinzo"\n'
    '[[rulings]]\ndeck = "lists/1.txt"\ncontent = "sha256:0"\nverdict = "legal"\n'
    'reason = "a"\nfindings = ["zone-size: (1)"]\n'
    '[[entries]]\nplayer = "Bob"\ndetails = ["player id: 1"]\njudge = "a"\nreason = "b"\n'
    'replaces = "lists/1.txt"\ndecklist = "3 Jin"\n'
)
KIND_OF_EVENT = (
    'lists = ["lists"]\ndecks_per_player = 2\nshared_copies = "team"\n'
    'pools = "lists/{player}.txt"\nrequire = ["player"]\nalready_released = ["Jinzo"]\n'
)
SIDE_PLANS = (
    'version = 1\n[plans."A b"]\nsecond = true\nnote = "a"\n'
    'out = ["2 Blast Sphere [a]"]\nin = ["Jinzo", "1 Night Beam"]\n'
)
NICKNAMES = 'version = 1\n[nicknames]\nCritter = "Sangan"\n"Big J" = "Jinzo"\n'
CELLS = "Player\tAnn\nMain\t\tSide\n3\tJinzo\t1\tSangan\nTotal\t3\n\fCount\tName\n2\tRaigeki\n"


def run(command_line: str) -> None:
    """Any exit status will do. Only an exception that would be a traceback gets out."""
    output = io.TextIOWrapper(io.BytesIO(), encoding="utf-8")
    with redirect_stdout(output), redirect_stderr(output), suppress(SystemExit):
        cli.main(shlex.split(command_line))


def prepare() -> None:
    Path("lists").mkdir()
    Path("lists/1.txt").write_text(f"Player: Player 1\n{CARDS}")
    Path("lists/deck - Bob.txt").write_text(CARDS)
    Path("deck.txt").write_bytes(EXAMPLE.read_bytes())
    Path("event.toml").write_text(EVENT)


def zipped(contents: dict[str, bytes]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return file.getvalue()


def check_form(*paths: str, more_keys: str = "") -> None:
    Path("event.toml").write_text(f"{FORM_EVENT}lists = {list(paths)}\n{more_keys}")
    run(CHECK_EVENT)


def signups(data: bytes) -> None:
    Path("form.csv").write_bytes(data)
    check_form("form.csv", "lists", more_keys=f"decks_per_player = {1 + len(data) % 2}")


def roster(data: bytes) -> None:
    Path("roster.csv").write_bytes(data)
    Path("form.csv").write_text(SIGNUPS)
    check_form("form.csv", more_keys='roster = "roster.csv"')


def zipped_export(data: bytes) -> None:
    """The same bytes as a zipped sheet, and as a zip of uploads."""
    Path("form.csv.zip").write_bytes(data)
    check_form("form.csv.zip")
    Path("uploads.zip").write_bytes(data)
    Path("form.csv").write_text(SIGNUPS)
    check_form("form.csv", "uploads.zip")


def zip_seeds() -> list[bytes]:
    upload = zipped({"a/deck (1) - Ann Lee.txt": CARDS.encode(), "Ł - Bob.ydk": b"#main"})
    return [zipped({"form.csv": SIGNUPS.encode()}), upload]


def workbook_parts() -> dict[str, bytes]:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"constant_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row(0, 0, ["Count", "Name", "Decklist"])
        sheet.set_row(1, options={"hidden": True})
        sheet.write_row(1, 0, ["=1+2", "Jinzo", CARDS])
        sheet.merge_range("A3:B3", "Side")
    archive = zipfile.ZipFile(file)
    return {name: archive.read(name) for name in archive.namelist()}


def worksheet_markup(data: bytes) -> None:
    """A process of its own reads a workbook, so this is slow, and blind to what happens there."""
    Path("form.xlsx").write_bytes(zipped({**workbook_parts(), WORKSHEET_PART: data}))
    run(f"check form.xlsx {DECK_OPTIONS}")
    check_form("form.xlsx")


def worksheet_cells(data: bytes) -> None:
    """What is made of a workbook's cells. A form feed starts a worksheet, and a tab a cell."""
    worksheets = []
    for number, text in enumerate(data.decode(errors="replace").split("\f")):
        rows = list(sheets.rows_of(text, "\t"))
        if rows:
            hidden_rows = [row.line for row in rows if row.cell(0).startswith("_")]
            name = rows[0].cell(0)
            worksheets.append(workbooks.Worksheet(name, rows, number == 2, hidden_rows))
    Path("form.xlsx").write_bytes(zipped({"xl/workbook.xml": b""}))
    with mock.patch.object(workbooks, "read_workbook", return_value=worksheets):
        run(f"check form.xlsx {DECK_OPTIONS}")
        check_form("form.xlsx")


def event_file(data: bytes) -> None:
    if re.search(PATH_OUT_OF_THE_FOLDER, data):
        return
    Path("event.toml").write_bytes(EVENT.encode() + data)
    run(CHECK_EVENT)
    run('event rule "Player 1" legal --reason Agreed')
    run("event alias Critter Sangan")


def lock_file(data: bytes) -> None:
    Path("event.lock").write_bytes(data)
    run(CHECK_EVENT)


def lock_seed() -> bytes:
    run("event lock")
    seed = Path("event.lock").read_bytes()
    Path("event.lock").unlink()
    return seed


def side_plans(data: bytes) -> None:
    Path("deck.side.toml").write_bytes(data)
    run(f"side deck.txt {DECK_OPTIONS}")
    run(f'side deck.txt "A b" --out Metalmorph --in Jinzo {DECK_OPTIONS}')


def nicknames(data: bytes) -> None:
    path = Path("cardsets/ygo/names/nicknames.toml")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    run("card Critter")
    last_line = data.decode(errors="replace").rpartition("\n")[2]
    run(f"card -- {shlex.quote(last_line)}")


def targets() -> dict[str, tuple]:
    """By name: each target, followed by its seeds. `prepare` must have run."""
    return {
        "signups": (signups, SIGNUPS),
        "roster": (roster, ROSTER, "Ann Lee\nBob\n"),
        "zip": (zipped_export, *zip_seeds()),
        "workbook": (worksheet_markup, workbook_parts()[WORKSHEET_PART]),
        "cells": (worksheet_cells, CELLS, SIGNUPS.replace(",", "\t")),
        "event": (event_file, RECORDS, KIND_OF_EVENT),
        "lock": (lock_file, lock_seed()),
        "side": (side_plans, SIDE_PLANS),
        "nicknames": (nicknames, NICKNAMES, f"{NICKNAMES}# big j"),
    }
