"""What a syntax is given to write."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from deckcli.model import Game


class CardItem(NamedTuple):
    name: str
    copies: int
    id: int | None = None
    tags: tuple[str, ...] = ()
    printing: str = ""


class DeckContents(NamedTuple):
    game: Game
    headers: Mapping[str, str]
    zones: Mapping[str, Sequence[CardItem]]

    def id_zones(self) -> list[list[int]]:
        """Main, Extra and Side as simulators store them: an id per copy, and other zones' cards among Main."""
        ids: dict[str, list[int]] = {"main": [], "extra": [], "side": []}
        for zone, items in self.zones.items():
            for item in items:
                if item.id is not None:
                    ids.get(zone, ids["main"]).extend([item.id] * item.copies)
        return list(ids.values())
