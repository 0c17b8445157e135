"""A deck on its way in: a `Submission` of bytes, a `Decklist` of lines, a `Deck` of cards.

The decklists of an event repeat the same few thousand lines. So a `CardLine` and an `Entry` carry
no line number and are shared between decks, and each deck keeps its line numbers beside them.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import field, replace
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from deckcli.model.cards import Card
from deckcli.model.games import Game
from deckcli.model.players import Correction
from deckcli.model.shared_values import shared_value
from deckcli.model.verdicts import Container, Finding, FormatOrigin

if TYPE_CHECKING:
    from deckcli.base.workbooks import Worksheet

Role = Literal["card", "title", "maybe-title", "stray"]
"""What a line seems to be, going by where it stands. A stray has no count among lines that do."""

MOST_USUAL_COPIES = 4
"""Few games allow more of a card, so a higher number on a line may be something else."""


class Submission(NamedTuple):
    """A decklist that has not been opened yet."""

    source: str
    read_bytes: Callable[[], bytes]
    headers: Mapping[str, str] = {}
    """Facts from outside the decklist, such as a sign-up sheet's. They override its own headers."""
    container: Container | None = None
    sent: datetime | None = None
    """When it was sent, if a sign-up sheet says."""
    correction: Correction | None = None


class Reading(NamedTuple):
    """One thing that a line could say."""

    name: str
    count: int = 1  # type: ignore[assignment]  # hides tuple.count
    tags: tuple[str, ...] = ()
    printing: str = ""
    has_count: bool = False
    """Whether the line states the count."""
    is_id: bool = False


@shared_value
class CardLine:
    """A line that should name a card."""

    readings: tuple[Reading, ...]
    """The first takes the whole line for a name. Later ones split off a count, tags and so on."""
    zone: str | None = None
    role: Role = "card"
    problem: str = ""
    """Why the line is unreadable, unless one of its readings names a card."""
    bare_counts: bool = False
    """Whether its decklist writes counts as in `Sangan 3`."""


class HeadingCount(NamedTuple):
    """A heading that says how many cards are under it."""

    line: int
    stated_size: int
    card_lines: range
    """The indexes, in `Decklist.card_lines`, of the lines under it."""
    later_ends: Sequence[int] = ()
    """For a heading right above another: the indexes at which the groups under it may end."""


class Divider(NamedTuple):
    """A line of a typed decklist that stands between its cards."""

    line: int
    kind: Literal["zone", "group", "label", "comment", "gap", "skipped", "aside", "unknown"]
    """`zone` and `group` are headings that we know, and a `label` is the player's own."""
    text: str = ""


class OtherReading(NamedTuple):
    """What changes, by line number, if part of a decklist means something else."""

    counts: Mapping[int, int] = {}
    """The copies that a line has instead: 0 if it is no card of the deck."""
    zones: Mapping[int, str] = {}
    """The zone that a line's card is in instead."""
    added: Mapping[int, "Entry"] = {}
    """The card that a skipped line is after all."""


class Doubt(NamedTuple):
    """A guess of the reader's. A verdict stands only if the other readings give it too."""

    lines: Sequence[int]
    message: str
    """How the lines are read, and what else they may mean."""
    fix: str
    """How to write them so that there is no doubt."""
    other_readings: Sequence[OtherReading] = ()
    """With none, the lines may mean anything, and only a fault on other lines is certain."""
    is_remote: bool = False
    """Whether the other readings are so unlikely that only a verdict which they change tells."""

    def in_words(self) -> str:
        """For commands that give no verdict."""
        place = f"line {self.lines[0]}: " if self.lines else ""
        return f"{place}{self.message}; {self.fix}"


class Decklist(NamedTuple):
    """A parsed file, whose lines have not been looked up yet."""

    syntax: str
    text: str
    card_lines: Sequence[CardLine]
    line_numbers: Sequence[int]
    """Where each of `card_lines` stands in the text."""
    headings: Mapping[str, int] = {}
    """The zones that the decklist has a heading for, each with its line number."""
    headers: Mapping[str, str] = {}
    heading_counts: Sequence[HeadingCount] = ()
    notes: Sequence[Finding] = ()
    ids_only: bool = False
    """Whether every card line is a bare id, as in a `.ydk`. That parses alike in any game."""
    doubts: Sequence[Doubt] = ()
    """Those that the syntax raises. The ones that need the cards are only in `Deck.doubts`."""
    worksheets: Sequence["Worksheet"] = ()
    """For a workbook: what was parsed. `text` only shows it."""
    dividers: Sequence[Divider] = ()


@shared_value
class Entry:
    """Copies of a card in a zone."""

    card: Card
    count: int
    zone: str
    written: str = ""
    """The name or id as the decklist has it."""
    tags: tuple[str, ...] = ()
    printing: str = ""
    possible_zones: tuple[str, ...] = ()
    """For an unknown card: every zone that it could belong to."""
    may_be_no_card: bool = False
    """For an unknown card: the line may be a title or a remark instead."""
    has_unsure_count: bool = False
    """For an unknown card: the line was not understood, and may hold any number of cards."""
    candidates: tuple[Card, ...] = ()
    """For an unknown card: the cards that fit its name equally well."""
    alternative: "Entry | None" = None
    """Another card, for another zone, that the line could mean just as well."""
    sorted_into_zone: bool = False
    """Whether the card was put in its zone by its type, having no heading to stand under."""
    remark: str = ""
    """What the player should be told about how the line was read."""
    count_in_comment: int | None = None
    """For a line with no count, such as `Sangan // x3`: the number that may be meant as one."""
    aside: str = ""
    """The player's own remark after the name. If the card is unknown, it may change the line."""
    aside_may_be_count: bool = False
    """The line has no count, and its remark is too short and strange to tell that it is none."""
    is_one_sure_copy: bool = field(init=False)
    """Stored, not a property, so that a deck of such entries can be counted in C."""

    def __post_init__(self) -> None:
        is_sure = self.card.known and not self.alternative
        object.__setattr__(self, "is_one_sure_copy", is_sure and self.count == 1)

    def moved_to(self, zone: str) -> "Entry":
        """The entry as it would be under that zone's heading."""
        return replace(
            self,
            zone=zone,
            possible_zones=() if self.card.known else (zone,),
            alternative=None,
            sorted_into_zone=False,
        )


class Deck(NamedTuple):
    """A decklist whose lines have been looked up in one format."""

    source: str
    game: Game
    entries: Sequence[Entry]
    line_numbers: Sequence[int]
    """Where each of `entries` stands in the decklist's text."""
    decklist: Decklist
    notes: Sequence[Finding] = ()
    format_path: Path | None = None
    """For a deck of the public API, which outlives its workspace: the format it was read in."""
    format_from: FormatOrigin = "option"
    """What chose the format at `format_path`."""
    doubts: Sequence[Doubt] = ()
    """Where `entries` are only the likeliest reading of the decklist."""
    label_counts: Sequence[HeadingCount] = ()
    """The sizes that the player's own headings state, such as `Engine (24)`."""

    @property
    def name(self) -> str:
        return self.decklist.headers.get("name") or self.source

    @property
    def text(self) -> str:
        return self.decklist.text

    def numbered_entries(self) -> Iterator[tuple[int, Entry]]:
        """Each entry, after its line number."""
        return zip(self.line_numbers, self.entries, strict=True)

    def with_entries(self, entries: Sequence[Entry]) -> "Deck":
        """Another deck from the same source. Its entries are on no line, and raise no doubt."""
        line_numbers = [0] * len(entries)
        return Deck(self.source, self.game, entries, line_numbers, self.decklist)

    def cards(self, zone: str) -> dict[Card, int]:
        """A zone's cards and their copies, in the decklist's order."""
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

    def played_cards(self) -> Counter[Card]:
        """Each card's copies, without those of a Side Deck or the like."""
        copies: Counter[Card] = Counter()
        for entry in self.entries:
            if not self.game.zone(entry.zone).is_reserve:
                copies[entry.card] += entry.count
        return copies

    def lines_of(self, cards: Collection[Card]) -> list[int]:
        return sorted({line for line, entry in self.numbered_entries() if entry.card in cards})

    def read_as(self, reading: OtherReading) -> "Deck":
        """The deck on another reading, which is taken for certain."""
        numbered = [*self.numbered_entries(), *reading.added.items()]
        numbered.sort(key=lambda pair: pair[0])
        entries = []
        line_numbers = []
        for line, entry in numbered:
            if line in reading.counts:
                entry = replace(entry, count=reading.counts[line])
            if line in reading.zones:
                entry = entry.moved_to(reading.zones[line])
            if entry.count:
                entries.append(entry)
                line_numbers.append(line)
        return self._replace(entries=entries, line_numbers=line_numbers, doubts=())

    def entries_of_skipped_lines(self) -> Iterator[Entry]:
        """The cards that only another reading has."""
        for doubt in self.doubts:
            for reading in doubt.other_readings:
                yield from reading.added.values()

    def likely_doubts(self) -> list[Doubt]:
        return [doubt for doubt in self.doubts if not doubt.is_remote]

    def doubt_notes(self) -> list[str]:
        """The doubts, for commands that give no verdict."""
        return [doubt.in_words() for doubt in self.likely_doubts()]

    def line_notes(self) -> list[str]:
        """The doubts and the notes on lines that are no card, for commands with no verdict."""
        messages = []
        for note in self.notes:
            if note.lines and not note.cards:
                messages.append(f"line {note.lines[0]}: {note.message}")
        return messages + self.doubt_notes()

    def zone_ids(self) -> list[str]:
        """The zones that hold cards, in the game's order, and then any that the game lacks."""
        used = dict.fromkeys(entry.zone for entry in self.entries)
        of_the_game = [zone for zone in self.game.zones if zone in used]
        others = [zone for zone in used if zone not in self.game.zones]
        return of_the_game + others
