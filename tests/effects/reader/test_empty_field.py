"""What cannot be activated while the opponent has no cards."""

import pytest

from tests.effects.reader.texts import ADD, SPELL, played, read, table, written
from tests.simulate.yugioh.lines.made_up import MadeUpDeck, trap


@pytest.mark.parametrize(
    "text",
    [
        "Discard 1 card; banish all Insect monsters your opponent controls.",
        "Draw 1 card, then destroy all Traps your opponent controls.",
        "Negate the effects of all Beast monsters your opponent controls.",
        "Change all Beast monsters your opponent controls to Defense Position.",
    ],
)
def test_a_spell_for_all_of_their_cards_needs_one(text):
    reading = read(text, SPELL)
    assert played(reading) == []
    assert not reading.unread


def test_a_mandatory_trigger_resolves_all_the_same():
    text = f"If this card is Normal Summoned: Destroy all Traps your opponent controls, also {ADD}"
    assert table(text)["mandatory"]


def test_a_spell_is_not_one_of_the_cards_that_it_needs():
    gale = written("Gale", "Banish all Spells and Traps on the field.", SPELL)
    deck = MadeUpDeck(gale, trap("Pit"))
    assert not deck.can_have("cast", ["Gale"], hand=["Gale"])
    assert deck.can_have("cast", ["Gale"], hand=["Gale", "Pit"])
