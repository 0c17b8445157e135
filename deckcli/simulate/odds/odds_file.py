"""Named groups, questions and effects, kept in `NAME.odds.toml` or `odds.toml` beside a deck."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from deckcli.base import documents
from deckcli.base.words import fold
from deckcli.model import DrawEffect

_T = TypeVar("_T")

_SCHEMA = "deckcli.simulate.odds.schema:OddsFileSchema"
# Such as `85%`, `85`, `0.85` or `0,85`. It is compiled only if it is used.
_SHARE_PATTERN = r"\s*(?P<number>[0-9]*[.,]?[0-9]+)\s*(?P<percent_sign>%?)\s*"


class Question(NamedTuple):
    """A condition, and the moment of the game that it is asked about."""

    condition: str
    second: bool = False
    turn: int = 1
    min_odds: float = 0
    """The lowest odds that will do."""
    name: str = ""
    """Its name, if it comes from an odds file."""

    def override(
        self, *, second: bool | None, turn: int | None, min_odds: float | None = None
    ) -> "Question":
        """The question with each of these that is not None in place of its own."""
        return self._replace(
            second=self.second if second is None else second,
            turn=self.turn if turn is None else turn,
            min_odds=self.min_odds if min_odds is None else min_odds,
        )


class OddsFile(NamedTuple):
    groups: Mapping[str, str | Sequence[str]] = {}
    """Each is a query, or the names of cards."""
    questions: Mapping[str, Question] = {}
    effects: Mapping[str, DrawEffect] = {}
    """The draw and dig cards that are written in shorthand, by name."""
    declarations: Mapping[str, documents.Document] = {}
    """For each card name that has effects in the effect language, the file that gives them."""

    def overlaid_with(self, other: "OddsFile") -> "OddsFile":
        """Both files together. Where they use the same name, the other wins."""
        return OddsFile(
            groups={**self.groups, **other.groups},
            questions={**self.questions, **other.questions},
            effects={**_not_declared_by(other, self.effects), **other.effects},
            declarations={**_not_declared_by(other, self.declarations), **other.declarations},
        )

    def question_for(self, name_or_condition: str) -> Question:
        """The file's question of this name, or else a new one with this condition."""
        return self.questions.get(name_or_condition, Question(name_or_condition))


def load_odds_file(deck_sources: Sequence[str], questions_file: Path | None) -> OddsFile:
    """The given file, or else all those beside the decks, of which the later win."""
    if questions_file:
        return read_odds_file(questions_file)
    odds_file = OddsFile()
    for source in deck_sources:
        for path in _odds_files_beside(source):
            odds_file = odds_file.overlaid_with(read_odds_file(path))
    return odds_file


def read_odds_file(path: Path) -> OddsFile:
    document = documents.load(path.absolute(), _SCHEMA)
    data = document.data
    questions = {}
    for name, table in data.get("questions", {}).items():
        question = Question(table["condition"], name=name)
        questions[name] = question.override(
            second=table.get("second"), turn=table.get("turn"), min_odds=table.get("min")
        )
    effects = {}
    declarations = {}
    for name, written in data.get("effects", {}).items():
        if isinstance(written, list):
            declarations[name] = document
        else:
            effects[name] = DrawEffect(**written)
    return OddsFile(data.get("groups", {}), questions, effects, declarations)


def parse_share(value: object) -> float:
    """`85%`, `85` and `0.85` are all 0.85. Raises `ValueError`, as click and pydantic expect."""
    match = re.fullmatch(_SHARE_PATTERN, str(value))
    if match:
        number = float(match["number"].replace(",", "."))
        if number <= 1 and not match["percent_sign"]:
            return number
        if number <= 100:
            return number / 100
    raise ValueError(f'"{value}" is not a share such as 85% or 0.85')


def _not_declared_by(odds_file: OddsFile, by_name: Mapping[str, _T]) -> dict[str, _T]:
    names = {fold(name) for name in (*odds_file.effects, *odds_file.declarations)}
    return {name: value for name, value in by_name.items() if fold(name) not in names}


def _odds_files_beside(deck_source: str) -> list[Path]:
    """The file that all the decks of a folder share, and then the deck's own, if they exist."""
    if not os.path.isfile(deck_source):
        return []
    deck_path = Path(deck_source)
    paths = [deck_path.with_name("odds.toml"), deck_path.with_suffix(".odds.toml")]
    return [path for path in paths if path.is_file()]
