"""A deck file that is being worked on. An edit gives a new `Draft`, and nothing is written until `save`."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from deckcli.base import files
from deckcli.base.errors import DeckcliError, UnreadableError
from deckcli.base.words import copies_text, fold
from deckcli.builder import rewriting
from deckcli.builder.change import Addition, Change
from deckcli.decklists import submissions
from deckcli.formats import CardPool, FormatOnDate
from deckcli.formats.deck_reader import OpenedDeck
from deckcli.legality import DeckChecker
from deckcli.model import Card, Deck, Entry, Format, Submission, Verdict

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
    checker: DeckChecker
    opened: OpenedDeck
    text: str
    """With `\\n` line ends."""
    original: bytes = b""
    """The file as it was read, which tells its encoding and line ends."""

    @classmethod
    def open(cls, path: Path, checker: DeckChecker, format: Format | None = None) -> "Draft":
        return cls.of(submissions.single(str(path)), checker, format)

    @classmethod
    def of(
        cls, submission: Submission, checker: DeckChecker, format: Format | None = None
    ) -> "Draft":
        path = Path(submission.source)
        try:
            data = submission.read_bytes()
            text = files.decode(data)
        except UnreadableError as error:
            raise error.at(path) from None
        text = (
            text
            if text.strip() or not format
            else f"{format.game.zone(format.game.main_zone).heading}\n"
        )
        return cls.of_text(path, text, checker, format, data)

    @classmethod
    def of_text(
        cls,
        path: Path,
        text: str,
        checker: DeckChecker,
        format: Format | None,
        original: bytes = b"",
    ) -> "Draft":
        return cls(
            path,
            checker,
            checker.reader.read(submissions.of_text(str(path), text), format),
            text,
            original,
        )

    @property
    def deck(self) -> Deck:
        return self.opened.deck

    @property
    def format(self) -> Format:
        return self.opened.format

    @property
    def format_on_date(self) -> FormatOnDate:
        return self.checker.format_checker(self.format).format_on_date

    @property
    def card_pool(self) -> CardPool:
        return self.checker.formats.card_pool(self.format)

    @property
    def submission(self) -> Submission:
        return submissions.of_text(str(self.path), self.text)

    def verdict(self) -> Verdict:
        """As `check` would give it: a format that was a guess is guessed afresh."""
        with suppress(DeckcliError):
            if self.opened.format_from == "guess":
                return self.checker.verdict(self.checker.reader.read(self.submission))
        return self.checker.verdict(self.opened)

    def added(
        self, card: Card, count: int = 1, zone: str | None = None, tags: tuple[str, ...] = ()
    ) -> "Draft":
        """By default a card goes to the zone that it belongs in."""
        return self._changed(
            Change(
                {},
                [
                    Addition(
                        Entry(card, count, zone or self.card_pool.zone_for(card), card.name, tags)
                    )
                ],
            )
        )

    def removed(
        self, card: Card, count: int = 1, zone: str | None = None, tags: tuple[str, ...] = ()
    ) -> "Draft":
        """With `tags`, only copies that have them all are taken."""
        return self._changed(
            Change(self._taken(card, count, [zone] if zone else self._zones_from(card), tags), [])
        )

    def moved(
        self, card: Card, count: int, to: str, origin: str | None = None, tags: tuple[str, ...] = ()
    ) -> "Draft":
        zones = [origin] if origin else [zone for zone in self._zones_from(card) if zone != to]
        taken = self._taken(card, count, zones, tags)
        return self._changed(
            Change(
                taken,
                [
                    Addition(replace(self.deck.entries[i], count=n, zone=to), i)
                    for i, n in taken.items()
                ],
            )
        )

    def renamed(self, wrong: Card, card: Card) -> "Draft":
        """Put a card in the place of a name that could not be identified."""
        entries = {
            index: entry for index, entry in enumerate(self.deck.entries) if entry.card is wrong
        }

        def right(entry: Entry) -> Entry:
            home = self.card_pool.zone_for(card)
            return Entry(
                card,
                entry.count,
                home if home in entry.possible_zones else entry.zone,
                card.name,
                entry.tags,
            )

        change = Change(
            {i: e.count for i, e in entries.items()},
            [Addition(right(e), i) for i, e in entries.items()],
        )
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
                again = Draft.of_text(self.path, text, self.checker, self.format, self.original)
                if census(again.deck) == expected:
                    return replace(again, opened=self.opened._replace(deck=again.deck))
        raise DeckcliError(
            f"{self.path}: the change does not fit the way this list is written; `deckcli convert --to text` first"
        )

    def _zones_from(self, card: Card) -> list[str]:
        """A card is taken from its own zone before any other."""
        return list(dict.fromkeys([self.card_pool.zone_for(card), *self.deck.zone_ids()]))

    def holding(self, card: Card, zone: str | None, tags: tuple[str, ...]) -> dict[int, int]:
        """The copies of a card in a zone, or in any, that have these tags, by the index of their entry."""
        wanted = set(map(fold, tags))
        return {
            index: entry.count
            for index, entry in enumerate(self.deck.entries)
            if entry.card is card
            and zone in (None, entry.zone)
            and wanted <= set(map(fold, entry.tags))
        }

    def _taken(
        self, card: Card, count: int, zones: list[str], tags: tuple[str, ...]
    ) -> dict[int, int]:
        taken, owed = {}, count
        for zone in zones:
            for index, held in reversed(self.holding(card, zone, tags).items()):
                if owed:
                    taken[index] = min(owed, held)
                    owed -= taken[index]
        if owed:
            place = f"the {self.deck.game.zone(zones[0]).name}" if len(zones) == 1 else "the deck"
            name = card.name + (f" [{', '.join(tags)}]" if tags else "")
            raise DeckcliError(
                f"{place} has {copies_text(count - owed) if count > owed else 'no copy'} of {name} to take"
            )
        return taken

    def _changed(self, change: Change) -> "Draft":
        if lone := re.search(r"(?m)^ *[xX×] ?\d+ *$", self.text):
            line = self.text.count("\n", 0, lone.start()) + 1
            raise DeckcliError(
                f"{self.path}:{line}: put this count on its card's line first; `deckcli fmt` does"
            )
        expected = census(self.deck)
        for index, count in change.taken.items():
            expected[self.deck.entries[index].zone, self.deck.entries[index].card] -= count
        for entry, _ in change.added:
            expected[entry.zone, entry.card] += entry.count
        edited = self.rewritten(
            rewriting.attempts(self.text, self.deck, self.card_pool, change), +expected
        )
        recounted = rewriting.with_true_headings(edited.text, self.deck, edited.deck)
        return (
            edited
            if recounted == edited.text
            else edited.rewritten([recounted, edited.text], +expected)
        )
