"""A series of dated lists, bundled, the user's own and synced, and which of them is in force on a day."""

from datetime import date
from typing import NamedTuple

from deckcli.base import documents
from deckcli.cards.catalogue import Catalogue
from deckcli.formats.games import Games
from deckcli.model import DatedList, Restrictions

SCHEMA = "deckcli.formats.schema:ListFile"
GRACE_DAYS = 30
"""How long past what is known of it the newest list is trusted without a word."""


class InForce(NamedTuple):
    dated: DatedList | None
    problem: str = ""
    """Why there is no list."""
    stale: bool = False
    following: DatedList | None = None
    caveat: str = ""


class Series:
    def __init__(self, name: str, games: Games, catalogue: Catalogue) -> None:
        self.name = name
        self._synced = catalogue.synced
        folders = games.folders(catalogue.game.id)
        self._paths = [path for folder in folders for path in sorted((folder / "lists" / name).glob("*.toml"))]
        lists = {dated.effective: dated for dated in reversed(self._written())}
        self._stored = set[date]()
        for dated in self._synced.lists(name) if self._synced else ():
            written = lists.get(dated.effective)
            if dated.restrictions or not written:
                lists[dated.effective] = dated._replace(until=max(dated.until, (written or dated).until))
                self._stored.add(dated.effective)
        self.lists = sorted(lists.values(), key=lambda dated: dated.effective)

    def _written(self) -> list[DatedList]:
        lists = []
        for path in self._paths:
            document = documents.load(path, SCHEMA)
            data = {key: value for key, value in document.data.items() if key != "version"}
            effective, until = date.fromisoformat(data.pop("effective")), date.fromisoformat(data.pop("until"))
            source, ended = data.pop("source"), data.pop("ended", False)
            lists.append(DatedList(self.name, effective, until, source, Restrictions.of(data, document), ended))
        return lists

    def on(self, day: date) -> InForce:
        """An older list never stands in for one that is missing."""
        begun = [dated for dated in self.lists if dated.effective <= day]
        later = self.lists[len(begun) :]
        if not begun:
            return InForce(None, f"the first that is known took effect on {later[0].effective}" if later else "")
        dated = begun[-1]
        if dated.restrictions is None:
            return InForce(None, f"the list of {dated.effective} could not be downloaded")
        if day > dated.until and (later or dated.ended):
            return InForce(None, f"the list of {dated.effective} is known to hold only until {dated.until}")
        caveats = [other.caveat for other in self.lists if other.caveat]
        return InForce(
            self._loaded(dated),
            stale=(day - dated.until).days > GRACE_DAYS,
            following=later[0] if later and later[0].restrictions else None,
            caveat=next((c["text"] for c in caveats if c["from"] <= day.isoformat() <= c["until"]), ""),
        )

    def _loaded(self, dated: DatedList) -> DatedList:
        if self._synced and dated.effective in self._stored:
            return dated._replace(restrictions=self._synced.restrictions(dated))
        return dated
