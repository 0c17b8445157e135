"""The words with which players label part of a decklist. The lists are model-labelled."""

import re
from typing import Literal

from deckcli.decklists.headings import HeadingReader

Meaning = Literal["outside", "reserve", "group", "unknown"]
"""Where a label says that its cards are: not in the deck, in the Side Deck, or where they stand."""

_OUTSIDE = """
    alternate alternative backup bench benched binder buy buylist candidate consider consideration
    considered considering cut dropped excluded idea leftover maybe maybeboard mention missing not
    old option optional out possible possibilities potential rejected removed replaced replacement
    reserve spare sub substitute swap trade unused upgrade wanted wantlist wish wishlist
"""
_GROUP = """
    acceleration archetype attacker backrow beater beatstick blocker body boss bosses
    breaker brick burn combo consistency control core counter defense defensive discard disruption
    draw drop enabler engine equip extender field filler finisher flip floater floodgate
    garnet generic hand handtrap interaction interruption magic mana misc miscellaneous negate
    non nonengine normal other package payoff piece power protection ramp recovery recursion removal
    requirement search searcher shield staple starter summon support target tech threat
    toolbox tribute trigger tuner tutor utility
"""
_FILLER = "and board card deck first flex for going main my of playing second the to"
_LAST_WORDS_OF_A_LABEL = ("engine", "package", "cards", "stuff")
_WORDS_OF_A_REMARK = ("this", "it", "if", "because", "when", "is", "i", "too")
_MOST_WORDS = 4

_OUTSIDE_WORDS = frozenset(_OUTSIDE.split())
_GROUP_WORDS = frozenset(_GROUP.split())
_LABEL_WORDS = _OUTSIDE_WORDS | _GROUP_WORDS | frozenset(_FILLER.split())


def meaning_of(text: str, heading_reader: HeadingReader) -> Meaning:
    words = _words(text)
    if any(_is_among(word, _OUTSIDE_WORDS) for word in words):
        return "outside"
    mentioned = heading_reader.zone_mentioned_in(text)
    if mentioned and heading_reader.game and heading_reader.game.zone(mentioned.zone).is_reserve:
        return "reserve"
    for word in words:
        if _is_among(word, _GROUP_WORDS) or _is_kind_of_card(word, heading_reader):
            return "group"
    return "unknown"


def is_worded_as_label(text: str, heading_reader: HeadingReader) -> bool:
    """`Hand Traps` and `Snake-Eye engine` are, and `Hand Destruction` is not."""
    words = _words(text)
    if 0 < len(words) <= _MOST_WORDS and words[-1] in _LAST_WORDS_OF_A_LABEL:
        return True
    return has_only_label_words(text, heading_reader)


def has_only_label_words(text: str, heading_reader: HeadingReader) -> bool:
    words = _words(text)
    if not words or len(words) > _MOST_WORDS:
        return False
    for word in words:
        if not _is_among(word, _LABEL_WORDS) and not _is_kind_of_card(word, heading_reader):
            return False
    return True


def is_worded_as_remark(text: str) -> bool:
    """`maybe cut this` speaks of a card, and `2 Sangan` is one that is commented out."""
    words = _words(text)
    if len(words) > _MOST_WORDS or re.match(r"\W*x?\d", text):
        return True
    if re.search(r"(?i)\bsided?[ -](?:in|out)\b", text):
        return True
    return any(word in _WORDS_OF_A_REMARK for word in words)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.lower())


def _is_among(word: str, words: frozenset[str]) -> bool:
    return word in words or word.removesuffix("s") in words


def _is_kind_of_card(word: str, heading_reader: HeadingReader) -> bool:
    heading = heading_reader.zone_named(word)
    return heading is not None and not heading.starts_zone
