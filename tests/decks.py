"""Decks for tests, padded with cards that every format of their kind allows."""

import os
from datetime import date
from functools import cache

import pytest

from deckcli.cards import query
from deckcli.services.workspace import Workspace
from tests.support import ROOT

_PLAIN = {"dm-open": "civ=Water set:dm-0", "dm-01-12": "civ=Water set:dm-0"}
_NOT_PADDING = {
    "Sangan",
    "Dark Magician",
    "Dark Magician Girl",
    "Polymerization",
    "Umi",
    "Harpie Lady",
    "7 Colored Fish",
}
_NOT_PADDING |= {
    "Aqua Hulcus",
    "Corile",
    "Ritual Sanctuary",
    "Power Bond",
    "Ash Blossom & Joyous Spring",
}


@cache
def _starter_judge():
    """Padding must not depend on which test first asks for it, so it comes from the bundled data alone."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DECKCLI_HOME", os.devnull)
        patch.chdir(ROOT)
        checker = Workspace(date(2026, 8, 20)).checker
        for game in checker.formats.games:
            checker.formats.catalogues[game.id]
    return checker


@cache
def _unrestricted(format_id, zone, where):
    checker = _starter_judge()
    format_on_date = checker.format_checker(checker.formats.find(format_id)).format_on_date
    matches = query.parse(where or _PLAIN.get(format_id, ""), format_on_date.format.game).matches
    starter = format_on_date.card_pool.catalogue.cards()
    cards = [
        card
        for card in starter
        if format_on_date.status(card) == "legal"
        and format_on_date.card_pool.zone_for(card) == zone
    ]
    cards = [
        c for c in cards if matches(c) and not c.counts_as and "Legend" not in c.values("type")
    ]
    return [card for card in cards if card.name not in _NOT_PADDING and card.name[0].isalpha()]


def padding(size, format_id="ygo-tcg", zone="main", where=""):
    """Cards, with repeats, that break no rule."""
    cards = _unrestricted(format_id, zone, where)
    assert len(cards) * 3 >= size
    return [cards[index // 3] for index in range(size)]


def lines(size, format_id="ygo-tcg", zone="main", where=""):
    cards = padding(size, format_id, zone, where)
    return "".join(f"{cards.count(card)} {card.name}\n" for card in dict.fromkeys(cards))


def ids(size, format_id="ygo-tcg", zone="main"):
    return [card.ids[0] for card in padding(size, format_id, zone, "id>0")]
