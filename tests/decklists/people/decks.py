"""Legal decks to start from."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from deckcli.base.memo import Memo
from deckcli.cards.catalogue import Catalogue
from deckcli.decklists.submissions import from_text
from deckcli.formats import FormatOnDate
from deckcli.legality import DeckChecker
from deckcli.model import Card, Format
from deckcli.services.workspace import Workspace
from tests.support import DAY, EXAMPLES, SHARED, jsonl, ydk

KINDS = ("Monster", "Creature", "Spell", "Trap")
EXTRA_KINDS = ("Fusion", "Synchro", "Xyz", "Link")


@dataclass
class Line:
    card: Card
    count: int
    needs_remark: bool = False

    @property
    def kind(self) -> str:
        return self._first_type_among(KINDS)

    @property
    def extra_kind(self) -> str:
        return self._first_type_among(EXTRA_KINDS)

    def _first_type_among(self, kinds: Sequence[str]) -> str:
        types = self.card.value_text("type").lower()
        for kind in kinds:
            if kind.lower() in types:
                return kind
        return kinds[0]


def size(lines: Sequence[Line]) -> int:
    return sum(line.count for line in lines)


def is_extra_deck_card(card: Card) -> bool:
    types = card.value_text("type").lower()
    return "monster" in types and any(kind.lower() in types for kind in EXTRA_KINDS)


@dataclass
class TrueDeck:
    """A deck as its player holds it."""

    format_on_date: FormatOnDate
    catalogue: Catalogue
    zones: dict[str, list[Line]]
    """Every zone of the format, in the order that people write them."""
    verdict: str = "legal"
    needs_zone_names: bool = False
    """Whether the fault shows only where the decklist names its zones."""

    @property
    def format(self) -> Format:
        return self.format_on_date.format

    @property
    def is_yugioh(self) -> bool:
        return self.format.game.id == "ygo"

    def filled_zones(self) -> dict[str, list[Line]]:
        return {zone: lines for zone, lines in self.zones.items() if lines}

    def lines(self) -> list[Line]:
        return [line for lines in self.zones.values() for line in lines]

    def counts(self) -> dict[str, int]:
        return {zone: size(lines) for zone, lines in self.filled_zones().items()}

    def copies(self, card: Card) -> int:
        return size([line for line in self.lines() if line.card is card])


class TidyDeck(NamedTuple):
    """A deck as ids, or as a program wrote it, so that there is one way to read it."""

    text: str
    format_id: str
    day: str = DAY


class Shelf(NamedTuple):
    weight: int
    decks: Sequence[TidyDeck]


def real_shelves() -> list[Shelf]:
    folder = SHARED / "decks"
    shelves = []
    for region, weight in {"tcg": 55, "ocg": 15}.items():
        records = jsonl(folder / "tournament" / f"{region}.jsonl")
        legal = [record for record in records if not record["faults"]]
        decks = [TidyDeck(ydk(**record), f"ygo-{region}", record["date"]) for record in legal]
        shelves.append(Shelf(weight, decks))
    for name, weight in {"goat": 8, "edison": 8, "speed": 6}.items():
        records = jsonl(folder / "self-labelled" / f"{name}.jsonl")
        shelves.append(Shelf(weight, [TidyDeck(ydk(**deck), f"ygo-{name}") for deck in records]))
    paths = sorted((folder / "duel-masters").glob("*.txt"))
    shelves.append(Shelf(8, [TidyDeck(path.read_text(), "dm-01-12") for path in paths]))
    return shelves


def example_shelves() -> list[Shelf]:
    weights = {"ygo-tcg": 4, "ygo-ocg": 2, "ygo-goat": 1, "ygo-edison": 1, "ygo-speed": 1}
    shelves = []
    for format_id, weight in {**weights, "dm-01-12": 1}.items():
        text = (EXAMPLES / "legal" / f"{format_id}.txt").read_text(encoding="utf-8")
        shelves.append(Shelf(weight, [TidyDeck(text, format_id)]))
    return shelves


class LegalDecks:
    def __init__(self, shelves: Sequence[Shelf]) -> None:
        self._shelves = shelves
        self._workspace = Workspace()
        self.checkers = Memo(lambda day: DeckChecker(self._workspace.reader, day))
        """By day."""

    def draw(self, chooser: random.Random) -> TrueDeck:
        weights = [shelf.weight for shelf in self._shelves]
        shelf = chooser.choices(self._shelves, weights=weights)[0]
        for tidy in chooser.sample(shelf.decks, len(shelf.decks)):
            deck = self._open_if_legal(tidy)
            if deck:
                return deck
        raise AssertionError(f"no deck is legal in {shelf.decks[0].format_id}")

    def _open_if_legal(self, tidy: TidyDeck) -> TrueDeck | None:
        format = self._workspace.formats.find(tidy.format_id)
        day = date.fromisoformat(tidy.day)
        verdict = self.checkers[day].check(from_text("tidy", tidy.text), format)
        if not verdict.legal:
            return None
        zones = {}
        for zone in ("skill", "main", "extra", "side"):
            if zone in format.zones:
                lines = [Line(card, count) for card, count in verdict.deck.cards(zone).items()]
                zones[zone] = sorted(lines, key=lambda line: KINDS.index(line.kind))
        return TrueDeck(
            format_on_date=self._workspace.formats.on_date(format, day),
            catalogue=self._workspace.catalogues[format.game.id],
            zones=zones,
        )
