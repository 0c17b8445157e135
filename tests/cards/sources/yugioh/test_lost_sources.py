"""A first sync that loses a source may leave a deck unverified, but never gives a wrong verdict."""

from datetime import date
from pathlib import Path

import pytest

from deckcli.cards.catalogue.opening import starter_files
from deckcli.cards.sources import sync as syncing
from deckcli.decklists import submissions
from deckcli.services.workspace import Workspace
from tests.cards.sources.upstream import CDB, RUSH, SET_DATES, SKILLS, TAKEN, deck
from tests.support import DAY, EXAMPLES, rules

DECKS = [
    ("ygo-tcg", deck("3 Whisk"), "legal"),
    ("ygo-tcg", deck("1 Copper Kettle"), "illegal"),
    ("ygo-tcg", deck("1 72000000"), "illegal"),  # its other artwork
    ("ygo-tcg", deck("1 71000001"), "illegal"),  # a token
    ("ygo-ocg", deck("1 71000001"), "illegal"),  # which is no artwork of the card below it
    ("ygo-tcg", deck("3 Whisk", "1 Whisk Twin"), "illegal"),
    ("ygo-tcg", deck("1 Forgotten Relic"), "legal"),
    ("ygo-tcg", deck("1 71000800"), "legal"),
    ("ygo-tcg", deck("1 Coming Comet"), "illegal"),
    ("ygo-edison", deck("1 Boxed Gift"), "legal"),
    ("ygo-edison", deck("1 Undated Promo"), "illegal"),
    ("ygo-rush", deck("1 Great Oven [L]", filler="Rush Pebble"), "legal"),
    ("ygo-rush", deck("1 Copper Kettle", filler="Rush Pebble"), "illegal"),
    ("ygo-speed-starter", deck(size=20) + "Skill\n1 Quick Hands\n", "legal"),
    ("ygo-speed-starter", deck(size=20) + "1 300900002\n", "legal"),
    ("ygo-speed-starter", deck(size=20), "illegal"),
]


LOSSES = [
    (RUSH, "Rush Duel decks"),
    (SKILLS, "Skills"),
    (SET_DATES, "retro formats"),
    (CDB, "other artworks"),
]


def verdicts_of_the_decks():
    workspace = Workspace(date.fromisoformat(TAKEN))
    verdicts = []
    for format_id, decklist, _ in DECKS:
        Path("deck.txt").write_text(decklist)
        verdict = workspace.checker.check(
            submissions.from_argument("deck.txt"), workspace.find_format(format_id)
        )
        verdicts.append(verdict.verdict)
    return verdicts


def test_the_verdicts_with_every_source(sync):
    sync()
    assert verdicts_of_the_decks() == [expected for _, _, expected in DECKS]


@pytest.mark.parametrize(("lost", "cost"), LOSSES)
def test_a_lost_source_gives_no_wrong_verdict(upstream, sync, lost, cost):
    del upstream.files[lost]
    [problem] = [problem for problem in sync() if problem.needed]
    assert lost in problem.source
    assert cost in problem.cost

    verdicts = verdicts_of_the_decks()
    for verdict, (format_id, decklist, expected) in zip(verdicts, DECKS, strict=True):
        assert verdict in (expected, "unverified"), (format_id, decklist)
    assert verdicts[:2] == ["legal", "illegal"]


def test_starter_rush_cards_are_not_checked_by_a_list_that_lost_its_cards(
    upstream, sync, check, monkeypatch
):
    monkeypatch.setattr(syncing, "starter_files", starter_files)
    del upstream.files[RUSH]
    sync()
    starter_deck = (EXAMPLES / "legal" / "ygo-rush.txt").read_text(encoding="utf-8")
    assert rules(check(starter_deck, "ygo-rush", TAKEN)) == ["no-list"]
    assert check(starter_deck, "ygo-rush", DAY)["verdict"] == "legal", "by the bundled list"


def test_a_lost_skill_is_not_taken_for_its_namesake(upstream, sync, check):
    del upstream.files[SKILLS]
    sync()
    decklist = deck(size=20) + "Skill\n1 Second Breath\n"
    assert check(decklist, "ygo-speed-starter", TAKEN)["verdict"] == "unverified"
