"""Turns a decklist into a deck of cards, with a note for whatever is not read as it stands."""

from deckcli.base.errors import UnreadableError
from deckcli.base.memo import Memo
from deckcli.base.words import join_words
from deckcli.decklists.heading_counts import miscount_notes
from deckcli.decklists.identification import CardIdentifier, PoolForReading
from deckcli.decklists.readings import parse_card_line
from deckcli.decklists.skipping import LineSkipper
from deckcli.model import Deck, Decklist, Entry, Finding, reading_note


class Resolver:
    """Resolves decklists for one format, remembering every line that it has seen."""

    def __init__(self, card_pool: PoolForReading) -> None:
        self._card_pool = card_pool
        self._game = card_pool.catalogue.game
        self._identifiers = Memo[tuple[str, ...], CardIdentifier](
            lambda headed_zones: CardIdentifier(card_pool, headed_zones)
        )

    def resolve(self, source: str, decklist: Decklist) -> Deck:
        identifier = self._identifiers[tuple(decklist.headings)]
        entries: list[Entry] = []
        try:
            # The 8,000-deck benchmarks need this loop to run in C.
            entries.extend(map(identifier.entries.__getitem__, decklist.card_lines))
        except UnreadableError as error:
            failed_line = decklist.line_numbers[len(entries)]
            raise UnreadableError(error.cause, failed_line) from None

        # Positional for the same benchmarks.
        deck = Deck(source, self._game, entries, decklist.line_numbers, decklist, decklist.notes)
        if decklist.doubts:
            deck = deck._replace(doubts=decklist.doubts)
        if decklist.ids_only and identifier.entries_needing_notes.isdisjoint(entries):
            return deck
        return self._with_notes(deck)

    def resolve_line(self, text: str, zone: str | None = None) -> Entry:
        """One line on its own: in the given zone, or else in the one that its card belongs in."""
        headed_zones = tuple(self._game.zones) if zone else ()
        return self._identifiers[headed_zones].entries[parse_card_line(text, zone)]

    def spelling(self, entry: Entry) -> str:
        """The shortest name that is read back as this card in its zone."""
        card = entry.card
        if not card.known:
            return entry.written
        read_back = self.resolve_line(f"1 {card.name}", entry.zone)
        if read_back.card is card and not read_back.alternative:
            return card.name
        return card.key

    def _with_notes(self, whole_deck: Deck) -> Deck:
        """The deck without its skipped lines, and with all of its notes in the order of lines."""
        deck = self._without_skipped_lines(whole_deck)
        notes = list(deck.notes)
        notes.extend(miscount_notes(whole_deck))
        notes.extend(_remark_notes(deck))
        notes.extend(_placement_notes(deck))
        notes.sort(key=lambda note: min(note.lines, default=0))
        return deck._replace(notes=notes)

    def _without_skipped_lines(self, deck: Deck) -> Deck:
        skipper = LineSkipper(deck, self._card_pool)
        entries = []
        line_numbers = []
        notes = list(deck.notes)
        card_lines = deck.decklist.card_lines
        for card_line, entry, line in zip(card_lines, deck.entries, deck.line_numbers, strict=True):
            note = skipper.skip_note(card_line, entry, line)
            if note:
                notes.append(note)
            else:
                entries.append(entry)
                line_numbers.append(line)
        return deck._replace(entries=entries, line_numbers=line_numbers, notes=notes)


def _remark_notes(deck: Deck) -> list[Finding]:
    """One note for all the lines that share a remark."""
    lines_by_remark: dict[str, list[int]] = {}
    for line, entry in deck.numbered_entries():
        if entry.remark:
            lines_by_remark.setdefault(entry.remark, []).append(line)

    notes = []
    for remark, lines in lines_by_remark.items():
        distinct_lines = dict.fromkeys(lines)
        notes.append(reading_note(remark, *distinct_lines))
    return notes


def _placement_notes(deck: Deck) -> list[Finding]:
    """One note for each zone that cards are sorted into."""
    names_by_zone: dict[str, list[str]] = {}
    lines_by_zone: dict[str, list[int]] = {}
    for line, entry in deck.numbered_entries():
        if entry.sorted_into_zone:
            names_by_zone.setdefault(entry.zone, []).append(entry.card.name)
            lines_by_zone.setdefault(entry.zone, []).append(line)

    notes = []
    for zone_id in names_by_zone:
        zone = deck.game.zone(zone_id)
        names = list(dict.fromkeys(names_by_zone[zone_id]))
        lines = dict.fromkeys(lines_by_zone[zone_id])
        verb = "is" if len(names) == 1 else "are"
        message = f"{join_words(names, most=3)} {verb} placed in the {zone.name}"
        if not deck.decklist.ids_only:
            message += f", as the list has no {zone.heading} heading"
        notes.append(reading_note(message, *lines)._replace(cards=names))
    return notes
