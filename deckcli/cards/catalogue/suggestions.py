"""Names near to one that matched nothing. They are offered, never accepted."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from deckcli.base.memo import Memo
from deckcli.base.words import fold, normalize
from deckcli.cards.catalogue.store import Store

CLOSE = 86
"""From this score, out of 100, a name is almost surely a misspelling of the other."""
_LONGEST_PLAIN_WORD = 9
_CLOSE_FOR_A_PLAIN_WORD = 92
"""Among thousands of names, one is `CLOSE` to many a short word by chance."""
_LEAST_SCORE = 72
_SCORE_FOR_A_PART = 75
"""For a name that holds all the typed words. Each of two bonuses can add to it."""
_BONUS = 5
_SHORTEST_TEXT = 3
_MOST_SUGGESTIONS = 12
_NAME_AND_REMARK = r"(?P<name>.+?)(?:\s?[(（{]|\s[-–—]\s|\s?(?:<-|->|[←→]))."


class Suggestion(NamedTuple):
    key: str
    score: float
    translation: str = ""
    """The card's folded name in another language, if that is what the text is near."""


class _NameIndex(NamedTuple):
    """Two lists in step, as rapidfuzz is quickest on a plain list of names."""

    folded_names: list[str]
    keys: list[str]


class Suggester:
    def __init__(self, stores: Sequence[Store]) -> None:
        self._stores = stores
        self._suggestions = Memo(self._search)

    def near(self, text: str) -> list[Suggestion]:
        """The best first: misspellings, then names that hold all the typed words."""
        return self._suggestions[text]

    def is_close(self, text: str) -> bool:
        return any(suggestion.score >= CLOSE for suggestion in self.near(text))

    def is_misspelt_name(self, text: str) -> bool:
        """Like `is_close` for the cards' own names, and quicker."""
        typed = fold(text)
        least_score = CLOSE if len(typed) > _LONGEST_PLAIN_WORD else _CLOSE_FOR_A_PLAIN_WORD
        return bool(_similar_names(typed, self._names, least_score=least_score))

    @cached_property
    def _names(self) -> _NameIndex:
        index = _NameIndex(folded_names=[], keys=[])
        for store in self._stores:
            rows = store.rows("SELECT folded, key FROM listed")
            index.folded_names.extend([folded_name for folded_name, _ in rows])
            index.keys.extend([key for _, key in rows])
        return index

    @cached_property
    def _translations(self) -> list[str]:
        """Folded. There are ten for each card, and one long text loads far quicker than rows."""
        translations = []
        for store in self._stores:
            [(text,)] = store.rows("SELECT group_concat(folded, ?) FROM names WHERE rank > 0", "\n")
            if text:
                translations.extend(text.split("\n"))
        return translations

    def _keys_of_translation(self, translation: str) -> list[str]:
        sql = "SELECT key FROM names WHERE folded = ? AND rank > 0"
        return [key for store in self._stores for (key,) in store.rows(sql, translation)]

    def _search(self, text: str) -> list[Suggestion]:
        typed = fold(text)
        if len(typed) < _SHORTEST_TEXT or text.isdigit():
            return []
        scores = _similar_names(typed, self._names, least_score=_LEAST_SCORE)
        if max(scores.values(), default=0) < CLOSE:
            with_remark = re.match(_NAME_AND_REMARK, text)
            if with_remark:
                scores = self._scores_despite_remark(with_remark["name"], scores)
            scores.update(_names_with_every_word(text, self._names))
        if not scores:
            return self._near_translations(typed)
        best_first = sorted(scores, key=lambda key: (-scores[key], key))
        return [Suggestion(key, scores[key]) for key in best_first[:_MOST_SUGGESTIONS]]

    def _near_translations(self, typed: str) -> list[Suggestion]:
        by_key: dict[str, Suggestion] = {}
        for translation, score, _ in _best_matches(typed, self._translations, least_score=CLOSE):
            for key in self._keys_of_translation(translation):
                by_key.setdefault(key, Suggestion(key, score, translation))
        return sorted(by_key.values(), key=lambda near: (-near.score, near.key))

    def _scores_despite_remark(self, name: str, scores: dict[str, float]) -> dict[str, float]:
        """A remark's letters make unrelated names seem near, so the part before it must fit too."""
        from rapidfuzz import fuzz

        start = fold(name)
        kept = {}
        for key, score in scores.items():
            if fuzz.ratio(start, fold(key)[: len(start)]) >= CLOSE:
                kept[key] = score
        has_count = any(character.isdigit() for character in name)
        if kept or has_count:
            return kept
        near_the_name = _similar_names(start, self._names, least_score=CLOSE)
        return dict.fromkeys(near_the_name, _LEAST_SCORE)


def _best_matches(typed: str, names: list[str], least_score: int) -> list[tuple[str, float, int]]:
    """Names with their scores and their places in the list, the best first."""
    from rapidfuzz import fuzz, process

    return process.extract(
        typed,
        names,
        scorer=fuzz.ratio,
        score_cutoff=least_score,
        limit=_MOST_SUGGESTIONS,
    )


def _similar_names(typed: str, index: _NameIndex, least_score: int) -> dict[str, float]:
    """Scores by card key."""
    scores: dict[str, float] = {}
    for _, score, position in _best_matches(typed, index.folded_names, least_score):
        scores.setdefault(index.keys[position], score)
    return scores


def _names_with_every_word(text: str, index: _NameIndex) -> dict[str, float]:
    """Scores by card key: higher for a name that begins as typed, and that has little else."""
    typed = fold(text)
    words = [fold(word) for word in normalize(text).replace("-", " ").split()]
    longest_word = max(words, key=len)  # it rules out most names at the cost of one test
    scores = {}
    for name, key in zip(index.folded_names, index.keys, strict=True):
        if longest_word in name and all(word in name for word in words):
            start_bonus = _BONUS if name.startswith(typed) else 0
            scores[key] = _SCORE_FOR_A_PART + start_bonus + _BONUS * len(typed) / len(name)
    return scores
