"""A series of dated lists, bundled, the user's own and synced, and which of them is in force on a day."""

from datetime import date
from typing import NamedTuple

from deckcli.base import documents
from deckcli.cards.catalogue import Catalogue
from deckcli.formats.games import GameRegistry
from deckcli.model import BanList, Restrictions

SCHEMA = "deckcli.formats.schema:ListFile"
GRACE_DAYS = 30
"""How long past what is known of it the newest list is trusted without a word."""


class BanListLookup(NamedTuple):
    ban_list: BanList | None
    problem: str = ""
    """Why there is no list."""
    stale: bool = False
    following: BanList | None = None
    caveat: str = ""


class BanListSeries:
    def __init__(self, name: str, games: GameRegistry, catalogue: Catalogue) -> None:
        self.name = name
        self._synced = catalogue.synced
        folders = games.folders(catalogue.game.id)
        self._paths = [
            path for folder in folders for path in sorted((folder / "lists" / name).glob("*.toml"))
        ]
        lists = {ban_list.effective: ban_list for ban_list in reversed(self._written())}
        self._stored = set[date]()
        for ban_list in self._synced.ban_lists(name) if self._synced else ():
            written = lists.get(ban_list.effective)
            if ban_list.restrictions or not written:
                lists[ban_list.effective] = ban_list._replace(
                    until=max(ban_list.until, (written or ban_list).until)
                )
                self._stored.add(ban_list.effective)
        self.ban_lists = sorted(lists.values(), key=lambda ban_list: ban_list.effective)

    def _written(self) -> list[BanList]:
        lists = []
        for path in self._paths:
            document = documents.load(path, SCHEMA)
            data = {key: value for key, value in document.data.items() if key != "version"}
            effective, until = (
                date.fromisoformat(data.pop("effective")),
                date.fromisoformat(data.pop("until")),
            )
            source, ended = data.pop("source"), data.pop("ended", False)
            lists.append(
                BanList(
                    self.name,
                    effective,
                    until,
                    source,
                    Restrictions.from_table(data, document),
                    ended,
                )
            )
        return lists

    def on(self, day: date) -> BanListLookup:
        """An older list never stands in for one that is missing."""
        begun = [ban_list for ban_list in self.ban_lists if ban_list.effective <= day]
        later = self.ban_lists[len(begun) :]
        if not begun:
            return BanListLookup(
                None,
                f"the first that is known took effect on {later[0].effective}" if later else "",
            )
        ban_list = begun[-1]
        if ban_list.restrictions is None:
            return BanListLookup(None, f"the list of {ban_list.effective} could not be downloaded")
        if day > ban_list.until and (later or ban_list.ended):
            return BanListLookup(
                None,
                f"the list of {ban_list.effective} is known to hold only until {ban_list.until}",
            )
        caveats = [other.caveat for other in self.ban_lists if other.caveat]
        return BanListLookup(
            self._loaded(ban_list),
            stale=(day - ban_list.until).days > GRACE_DAYS,
            following=later[0] if later and later[0].restrictions else None,
            caveat=next(
                (c.text for c in caveats if c.first_day <= day.isoformat() <= c.last_day), ""
            ),
        )

    def _loaded(self, ban_list: BanList) -> BanList:
        if self._synced and ban_list.effective in self._stored:
            return ban_list._replace(restrictions=self._synced.restrictions(ban_list))
        return ban_list
