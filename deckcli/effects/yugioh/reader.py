"""From a card's text to its effects."""

from deckcli.effects.understanding import CardEffects
from deckcli.model import Card


def read_card(card: Card) -> CardEffects:
    if "Normal" in card.values("type") and "Monster" in card.values("type"):
        return CardEffects()
    return CardEffects(unread=(card.value_text("text"),), is_blocked=True)
