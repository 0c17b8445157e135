"""The Shobu simulator's Duel Masters cards."""

import re
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field

from deckcli.base.files import plain_lines
from deckcli.cards.catalogue.building import CardRecord
from deckcli.cards.sources.corrections import Corrections
from deckcli.cards.sources.download.source import Source, stream_records
from deckcli.cards.sources.download.store import DownloadStore
from deckcli.cards.sources.duel_masters.abilities import fields_from_text
from deckcli.cards.sources.game_sources import FetchedCards

_DIGITS = re.compile(r"[0-9]+")
_ICON = re.compile(r"(?P<line_start>^)?\$(?P<name>[a-z_]+)", re.MULTILINE)
"""How the source writes an icon in a card's text: `$tap`, `$silent_skill`."""
_NON_ASCII_RUN = re.compile(r"[^\x00-\x7f]{2,}")


class _Printing(BaseModel):
    set: str
    """Such as `DM-01 Base Set`."""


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


def _read_cards(path: Path) -> list[CardRecord]:
    cards = list(stream_records(path, _Card, prefix="cards.item"))
    all_races: set[str] = set()
    for card in cards:
        all_races.update(card.subtypes)
    return [CardRecord(_mend_encoding(card.name), _fields_of(card, all_races)) for card in cards]


CARDS = Source(
    title="Duel Masters cards",
    address="raw.githubusercontent.com/sindreslungaard/duel-masters/main/sim/DuelMastersCards.json",
    read=_read_cards,
    cost_if_lost="the Duel Masters catalogue is not built",
)


def fetch_cards(downloads: DownloadStore, corrections: Corrections) -> FetchedCards | None:
    records = downloads.fetch_or_fall_back(CARDS)
    if records is None:
        return None
    return FetchedCards(records=records, as_of=downloads.as_of(CARDS))


def _fields_of(card: _Card, all_races: set[str]) -> dict[str, Any]:
    products = list(dict.fromkeys(printing.set for printing in card.printings))
    set_codes = list(dict.fromkeys(product.split(" ")[0] for product in products))
    power = _DIGITS.match(str(card.power or ""))  # it may be written `3000+`
    text = plain_lines(_mend_encoding(card.text))
    printed = {
        "civilization": card.civilizations,
        "cost": card.cost,
        "type": [*card.supertypes, card.type],
        "race": card.subtypes or None,
        "power": int(power[0]) if power else None,
        "set": set_codes,
        "product": products,
        "text": _ICON.sub(_icon_in_words, text) or None,
    }
    fields = {name: value for name, value in printed.items() if value is not None}
    fields.update(fields_from_text(text, card.type, all_races))
    return fields


def _icon_in_words(icon: re.Match[str]) -> str:
    """An icon that begins a line becomes its label: `Silent skill:`."""
    words = icon["name"].removesuffix("_ability").replace("_", " ")
    if icon["line_start"] is None:
        return words
    return f"{words.capitalize()}:"


def _mend_encoding(text: str) -> str:
    """Undo UTF-8 that was read as Windows-1252, run by run, as other runs are sound."""
    return _NON_ASCII_RUN.sub(_mend_run, text)


def _mend_run(run: re.Match[str]) -> str:
    try:
        return run[0].encode("cp1252").decode("utf-8")
    except UnicodeError:
        return run[0]
