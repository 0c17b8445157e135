"""Other people's decks, against the full catalogue."""

import json
from collections import Counter
from datetime import date

import pytest

from deckcli import api
from deckcli.base.memo import Memo
from deckcli.decklists.submissions import of_text
from deckcli.formats import lflist
from deckcli.legality import DeckChecker
from deckcli.services.workspace import Workspace
from tests.support import SHARED, jsonl, rules, ydk

DECKS = SHARED / "decks"
pytestmark = pytest.mark.usefixtures("synced")


def written(deck):
    return {
        zone: Counter(int(e.written) for e in deck.entries if e.zone == zone)
        for zone in ("main", "extra", "side")
    }


@pytest.mark.parametrize("region", ["tcg", "ocg"])
def test_tournament_lists_on_their_dates(region):
    workspace = Workspace()
    judges = Memo(lambda day: DeckChecker(workspace.reader, date.fromisoformat(day)))
    for deck in jsonl(DECKS / "tournament" / f"{region}.jsonl"):
        verdict = judges[deck["date"]].check(
            of_text(deck["id"], ydk(**deck)), workspace.formats.find(f"ygo-{region}")
        )
        assert sorted([fault.rule, *fault.cards] for fault in verdict.faults) == sorted(
            deck["faults"]
        ), deck["id"]


def test_duel_masters_decks(run_json):
    suggested = set()
    for deck in run_json("check", DECKS / "duel-masters")["decks"]:
        with open(deck["source"]) as file:
            size = sum(int(line.split()[0]) for line in file if line.strip())
        assert (deck["counts"]["main"], deck["verdict"]) == (
            size,
            "legal" if size == 40 else "illegal",
        )
        suggested |= {name for finding in deck["findings"] for name in finding["suggestions"]}
    assert suggested == {
        *(
            "Reso Pacos, Clear Sky Guardian",
            "Larba Geer, the Immaculate",
            "Gray Balloon, Shadow of Greed",
        ),
        *("Cavalry General Curatops", "Magris, Vizier of Magnetism", "Illusionary Merfolk"),
    }


def test_every_list_is_read_but_the_one_with_a_merge_conflict(run_json):
    decks = run_json("check", DECKS / "ydk", DECKS / "typed", DECKS / "codes" / "duelingbook.xml")[
        "decks"
    ]
    assert [deck["source"].rpartition("/")[2] for deck in decks if "unreadable" in rules(deck)] == [
        "non-id-line-2.ydk"
    ]
    for deck in decks:
        if deck["format"] and "/ydk/" in deck["source"] and "ids-before" not in deck["source"]:
            with open(deck["source"], encoding="utf-8-sig") as file:
                assert sum(deck["counts"].values()) == sum(line.strip().isdigit() for line in file)


def test_deck_codes():
    codes = [(code["url"], code) for code in jsonl(DECKS / "codes" / "ydke.jsonl")]
    codes.append(
        (
            (DECKS / "codes" / "omega.txt").read_text(),
            json.loads((DECKS / "codes" / "omega-contents.json").read_text()),
        )
    )
    for code, contents in codes:
        assert written(api.parse_deck(code, "ygo-tcg")) == {
            zone: Counter(contents[zone]) for zone in ("main", "extra", "side")
        }


@pytest.mark.parametrize(
    ("format_id", "file"),
    [
        ("ygo-goat", "GOAT"),
        ("ygo-edison", "Edison"),
        ("ygo-2008", "TeleDAD"),
        ("ygo-tcg", "0TCG"),
        ("ygo-traditional", "Traditional"),
    ],
)
def test_pools_and_lists_agree_with_edopros(run, run_json, format_id, file):
    path = DECKS / "lflist" / f"{file}.lflist.conf"
    assert run("formats", "import", path, "--id", "theirs", "--extends", format_id).exit_code == 0
    workspace, day = Workspace(), date(2026, 8, 1)
    ours, theirs = (
        workspace.formats.on_date(workspace.formats.find(name), day)
        for name in (format_id, "theirs")
    )
    assert len(lflist.parse(path.read_text())[0].entries) > 200

    def copies(format_on_date, card):
        return 0 if format_on_date.why_not_in_pool[card] else format_on_date.allowed_copies[card]

    assert [
        card.key
        for card in workspace.catalogues["ygo"].cards()
        if copies(ours, card) != copies(theirs, card)
    ] == []


@pytest.mark.parametrize("name", ["goat", "edison", "speed", "genesys", "master-duel", "rush"])
def test_self_labelled_decks_are_read_and_some_are_legal(name):
    checker = Workspace(date(2026, 8, 20)).checker
    format = checker.formats.find(f"ygo-{name}")
    verdicts = [
        checker.check(of_text(d["id"], ydk(**d)), format)
        for d in jsonl(DECKS / "self-labelled" / f"{name}.jsonl")
    ]
    assert any(verdict.legal for verdict in verdicts)
    assert not {fault.rule for verdict in verdicts for fault in verdict.faults} & {
        "unreadable",
        "no-list",
    }
