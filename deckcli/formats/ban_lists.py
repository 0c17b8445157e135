"""A series of dated ban lists (bundled, the user's own and synced), and the one in force."""

from datetime import date
from pathlib import Path
from typing import NamedTuple

from deckcli.base import documents
from deckcli.cards.catalogue import Catalogue
from deckcli.formats.games import GameRegistry
from deckcli.model import BanList, Restrictions

BAN_LIST_SCHEMA = "deckcli.formats.schema:ListFile"
GRACE_DAYS = 30
"""For how long after its `until` the newest ban list is used without a note."""


class BanListLookup(NamedTuple):
    """The ban list in force on a day, or why none is known."""

    ban_list: BanList | None
    problem: str = ""
    """Why there is no ban list."""
    download_failed: bool = False
    stale: bool = False
    """Whether the day is more than `GRACE_DAYS` after the ban list's `until`."""
    following: BanList | None = None
    """The next ban list of the series, if its entries are known."""
    caveat: str = ""
    """Why it is doubtful which ban list held on that day, if it is."""


class BanListSeries:
    """The ban lists of one name, such as `tcg`, from the earliest to the latest."""

    def __init__(self, name: str, games: GameRegistry, catalogue: Catalogue) -> None:
        self.name = name
        self._synced_store = catalogue.synced
        self._synced_dates: set[date] = set()
        """The ban lists whose entries stay in the synced store until they are needed."""
        by_date = self._read_files(games.folders(catalogue.game.id))
        self._add_synced(by_date)
        self.ban_lists = [by_date[effective] for effective in sorted(by_date)]

    def on(self, day: date) -> BanListLookup:
        """An older ban list never stands in for one that is missing."""
        begun = [ban_list for ban_list in self.ban_lists if ban_list.effective <= day]
        later = self.ban_lists[len(begun) :]
        if not self.ban_lists:
            return BanListLookup(None)
        if not begun:
            problem = f"the first that is known took effect on {later[0].effective}"
            return BanListLookup(None, problem)

        ban_list = begun[-1]
        if ban_list.restrictions is None:
            problem = f"the list of {ban_list.effective} could not be downloaded"
            return BanListLookup(None, problem, download_failed=True)
        if day > ban_list.until and (later or ban_list.ended):
            problem = (
                f"the list of {ban_list.effective} is known to hold only until {ban_list.until}"
            )
            return BanListLookup(None, problem)

        following = None
        if later and later[0].restrictions is not None:
            following = later[0]
        return BanListLookup(
            ban_list=self._with_entries(ban_list),
            stale=(day - ban_list.until).days > GRACE_DAYS,
            following=following,
            caveat=self._caveat_on(day),
        )

    def _read_files(self, game_folders: list[Path]) -> dict[date, BanList]:
        """Of two files for one date, the one in the earlier folder wins."""
        by_date: dict[date, BanList] = {}
        for folder in game_folders:
            for path in sorted((folder / "lists" / self.name).glob("*.toml")):
                ban_list = _read_ban_list(path, self.name)
                by_date.setdefault(ban_list.effective, ban_list)
        return by_date

    def _add_synced(self, by_date: dict[date, BanList]) -> None:
        """A synced ban list replaces a file of the same date, unless its download failed."""
        if not self._synced_store:
            return
        for ban_list in self._synced_store.ban_lists(self.name):
            from_file = by_date.get(ban_list.effective)
            if from_file:
                if ban_list.restrictions is None:
                    continue
                ban_list = ban_list._replace(until=max(ban_list.until, from_file.until))
            by_date[ban_list.effective] = ban_list
            self._synced_dates.add(ban_list.effective)

    def _with_entries(self, ban_list: BanList) -> BanList:
        if self._synced_store and ban_list.effective in self._synced_dates:
            return ban_list._replace(restrictions=self._synced_store.restrictions(ban_list))
        return ban_list

    def _caveat_on(self, day: date) -> str:
        for ban_list in self.ban_lists:
            caveat = ban_list.caveat
            if caveat and caveat.first_day <= day.isoformat() <= caveat.last_day:
                return caveat.text
        return ""


def _read_ban_list(path: Path, series: str) -> BanList:
    document = documents.load(path, BAN_LIST_SCHEMA)
    data = document.data
    return BanList(
        series=series,
        effective=date.fromisoformat(data["effective"]),
        until=date.fromisoformat(data["until"]),
        source=data["source"],
        restrictions=Restrictions.from_table(data, document),
        ended=data.get("ended", False),
    )
