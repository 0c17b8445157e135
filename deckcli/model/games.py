from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple


class Field(NamedTuple):
    name: str
    kind: Literal["text", "number", "date", "list"] = "text"
    aliases: Sequence[str] = ()
    values: Sequence[str] = ()
    """All that the field can hold, where the game fixes that."""
    bulky: bool = False
    hidden: bool = False


class Zone(NamedTuple):
    """A part of a deck. The game describes it; a format that uses it gives it sizes."""

    id: str
    name: str
    heading: str
    admits: str = ""
    headings: Sequence[str] = ()
    subheadings: Sequence[str] = ()
    reserve: bool = False
    """Holds spare cards for the other zones, so no card belongs here by its nature."""
    single: bool = False
    """Holds one special card, which lists often name on its heading's line."""
    min: int = 0
    max: int | None = None
    sizes: Sequence[int] = ()


class Setup(NamedTuple):
    """How a game starts and what a turn allows."""

    hand: int = 5
    shields: int = 0
    draw: int = 1
    first_player_draws: bool = False
    refill: int = 0
    """Each turn, draw up to this many cards in hand, and at least `draw`."""
    hand_limit: int | None = None
    hand_changes: Mapping[str, int] = {}
    """Cards that change the opening hand's size from outside the deck."""
    summons: int = 1
    monster_zones: int = 5
    tribute_levels: Sequence[int] = ()
    """The lowest level that needs one tribute, two tributes, and so on."""
    plays: int | None = None


class Game(NamedTuple):
    id: str
    name: str
    path: Path
    default_format: str
    fields: Mapping[str, Field]
    zones: Mapping[str, Zone]
    groups: Mapping[str, str] = {}
    setup: Mapping[str, Any] = {}
    synced: bool = False
    """Whether `db sync` has more cards than the cardsets do."""
    cardsets: Sequence[str] = ()
    release_field: str = ""
    id_name: str = ""
    id_slack: int = 0
    id_ranges: Sequence[Mapping[str, Any]] = ()
    likely: Mapping[str, str] = {}
    """Format id to a query: a deck with a matching card is likely meant for that format."""
    play: str = ""
    display: Mapping[str, Any] = {}
    effects: Mapping[str, Mapping[str, Any]] = {}

    @property
    def main(self) -> str:
        """The zone that is shuffled and drawn from."""
        return next(iter(self.zones))

    @property
    def hidden_fields(self) -> set[str]:
        return {field.name for field in self.fields.values() if field.hidden}

    def zone(self, zone_id: str) -> Zone:
        """A zone by id, even one that only a list's heading speaks of."""
        return self.zones.get(zone_id) or Zone(zone_id, f"{zone_id.title()} Deck", zone_id.title())
