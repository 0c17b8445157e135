"""Which cards a phrase means. Each query is tried on cards, as its spelling does not matter."""

import pytest

from deckcli.effects.card_queries import parse_card_query, with_effect_fields
from deckcli.effects.yugioh.reader import read_card
from deckcli.services.workspace import Workspace
from tests.effects.reader.texts import SEARCH_STEP, SPELL, card_with, helps, read, table

INSECTS = {"race": ["Insect"]}
CARDS = [
    card_with("", "Monster Normal", "Moth Grub", level=1, atk=300, **INSECTS, **{"def": 200}),
    card_with("", "Monster Tuner Effect", "Moth Scout", level=3, attribute="WIND", **INSECTS),
    card_with("", "Monster Ritual Effect", "Moth Queen", level=8, atk=2600, **INSECTS),
    card_with('Gains 100 ATK for each "Moth Queen" in your GY.', name="Wick Hound", level=7),
    card_with('(This card is always treated as a "Moth" card.)', "Spell Field", "Attic"),
    card_with("", "Trap Continuous", "Moth Net"),
    card_with("", "Spell Quick-Play", "Wick Flare"),
]


@pytest.fixture(scope="module")
def game():
    return Workspace().games.get("ygo")


def search_for(phrase):
    return f"Add {phrase} from your Deck to your hand."


def names_matching(query_text, game):
    query = parse_card_query(query_text, game)
    cards = [with_effect_fields(card, read_card(card).effects, game) for card in CARDS]
    return {card.name for card in cards if query.matches(card)}


@pytest.mark.parametrize(
    ("phrase", "names"),
    [
        ('1 "Moth Queen"', {"Moth Queen"}),
        ('1 "Moth" monster', {"Moth Grub", "Moth Scout", "Moth Queen"}),
        ('1 "Moth" Spell/Trap', {"Attic", "Moth Net"}),
        ('1 "Wick" card', {"Wick Hound", "Wick Flare"}),
        ('1 "Moth" or "Wick" Spell', {"Attic", "Wick Flare"}),
        ('1 "Moth" Trap or 1 "Wick" monster', {"Moth Net", "Wick Hound"}),
        ("1 Quick-Play Spell", {"Wick Flare"}),
        ("1 Normal Monster", {"Moth Grub"}),
        ("1 Level 3 or lower monster", {"Moth Grub", "Moth Scout"}),
        ("1 Level 7 or higher monster", {"Moth Queen", "Wick Hound"}),
        ("1 Level 7 or 8 Insect monster", {"Moth Queen"}),
        ("1 WIND monster", {"Moth Scout"}),
        ("1 Tuner", {"Moth Scout"}),
        ("1 non-Tuner Insect monster", {"Moth Grub", "Moth Queen"}),
        ("1 non-Insect monster", {"Wick Hound"}),
        ("1 monster with 900 or less ATK", {"Moth Grub"}),
        ("1 monster with 2600 or more ATK", {"Moth Queen"}),
        ("1 monster with 300 ATK/200 DEF", {"Moth Grub"}),
        ("1 monster with 300 ATK/300 DEF", set()),
        ('1 monster that mentions "Moth Queen"', {"Wick Hound"}),
    ],
)
def test_a_phrase_means_just_these_cards(game, phrase, names):
    [search] = table(search_for(phrase), SPELL)["do"]
    assert names_matching(search["of"], game) == names


def test_an_exception_is_said_of_every_choice(game):
    text = 'Add 1 "Wick" monster or 1 "Moth" Trap from your Deck to your hand, except "Wick Hound".'
    [search] = table(text, SPELL)["do"]
    assert names_matching(search["of"], game) == {"Moth Net"}


@pytest.mark.parametrize(
    ("phrase", "keys"),
    [
        ('2 "Moth" monsters', {"move": 2}),
        ('up to 3 "Moth" monsters', {"up_to": 3}),
        ('2 "Moth" monsters with different names', {"move": 2, "different": "name"}),
        ('2 "Moth" monsters with different Levels', {"move": 2, "different": "level"}),
    ],
)
def test_how_many(phrase, keys):
    assert table(search_for(phrase), SPELL)["do"] == [{**SEARCH_STEP, **keys}]


def test_two_lots_share_the_place():
    steps = table(search_for('1 "Moth" monster and 1 Trap'), SPELL)["do"]
    assert steps == [SEARCH_STEP, {**SEARCH_STEP, "of": "is:trap"}]


@pytest.mark.parametrize(
    "phrase", ["1 dusty monster", "1 monster with six legs", "1 monster that hums", "some monsters"]
)
def test_a_description_that_is_not_known_is_never_left_out(phrase):
    reading = read(search_for(phrase), SPELL)
    assert not helps(reading)
    assert reading.unread


def test_a_card_that_never_left_the_extra_deck_is_not_face_up(game):
    [summon] = table('Special Summon 1 face-up "Moth" monster from your Extra Deck.', SPELL)["do"]
    assert names_matching(summon["of"], game) == set()
