"""The corrections, and the starter cards' effects."""

import json
import tomllib

import pytest

from deckcli.base.documents import Document
from deckcli.base.validation import validate_data
from deckcli.effects.bundled import (
    corrections_path,
    starter_effects_of,
    starter_effects_path,
    starter_effects_text,
)
from deckcli.effects.declarations import card_key, declared_in, effects_in
from deckcli.effects.library import EffectLibrary
from deckcli.effects.readers import read_text
from deckcli.effects.schema import EffectsOfFile
from deckcli.services.workspace import Workspace

STARTERS = json.loads(starter_effects_path("ygo").read_text(encoding="utf-8"))


def corrections():
    path = corrections_path("ygo")
    text = path.read_text(encoding="utf-8")
    return Document(path, text, tomllib.loads(text))


def test_the_corrections_are_valid():
    unchecked = corrections()
    document = validate_data(unchecked, EffectsOfFile)
    for name in document.data["effects"]:
        assert effects_in(name, document, Workspace().games.get("ygo"))
    assert set(unchecked.data["partly_played"]) <= set(document.data["effects"])


def test_each_correction_is_under_a_cards_key(synced):
    document = corrections()
    catalogue = Workspace().catalogues["ygo"]
    names = list(document.data["effects"])
    assert [card_key(name, document, catalogue) for name in names] == names


def test_the_starter_cards_effects_are_valid():
    tables = {key: entry.get("effects", []) for key, entry in STARTERS.items()}
    unchecked = Document(starter_effects_path("ygo"), "", {"effects": tables})
    document = validate_data(unchecked, EffectsOfFile)
    declared = declared_in(dict.fromkeys(tables, document), Workspace().catalogues["ygo"])
    assert declared.keys() == STARTERS.keys()


def test_what_is_not_played_is_kept_as_a_fact_and_not_as_text():
    facts = {entry.get(key) for entry in STARTERS.values() for key in ("unread", "idle", "blocked")}
    assert facts == {True, None}


def test_a_search_is_played_with_no_sync():
    catalogue = Workspace().catalogues["ygo"]
    understood = EffectLibrary(catalogue).effects_of(catalogue.card("Bonfire"))
    assert understood.source == "starter"
    assert [(step.from_, step.to) for step in understood.effects[0].do] == [(("deck",), "hand")]


def test_synced_text_wins_over_the_starter_cards_effects(synced):
    catalogue = Workspace().catalogues["ygo"]
    assert EffectLibrary(catalogue).effects_of(catalogue.card("Bonfire")).source == "text"


@pytest.mark.usefixtures("synced")
def test_the_starter_cards_effects_are_what_the_reader_gives():
    catalogue = Workspace().catalogues["ygo"]
    stale = []
    for key in STARTERS:
        now = starter_effects_text({key: read_text(catalogue.card(key), catalogue.game)})
        if now != starter_effects_text({key: starter_effects_of(key, "ygo")}):
            stale.append(key)
    assert stale == [], "run scripts/refresh_starter_data.py --effects"
