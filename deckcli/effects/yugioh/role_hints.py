"""Guesses from a card's text whether it is a hand trap or a board breaker.

It serves the cards that the list of roles does not name, and would rather miss one than invent one.
"""

import re

from deckcli.base.words import normalize
from deckcli.model import Card

_EXTRA_DECK_TYPES = {"Fusion", "Synchro", "Xyz", "Link", "Skill", "Token"}
_SENTENCE_END = re.compile(r"(?<=[a-z0-9)\"])\.(?: (?!●)|$)")
"""A sentence takes in the first bullet after it."""
_OWN_ENGINE = re.compile(r'"|\byou control (?!no )|\bmonsters? you control')
"""An effect that names cards, or needs one on the player's field, is part of a deck's engine."""

_IN_THEIR_TURN = re.compile(
    r"quick effect|either player's turn|opponent's turn|^(when|if) (an|your) opponent"
)
_SPENT_FROM_HAND = re.compile(
    r"discard this card|(send|banish) this card (and 1 other \w+ monster )?from your hand"
)
_HINDERS = re.compile(r"opponent|negate|neither player")
_TRAP_FROM_HAND = re.compile(r"activate this card from your hand")

_TRIBUTES_THEIRS = re.compile(r"to your opponent's (side of the )?field.* by tributing")
_REMOVES = re.compile(
    r"\b(destroy|banish|return|take control of|negate the effects of) "
    r"(all|as many|it|them|that target|the|\d)\b"
)
_THEIR_CARDS = re.compile(
    r"(monsters?|cards?|spells?|traps?) (that )?your opponent (currently )?controls"
    r"|all (monsters|spells? and trap\w*( cards)?) on the field"
    r"|spells?/traps?( cards?)? on the field"
)
_NOT_PLAIN_REMOVAL = re.compile(r"^(when|during|at the)\b|\bthis card\b|●")

_WORDS_OF_EFFECTS = {
    "searcher": re.compile(r"(?is)(?=.*\bdeck\b)(?=.*\b(add|set)\b)"),
    "draw": re.compile(r"(?is).*\b(draws?\b(?! phase)|excavate|top\b.*\bhand\b)"),
}


def speaks_of(role: str, text: str) -> bool:
    """Whether a text has the words without which no card is a `searcher`, or a `draw` card."""
    return bool(_WORDS_OF_EFFECTS[role].match(text))


def reads_like_hand_trap(card: Card) -> bool:
    types = card.values("type")
    sentences = _sentences(card)
    if "Trap" in types:
        is_played_from_hand = any(_is_free_trap_from_hand(sentence) for sentence in sentences)
        return is_played_from_hand and any("negate" in sentence for sentence in sentences)
    return "Monster" in types and any(_hinders_from_hand(sentence) for sentence in sentences)


def reads_like_breaker(card: Card) -> bool:
    types = card.values("type")
    sentences = _sentences(card)
    if "Monster" in types:
        return any(_TRIBUTES_THEIRS.search(sentence) for sentence in sentences)
    is_used_at_once = "Spell" in types and ("Normal" in types or "Quick-Play" in types)
    if not is_used_at_once or not sentences:
        return False
    return _clears_their_cards(sentences[0])


def _sentences(card: Card) -> list[str]:
    """None for a card that is never in the hand."""
    if _EXTRA_DECK_TYPES.intersection(card.values("type")):
        return []
    return _SENTENCE_END.split(normalize(card.value_text("text")))


def _is_free_trap_from_hand(sentence: str) -> bool:
    return bool(_TRAP_FROM_HAND.search(sentence)) and not _OWN_ENGINE.search(sentence)


def _hinders_from_hand(sentence: str) -> bool:
    if _OWN_ENGINE.search(sentence):
        return False
    return all(words.search(sentence) for words in (_IN_THEIR_TURN, _SPENT_FROM_HAND, _HINDERS))


def _clears_their_cards(sentence: str) -> bool:
    if _OWN_ENGINE.search(sentence) or _NOT_PLAIN_REMOVAL.search(sentence):
        return False
    return bool(_REMOVES.search(sentence) and _THEIR_CARDS.search(sentence))
