"""Files beyond a limit are refused with the limit. Each limit is lowered, to keep them small."""

import json
import zipfile
from pathlib import Path

import pytest

from deckcli.base import limits

NAMES = [f"Card {letter}" for letter in "ABCDEFGH"]
EVENT = 'name = "Cup"\nformat = "ygo-tcg"\ndate = 2026-08-01\nlists = "{}"\n'


@pytest.fixture(autouse=True)
def files():
    Path("lists").mkdir()
    with zipfile.ZipFile("lists.zip", "w") as archive:
        for name in NAMES:
            Path("lists", f"{name}.txt").write_text("3 Sangan\n")
            archive.writestr(f"{name}.txt", "3 Sangan\n")
    Path("form.csv").write_text("Player,Decklist\n" + "".join(f"{n},3 Sangan\n" for n in NAMES))
    for lists in ("lists", "lists.zip", "form.csv"):
        Path(f"{lists}.toml").write_text(EVENT.format(lists))
    Path("cards.csv").write_text("name,level\n" + "".join(f"{name},4\n" for name in NAMES))
    Path("cards.json").write_text(json.dumps([{"name": name} for name in NAMES]))
    Path("names.txt").write_text("".join(f"1 {name}\n" for name in NAMES))
    Path("ids.json").write_text(json.dumps({"main": list(range(10_000_000, 10_000_008))}))
    Path("house.toml").write_text(f'extends = "ygo-tcg"\nlist.banned = {json.dumps(NAMES)}')


@pytest.mark.parametrize(
    ("limit", "command", "message"),
    [
        ("DECKLISTS", "check lists", "up to 5 decklists"),
        ("DECKLISTS", "event check --event lists.toml", "up to 5 decklists"),
        ("DECKLISTS", "event check --event lists.zip.toml", "up to 5 decklists"),
        ("ZIP_INDEX_BYTES", "event check --event lists.zip.toml", "too many entries"),
        ("SHEET_ROWS", "event check --event form.csv.toml", "more than 5 rows"),
        ("IMPORT_BYTES", "event check --event form.csv.toml", "larger than"),
        ("IMPORTED_CARDS", "db import cards.csv --game ygo", "up to 5 can be imported"),
        ("IMPORTED_CARDS", "db import cards.json --game ygo", "up to 5 can be imported"),
        ("IMPORTED_CARDS", "formats show house.toml", "more than 5 of these cards"),
        ("DATA_FILE_VALUES", "db import cards.csv --game ygo", "more than 5 cells"),
        ("DATA_FILE_VALUES", "formats show house.toml", "5 values"),
        ("DATA_FILE_TABLES", "db import cards.json --game ygo", "5 tables"),
        ("DIFFERENT_LINES", "stats names.txt -f ygo-tcg", "5 different lines"),
        ("DIFFERENT_LINES", "stats ids.json -f ygo-tcg", "5 different lines"),
    ],
)
def test_it_is_refused(run, monkeypatch, limit, command, message):
    monkeypatch.setattr(limits, limit, 5)
    result = run(*command.split())
    assert result.exit_code == 2
    assert message in result.stderr


@pytest.mark.parametrize("syntax", ["ydk", "ydke"])
def test_a_huge_deck_is_not_written_a_copy_at_a_time(run, syntax):
    Path("deck.txt").write_text("9999 Sangan\n" * 11)
    result = run("convert", "deck.txt", "--to", syntax)
    assert result.exit_code == 2
    assert "up to 100,000" in result.stderr
