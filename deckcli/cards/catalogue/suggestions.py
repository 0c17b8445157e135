"""Names near to one that matched nothing. They are offered, never accepted."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from deckcli.base.words import fold, normalize
from deckcli.cards.catalogue.store import Store

CLOSE = 86
"""From this score, out of 100, a name is almost surely a misspelling of the other."""
_NEAR = 72
_PART = 75
_MOST = 12


class Suggestion(NamedTuple):
    key: str
    score: float


class Suggester:
    def __init__(self, stores: Sequence[Store]) -> None:
        self._stores = stores
        self._found: dict[str, list[Suggestion]] = {}

    @cached_property
    def _names(self) -> tuple[list[str], list[str]]:
        return self._load("SELECT folded, key FROM listed")

    @cached_property
    def _translations(self) -> tuple[list[str], list[str]]:
        return self._load("SELECT folded, key FROM names WHERE rank > 0")

    def _load(self, sql: str) -> tuple[list[str], list[str]]:
        rows = [row for store in self._stores for row in store.rows(sql)]
        return [folded for folded, _ in rows], [key for _, key in rows]

    def near(self, text: str) -> list[Suggestion]:
        """The best first: misspellings, then names that hold all the typed words."""
        if text not in self._found:
            self._found[text] = (
                self._search(text) if len(fold(text)) > 2 and not text.isdigit() else []
            )
        return self._found[text]

    def is_close(self, text: str) -> bool:
        return any(near.score >= CLOSE for near in self.near(text))

    def _search(self, text: str) -> list[Suggestion]:
        from rapidfuzz import fuzz, process

        def alike(names: list[str], keys: list[str], cutoff: int) -> dict[str, float]:
            found = process.extract(
                typed, names, scorer=fuzz.ratio, score_cutoff=cutoff, limit=_MOST
            )
            return {keys[index]: score for _, score, index in reversed(found)}

        typed = fold(text)
        scores = alike(*self._names, _NEAR)
        if max(scores.values(), default=0) < CLOSE:
            words = [fold(word) for word in normalize(text).replace("-", " ").split()]
            longest = max(words, key=len)
            for name, key in zip(*self._names, strict=True):
                if longest in name and all(word in name for word in words):
                    scores[key] = _PART + 5 * name.startswith(typed) + 5 * len(typed) / len(name)
        scores = scores or alike(*self._translations, CLOSE)
        return [
            Suggestion(*found)
            for found in sorted(scores.items(), key=lambda found: (-found[1], found[0]))[:_MOST]
        ]
