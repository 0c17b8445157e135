"""Finds format files by id or path, and follows `extends`."""

import os
from contextlib import nullcontext, suppress
from functools import cached_property
from pathlib import Path

from deckcli.base import documents, limits, places
from deckcli.base.documents import Document
from deckcli.base.errors import DeckcliError
from deckcli.base.memo import Memo
from deckcli.base.words import did_you_mean, quoted
from deckcli.formats.games import Games
from deckcli.formats.merging import merge
from deckcli.model import Game, Ruleset

SCHEMA = "deckcli.formats.schema:FormatFile"


class UnknownFormatError(DeckcliError):
    pass


class Formats:
    """A format's id is its file's name. Bundled ids are never overridden: a stray file must not change a verdict."""

    def __init__(self, games: Games) -> None:
        self.games = games
        self._rulesets = Memo(self._load)

    @cached_property
    def files(self) -> list[Path]:
        """Every format file in the searched folders, the one that wins its id first."""
        folders = [*self.games.all_folders(), *(root / "formats" for root in self.games.roots)]
        found = [path for folder in folders for path in sorted(folder.glob("*.toml")) if path.name != "game.toml"]
        roots = self.games.roots
        return sorted(
            found, key=lambda path: next((i for i, r in enumerate(roots) if r / "formats" in path.parents), 9)
        )

    @cached_property
    def paths(self) -> dict[str, Path]:
        paths: dict[str, Path] = {}
        for path in self.files:
            paths.setdefault(path.stem.lower(), path)
        return paths

    def has_id(self, ruleset: Ruleset) -> bool:
        """Whether a format's id leads to it from here, so that a file can name it without a path."""
        return self.paths.get(ruleset.id.lower()) == ruleset.documents[-1].path

    def by_id(self, format_id: str) -> Ruleset:
        return self._rulesets[self._path_of(format_id)]

    def find(self, id_or_path: str, beside: Path | None = None) -> Ruleset:
        return self._rulesets[self.locate(id_or_path, beside)]

    def locate(self, id_or_path: str, beside: Path | None = None) -> Path:
        """`beside` is the folder of the file that names the format. Its formats are found by id too."""
        folder = beside or Path.cwd()
        if id_or_path.endswith(".toml") or "/" in id_or_path or "\\" in id_or_path:
            path = Path(os.path.normpath(folder / os.path.expanduser(id_or_path.replace("\\", "/"))))
            if not os.path.isfile(path):
                raise UnknownFormatError(f"there is no format file {id_or_path}")
            return path
        if id_or_path.lower() not in self.paths:
            for near in (folder / f"{id_or_path}.toml", folder / "formats" / f"{id_or_path}.toml"):
                if beside and os.path.isfile(near):
                    return near
        return self._path_of(id_or_path)

    def of_game(self, game: Game, skip_broken: bool = False) -> list[Ruleset]:
        """A game's formats, its default first."""
        others = {folder for other in self.games.ids if other != game.id for folder in self.games.folders(other)}
        rulesets = []
        for path in self.paths.values():
            with suppress(DeckcliError) if skip_broken else nullcontext():
                rulesets += [] if path.parent in others else [self._rulesets[path]]
        return sorted((r for r in rulesets if r.game.id == game.id), key=lambda r: (r.id != game.default_format, r.id))

    def default(self, game: Game) -> Ruleset:
        if game.default_format:
            return self.by_id(game.default_format)
        for ruleset in self.of_game(game):
            return ruleset
        raise DeckcliError(f"{game.name} has no format; add one beside {game.path}")

    def _path_of(self, format_id: str) -> Path:
        if path := self.paths.get(format_id.lower()):
            return path
        hint = did_you_mean(format_id, self.paths) or "; `deckcli formats` lists them"
        raise UnknownFormatError(f"there is no format {quoted(format_id)}{hint}")

    def _load(self, path: Path) -> Ruleset:
        return self.of_document(documents.load(path, SCHEMA))

    def of_document(self, document: Document) -> Ruleset:
        chain = [document]
        while parent := chain[0].data.get("extends"):
            try:
                path = self.locate(parent, chain[0].path.parent)
            except UnknownFormatError as error:
                raise chain[0].error(["extends"], str(error)) from None
            if len(chain) > limits.NESTING or any(os.path.realpath(path) == os.path.realpath(d.path) for d in chain):
                cycle = " -> ".join(places.shown(p) for p in [*(d.path for d in reversed(chain)), path])
                raise chain[0].error(["extends"], f"the formats extend each other in a cycle: {cycle}")
            chain.insert(0, documents.load(path, SCHEMA))
        return merge(chain, self._game_of(chain))

    def _game_of(self, chain: list[Document]) -> Game:
        root = chain[0]
        beside = self.games.beside(root.path)
        if not (game_id := root.data.get("game") or beside):
            raise root.error([], 'say what the format is for, with `extends = "ygo-tcg"` or `game = "dm"`')
        for document in chain:
            if document.data.get("game", game_id) != game_id:
                raise document.error(["game"], f"the format that this extends is for {game_id}")
        if game_id not in self.games:
            raise root.error(["game"], f'there is no game "{game_id}"' + did_you_mean(game_id, self.games.ids))
        return self.games.get(game_id)
