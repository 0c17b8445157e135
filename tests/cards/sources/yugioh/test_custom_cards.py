"""`db import` of a `.cdb` whose rows have aliases, or are Rush Duel cards."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.cards.sources.stored import catalogue
from tests.cards.sources.upstream import cdb
from tests.decks import ids
from tests.support import rules, ydk

ASH = 14558127
POT_OF_GREED = 55144522
MONSTER = 0x21
SPELL = 0x2
TCG = 0x2
CUSTOM = 0x20


@pytest.fixture
def import_rows(run):
    def import_rows(*rows):
        Path("own.cdb").write_bytes(cdb(*rows))
        return run("db", "import", "own.cdb")

    return import_rows


def test_an_alias_of_an_official_card_shares_its_copies(import_rows, check):
    result = import_rows(
        (777003, "Ash Bud", 777002, TCG, MONSTER),
        (777002, "Ash Sprout", 777100, TCG, MONSTER),
        (777100, "Ash Sapling", ASH, TCG, MONSTER),
        (777200, "Ash Blossom & Joyous Spring", ASH, CUSTOM, MONSTER),
    )
    assert "Ash Sapling with Ash Blossom" in result.stderr
    assert "adds an artwork to Ash Blossom" in result.stderr
    others = [card_id for card_id in ids(41) if card_id != ASH][:37]
    for card_id in (777003, 777002, 777100, 777200):
        assert rules(check(ydk([*others, ASH, ASH, card_id]), "ygo-tcg")) == []
        assert rules(check(ydk([*others, *[ASH, card_id] * 3]), "ygo-tcg")) == ["copy-limit"]
    assert catalogue().card("Ash Blossom & Joyous Spring").ids[0] == ASH


def test_another_artwork_of_a_forbidden_card_is_forbidden(import_rows, check):
    rows = [
        (777000, "Pot of Greed (Alt Art)", POT_OF_GREED, TCG, SPELL),
        (POT_OF_GREED + 7, "My Pot", POT_OF_GREED, TCG, SPELL),
    ]
    assert import_rows(*rows).exit_code == 0
    assert import_rows(*rows).exit_code == 0
    for card_id, *_ in rows:
        assert rules(check(ydk([*ids(40), card_id]), "ygo-tcg")) == ["banned"]


def test_an_alias_that_cannot_be_resolved_is_reported(import_rows, request):
    rows = [(777000, "Tin Twin", 999999123, TCG, MONSTER), (777100, "Tin Cup", 0, TCG, MONSTER)]
    result = import_rows(*rows)
    assert "999999123 of Tin Twin" in result.stderr
    assert "db sync" in result.stderr
    assert not catalogue().get("Tin Twin"), "the alias may be a card that a sync brings"

    request.getfixturevalue("synced")
    result = import_rows(*rows)
    assert "999999123 of Tin Twin" in result.stderr
    assert "db sync" not in result.stderr
    assert catalogue().get("Tin Twin")


def test_rush_legends_races_and_aliases(run):
    races = {
        1 << 26: "Cyborg",
        1 << 27: "Magical Knight",
        1 << 28: "High Dragon",
        1 << 29: "Omega Psychic",
        1 << 30: "Celestial Warrior",
        1 << 31: "Galaxy",
        -(1 << 31): "Galaxy",  # as an editor with 32-bit numbers stores it
    }
    rows = [(169000000 + n, f"Tin No{n}", 0, 0x600, MONSTER) for n in range(len(races))]
    rows.append((169000100, "Ash Blossom & Joyous Spring", ASH, 0x200, MONSTER))
    Path("own.cdb").write_bytes(cdb(*rows))
    with closing(sqlite3.connect("own.cdb")) as database, database:
        for n, bits in enumerate(races):
            database.execute("UPDATE datas SET race = ? WHERE id = ?", (bits, 169000000 + n))
    assert run("db", "import", "own.cdb").exit_code == 0

    cards = catalogue()
    for n, race in enumerate(races.values()):
        assert cards.card(f"Tin No{n}").values("race") == [race]
        assert "Legend" in cards.card(f"Tin No{n}").values("type")
    rush_ash = cards.card("Ash Blossom & Joyous Spring (Rush)")
    assert (rush_ash.counts_as, rush_ash.values("type")) == ("", ["Monster", "Effect"])
    assert "tcg" in cards.card("Ash Blossom & Joyous Spring").values("pool")
