"""Project Ignis's `.cdb` databases, and its table of prerelease ids."""

import re
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel, TypeAdapter

from deckcli.cards.sources.download.source import Source, SourceError, opened, read_json

_REPOSITORIES = "raw.githubusercontent.com/ProjectIgnis"
_SUFFIX = re.compile(r" \((?:Rush|Skill Card|Pre-Errata|GOAT)\)$")
_TYPES = {
    0x1: "Monster", 0x2: "Spell", 0x4: "Trap", 0x8000000: "Skill", 0x4000: "Token",
    0x10: "Normal", 0x20: "Effect", 0x40: "Fusion", 0x80: "Ritual", 0x2000: "Synchro", 0x800000: "Xyz",
    0x1000000: "Pendulum", 0x4000000: "Link", 0x8000: "Maximum", 0x1000: "Tuner", 0x200000: "Flip", 0x800: "Gemini",
    0x200: "Spirit", 0x400000: "Toon", 0x400: "Union", 0x2000000: "Special Summon",
    0x10000: "Quick-Play", 0x20000: "Continuous", 0x40000: "Equip", 0x80000: "Field", 0x100000: "Counter",
}  # fmt: skip
_ATTRIBUTES = ("EARTH", "WATER", "FIRE", "WIND", "LIGHT", "DARK", "DIVINE")
_RACES = (
    "Warrior", "Spellcaster", "Fairy", "Fiend", "Zombie", "Machine", "Aqua", "Pyro", "Rock", "Winged Beast", "Plant",
    "Insect", "Thunder", "Dragon", "Beast", "Beast-Warrior", "Dinosaur", "Fish", "Sea Serpent", "Reptile", "Psychic",
    "Divine-Beast", "Creator God", "Wyrm", "Cyberse", "Illusion",
)  # fmt: skip


class Row(NamedTuple):
    id: int
    alias: int
    scope: int
    type: int
    atk: int
    defence: int
    level: int
    race: int
    attribute: int
    name: str
    text: str

    @property
    def is_token(self) -> bool:
        return bool(self.type & 0x4000)

    @property
    def is_real(self) -> bool:
        """Whether its scope is the OCG, the TCG or "illegal", which marks pre-errata versions, and not the anime."""
        return bool(self.scope & 0b1011) and not self.scope & 0b10100

    @property
    def plain_name(self) -> str:
        return _SUFFIX.sub("", self.name)

    def fields(self) -> dict[str, Any]:
        kinds = [kind for bit, kind in _TYPES.items() if self.type & bit]
        fields: dict[str, Any] = {"type": kinds} | ({"text": self.text} if self.text else {})
        if "Monster" in kinds:
            fields["link" if "Link" in kinds else "rank" if "Xyz" in kinds else "level"] = (
                self.level & 0xFF
            )
            fields |= {"scale": self.level >> 24 & 0xFF} if "Pendulum" in kinds else {}
            stats = {"atk": self.atk} | ({} if "Link" in kinds else {"def": self.defence})
            fields |= {stat: "?" if value < 0 else value for stat, value in stats.items()}
            fields["race"] = [race for bit, race in enumerate(_RACES) if self.race >> bit & 1]
            if 0 < self.attribute.bit_length() <= len(_ATTRIBUTES):
                fields["attribute"] = _ATTRIBUTES[self.attribute.bit_length() - 1]
        return fields


def read_cdb(path: Path, with_text: bool = False) -> list[Row]:
    numbers = ", ".join(
        f"IFNULL({name}, 0)"
        for name in ("alias", "ot", "type", "atk", "def", "level", "race", "attribute")
    )
    text = "IFNULL(desc, '')" if with_text else "''"
    sql = f"SELECT id, {numbers}, name, {text} FROM datas JOIN texts USING (id) WHERE name != '' ORDER BY id"
    with tempfile.TemporaryDirectory() as folder:
        plain = Path(folder, "cards.cdb")
        with opened(path) as content, open(plain, "wb") as out:
            shutil.copyfileobj(content, out)
        try:
            with closing(sqlite3.connect(plain)) as db:
                rows = TypeAdapter(list[Row]).validate_python(db.execute(sql).fetchall())
        except sqlite3.Error as error:
            raise SourceError(f"not an EDOPro database ({error})") from None
    if not rows:
        raise SourceError("empty: it has no cards")
    return rows


class _Mappings(BaseModel):
    mappings: list[tuple[int, int]]


def _cdb(title: str, name: str, cost: str) -> Source[list[Row]]:
    return Source(title, f"{_REPOSITORIES}/BabelCDB/master/{name}.cdb", read_cdb, cost, bulk=True)


CARDS = _cdb("artwork and token ids", "cards", "most other artworks stay unknown")
RUSH = _cdb("Rush Duel ids", "cards-rush", "Rush Duel cards are known only by name")
SKILLS = _cdb("Skill ids", "cards-skills", "Skills are known only by name")
UNOFFICIAL = _cdb("pre-errata ids", "cards-unofficial", "pre-errata ids stay unknown")
GOAT = _cdb("Goat ids", "goat-entries", "EDOPro's Goat ids stay unknown")
PRERELEASE = Source(
    "prerelease ids",
    f"{_REPOSITORIES}/DeltaBagooska/master/mappings.json",
    lambda path: _Mappings.model_validate(read_json(path)).mappings,
    "prerelease ids stay unknown",
    needed=False,  # the repository is renamed every few years
)
