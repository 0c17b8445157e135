"""A deck file that is being worked on. An edit gives a new `Draft`, and nothing is written until `save`."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from deckcli.base import files
from deckcli.base.errors import DeckcliError, UnreadableError
from deckcli.base.words import copies, fold
from deckcli.builder import rewriting
from deckcli.builder.change import Addition, Change
from deckcli.decklists import submissions
from deckcli.formats import FormatLayout, Rulebook
from deckcli.legality.deck_checker import Judge, Opened
from deckcli.model import Card, Deck, Entry, Ruleset, Submission, Verdict

Census = Counter[tuple[str, Card]]


def census(deck: Deck) -> Census:
    """The copies of each card in each zone."""
    counts: Census = Counter()
    for entry in deck.entries:
        counts[entry.zone, entry.card] += entry.count
    return counts


@dataclass(frozen=True)
class Draft:
    path: Path
    judge: Judge
    opened: Opened
    text: str
    """With `\\n` line ends."""
    original: bytes = b""
    """The file as it was read, which tells its encoding and line ends."""

    @classmethod
    def open(cls, path: Path, judge: Judge, ruleset: Ruleset | None = None) -> "Draft":
        return cls.of(submissions.single(str(path)), judge, ruleset)

    @classmethod
    def of(cls, submission: Submission, judge: Judge, ruleset: Ruleset | None = None) -> "Draft":
        path = Path(submission.source)
        try:
            data = submission.fetch()
            text = files.decode(data)
        except UnreadableError as error:
            raise error.at(path) from None
        text = text if text.strip() or not ruleset else f"{ruleset.game.zone(ruleset.game.main).heading}\n"
        return cls.of_text(path, text, judge, ruleset, data)

    @classmethod
    def of_text(cls, path: Path, text: str, judge: Judge, ruleset: Ruleset | None, original: bytes = b"") -> "Draft":
        return cls(path, judge, judge.read(submissions.of_text(str(path), text), ruleset), text, original)

    @property
    def deck(self) -> Deck:
        return self.opened.deck

    @property
    def ruleset(self) -> Ruleset:
        return self.opened.ruleset

    @property
    def book(self) -> Rulebook:
        return self.judge.referee(self.ruleset).book

    @property
    def layout(self) -> FormatLayout:
        return self.judge.library.layout(self.ruleset)

    @property
    def submission(self) -> Submission:
        return submissions.of_text(str(self.path), self.text)

    def verdict(self) -> Verdict:
        """As `check` would give it: a format that was a guess is guessed afresh."""
        with suppress(DeckcliError):
            if self.opened.format_from == "guess":
                return self.judge.verdict(self.judge.read(self.submission))
        return self.judge.verdict(self.opened)

    def added(self, card: Card, count: int = 1, zone: str | None = None, tags: tuple[str, ...] = ()) -> "Draft":
        """By default a card goes to the zone that it belongs in."""
        return self._changed(
            Change({}, [Addition(Entry(card, count, zone or self.layout.home(card), card.name, tags))])
        )

    def removed(self, card: Card, count: int = 1, zone: str | None = None, tags: tuple[str, ...] = ()) -> "Draft":
        """With `tags`, only copies that have them all are taken."""
        return self._changed(Change(self._taken(card, count, [zone] if zone else self._zones_from(card), tags), []))

    def moved(self, card: Card, count: int, to: str, origin: str | None = None, tags: tuple[str, ...] = ()) -> "Draft":
        zones = [origin] if origin else [zone for zone in self._zones_from(card) if zone != to]
        taken = self._taken(card, count, zones, tags)
        return self._changed(
            Change(taken, [Addition(replace(self.deck.entries[i], count=n, zone=to), i) for i, n in taken.items()])
        )

    def renamed(self, wrong: Card, card: Card) -> "Draft":
        """Put a card in the place of a name that could not be identified."""
        entries = {index: entry for index, entry in enumerate(self.deck.entries) if entry.card is wrong}

        def right(entry: Entry) -> Entry:
            home = self.layout.home(card)
            return Entry(card, entry.count, home if home in entry.zones else entry.zone, card.name, entry.tags)

        change = Change({i: e.count for i, e in entries.items()}, [Addition(right(e), i) for i, e in entries.items()])
        return self._changed(change)

    def save(self) -> "Draft":
        """Write the file whole, in its own encoding and line ends, or leave it as it was."""
        if self.path.is_file() and self.path.read_bytes() != self.original:
            raise DeckcliError(f"{self.path} has changed since it was opened; nothing was written")
        encoding = files.encoding_of(self.original)
        before = self.original.decode(encoding, "replace")
        ending = re.search("\r\n|\r|\n", before)
        mark = "\ufeff" if before.startswith("\ufeff") else ""
        text = mark + self.text.replace("\n", ending[0] if ending else "\n")
        try:
            data = text.encode(encoding)
        except UnicodeEncodeError:  # Windows-1252 has no place for some names
            data = text.encode("utf-8-sig")
        files.write(self.path, data)
        return replace(self, original=data)

    def rewritten(self, texts: Iterable[str], expected: Census) -> "Draft":
        """The first of the texts that reads back as the expected cards, so that no edit can do more than it says."""
        for text in texts:
            with suppress(DeckcliError):
                again = Draft.of_text(self.path, text, self.judge, self.ruleset, self.original)
                if census(again.deck) == expected:
                    return replace(again, opened=self.opened._replace(deck=again.deck))
        raise DeckcliError(
            f"{self.path}: the change does not fit the way this list is written; `deckcli convert --to text` first"
        )

    def _zones_from(self, card: Card) -> list[str]:
        """A card is taken from its own zone before any other."""
        return list(dict.fromkeys([self.layout.home(card), *self.deck.zone_ids()]))

    def holding(self, card: Card, zone: str | None, tags: tuple[str, ...]) -> dict[int, int]:
        """The copies of a card in a zone, or in any, that have these tags, by the index of their entry."""
        wanted = set(map(fold, tags))
        return {
            index: entry.count
            for index, entry in enumerate(self.deck.entries)
            if entry.card is card and zone in (None, entry.zone) and wanted <= set(map(fold, entry.tags))
        }

    def _taken(self, card: Card, count: int, zones: list[str], tags: tuple[str, ...]) -> dict[int, int]:
        taken, owed = {}, count
        for zone in zones:
            for index, held in reversed(self.holding(card, zone, tags).items()):
                if owed:
                    taken[index] = min(owed, held)
                    owed -= taken[index]
        if owed:
            place = f"the {self.deck.game.zone(zones[0]).name}" if len(zones) == 1 else "the deck"
            name = card.name + (f" [{', '.join(tags)}]" if tags else "")
            raise DeckcliError(f"{place} has {copies(count - owed) if count > owed else 'no copy'} of {name} to take")
        return taken

    def _changed(self, change: Change) -> "Draft":
        if lone := re.search(r"(?m)^ *[xX×] ?\d+ *$", self.text):
            line = self.text.count("\n", 0, lone.start()) + 1
            raise DeckcliError(f"{self.path}:{line}: put this count on its card's line first; `deckcli fmt` does")
        expected = census(self.deck)
        for index, count in change.taken.items():
            expected[self.deck.entries[index].zone, self.deck.entries[index].card] -= count
        for entry, _ in change.added:
            expected[entry.zone, entry.card] += entry.count
        edited = self.rewritten(rewriting.attempts(self.text, self.deck, self.layout, change), +expected)
        recounted = rewriting.with_true_headings(edited.text, self.deck, edited.deck)
        return edited if recounted == edited.text else edited.rewritten([recounted, edited.text], +expected)
