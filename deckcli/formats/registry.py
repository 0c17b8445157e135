"""Finds format files by id or path, and follows `extends`."""

import os
from collections.abc import Mapping
from datetime import date
from functools import cached_property
from pathlib import Path

from deckcli.base import documents, limits, places
from deckcli.base.documents import Document
from deckcli.base.errors import DeckcliError
from deckcli.base.memo import Memo
from deckcli.base.words import did_you_mean, quoted
from deckcli.cards.catalogue import Catalogue
from deckcli.formats.ban_lists import BanListLookup, BanListSeries
from deckcli.formats.card_pool import CardPool
from deckcli.formats.format_on_date import FormatOnDate
from deckcli.formats.games import GAME_FILE, GameRegistry
from deckcli.formats.merging import merge
from deckcli.model import Format, Game


class UnknownFormatError(DeckcliError):
    """No format has this id, or no file this path."""


class FormatRegistry:
    """Every format in the searched folders, loaded when first asked for.

    A format's id is its file's name. A bundled id is never overridden, since a stray file must
    not change a verdict.
    """

    def __init__(
        self, games: GameRegistry, catalogues: Mapping[str, Catalogue], schema: str
    ) -> None:
        """`schema` names the pydantic model of a format file, as `module:Class`."""
        self.games = games
        self.catalogues = catalogues
        self._schema = schema
        self._formats_by_path = Memo(self._load)
        self._card_pools = Memo(self._new_card_pool)
        self._games_used_elsewhere: set[str] = set()
        self._series_by_game_and_name = Memo(self._new_series)

    @cached_property
    def all_paths(self) -> list[Path]:
        """Every format file in the searched folders. Of two with one id, the first has it."""
        folders = []
        for game_id in self.games.ids:
            folders.extend(self.games.folders(game_id))
        folders.extend(root / "formats" for root in self.games.roots)
        paths: list[Path] = []
        for folder in folders:
            paths.extend(path for path in sorted(folder.glob("*.toml")) if path.name != GAME_FILE)
        return sorted(paths, key=self._root_rank)

    @cached_property
    def paths_by_id(self) -> dict[str, Path]:
        """The file of each id, which is in lower case."""
        paths: dict[str, Path] = {}
        for path in self.all_paths:
            paths.setdefault(path.stem.lower(), path)
        return paths

    def has_id(self, format: Format) -> bool:
        """Whether a format's id leads to it, so that a file can name it without a path."""
        return self.paths_by_id.get(format.id.lower()) == format.path

    def by_id(self, format_id: str) -> Format:
        return self._formats_by_path[self._path_of(format_id)]

    def find(self, format_name: str, beside: Path | None = None) -> Format:
        """The format that an id or a path names. See `locate` for `beside`."""
        return self._formats_by_path[self.locate(format_name, beside)]

    def locate(self, format_name: str, beside: Path | None = None) -> Path:
        """The file that an id or a path names.

        `beside` is the folder of the file in which the name is written. A path starts from there,
        and the formats there can be named by id too.
        """
        if _is_path(format_name):
            return _existing_file(format_name, beside or Path.cwd())
        if beside and format_name.lower() not in self.paths_by_id:
            for folder in (beside, beside / "formats"):
                path = folder / f"{format_name}.toml"
                if os.path.isfile(path):
                    return path
        return self._path_of(format_name)

    def of_game(self, game: Game, skip_broken: bool = False) -> list[Format]:
        """A game's formats by id, its default first."""
        folders_of_other_games = set()
        for game_id in self.games.ids:
            if game_id != game.id:
                folders_of_other_games.update(self.games.folders(game_id))
        formats = []
        for path in self.paths_by_id.values():
            if path.parent in folders_of_other_games:
                continue
            try:
                format = self._formats_by_path[path]
            except DeckcliError:
                if skip_broken:
                    continue
                raise
            if format.game.id == game.id:
                formats.append(format)
        return sorted(formats, key=lambda format: (format.id != game.default_format, format.id))

    def default(self, game: Game) -> Format:
        if game.default_format:
            return self.by_id(game.default_format)
        formats = self.of_game(game)
        if not formats:
            raise DeckcliError(f"{game.name} has no format; add one beside {game.path}")
        return formats[0]

    def of_document(self, document: Document) -> Format:
        """The format that a file describes, with its parents merged in. It need not be saved."""
        chain = [document]
        while chain[0].data.get("extends"):
            chain.insert(0, documents.load(self._next_parent(chain), self._schema))
        return merge(chain, self._game_of(chain))

    def card_pool(self, format: Format) -> CardPool:
        return self._card_pools[format]

    def games_used(self) -> set[str]:
        """The ids of the games whose cards a format has been laid over."""
        return {format.game.id for format in self._card_pools} | self._games_used_elsewhere

    def note_games_used(self, game_ids: set[str]) -> None:
        """Count in the games that a worker's copy of this registry has used."""
        self._games_used_elsewhere |= game_ids

    def ban_list_series(self, format: Format) -> BanListSeries:
        name = format.ban_list_series
        series = self._series_by_game_and_name[format.game.id, name]
        if series.ban_lists:
            return series
        known_names: list[str] = []
        for folder in self.games.folders(format.game.id):
            known_names.extend(path.name for path in folder.glob("lists/*"))
        _, document = format.origins["lists",]
        problem = f'there is no series of ban lists "{name}"' + did_you_mean(name, known_names)
        raise document.error(["lists"], problem)

    def ban_list_lookup(self, format: Format, day: date) -> BanListLookup | None:
        """None for a format that has no dated ban lists."""
        if not format.ban_list_series:
            return None
        return self.ban_list_series(format).on(format.list_date or day)

    def on_date(self, format: Format, day: date) -> FormatOnDate:
        return FormatOnDate(self.card_pool(format), day, self.ban_list_lookup(format, day))

    def _new_card_pool(self, format: Format) -> CardPool:
        return CardPool(format, self.catalogues[format.game.id])

    def _new_series(self, key: tuple[str, str]) -> BanListSeries:
        game_id, name = key
        return BanListSeries(name, self.games, self.catalogues[game_id])

    def _root_rank(self, path: Path) -> int:
        """The place in the search order of the root that a file is under."""
        for rank, root in enumerate(self.games.roots):
            if root / "formats" in path.parents:
                return rank
        return len(self.games.roots)

    def _path_of(self, format_id: str) -> Path:
        path = self.paths_by_id.get(format_id.lower())
        if not path:
            hint = did_you_mean(format_id, self.paths_by_id) or "; `deckcli formats` lists them"
            raise UnknownFormatError(f"there is no format {quoted(format_id)}{hint}")
        return path

    def _load(self, path: Path) -> Format:
        return self.of_document(documents.load(path, self._schema))

    def _next_parent(self, chain: list[Document]) -> Path:
        """The file that the furthest parent so far extends."""
        child = chain[0]
        try:
            path = self.locate(child.data["extends"], beside=child.path.parent)
        except UnknownFormatError as error:
            raise child.error(["extends"], str(error)) from None
        visited = [document.path for document in reversed(chain)]
        real_path = os.path.realpath(path)
        is_repeated = any(os.path.realpath(earlier) == real_path for earlier in visited)
        if is_repeated:
            cycle = " -> ".join(places.short_path(step) for step in [*visited, path])
            raise child.error(["extends"], f"the formats extend each other in a cycle: {cycle}")
        if len(chain) > limits.NESTING:
            problem = (
                "the chain of formats that extend each other is longer than the limit of "
                f"{limits.NESTING}; merge some of them"
            )
            raise chain[-1].error(["extends"], problem)
        return path

    def _game_of(self, chain: list[Document]) -> Game:
        """The furthest parent names the game, or lies in its folder."""
        furthest = chain[0]
        game_of_folder = self.games.discover_beside(furthest.path)
        game_id = furthest.data.get("game") or game_of_folder
        if not game_id:
            problem = 'a format needs a parent or a game: add `extends = "ID"` or `game = "ID"`'
            raise furthest.error([], problem)
        for document in chain:
            if document.data.get("game", game_id) != game_id:
                raise document.error(["game"], f"the format that this extends is for {game_id}")
        if game_id not in self.games:
            hint = did_you_mean(game_id, self.games.ids)
            raise furthest.error(["game"], f'there is no game "{game_id}"{hint}')
        return self.games.get(game_id)


def _is_path(format_name: str) -> bool:
    return format_name.endswith(".toml") or "/" in format_name or "\\" in format_name


def _existing_file(written_path: str, folder: Path) -> Path:
    """A path that was written on Windows works everywhere."""
    expanded = os.path.expanduser(written_path.replace("\\", "/"))
    path = Path(os.path.normpath(folder / expanded))
    if not os.path.isfile(path):
        raise UnknownFormatError(f"there is no format file {written_path}")
    return path
