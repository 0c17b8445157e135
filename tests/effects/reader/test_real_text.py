"""The reader on the real catalogue, and against what a real rules engine allowed."""

import csv
from collections import defaultdict

import pytest

from deckcli.cards.query import parse
from deckcli.effects.card_queries import parse_card_query, with_effect_fields
from deckcli.effects.checking import faults_in_game, faults_of
from deckcli.effects.yugioh.reader import read_card
from deckcli.services.workspace import Workspace
from tests.support import SHARED, require, sample

OBSERVED = SHARED / "effects"
DESTINATIONS = {
    "hand": "hand",
    "field": "summon",
    "graveyard": "gy",
    "banished": "banish",
    "set": "set",
}
"""The engine's word for each of the language's."""


@pytest.fixture
def catalogue(synced):
    return Workspace().catalogues["ygo"]


def rows_of(file_name):
    path = OBSERVED / file_name
    require(path.is_file(), "needs the engine's observations in ../shared")
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def card_of(passcode, catalogue):
    [key] = catalogue.find_id(int(passcode)).keys
    return catalogue.card(key)


def observed_searches():
    """By the searcher's passcode and then by destination: the passcodes that it took."""
    searches = defaultdict(lambda: defaultdict(set))
    for row in rows_of("direct-searches.tsv"):
        passcodes = row["target_passcodes_within_pool.tsv"].split()
        searches[row["passcode"]][row["destination"]] |= set(passcodes)
    return searches


def is_used_alone(effect, card):
    """Whether the engine, holding just this card and four to discard, must have tried it."""
    if effect.if_ or not all(needs_no_other_card(step) for step in effect.cost):
        return False
    if any(step.relation for step in effect.do):  # a query alone does not say what these take
        return False
    types = card.values("type")
    if "Trap" in types:
        return False
    if "activated" in effect.when:
        return True
    if "main phase" in effect.when and "hand" in effect.in_:
        return True
    is_summoned_freely = "Special Summon" not in types and card.number("level") <= 4
    is_about_itself = effect.event is None or effect.event.of is None
    return "normal summoned" in effect.when and is_about_itself and is_summoned_freely


def needs_no_other_card(step):
    discards_any_card = step.move == 1 and step.from_ == ("hand",) and not step.of
    return bool(step.pay or step.lock or step.move == "self" or discards_any_card)


def direct_searches(card):
    """The steps that take from the Deck as the first thing that the card alone does."""
    reading = read_card(card)
    if reading.is_blocked:
        return []
    steps = [
        effect.do[0] for effect in reading.effects if effect.do and is_used_alone(effect, card)
    ]
    steps += [choice[0] for step in steps for choice in step.either]
    return [
        step
        for step in steps
        if step.move == 1 and "deck" in step.from_ and step.to in DESTINATIONS
    ]


def test_no_search_is_wider_than_a_real_engine_allowed(catalogue):
    game = catalogue.game
    cards = [card_of(row["passcode"], catalogue) for row in sample(rows_of("most-played.tsv"), 150)]
    pool = {card.key: with_effect_fields(card, read_card(card).effects, game) for card in cards}
    compared = 0
    too_wide = {}
    for passcode, allowed in sample(observed_searches().items(), 60):
        card = card_of(passcode, catalogue)
        for step in direct_searches(card):
            query = parse_card_query(step.of, game)
            found = {key for key, each in pool.items() if query.matches(each)}
            compared += 1
            taken = {card_of(each, catalogue).key for each in allowed[DESTINATIONS[step.to]]}
            if found - taken:
                too_wide[card.name] = found - taken
    assert compared >= 10
    assert too_wide == {}


def test_every_card_is_read_into_sound_effects(catalogue):
    keys = sample(catalogue.matching_keys(parse("", catalogue.game)), 120)
    assert len(keys) >= 120
    for key in keys:
        for effect in read_card(catalogue.card(key)).effects:
            assert [*faults_of(effect), *faults_in_game(effect, catalogue.game)] == [], key
