"""Reads EDOPro's `.cdb` files: SQLite databases that keep most facts about a card as bits."""

import re
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from deckcli.base import limits
from deckcli.cards.sources.download.source import SourceError, open_content

PASSCODES_BELOW = 10**8
"""A printed passcode has eight digits. Simulators give longer ids to cards that have none."""
_ARTWORKS_WITHIN = 10
_NAME_SUFFIX = re.compile(r" \((?:Rush|Skill Card|Pre-Errata|GOAT)\)$")

# The bits of a row's scope, which says where the card exists.
_OCG = 0x1
_TCG = 0x2
_ANIME = 0x4
_ILLEGAL = 0x8  # marks a pre-errata version
_VIDEO_GAME = 0x10
_SPEED = 0x40
_RUSH = 0x200
_LEGEND = 0x400
_CHARACTER_CARD = 0x1000
_POOLS = {_TCG: "tcg", _OCG: "ocg", _SPEED: "speed", _RUSH: "rush"}

_TOKEN = 0x4000
_ARROWS = {
    0o100: "top-left",
    0o200: "top",
    0o400: "top-right",
    0o010: "left",
    0o040: "right",
    0o001: "bottom-left",
    0o002: "bottom",
    0o004: "bottom-right",
}
"""A Link Monster's arrows are bits of its DEF."""
_TYPES = {
    0x1: "Monster",
    0x2: "Spell",
    0x4: "Trap",
    0x8000000: "Skill",
    _TOKEN: "Token",
    0x10: "Normal",
    0x20: "Effect",
    0x40: "Fusion",
    0x80: "Ritual",
    0x2000: "Synchro",
    0x800000: "Xyz",
    0x1000000: "Pendulum",
    0x4000000: "Link",
    0x8000: "Maximum",
    0x1000: "Tuner",
    0x200000: "Flip",
    0x800: "Gemini",
    0x200: "Spirit",
    0x400000: "Toon",
    0x400: "Union",
    0x2000000: "Special Summon",
    0x10000: "Quick-Play",
    0x20000: "Continuous",
    0x40000: "Equip",
    0x80000: "Field",
    0x100000: "Counter",
}
"""By bit, in the order that a card's `type` lists them."""

# These two are in the order of their bits, from the lowest.
_ATTRIBUTES = ("EARTH", "WATER", "FIRE", "WIND", "LIGHT", "DARK", "DIVINE")
_RACES = (
    "Warrior", "Spellcaster", "Fairy", "Fiend", "Zombie", "Machine", "Aqua", "Pyro", "Rock",
    "Winged Beast", "Plant", "Insect", "Thunder", "Dragon", "Beast", "Beast-Warrior", "Dinosaur",
    "Fish", "Sea Serpent", "Reptile", "Psychic", "Divine-Beast", "Creator God", "Wyrm", "Cyberse",
    "Illusion", "Cyborg", "Magical Knight", "High Dragon", "Omega Psychic", "Celestial Warrior",
    "Galaxy",
)  # fmt: skip

_BYTE = 0xFF
_SCALE_SHIFT = 24

_SELECT_ROWS = """
    SELECT id, IFNULL(alias, 0), IFNULL(ot, 0), IFNULL(type, 0), IFNULL(atk, 0), IFNULL(def, 0),
           IFNULL(level, 0), IFNULL(race, 0), IFNULL(attribute, 0), name, {text}
    FROM datas JOIN texts USING (id)
    WHERE name != ''
    ORDER BY id
"""


class CdbRow(NamedTuple):
    id: int
    alias: int
    """The id of the card that this is an artwork or a version of, or shares its name with."""
    scope: int
    type: int
    atk: int
    defence: int
    level: int
    """The lowest byte is the level, rank or link rating, and the fourth the pendulum scale."""
    race: int
    attribute: int
    name: str
    text: str

    @property
    def is_token(self) -> bool:
        return bool(self.type & _TOKEN)

    @property
    def is_artwork(self) -> bool:
        """Whether its id is so near to its alias that EDOPro takes it for the same card."""
        return self.alias != 0 and abs(self.id - self.alias) < _ARTWORKS_WITHIN

    @property
    def is_rush_card(self) -> bool:
        return bool(self.scope & _RUSH)

    @property
    def is_rush_version(self) -> bool:
        """Whether it is a Rush Duel card whose alias names the ordinary card that it copies."""
        return self.is_rush_card and 0 < self.alias < PASSCODES_BELOW <= self.id

    @property
    def is_character_card(self) -> bool:
        """Whether it stands for a duelist. Such rows lie among the Skills."""
        return bool(self.scope & _CHARACTER_CARD)

    @property
    def is_real(self) -> bool:
        """Whether it is a printed card, or a pre-errata version of one."""
        if self.scope & (_ANIME | _VIDEO_GAME):
            return False
        return bool(self.scope & (_OCG | _TCG | _ILLEGAL))

    @property
    def plain_name(self) -> str:
        """The name without a suffix such as ` (Rush)`."""
        return _NAME_SUFFIX.sub("", self.name)

    def pools(self) -> list[str]:
        return [pool for bit, pool in _POOLS.items() if self.scope & bit]

    def types(self) -> list[str]:
        return [card_type for bit, card_type in _TYPES.items() if self.type & bit]

    def fields(self) -> dict[str, Any]:
        types = self.types()
        if self.scope & _LEGEND:
            types.append("Legend")
        fields: dict[str, Any] = {"type": types}
        if self.text:
            fields["text"] = self.text
        if "Monster" in types:
            fields.update(self._monster_fields(types))
        return fields

    def _monster_fields(self, types: list[str]) -> dict[str, Any]:
        fields: dict[str, Any] = {_level_field(types): self.level & _BYTE}
        if "Pendulum" in types:
            fields["scale"] = (self.level >> _SCALE_SHIFT) & _BYTE
        fields["atk"] = _stat_value(self.atk)
        if "Link" in types:
            fields["arrows"] = [arrow for bit, arrow in _ARROWS.items() if self.defence & bit]
        else:
            fields["def"] = _stat_value(self.defence)
        fields["race"] = [race for bit, race in enumerate(_RACES) if self.race & (1 << bit)]
        highest_bit = self.attribute.bit_length() - 1
        if 0 <= highest_bit < len(_ATTRIBUTES):
            fields["attribute"] = _ATTRIBUTES[highest_bit]
        return fields


_ROWS = TypeAdapter(list[CdbRow])


def _level_field(types: list[str]) -> str:
    if "Link" in types:
        return "link"
    if "Xyz" in types:
        return "rank"
    return "level"


def _stat_value(stored: int) -> int | str:
    return "?" if stored < 0 else stored


def read_cdb(path: Path, with_text: bool = False, may_be_empty: bool = False) -> list[CdbRow]:
    query = _SELECT_ROWS.format(text="IFNULL(desc, '')" if with_text else "''")
    with tempfile.TemporaryDirectory() as folder:
        # The file may be compressed, and SQLite opens only a plain one.
        plain_path = Path(folder, "cards.cdb")
        with open_content(path) as content, open(plain_path, "wb") as plain_file:
            shutil.copyfileobj(content, plain_file)
        try:
            with closing(sqlite3.connect(plain_path)) as connection:
                unchecked_rows = connection.execute(query).fetchmany(limits.IMPORTED_CARDS + 1)
        except sqlite3.Error as error:
            raise SourceError(f"not an EDOPro database ({error})") from None
    if len(unchecked_rows) > limits.IMPORTED_CARDS:
        raise SourceError(f"larger than the limit of {limits.IMPORTED_CARDS:,} cards")
    if not unchecked_rows and not may_be_empty:
        raise SourceError("empty: it has no cards")
    return _ROWS.validate_python(unchecked_rows)
