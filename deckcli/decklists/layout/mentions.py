"""Finds the cards that a line speaks of, when it is not simply a card line."""

import re
from typing import NamedTuple

from deckcli.cards.catalogue import Catalogue
from deckcli.cards.catalogue.suggestions import CLOSE
from deckcli.model import Card

_WORD = r"[^\W\d_]+|\d+"
_MOST_WORDS = 16
_SHORTEST_NAME = 3

_NOT_A_COUNT = r"(?i)(?:top|round|day|week|version|ver|v|mk|no|part|list|build|deck)\.? ?#?\d+\W*$"
_COUNT_BEFORE = r"(?i)(?<![\w./#-])x?([1-9])(?: ?x| cop(?:y|ies)(?: of)?| of)?\W*$"  # `3x `
_COUNT_AFTER = r"(?i)[^\w#]*(?:x ?)?([1-9])x?(?![\w]|[./-]\d)"  # ` x3`, ` (3)`, but not ` 1st`
_TIMES_ANYWHERE = r"(?i)(?<!\w)(?:[x×] ?([1-9])|([1-9]) ?(?:[x×]|cop(?:y|ies)))(?!\w)"


class Mention(NamedTuple):
    """A card's name within a line."""

    card: Card
    before: str
    after: str

    def stated_copies(self) -> int | None:
        """The count that stands with the name, if one does."""
        count = re.match(_COUNT_AFTER, self.after)
        if not count and not re.search(_NOT_A_COUNT, self.before):
            count = re.search(_COUNT_BEFORE, self.before)
        if count:
            return int(count[1])
        times = re.search(_TIMES_ANYWHERE, f"{self.before} {self.after}")
        if times:
            return int(times[1] or times[2])
        return None

    def is_set_apart(self) -> bool:
        """`Sangan (new)` may be a card with a remark, and `Sangan Control` is a deck's name."""
        follows_a_word = re.search(r"\w['’]?\s*$", self.before)
        return not follows_a_word and not re.match(r"\s*\w", self.after)


def find_mention(text: str, catalogue: Catalogue) -> Mention | None:
    """The card with the longest name that the text holds."""
    words = list(re.finditer(_WORD, text))[:_MOST_WORDS]
    for length in range(len(words), 0, -1):
        for first, last in zip(words, words[length - 1 :], strict=False):
            name = text[first.start() : last.end()]
            if len(name) < _SHORTEST_NAME or name.isdecimal():
                continue
            keys = catalogue.find_name(name).keys
            if keys:
                card = catalogue.card(keys[0])
                return Mention(card, before=text[: first.start()], after=text[last.end() :])
    return None


def misspelt_card(text: str, catalogue: Catalogue) -> Card | None:
    """The card whose name the text nearly is. A number that the name lacks is no slip."""
    for suggestion in catalogue.suggester.near(text):
        has_same_digits = re.findall(r"\d", suggestion.key) == re.findall(r"\d", text)
        if suggestion.score >= CLOSE and has_same_digits:
            return catalogue.card(suggestion.key)
    return None
