"""Everything that has been loaded: games, catalogues, formats and their rules on each day."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

from deckcli.base import places
from deckcli.base.memo import Memo
from deckcli.base.words import did_you_mean
from deckcli.cards.catalogue import Catalogue, open_catalogue
from deckcli.formats import FormatLayout, Formats, InForce, Rulebook, Series
from deckcli.formats.games import Games
from deckcli.legality.format_checker import Referee
from deckcli.model import Ruleset

_NOTICE_DAYS = 30
"""How long before a past list took effect it counts as announced."""


class Library:
    """Loads each thing once, when it is first needed, and holds it for the run."""

    def __init__(self, more_roots: Sequence[Path] = ()) -> None:
        self.games = Games(list(dict.fromkeys([*places.roots(), *more_roots])))
        self.formats = Formats(self.games)
        self.catalogues = Memo[str, Catalogue](lambda game: open_catalogue(self.games.get(game), self.games.roots))
        self._layouts: dict[int, FormatLayout] = {}
        self._series = Memo[tuple[str, str], Series](lambda key: Series(key[1], self.games, self.catalogues[key[0]]))

    def layout(self, ruleset: Ruleset) -> FormatLayout:
        if id(ruleset) not in self._layouts:  # the layout keeps its ruleset alive, so the id stays unique
            self._layouts[id(ruleset)] = FormatLayout(ruleset, self.catalogues[ruleset.game.id])
        return self._layouts[id(ruleset)]

    def series(self, ruleset: Ruleset) -> Series:
        series = self._series[ruleset.game.id, ruleset.lists]
        if not series.lists:
            known = [path.name for folder in self.games.folders(ruleset.game.id) for path in folder.glob("lists/*")]
            problem = f'there is no series of lists "{ruleset.lists}"' + did_you_mean(ruleset.lists, known)
            raise ruleset.origins["lists",][1].error(["lists"], problem)
        return series

    def in_force(self, ruleset: Ruleset, day: date) -> InForce | None:
        return self.series(ruleset).on(ruleset.list_date or day) if ruleset.lists else None

    def rulebook(self, ruleset: Ruleset, day: date) -> Rulebook:
        return Rulebook(self.layout(ruleset), day, self.in_force(ruleset, day))

    def referee(self, ruleset: Ruleset, day: date) -> Referee:
        book = self.rulebook(ruleset, day)
        following = book.in_force.following if book.in_force and not ruleset.list_date else None
        if following and (following.effective > date.today() or (following.effective - day).days <= _NOTICE_DAYS):
            return Referee(book, self.rulebook(ruleset, following.effective))
        return Referee(book)

    def card_data(self) -> list[dict[str, object]]:
        """Identifies the card data that has been used."""
        games = sorted({layout.game.id for layout in self._layouts.values()})
        return [identity for game in games for identity in self.catalogues[game].identity()]
