"""YGOPRODeck's TCG release date for each set."""

import re
from collections.abc import Mapping
from datetime import date
from functools import cache
from pathlib import Path

from pydantic import BaseModel

from deckcli.base.words import fold
from deckcli.cards.sources.download.source import Source, SourceError, stream_records

# What one source has in a set's name and the other lacks.
_SUFFIX = re.compile(r"\s*\([^()]*\)$| Premium Edition")


class _Set(BaseModel):
    set_name: str
    tcg_date: date | None = None


class SetDates:
    """By name, as set codes repeat. A suffix such as `(set)` is ignored only where the whole name is not known."""

    def __init__(self, path: Path) -> None:
        self._whole: dict[str, str] = {}
        self._stems: dict[str, str] = {}
        ban_list = [
            (found.tcg_date, found.set_name)
            for found in stream_records(path, _Set)
            if found.tcg_date
        ]
        if not ban_list:
            raise SourceError("empty: it has no dates")
        for day, name in sorted(ban_list):
            self._whole.setdefault(fold(name), day.isoformat())
            self._stems.setdefault(fold(_SUFFIX.sub("", name)), day.isoformat())
        self.of = cache(self._of)

    def correct(self, true_dates: Mapping[str, str]) -> None:
        """Put these ISO dates, by set name, in place of the source's."""
        for name, day in true_dates.items():
            self._whole[fold(name)] = day
            if not _SUFFIX.search(name):
                self._stems[fold(name)] = day
        self.of.cache_clear()

    def _of(self, set_name: str) -> str | None:
        return self._whole.get(fold(set_name)) or self._stems.get(fold(_SUFFIX.sub("", set_name)))


SET_DATES = Source(
    "TCG release dates",
    "db.ygoprodeck.com/api/v7/cardsets.php",
    SetDates,
    "decks in retro formats, and cards that may not be out in the TCG, stay unverified",
)
