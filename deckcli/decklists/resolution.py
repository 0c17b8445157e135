"""Turns a decklist into a deck of cards, with a note for whatever is not read as it stands."""

from operator import attrgetter

from deckcli.base.errors import UnreadableError
from deckcli.base.memo import Memo
from deckcli.base.words import join_words
from deckcli.decklists.heading_counts import miscount_notes
from deckcli.decklists.identification import CardIdentifier, PoolForReading
from deckcli.decklists.readings import parse_card_line
from deckcli.model import MOST_USUAL_COPIES, Deck, Decklist, Entry, Finding, reading_note

_KNOWN_HEADINGS = frozenset({"zone", "group"})
_USUAL_COUNTS = frozenset(range(1, MOST_USUAL_COPIES + 1))

# Every typed decklist of a large event is tested with these getters, which run in C.
_kind_of = attrgetter("kind")
_role_of = attrgetter("role")
_remark_of = attrgetter("remark")
_is_sorted_into_zone = attrgetter("sorted_into_zone")
_count_of = attrgetter("count")
_is_known = attrgetter("card.known")

_MOST_LINES_READ_THOROUGHLY = 2000
_LEAST_SIZE_OF_TWO_DECKS = 1.8
"""As a multiple of the smallest Main Deck."""


class Resolver:
    """Resolves decklists for one format, remembering every line that it has seen."""

    def __init__(self, card_pool: PoolForReading) -> None:
        self._card_pool = card_pool
        self._game = card_pool.catalogue.game
        self._identifiers = Memo[tuple[str, ...], CardIdentifier](
            lambda headed_zones: CardIdentifier(card_pool, headed_zones)
        )
        self._quick_identifiers = Memo[tuple[str, ...], CardIdentifier](
            lambda headed_zones: CardIdentifier(card_pool, headed_zones, is_thorough=False)
        )

    def resolve(self, source: str, decklist: Decklist) -> Deck:
        identifiers = self._identifiers
        if len(decklist.card_lines) > _MOST_LINES_READ_THOROUGHLY:
            identifiers = self._quick_identifiers
        identifier = identifiers[tuple(decklist.headings)]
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
        if decklist.notes and decklist.ids_only and self._has_cards_for_two_decks(deck):
            from deckcli.decklists.layout import with_doubt_of_several_decks

            deck = with_doubt_of_several_decks(deck, self._card_pool)
        needing_notes = identifier.entries_needing_notes
        if decklist.ids_only and (not needing_notes or needing_notes.isdisjoint(entries)):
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
        if _is_plainly_written(whole_deck) and not self._may_be_several_decks(whole_deck):
            notes = [*whole_deck.notes, *miscount_notes(whole_deck)]
            return whole_deck._replace(notes=_in_order_of_lines(notes))

        deck = self._without_lines_that_are_no_cards(whole_deck)
        notes = [*deck.notes, *miscount_notes(deck), *_remark_notes(deck), *_placement_notes(deck)]
        deck = deck._replace(notes=_in_order_of_lines(notes))
        if not any(map(_remark_of, deck.entries)):
            return deck
        from deckcli.decklists.line_doubts import with_line_doubts

        return with_line_doubts(deck)

    def _may_be_several_decks(self, deck: Deck) -> bool:
        """A heading that comes twice leaves a note, or makes more headings than there are zones."""
        may_repeat_heading = deck.notes or len(deck.decklist.dividers) > len(self._card_pool.zones)
        return bool(may_repeat_heading) and self._has_cards_for_two_decks(deck)

    def _has_cards_for_two_decks(self, deck: Deck) -> bool:
        """Each may be a few cards short."""
        main_zone = self._card_pool.zones.get(self._game.main_zone)
        size = sum(map(_count_of, deck.entries))
        return main_zone is not None and size > _LEAST_SIZE_OF_TWO_DECKS * main_zone.min

    def _without_lines_that_are_no_cards(self, whole_deck: Deck) -> Deck:
        from deckcli.decklists.skipping import without_skipped_lines

        is_typed = whole_deck.decklist.syntax == "text"
        has_only_known_cards = all(map(_is_known, whole_deck.entries))
        if whole_deck.decklist.ids_only or (has_only_known_cards and not is_typed):
            return without_skipped_lines(whole_deck, self._card_pool)
        from deckcli.decklists.layout import read_layout

        return read_layout(whole_deck, self._card_pool)


def _is_plainly_written(deck: Deck) -> bool:
    """Whether it has only known headings and cards, and so nothing that its layout could say."""
    decklist = deck.decklist
    entries = deck.entries
    return (
        _KNOWN_HEADINGS.issuperset(map(_kind_of, decklist.dividers))
        and _USUAL_COUNTS.issuperset(map(_count_of, entries))
        and all(map(_is_known, entries))
        and not any(map(_remark_of, entries))
        and not any(map(_is_sorted_into_zone, entries))
        and "title" not in map(_role_of, decklist.card_lines)
        and "[2]" not in decklist.text  # which may number a card's copies
        and "(2)" not in decklist.text
    )


def _in_order_of_lines(notes: list[Finding]) -> list[Finding]:
    return sorted(notes, key=lambda note: min(note.lines, default=0))


def _remark_notes(deck: Deck) -> list[Finding]:
    """One note for all the lines that share a remark, unless a doubt says how they are read."""
    lines_by_remark: dict[str, list[int]] = {}
    for line, entry in deck.numbered_entries():
        if entry.remark:
            lines_by_remark.setdefault(entry.remark, []).append(line)

    notes = []
    for remark, lines in lines_by_remark.items():
        distinct_lines = tuple(dict.fromkeys(lines))
        if all(tuple(doubt.lines) != distinct_lines for doubt in deck.doubts):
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
