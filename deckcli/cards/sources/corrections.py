"""`corrections.toml`: the facts that are laid over the upstream files' at every sync."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from deckcli.base import files, places
from deckcli.base.documents import Document
from deckcli.base.validation import parse_toml, validate_data
from deckcli.cards.catalogue.building import CardRecord
from deckcli.cards.catalogue.cardsets import CardsetFile, records_of
from deckcli.cards.catalogue.opening import CORRECTIONS
from deckcli.model import Game


class CorrectionsFile(CardsetFile):
    set_dates: dict[str, date] = {}
    """The day that a set came out, by its name."""
    known_sizes: dict[str, int] = {}
    """How large an upstream file is, by its address, as `download.sizes` measures it."""


class Corrections(NamedTuple):
    cards: Sequence[CardRecord] = ()
    set_dates: Mapping[str, str] = {}
    """ISO dates by set name."""
    known_sizes: Mapping[str, int] = {}


def read_corrections(game: Game) -> Corrections:
    """The game's bundled corrections, which are empty if it has no such file."""
    path = places.bundled() / "cardsets" / game.id / CORRECTIONS
    if not path.exists():
        return Corrections()
    text = files.read_text(path)
    unchecked = Document(path=path, text=text, data=parse_toml(path, text))
    document = validate_data(unchecked, CorrectionsFile)
    return Corrections(
        cards=records_of(document, game),
        set_dates=document.data.get("set_dates", {}),
        known_sizes=document.data.get("known_sizes", {}),
    )
