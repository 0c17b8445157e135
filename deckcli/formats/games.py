"""Finds and loads `game.toml` files."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from deckcli.base import documents
from deckcli.base.errors import DeckcliError
from deckcli.base.words import did_you_mean
from deckcli.model import Field, Game, Zone

SCHEMA = "deckcli.formats.game_schema:GameFile"


class Games:
    """Every game under `formats/` in the given folders, loaded when first asked for."""

    def __init__(self, roots: Sequence[Path]) -> None:
        self.roots = list(roots)
        self._paths: dict[str, Path] = {}
        self._loaded: dict[str, Game] = {}
        for root in roots:
            for path in sorted((root / "formats").glob("*/game.toml")):
                self._paths.setdefault(path.parent.name, path)

    @property
    def ids(self) -> list[str]:
        return list(self._paths)

    @property
    def paths(self) -> list[Path]:
        return list(self._paths.values())

    def __iter__(self) -> Iterator[Game]:
        return map(self.get, self.ids)

    def __contains__(self, game_id: str) -> bool:
        return game_id in self._paths

    def get(self, game_id: str) -> Game:
        if game_id not in self._loaded:
            if game_id not in self._paths:
                hint = did_you_mean(game_id, self._paths) or f"; the games are {', '.join(self._paths)}"
                raise DeckcliError(f'there is no game "{game_id}"{hint}')
            self._loaded[game_id] = load_game(self._paths[game_id])
        return self._loaded[game_id]

    def beside(self, path: Path) -> str | None:
        """The game whose folder a file is in. A game that lies outside the searched folders becomes known."""
        folder = path.absolute().parent
        if (folder / "game.toml").is_file() and folder.name not in self._paths:
            self._paths[folder.name] = folder / "game.toml"
            if folder.parent.name == "formats":
                self.roots.append(folder.parent.parent)
        return folder.name if folder.name in self._paths else None

    def folders(self, game_id: str) -> list[Path]:
        """The folders that may hold a game's formats and lists."""
        return list(dict.fromkeys([self._paths[game_id].parent, *(root / "formats" / game_id for root in self.roots)]))

    def all_folders(self) -> list[Path]:
        return [folder for game_id in self._paths for folder in self.folders(game_id)]


def load_game(path: Path) -> Game:
    data = dict(documents.load(path, SCHEMA).data)
    data.pop("version", None)
    data["fields"] = {name: Field(name, **field) for name, field in data.get("fields", {}).items()}
    data["zones"] = {
        zone_id: Zone(**{"id": zone_id, "name": f"{zone_id.title()} Deck", "heading": zone_id.title(), **zone})
        for zone_id, zone in data["zones"].items()
    }
    return Game(id=path.parent.name, path=path, **{"default_format": "", **data})
