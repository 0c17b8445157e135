"""What holds for any text."""

import re
import string
from functools import cache

from hypothesis import given
from hypothesis import strategies as st

from deckcli.effects.checking import faults_in_game
from deckcli.effects.schema import effect_list_adapter
from deckcli.effects.tables import effects_from_tables, tables_of
from deckcli.services.workspace import Workspace
from tests.effects.reader.texts import ADD, MONSTER, SEARCH, SPELL, helps, read
from tests.support import WHOLE_SWEEPS

KINDS = [
    MONSTER,
    SPELL,
    "Monster Pendulum Effect",
    "Monster Link Effect",
    "Spell Equip",
    "Spell Field",
    "Trap Normal",
    "Skill",
]
OPENINGS = [
    "Once per turn",
    "If you control no monsters",
    'If you have 2 or more "Wick" cards in your GY',
    "When this card is Normal or Special Summoned",
    "If this card is sent from the field to the GY by card effect",
    "During your Main Phase, if this card is in your GY (Quick Effect)",
]
COSTS = [
    "",
    "discard 1 Insect monster; ",
    "pay 700 LP; ",
    'banish 2 "Wick" cards from your GY; ',
    "Tribute 1 other monster; ",
]
ACTIONS = [
    ADD[:-1],
    "draw 2 cards, then discard 1 card",
    "Special Summon 1 Level 3 or lower WIND monster from your Deck, but negate its effects",
    'send 1 "Wick" Spell/Trap from your Deck to the GY, except "Lamp"',
    'Special Summon 1 "Moth Token" (Insect/WIND/Level 2/ATK 100/DEF 200)',
    'Fusion Summon 1 "Moth" Fusion Monster from your Extra Deck, using monsters you control',
]
ENDINGS = [
    ".",
    ", also you cannot Special Summon for the rest of this turn, except Insect monsters.",
    ". You cannot Link Summon the turn you activate this effect.",
    '. You can only use this effect of "Lamp" once per turn.',
    ", also you can only Special Summon Insect monsters for the rest of this turn.",
]
OTHER_SENTENCES = [
    SEARCH,
    'You can only use each effect of "Lamp" once per turn.',
    "Cannot be Normal Summoned/Set.",
    'If you control a "Wick" monster, you can Special Summon this card (from your hand).',
    'Target 1 "Moth" monster in your GY; Special Summon it.',
    "Equip only to an Insect monster.",
    "2+ Insect monsters\n",
    f"Activate 1 of these effects;\n● {SEARCH}\n● Draw 1 card.\n",
]


def words_in(text):
    """A name in quotes is one word."""
    return re.findall(r'(?:"[^"]*"|\S)+', text)


@cache
def game():
    return Workspace().games.get("ygo")


kinds = st.sampled_from(KINDS)
effects = st.builds(
    "{}: You can {}{}{}".format, *map(st.sampled_from, [OPENINGS, COSTS, ACTIONS, ENDINGS])
)
card_texts = st.lists(effects | st.sampled_from(OTHER_SENTENCES), min_size=1, max_size=3).map(
    " ".join
)
VOCABULARY = words_in(" ".join(OPENINGS + COSTS + ACTIONS + ENDINGS + OTHER_SENTENCES))
noise = st.text(string.printable + "●•é“”\0", max_size=80)
jumbles = st.lists(st.sampled_from([*VOCABULARY, *'\n●":;()']), max_size=25).map(" ".join)


@st.composite
def damaged_texts(draw):
    """Text that is nearly right goes deeper into the grammar than a jumble does."""
    words = words_in(draw(card_texts))
    index = draw(st.integers(0, len(words) - 1))
    words[index : index + 1] = draw(st.lists(st.sampled_from(VOCABULARY), max_size=2))
    return " ".join(words)


@given(noise | jumbles, kinds)
def test_any_text_is_read_without_an_exception(text, kind):
    reading = read(text, kind)
    assert all(isinstance(part, str) for part in reading.unread + reading.idle)


@given(effects, st.sampled_from(["zorp", "Zorp", "zorp,"]), st.randoms(use_true_random=True))
def test_an_unknown_word_anywhere_stops_an_effect(text, unknown_word, random):
    assert helps(read(text))
    words = words_in(text)
    for index in random.sample(range(len(words)), len(words) if WHOLE_SWEEPS else 4):
        spoilt = " ".join([*words[:index], unknown_word, *words[index:]])
        assert not helps(read(spoilt)), spoilt


@given(card_texts | damaged_texts(), kinds)
def test_what_is_read_could_have_been_declared(text, kind):
    effects = read(text, kind).effects
    effect_list_adapter().validate_python(tables_of(effects))
    assert not [fault for effect in effects for fault in faults_in_game(effect, game())]


@given(card_texts | damaged_texts(), kinds)
def test_what_is_read_survives_being_written_as_tables(text, kind):
    effects = read(text, kind).effects
    assert effects_from_tables(tables_of(effects)) == effects
