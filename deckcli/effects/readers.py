"""The readers of card text. A game's file names its own with `text_reader`."""

import pkgutil
import re

from deckcli.effects.checking import faults_of
from deckcli.effects.understanding import CardEffects
from deckcli.model import Card, Game

READERS = {
    "yugioh": "deckcli.effects.yugioh.reader:read_card",
    "duel-masters": "deckcli.effects.duel_masters.reader:read_card",
}
"""Each is given by name, as building a grammar takes time."""

_ZERO = re.compile(r"\b0+\b")


def read_text(card: Card, game: Game) -> CardEffects:
    """In a game with no reader, any text might be a drawback."""
    text = card.value_text("text")
    if game.text_reader:
        understood: CardEffects = pkgutil.resolve_name(READERS[game.text_reader])(card)
        if not _has_step_on_nothing(understood, text):
            return understood
    if text:
        return CardEffects(unread=(text,), is_blocked=True)
    return CardEffects()


def _has_step_on_nothing(understood: CardEffects, text: str) -> bool:
    """The grammars take any number, but the effect language has no way to draw 0 cards."""
    if not _ZERO.search(text):
        return False
    return any(any(faults_of(effect)) for effect in understood.effects)
