"""A first sync that loses one source may leave a deck unverified, and never gives it the wrong verdict."""

import pytest

from deckcli.cards.catalogue.opening import starter_files
from deckcli.cards.sources import sync as syncing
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


def test_the_verdicts_with_every_source(sync, check):
    sync()
    assert [check(text, format, TAKEN)["verdict"] for format, text, _ in DECKS] == [
        verdict for *_, verdict in DECKS
    ]


@pytest.mark.parametrize(
    ("lost", "cost"),
    [
        (RUSH, "Rush Duel decks"),
        (SKILLS, "Skills"),
        (SET_DATES, "retro formats"),
        (CDB, "other artworks"),
    ],
)
def test_a_lost_source_gives_no_wrong_verdict(upstream, sync, check, lost, cost):
    del upstream.files[lost]
    [problem] = [problem for problem in sync() if problem.needed]
    assert lost in problem.source
    assert cost in problem.cost
    verdicts = [check(text, format, TAKEN)["verdict"] for format, text, _ in DECKS]
    assert [
        case
        for case, found in zip(DECKS, verdicts, strict=True)
        if found not in (case[2], "unverified")
    ] == []
    assert verdicts[:2] == ["legal", "illegal"]


def test_starter_rush_cards_are_not_judged_by_a_list_that_lost_its_cards(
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
    assert (
        check(deck(size=20) + "Skill\n1 Second Breath\n", "ygo-speed-starter", TAKEN)["verdict"]
        == "unverified"
    )
