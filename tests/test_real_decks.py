"""Other people's decks, against the full catalogue."""

import json
from collections import Counter
from datetime import date
from pathlib import Path

import pytest

from deckcli import api
from deckcli.base.memo import Memo
from deckcli.decklists.submissions import from_text
from deckcli.formats import lflist
from deckcli.legality import DeckChecker
from deckcli.services.workspace import Workspace
from tests.support import SHARED, jsonl, rules, sample, ydk

DECKS = SHARED / "decks"
ZONES = ("main", "extra", "side")
pytestmark = pytest.mark.usefixtures("synced")


def ids_by_zone(deck):
    ids = {zone: Counter() for zone in ZONES}
    for entry in deck.entries:
        ids[entry.zone][int(entry.written)] += 1
    return ids


@pytest.mark.parametrize("region", ["tcg", "ocg"])
def test_tournament_lists_on_their_dates(region):
    workspace = Workspace()
    checkers = Memo(lambda day: DeckChecker(workspace.reader, date.fromisoformat(day)))
    for deck in jsonl(DECKS / "tournament" / f"{region}.jsonl"):
        verdict = checkers[deck["date"]].check(
            from_text(deck["id"], ydk(**deck)), workspace.formats.find(f"ygo-{region}")
        )
        assert sorted([fault.rule, *fault.cards] for fault in verdict.faults) == sorted(
            deck["faults"]
        ), deck["id"]


def test_duel_masters_decks(run_json):
    suggested = set()
    for deck in run_json("check", DECKS / "duel-masters")["decks"]:
        with open(deck["source"]) as file:
            size = sum(int(line.split()[0]) for line in file if line.strip())
        assert deck["counts"]["main"] == size
        assert deck["verdict"] == ("legal" if size == 40 else "illegal")
        for finding in deck["findings"]:
            suggested.update(finding["suggestions"])
    assert suggested == {
        "Cavalry General Curatops",
        "Gray Balloon, Shadow of Greed",
        "Illusionary Merfolk",
        "Larba Geer, the Immaculate",
        "Magris, Vizier of Magnetism",
        "Reso Pacos, Clear Sky Guardian",
    }


def test_every_list_is_read_but_the_one_with_a_merge_conflict(run_json):
    paths = [DECKS / "ydk", DECKS / "typed", DECKS / "codes" / "duelingbook.xml"]
    decks = run_json("check", *paths)["decks"]
    unreadable = [Path(deck["source"]).name for deck in decks if "unreadable" in rules(deck)]
    assert unreadable == ["non-id-line-2.ydk"]
    for deck in decks:
        if deck["format"] and "/ydk/" in deck["source"] and "ids-before" not in deck["source"]:
            with open(deck["source"], encoding="utf-8-sig") as file:
                assert sum(deck["counts"].values()) == sum(line.strip().isdigit() for line in file)


def test_deck_codes():
    folder = DECKS / "codes"
    codes = [(code["url"], code) for code in jsonl(folder / "ydke.jsonl")]
    omega_contents = json.loads((folder / "omega-contents.json").read_text())
    codes.append(((folder / "omega.txt").read_text(), omega_contents))
    for code, contents in codes:
        expected = {zone: Counter(contents[zone]) for zone in ZONES}
        assert ids_by_zone(api.parse_deck(code, "ygo-tcg")) == expected


EDOPRO_FILES = {
    "ygo-goat": "GOAT",
    "ygo-edison": "Edison",
    "ygo-2008": "TeleDAD",
    "ygo-tcg": "0TCG",
    "ygo-traditional": "Traditional",
}


def copies_allowed(format_on_date, card):
    if format_on_date.why_not_in_pool[card]:
        return 0
    return format_on_date.allowed_copies[card]


@pytest.mark.parametrize("format_id", sample(EDOPRO_FILES, 1))
def test_pools_and_lists_agree_with_edopros(run, format_id):
    path = DECKS / "lflist" / f"{EDOPRO_FILES[format_id]}.lflist.conf"
    assert run("formats", "import", path, "--id", "theirs", "--extends", format_id).exit_code == 0
    assert len(lflist.parse(path.read_text())[0].entries) > 200

    workspace = Workspace(date(2026, 8, 1))
    ours = workspace.format_on_date(workspace.formats.find(format_id))
    theirs = workspace.format_on_date(workspace.formats.find("theirs"))
    for card in workspace.catalogues["ygo"].cards():
        assert copies_allowed(ours, card) == copies_allowed(theirs, card), card.key


@pytest.mark.parametrize("name", ["goat", "edison", "speed", "genesys", "master-duel", "rush"])
def test_self_labelled_decks_are_read_and_some_are_legal(name):
    workspace = Workspace(date(2026, 8, 20))
    format = workspace.formats.find(f"ygo-{name}")
    verdicts = []
    for deck in jsonl(DECKS / "self-labelled" / f"{name}.jsonl"):
        verdicts.append(workspace.checker.check(from_text(deck["id"], ydk(**deck)), format))
    assert any(verdict.legal for verdict in verdicts)
    broken_rules = {fault.rule for verdict in verdicts for fault in verdict.faults}
    assert broken_rules.isdisjoint({"unreadable", "no-list"})
