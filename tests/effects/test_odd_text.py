"""Text that no real card has, but a user's own card may. A fuzzer found most of it."""

import pytest

from deckcli.effects.readers import read_text
from deckcli.model import Card
from deckcli.services.workspace import Workspace


def read_spell(text, game_id):
    card = Card(key="Odd", name="Odd", fields={"type": ["Spell"], "text": text})
    return read_text(card, Workspace().games.get(game_id))


@pytest.mark.parametrize(
    ("text", "game_id"),
    [
        ("Draw {} cards.", "dm"),
        ("Return up to {} cards from your mana zone to your hand.", "dm"),
        ("Pay {} LP; draw 1 card.", "ygo"),
        ("Return up to {} Monster Cards from your Graveyard to your Deck.", "ygo"),
    ],
)
def test_a_step_on_no_cards_is_not_played(text, game_id):
    assert read_spell(text.format(2), game_id).effects
    understood = read_spell(text.format(0), game_id)
    assert (understood.effects, understood.unread) == ((), (text.format(0),))


def test_each_player_cannot_be_nested():
    assert read_spell("Each player draws a card.", "dm").effects
    assert read_spell("Each player each player draws a card.", "dm").unread
    assert read_spell("Each player " * 60 + "draws a card.", "dm").unread


def test_a_quoted_effect_is_not_a_name_that_the_card_mentions():
    text = 'The activated effect becomes "Banish 1 "Kuriboh" monster from your hand".'
    assert [effect.mentions for effect in read_spell(text, "ygo").effects] == [("Kuriboh",)]
