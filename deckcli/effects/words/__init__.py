"""Effects and their queries in a player's words."""

from deckcli.effects.words.cards import a_card, cards_in_words, counted_cards
from deckcli.effects.words.draw_cards import draw_card_in_words
from deckcli.effects.words.effects import effect_in_words

__all__ = ["a_card", "cards_in_words", "counted_cards", "draw_card_in_words", "effect_in_words"]
