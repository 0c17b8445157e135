"""Named groups, questions and effects, kept in `NAME.odds.toml` or `odds.toml` beside a deck."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from deckcli.base import documents
from deckcli.simulate.odds.groups import Definitions

SCHEMA = "deckcli.simulate.odds.schema:OddsFileSchema"


class Question(NamedTuple):
    condition: str
    second: bool = False
    turn: int = 1
    min: float = 0
    name: str = ""


class OddsFile(NamedTuple):
    groups: Definitions = MappingProxyType({})
    questions: Mapping[str, Question] = {}
    effects: Mapping[str, Mapping[str, Any]] = {}

    def under(self, other: "OddsFile") -> "OddsFile":
        return OddsFile(
            {**self.groups, **other.groups},
            {**self.questions, **other.questions},
            {**self.effects, **other.effects},
        )


def odds_file_beside(source: str) -> OddsFile:
    """The deck's own file, over the one that all the decks of its folder share."""
    if not os.path.isfile(source):
        return OddsFile()
    shared, own = Path(source).with_name("odds.toml"), Path(source).with_suffix(".odds.toml")
    under, over = (read_odds_file(path) if path.is_file() else OddsFile() for path in (shared, own))
    return under.under(over)


def read_odds_file(path: Path) -> OddsFile:
    data = documents.load(path.absolute(), SCHEMA).data
    questions = {
        name: Question(**table, name=name) for name, table in data.get("questions", {}).items()
    }
    return OddsFile(data.get("groups", {}), questions, data.get("effects", {}))


def share(value: object) -> float:
    """`85%`, `85` or `0.85`."""
    if found := re.fullmatch(r"\s*([0-9]*[.,]?[0-9]+)\s*(%?)\s*", str(value)):
        number = float(found[1].replace(",", "."))
        if number <= 100:
            return number / 100 if found[2] or number > 1 else number
    raise ValueError(f'"{value}" is not a share such as 85% or 0.85')
