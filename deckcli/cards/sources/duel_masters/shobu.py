"""The Shobu simulator's Duel Masters cards."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field

from deckcli.base.files import plain_lines
from deckcli.cards.catalogue.building import CardRecord
from deckcli.cards.sources.corrections import Corrections
from deckcli.cards.sources.download.source import Source, stream_records
from deckcli.cards.sources.download.store import DownloadStore
from deckcli.cards.sources.duel_masters.abilities import derive
from deckcli.cards.sources.fetched_cards import FetchedCards


class _Printing(BaseModel):
    set: str


class _Card(BaseModel):
    name: Annotated[str, Field(min_length=1)]
    type: str
    civilizations: list[str]
    cost: int
    power: str | int | None = None
    supertypes: list[str] = []
    subtypes: list[str] = []
    text: str = ""
    printings: list[_Printing] = []


def _read(path: Path) -> list[CardRecord]:
    cards = list(stream_records(path, _Card, "cards.item"))
    races = {race for card in cards for race in card.subtypes}
    return [CardRecord(mended(card.name), _fields(card, races)) for card in cards]


def _fields(card: _Card, races: set[str]) -> dict[str, Any]:
    products = list(dict.fromkeys(printing.set for printing in card.printings))
    power = re.match(r"[0-9]+", str(card.power or ""))
    text = plain_lines(mended(card.text))
    fields = {
        "civilization": card.civilizations,
        "cost": card.cost,
        "type": [*card.supertypes, card.type],
        "race": card.subtypes or None,
        "power": int(power[0]) if power else None,
        "set": list(dict.fromkeys(name.split(" ")[0] for name in products)),
        "product": products,
        "text": _in_words(text) or None,
    }
    return {key: value for key, value in fields.items() if value is not None} | derive(
        text, card.type, races
    )


def _in_words(text: str) -> str:
    """The source writes a card's icons as `$tap` and `$silent_skill`. One that begins a line labels it."""

    def words(icon: re.Match[str]) -> str:
        name = icon["name"].removesuffix("_ability").replace("_", " ")
        return name if icon["start"] is None else f"{name.capitalize()}:"

    return re.sub(r"(?m)(?P<start>^)?\$(?P<name>[a-z_]+)", words, text)


def mended(text: str) -> str:
    """Undo UTF-8 that was read as Windows-1252, run by run, as other runs of the same file are sound."""

    def mend(run: re.Match[str]) -> str:
        with suppress(UnicodeError):
            return run[0].encode("cp1252").decode("utf-8")
        return run[0]

    return re.sub(r"[^\x00-\x7f]{2,}", mend, text)


CARDS = Source(
    "Duel Masters cards",
    "raw.githubusercontent.com/sindreslungaard/duel-masters/main/sim/DuelMastersCards.json",
    _read,
    "the Duel Masters catalogue is not built",
)


def harvest(downloads: DownloadStore, corrections: Corrections) -> FetchedCards | None:
    records = downloads.get(CARDS)
    return FetchedCards(records, downloads.as_of(CARDS)) if records else None
