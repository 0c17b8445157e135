"""A deck on its way in: a `Submission` of bytes, a `Decklist` of mentions, a `Deck` of cards.

An event's lists repeat the same few thousand lines. So a `Mention` and an `Entry` carry no line number and are shared
between decks, and each deck keeps its line numbers in a sequence beside them.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from deckcli.model.cards import Card
from deckcli.model.games import Game
from deckcli.model.verdicts import Finding

Role = Literal["card", "title", "maybe-title", "stray"]
"""What else than a card a line may be, going by where it stands. A stray line has no count among lines that do."""


class Submission(NamedTuple):
    """A decklist that has not been opened yet."""

    source: str
    fetch: Callable[[], bytes]
    headers: Mapping[str, str] = {}
    """Facts from outside the list, which beat its own headers."""
    within: tuple[str, int] | None = None
    """For a list inside another file: that file, and the line in it or 0."""


class Reading(NamedTuple):
    """One thing that a line could say."""

    name: str
    count: int = 1  # type: ignore[assignment]  # hides tuple.count
    tags: tuple[str, ...] = ()
    printing: str = ""
    counted: bool = False
    is_id: bool = False


@dataclass(frozen=True, eq=False, slots=True)
class Mention:
    """A line that should name a card, with its possible readings from the most literal to the most taken apart."""

    readings: tuple[Reading, ...]
    zone: str | None = None
    role: Role = "card"
    problem: str = ""
    """Why the line is unreadable, unless one of its readings names a card."""


class Claim(NamedTuple):
    """A heading that says how many cards are under it."""

    line: int
    size: int
    mentions: range


class Decklist(NamedTuple):
    syntax: str
    text: str
    mentions: Sequence[Mention]
    lines: Sequence[int]
    headings: Mapping[str, int] = {}
    """The zones that the list has a heading for, each with its line."""
    headers: Mapping[str, str] = {}
    claims: Sequence[Claim] = ()
    notes: Sequence[Finding] = ()
    plain: bool = False
    """Whether every mention is certainly a card, and the game's headings play no part in reading the list."""


@dataclass(frozen=True, eq=False, slots=True)
class Entry:
    """Copies of a card in a zone."""

    card: Card
    count: int
    zone: str
    written: str = ""
    """The name or id as the list has it."""
    tags: tuple[str, ...] = ()
    printing: str = ""
    zones: tuple[str, ...] = ()
    """For an unknown card: every zone that it could belong to."""
    optional: bool = False
    """For an unknown card: the line may be no card at all."""
    candidates: tuple[Card, ...] = ()
    """For an unknown card: the cards that fit its name equally well."""
    alternative: "Entry | None" = None
    """Another card, for another zone, that the line could mean just as well."""
    moved: bool = False
    """Whether the card was sorted into its zone, having no heading to stand under."""
    remark: str = ""


class Deck(NamedTuple):
    source: str
    game: Game
    entries: Sequence[Entry]
    lines: Sequence[int]
    decklist: Decklist
    notes: Sequence[Finding] = ()
    format: Path | None = None
    """For a deck of the public API: the file of the format that it was asked to be read in."""

    @property
    def name(self) -> str:
        return self.decklist.headers.get("name") or self.source

    def rows(self) -> Iterator[tuple[int, Entry]]:
        return zip(self.lines, self.entries, strict=True)

    def cards(self, zone: str) -> dict[Card, int]:
        """A zone's cards and their copies, in the list's order."""
        copies: dict[Card, int] = {}
        for entry in self.entries:
            if entry.zone == zone:
                copies[entry.card] = copies.get(entry.card, 0) + entry.count
        return copies

    def all_cards(self) -> Counter[Card]:
        """Each card's copies over all zones."""
        copies: Counter[Card] = Counter()
        for entry in self.entries:
            copies[entry.card] += entry.count
        return copies

    def line_notes(self) -> list[str]:
        """What was said about lines that are no card, for commands that give no verdict."""
        return [f"line {note.lines[0]}: {note.message}" for note in self.notes if note.lines and not note.cards]

    def zone_ids(self) -> list[str]:
        """The zones that hold cards, in the game's order."""
        used = dict.fromkeys(entry.zone for entry in self.entries)
        return [zone for zone in {**self.game.zones, **used} if zone in used]
