"""Turns a decklist into a deck of cards, with a note for whatever was not read as it stands."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from deckcli.base.errors import UnreadableError
from deckcli.base.memo import Memo
from deckcli.base.words import join_words, pluralize, quoted
from deckcli.decklists.identification import Identifier, PoolForReading
from deckcli.decklists.readings import card_line
from deckcli.model import Deck, Decklist, Entry, Finding, HeadingCount, reading_note


class Resolver:
    """Resolves lists for one format, remembering every line that it has seen."""

    def __init__(self, card_pool: PoolForReading) -> None:
        self._card_pool = card_pool
        self._game = card_pool.catalogue.game
        self._identifiers = Memo[tuple[str, ...], Identifier](
            lambda headings: Identifier(card_pool, headings)
        )

    def resolve(self, source: str, decklist: Decklist) -> Deck:
        identifier = self._identifiers[tuple(decklist.headings)]
        entries: list[Entry] = []
        try:
            entries.extend(map(identifier.entries.__getitem__, decklist.card_lines))
        except UnreadableError as error:
            raise UnreadableError(error.cause, decklist.line_numbers[len(entries)]) from None
        deck = Deck(source, self._game, entries, decklist.line_numbers, decklist, decklist.notes)
        if decklist.ids_only and identifier.remarkable.isdisjoint(entries):
            return deck
        skipped = dict(self._skipped(deck))
        kept = [
            (line, entry)
            for index, (line, entry) in enumerate(deck.numbered_entries())
            if index not in skipped
        ]
        notes = [
            *decklist.notes,
            *skipped.values(),
            *_miscounts(deck),
            *self._remarks(kept, decklist),
        ]
        notes.sort(key=lambda finding: min(finding.lines, default=0))
        return deck._replace(
            entries=[entry for _, entry in kept],
            line_numbers=[line for line, _ in kept],
            notes=notes,
        )

    def entry(self, text: str, zone: str | None = None) -> Entry:
        """One line on its own: under its zone's heading, or else sorted into the zone that it belongs in."""
        headings = tuple(self._game.zones) if zone else ()
        return self._identifiers[headings].entries[card_line(text, zone)]

    def spelling(self, entry: Entry) -> str:
        """The shortest name that is read back as this card in its zone."""
        card = entry.card
        if not card.known:
            return entry.written
        again = self.entry(f"1 {card.name}", entry.zone)
        return card.name if again.card is card and not again.alternative else card.key

    def _skipped(self, deck: Deck) -> Iterator[tuple[int, Finding]]:
        """The lines that are no cards of the deck."""
        card_lines = deck.decklist.card_lines
        above = [e for m, e in zip(card_lines, deck.entries, strict=True) if m.role == "title"]
        # One card's name above the list is a title. Two, even with one misspelt, are cards.
        titles = [
            entry
            for entry in above
            if entry.card.known and not self._game.zone(entry.zone).holds_one_card
        ]
        titles += (
            [entry for entry in above if not entry.card.known and self._is_near(entry)]
            if titles
            else []
        )
        # An unknown line above a list that lacks its one special card may be that card.
        used = {entry.zone for entry in deck.entries}
        lacking = {
            zone.id for zone in self._card_pool.zones.values() if zone.holds_one_card and zone.min
        } - used
        # A card among the lines without a count shows that this list leaves counts out.
        countless = any(
            m.role == "maybe-title" and e.card.known
            for m, e in zip(card_lines, deck.entries, strict=True)
        )
        for index, (line, entry) in enumerate(deck.numbered_entries()):
            role, text = card_lines[index].role, quoted(card_lines[index].readings[0].name)
            if not entry.count:
                yield index, reading_note(f"{text} has no copies, and is skipped", line)
            elif role == "title" and entry.card.known:
                if titles == [entry] and entry.count == 1:
                    yield (
                        index,
                        reading_note(
                            f"{text} is read as a title, not as the card; to play it, move it down",
                            line,
                        ),
                    )
            elif entry in titles or (
                entry.may_be_no_card
                and self._may_be_in(entry, lacking.intersection(entry.possible_zones))
            ):
                continue
            elif role == "title" or (
                role == "maybe-title"
                and entry.may_be_no_card
                and not countless
                and self._is_title(entry, deck)
            ):
                yield index, reading_note(f"{text} is read as a title, and skipped", line)

    def _may_be_in(self, entry: Entry, zones: set[str]) -> bool:
        if not zones:
            return False
        card_pool, catalogue = self._card_pool, self._card_pool.catalogue
        near = (catalogue.card(found.key) for found in catalogue.suggester.near(entry.written))
        return not catalogue.complete or any(card_pool.zone_for(card) in zones for card in near)

    def _is_near(self, entry: Entry) -> bool:
        return self._card_pool.catalogue.suggester.is_close(entry.written)

    def _is_title(self, entry: Entry, deck: Deck) -> bool:
        if self._is_near(entry):
            return False
        # Without every card at hand, the line may be just the card that a short deck lacks.
        size = sum(
            other.count
            for other in deck.entries
            if other.zone == self._game.main_zone and not other.may_be_no_card
        )
        main = self._card_pool.zones.get(self._game.main_zone)
        return self._card_pool.catalogue.complete or not main or size != main.min - 1

    def _remarks(self, rows: Sequence[tuple[int, Entry]], decklist: Decklist) -> Iterator[Finding]:
        remarks: dict[str, list[int]] = {}
        moved: dict[str, list[tuple[int, Entry]]] = {}
        for line, entry in rows:
            if entry.remark:
                remarks.setdefault(entry.remark, []).append(line)
            if entry.sorted_into_zone:
                moved.setdefault(entry.zone, []).append((line, entry))
        for remark, lines in remarks.items():
            yield reading_note(remark, *dict.fromkeys(lines))
        for zone_id, group in moved.items():
            zone = self._game.zone(zone_id)
            names = list({entry.card.name: None for _, entry in group})
            message = f"{join_words(names, most=3)} {'is' if len(names) == 1 else 'are'} placed in the {zone.name}"
            message += (
                f", as the list has no {zone.heading} heading" if not decklist.ids_only else ""
            )
            yield reading_note(message, *{line: None for line, _ in group})._replace(cards=names)


def heading_sizes(deck: Deck) -> list[tuple[HeadingCount, int]]:
    """Each heading that states a size, with the cards that are really under it."""
    counts = dict(zip(deck.line_numbers, (entry.count for entry in deck.entries), strict=True))
    before = [0, *accumulate(counts.get(line, 0) for line in deck.decklist.line_numbers)]
    return [
        (
            heading_count,
            before[heading_count.card_lines.stop] - before[heading_count.card_lines.start],
        )
        for heading_count in deck.decklist.heading_counts
    ]


def _miscounts(deck: Deck) -> Iterator[Finding]:
    for heading_count, size in heading_sizes(deck):
        if size != heading_count.stated_size:
            yield reading_note(
                f"the heading says {pluralize(heading_count.stated_size, 'card')}, and its lines hold {size}",
                heading_count.line,
            )
