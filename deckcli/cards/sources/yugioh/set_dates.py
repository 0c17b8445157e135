"""YGOPRODeck's TCG release date for each set."""

import re
from collections.abc import Iterable, Mapping
from datetime import date
from pathlib import Path

from pydantic import BaseModel

from deckcli.base.words import fold
from deckcli.cards.sources.download.source import Source, SourceError, stream_records

_SUFFIX = re.compile(r"\s*\([^()]*\)$| Premium Edition")
"""What one source has in a set's name and the other lacks, such as ` (set)`."""


class _Set(BaseModel):
    set_name: str
    tcg_date: date | None = None


class SetDates:
    """ISO dates by set name, as set codes repeat.

    A suffix such as `(set)` is ignored only where the whole name is not known.
    """

    def __init__(self, dated_sets: Iterable[tuple[date, str]]) -> None:
        self._by_whole_name: dict[str, str] = {}
        self._by_stem: dict[str, str] = {}
        self._looked_up: dict[str, str | None] = {}
        """Folding a name is slow, and every card of a set asks for the same one."""
        for day, name in sorted(dated_sets):  # of two sets with one name, the earlier wins
            self._by_whole_name.setdefault(fold(name), day.isoformat())
            self._by_stem.setdefault(_folded_stem(name), day.isoformat())

    def correct(self, true_dates: Mapping[str, str]) -> None:
        """Put these ISO dates, by set name, in place of the source's."""
        for name, day in true_dates.items():
            self._by_whole_name[fold(name)] = day
            if not _SUFFIX.search(name):
                self._by_stem[fold(name)] = day
        self._looked_up.clear()

    def earliest(self, set_names: Iterable[str]) -> str | None:
        """None if none of the sets has a date."""
        days = [self._date_of(name) for name in set_names]
        return min((day for day in days if day), default=None)

    def _date_of(self, name: str) -> str | None:
        if name not in self._looked_up:
            day = self._by_whole_name.get(fold(name)) or self._by_stem.get(_folded_stem(name))
            self._looked_up[name] = day
        return self._looked_up[name]


def _folded_stem(set_name: str) -> str:
    return fold(_SUFFIX.sub("", set_name))


def _read_set_dates(path: Path) -> SetDates:
    dated_sets = []
    for card_set in stream_records(path, _Set):
        if card_set.tcg_date:
            dated_sets.append((card_set.tcg_date, card_set.set_name))
    if not dated_sets:
        raise SourceError("empty: it has no dates")
    return SetDates(dated_sets)


SET_DATES = Source(
    title="TCG release dates",
    address="db.ygoprodeck.com/api/v7/cardsets.php",
    read=_read_set_dates,
    cost_if_lost=(
        "decks in retro formats, and cards that may not be out in the TCG, stay unverified"
    ),
)
