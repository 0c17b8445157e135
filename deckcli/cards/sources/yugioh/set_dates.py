"""YGOPRODeck's TCG release date for each set."""

import html
import re
from collections.abc import Iterable, Mapping
from datetime import date
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel

from deckcli.base.words import fold
from deckcli.cards.sources.download.source import Source, SourceError, stream_records

_SUFFIX = re.compile(r"\s*\([^()]*\)$| Premium Edition")
"""What one source has in a set's name and the other lacks, such as ` (set)`."""


class _Set(BaseModel):
    set_name: str
    tcg_date: date | None = None


class Release(NamedTuple):
    day: str
    """An ISO date."""
    source: str
    """Who gives that date, and for which set."""


class SetDates:
    """ISO dates by set name, as set codes repeat.

    A suffix such as `(set)` is ignored only where the whole name is not known.
    """

    def __init__(self, dated_sets: Iterable[tuple[date, str]]) -> None:
        self._by_whole_name: dict[str, str] = {}
        self._by_stem: dict[str, str] = {}
        self._corrected: set[str] = set()
        """Folded names."""
        self._looked_up: dict[str, Release | None] = {}
        """Folding a name is slow, and every card of a set asks for the same one."""
        for day, written_name in sorted(dated_sets):  # of two sets with one name, the earlier wins
            name = html.unescape(written_name)  # a few are like `5D&apos;s`
            self._by_whole_name.setdefault(fold(name), day.isoformat())
            self._by_stem.setdefault(_folded_stem(name), day.isoformat())

    def correct(self, true_dates: Mapping[str, str]) -> None:
        """Put these ISO dates, by set name, in place of the source's."""
        for name, day in true_dates.items():
            self._by_whole_name[fold(name)] = day
            self._corrected.add(fold(name))
            if not _SUFFIX.search(name):
                self._by_stem[fold(name)] = day
        self._looked_up.clear()

    def earliest(self, set_names: Iterable[str]) -> Release | None:
        """None if none of the sets has a date."""
        releases = []
        for name in set_names:
            if name not in self._looked_up:
                self._looked_up[name] = self._release_of(name)
            releases.append(self._looked_up[name])
        return min((release for release in releases if release), default=None)

    def _release_of(self, set_name: str) -> Release | None:
        folded = fold(set_name)
        day = self._by_whole_name.get(folded)
        if day is None:
            folded = _folded_stem(set_name)
            day = self._by_stem.get(folded)
        if day is None:
            return None
        source = "deckcli's corrections" if folded in self._corrected else "YGOPRODeck"
        return Release(day=day, source=f"{source} (set: {set_name})")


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
