"""deckcli as a library. What docs/python.md describes is public; every other module is private.

Each function turns its arguments into those of a service, as a command does.
"""

from deckcli.api.arguments import DeckLike as DeckLike
from deckcli.api.arguments import FormatLike as FormatLike
from deckcli.api.building import EditedDeck as EditedDeck
from deckcli.api.building import FoundCards as FoundCards
from deckcli.api.building import add, convert, move, remove, search
from deckcli.api.checking import EventVerdicts as EventVerdicts
from deckcli.api.checking import check, check_all, check_event
from deckcli.api.reading import load_format, parse_deck, read_deck, write_deck
from deckcli.api.simulating import combos, goldfish, odds, opening, tune
from deckcli.base.errors import DeckcliError
from deckcli.model import Card, Deck, Finding, Format, Verdict
from deckcli.simulate.odds.solving import Odds

__all__ = [
    "Card",
    "Deck",
    "DeckcliError",
    "Finding",
    "Format",
    "Odds",
    "Verdict",
    "add",
    "check",
    "check_all",
    "check_event",
    "combos",
    "convert",
    "goldfish",
    "load_format",
    "move",
    "odds",
    "opening",
    "parse_deck",
    "read_deck",
    "remove",
    "search",
    "tune",
    "write_deck",
]
