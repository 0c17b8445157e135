"""Finds and loads `game.toml` files."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from deckcli.base import documents
from deckcli.base.errors import DeckcliError
from deckcli.base.words import did_you_mean
from deckcli.model import Display, DrawEffect, Field, Game, IdRange, Setup, Zone

SCHEMA = "deckcli.formats.game_schema:GameFile"


class GameRegistry:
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
                hint = (
                    did_you_mean(game_id, self._paths)
                    or f"; the games are {', '.join(self._paths)}"
                )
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
        return list(
            dict.fromkeys(
                [self._paths[game_id].parent, *(root / "formats" / game_id for root in self.roots)]
            )
        )

    def all_folders(self) -> list[Path]:
        return [folder for game_id in self._paths for folder in self.folders(game_id)]


def load_game(path: Path) -> Game:
    data = documents.load(path, SCHEMA).data
    fields = {name: Field(name=name, **table) for name, table in data.get("fields", {}).items()}
    zones = {zone_id: _zone(zone_id, table) for zone_id, table in data["zones"].items()}
    effects = {name: DrawEffect(**table) for name, table in data.get("effects", {}).items()}
    game = Game(
        id=path.parent.name,
        name=data["name"],
        path=path,
        default_format=data.get("default_format", ""),
        fields=fields,
        zones=zones,
        groups=data.get("groups", {}),
        setup=Setup(**data.get("setup", {})),
        written_setup=data.get("setup", {}),
        synced=data.get("synced", False),
        cardsets=data.get("cardsets", ()),
        release_field=data.get("release_field", ""),
        mana_field=data.get("mana_field", ""),
        id_name=data.get("id_name", ""),
        id_slack=data.get("id_slack", 0),
        id_ranges=[IdRange(**table) for table in data.get("id_ranges", ())],
        format_hints=data.get("likely", {}),
        play_model=data.get("play", ""),
        display=Display(**data.get("display", {})),
        effects=effects,
    )
    if game.play_model == "mana" and "mana_field" not in data:
        return _with_mana_keys(game)
    return game


def _zone(zone_id: str, table: Mapping[str, Any]) -> Zone:
    default = Zone.named_by_id(zone_id)
    return Zone(
        id=zone_id,
        name=table.get("name", default.name),
        heading=table.get("heading", default.heading),
        admits=table.get("admits", ""),
        headings=table.get("headings", ()),
        subheadings=table.get("subheadings", ()),
        is_reserve=table.get("reserve", False),
        holds_one_card=table.get("single", False),
    )


def _with_mana_keys(game: Game) -> Game:
    """A mana game that was written for deckcli 1.0, which had no `mana_field` and no `sort_by`.

    That release took the colours of mana from `display.theme`, and sorted by `display.curve`.
    """
    display = game.display._replace(sort_by=game.display.sort_by or game.display.curve)
    return game._replace(mana_field=display.theme, display=display)
