"""Decks for tests, padded with cards that every format of their kind allows."""

import os
from datetime import date
from functools import cache

import pytest

from deckcli.cards import query
from deckcli.services.workspace import Workspace
from tests.support import ROOT

_COPIES = 3
_DEFAULT_QUERIES = {"dm-open": "civ=Water set:dm-0", "dm-01-12": "civ=Water set:dm-0"}
_NAMED_IN_TESTS = {
    "7 Colored Fish",
    "Aqua Hulcus",
    "Ash Blossom & Joyous Spring",
    "Corile",
    "Dark Magician",
    "Dark Magician Girl",
    "Harpie Lady",
    "Polymerization",
    "Power Bond",
    "Ritual Sanctuary",
    "Sangan",
    "Umi",
}


@cache
def _starter_workspace():
    """Only the bundled data, so that padding does not depend on which test first asks for it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DECKCLI_HOME", os.devnull)
        patch.chdir(ROOT)
        workspace = Workspace(date(2026, 8, 20))
        for game in workspace.games:
            workspace.catalogues[game.id]
    return workspace


@cache
def _unrestricted(format_id, zone, where):
    workspace = _starter_workspace()
    format_on_date = workspace.format_on_date(workspace.formats.find(format_id))
    card_pool = format_on_date.card_pool
    wanted = query.parse(where or _DEFAULT_QUERIES.get(format_id, ""), format_on_date.format.game)
    cards = []
    for card in card_pool.catalogue.cards():
        fits = format_on_date.status(card) == "legal" and card_pool.zone_for(card) == zone
        if fits and wanted.matches(card) and _is_ordinary(card):
            cards.append(card)
    return cards


def _is_ordinary(card):
    has_a_rule_of_its_own = card.counts_as or "Legend" in card.values("type")
    return card.name[0].isalpha() and card.name not in _NAMED_IN_TESTS and not has_a_rule_of_its_own


def padding(size, format_id="ygo-tcg", zone="main", where=""):
    """Cards, with repeats, that break no rule."""
    cards = _unrestricted(format_id, zone, where)
    assert len(cards) * _COPIES >= size
    return [cards[index // _COPIES] for index in range(size)]


def lines(size, format_id="ygo-tcg", zone="main", where=""):
    cards = padding(size, format_id, zone, where)
    return "".join(f"{cards.count(card)} {card.name}\n" for card in dict.fromkeys(cards))


def ids(size, format_id="ygo-tcg", zone="main"):
    return [card.ids[0] for card in padding(size, format_id, zone, "id>0")]
