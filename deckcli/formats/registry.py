"""Finds format files by id or path, and follows `extends`."""

import os
from collections.abc import Mapping
from contextlib import nullcontext, suppress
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
from deckcli.formats.games import GameRegistry
from deckcli.formats.merging import merge
from deckcli.model import Format, Game

SCHEMA = "deckcli.formats.schema:FormatFile"


class UnknownFormatError(DeckcliError):
    pass


class FormatRegistry:
    """A format's id is its file's name. Bundled ids are never overridden: a stray file must not change a verdict."""

    def __init__(self, games: GameRegistry, catalogues: Mapping[str, Catalogue]) -> None:
        self.games = games
        self.catalogues = catalogues
        self._card_pools = Memo(self._new_card_pool)
        self._series_by_game_and_name = Memo(self._new_series)
        self._formats = Memo(self._load)

    @cached_property
    def files(self) -> list[Path]:
        """Every format file in the searched folders, the one that wins its id first."""
        folders = [*self.games.all_folders(), *(root / "formats" for root in self.games.roots)]
        found = [
            path
            for folder in folders
            for path in sorted(folder.glob("*.toml"))
            if path.name != "game.toml"
        ]
        roots = self.games.roots
        return sorted(
            found,
            key=lambda path: next(
                (i for i, r in enumerate(roots) if r / "formats" in path.parents), 9
            ),
        )

    @cached_property
    def paths(self) -> dict[str, Path]:
        paths: dict[str, Path] = {}
        for path in self.files:
            paths.setdefault(path.stem.lower(), path)
        return paths

    def has_id(self, format: Format) -> bool:
        """Whether a format's id leads to it from here, so that a file can name it without a path."""
        return self.paths.get(format.id.lower()) == format.path

    def by_id(self, format_id: str) -> Format:
        return self._formats[self._path_of(format_id)]

    def find(self, id_or_path: str, beside: Path | None = None) -> Format:
        return self._formats[self.locate(id_or_path, beside)]

    def locate(self, id_or_path: str, beside: Path | None = None) -> Path:
        """`beside` is the folder of the file that names the format. Its formats are found by id too."""
        folder = beside or Path.cwd()
        if id_or_path.endswith(".toml") or "/" in id_or_path or "\\" in id_or_path:
            path = Path(
                os.path.normpath(folder / os.path.expanduser(id_or_path.replace("\\", "/")))
            )
            if not os.path.isfile(path):
                raise UnknownFormatError(f"there is no format file {id_or_path}")
            return path
        if id_or_path.lower() not in self.paths:
            for near in (folder / f"{id_or_path}.toml", folder / "formats" / f"{id_or_path}.toml"):
                if beside and os.path.isfile(near):
                    return near
        return self._path_of(id_or_path)

    def of_game(self, game: Game, skip_broken: bool = False) -> list[Format]:
        """A game's formats, its default first."""
        others = {
            folder
            for other in self.games.ids
            if other != game.id
            for folder in self.games.folders(other)
        }
        formats = []
        for path in self.paths.values():
            with suppress(DeckcliError) if skip_broken else nullcontext():
                formats += [] if path.parent in others else [self._formats[path]]
        return sorted(
            (r for r in formats if r.game.id == game.id),
            key=lambda r: (r.id != game.default_format, r.id),
        )

    def default(self, game: Game) -> Format:
        if game.default_format:
            return self.by_id(game.default_format)
        for format in self.of_game(game):
            return format
        raise DeckcliError(f"{game.name} has no format; add one beside {game.path}")

    def card_pool(self, format: Format) -> CardPool:
        return self._card_pools[format]

    def games_used(self) -> set[str]:
        """The ids of the games whose cards a format has been laid over."""
        return {format.game.id for format in self._card_pools}

    def ban_list_series(self, format: Format) -> BanListSeries:
        name = format.ban_list_series
        series = self._series_by_game_and_name[format.game.id, name]
        if series.ban_lists:
            return series
        known_names: list[str] = []
        for folder in self.games.folders(format.game.id):
            known_names.extend(path.name for path in folder.glob("lists/*"))
        _, document = format.origins["lists",]
        problem = f'there is no series of lists "{name}"' + did_you_mean(name, known_names)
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

    def _path_of(self, format_id: str) -> Path:
        if path := self.paths.get(format_id.lower()):
            return path
        hint = did_you_mean(format_id, self.paths) or "; `deckcli formats` lists them"
        raise UnknownFormatError(f"there is no format {quoted(format_id)}{hint}")

    def _load(self, path: Path) -> Format:
        return self.of_document(documents.load(path, SCHEMA))

    def of_document(self, document: Document) -> Format:
        chain = [document]
        while parent := chain[0].data.get("extends"):
            try:
                path = self.locate(parent, chain[0].path.parent)
            except UnknownFormatError as error:
                raise chain[0].error(["extends"], str(error)) from None
            if len(chain) > limits.NESTING or any(
                os.path.realpath(path) == os.path.realpath(d.path) for d in chain
            ):
                cycle = " -> ".join(
                    places.shown(p) for p in [*(d.path for d in reversed(chain)), path]
                )
                raise chain[0].error(
                    ["extends"], f"the formats extend each other in a cycle: {cycle}"
                )
            chain.insert(0, documents.load(path, SCHEMA))
        return merge(chain, self._game_of(chain))

    def _game_of(self, chain: list[Document]) -> Game:
        root = chain[0]
        beside = self.games.beside(root.path)
        if not (game_id := root.data.get("game") or beside):
            raise root.error(
                [], 'say what the format is for, with `extends = "ygo-tcg"` or `game = "dm"`'
            )
        for document in chain:
            if document.data.get("game", game_id) != game_id:
                raise document.error(["game"], f"the format that this extends is for {game_id}")
        if game_id not in self.games:
            raise root.error(
                ["game"], f'there is no game "{game_id}"' + did_you_mean(game_id, self.games.ids)
            )
        return self.games.get(game_id)
