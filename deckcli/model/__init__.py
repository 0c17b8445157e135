"""The plain, frozen data that the layers pass to each other."""

from deckcli.model.cards import Card, Value
from deckcli.model.decks import Claim, Deck, Decklist, Entry, Mention, Reading, Role, Submission
from deckcli.model.games import Field, Game, Setup, Zone
from deckcli.model.rules import DatedList, Pool, Restrictions, Rule, Ruleset, SharedLimit
from deckcli.model.verdicts import Finding, Outcome, Ruling, Severity, Verdict, note

__all__ = [
    "Card",
    "Claim",
    "DatedList",
    "Deck",
    "Decklist",
    "Entry",
    "Field",
    "Finding",
    "Game",
    "Mention",
    "Outcome",
    "Pool",
    "Reading",
    "Restrictions",
    "Role",
    "Rule",
    "Ruleset",
    "Ruling",
    "Setup",
    "Severity",
    "SharedLimit",
    "Submission",
    "Value",
    "Verdict",
    "Zone",
    "note",
]
