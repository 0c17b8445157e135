"""Decides which of a decklist's card lines are no cards of the deck after all.

The text syntax marks the lines that may be a title, going by where they stand. The last word is
spoken here, where the cards are known.
"""

from functools import cached_property

from deckcli.base.words import quoted
from deckcli.decklists.identification import PoolForReading
from deckcli.model import CardLine, Deck, Entry, Finding, Role, reading_note


def title_note(title: str, line: int) -> Finding:
    return reading_note(f"{quoted(title)} is read as a title, and skipped", line)


def without_skipped_lines(deck: Deck, card_pool: PoolForReading) -> Deck:
    """`deck` has an entry for every card line. Each one that goes leaves a note."""
    skipper = _LineSkipper(deck, card_pool)
    entries = []
    line_numbers = []
    notes = list(deck.notes)
    card_lines = deck.decklist.card_lines
    for card_line, entry, line in zip(card_lines, deck.entries, deck.line_numbers, strict=True):
        is_plain_card = entry.count and card_line.role == "card"
        note = None if is_plain_card else skipper.skip_note(card_line, entry, line)
        if note:
            notes.append(note)
        else:
            entries.append(entry)
            line_numbers.append(line)
    return deck._replace(entries=entries, line_numbers=line_numbers, notes=notes)


class _LineSkipper:
    """Looks at a deck that still has an entry for every card line."""

    def __init__(self, deck: Deck, card_pool: PoolForReading) -> None:
        self._deck = deck
        self._game = deck.game
        self._card_pool = card_pool
        self._catalogue = card_pool.catalogue

    def skip_note(self, card_line: CardLine, entry: Entry, line: int) -> Finding | None:
        """The note that says why a line is skipped, or None for a line that stays."""
        text = card_line.readings[0].name
        if not entry.count:
            return reading_note(f"{quoted(text)} has no copies, and is skipped", line)
        if entry.card.known:
            if card_line.role == "title" and self._is_title_named_after_card(entry):
                advice = "to play it, move it down"
                message = f"{quoted(text)} is read as a title, not as the card; {advice}"
                return reading_note(message, line)
        elif self._is_unknown_line_a_title(card_line.role, entry):
            return title_note(text, line)
        return None

    def _is_title_named_after_card(self, entry: Entry) -> bool:
        """One card's name above the first heading is a title. Two are cards."""
        return self._cards_above_first_heading == [entry]

    def _is_unknown_line_a_title(self, role: Role, entry: Entry) -> bool:
        if role not in ("title", "maybe-title"):
            return False
        if entry in self._cards_above_first_heading or self._may_be_missing_special_card(entry):
            return False
        if role == "title":
            return True
        if not entry.may_be_no_card or self._leaves_counts_out:
            return False
        return not self._is_near_a_name(entry) and not self._may_be_obscure_card(entry)

    @cached_property
    def _cards_above_first_heading(self) -> list[Entry]:
        """The known cards there and, if there are any, the lines that seem to be misspelt ones."""
        above = self._entries_with_role("title")
        cards = []
        for entry in above:
            if entry.card.known and not self._game.zone(entry.zone).holds_one_card:
                cards.append(entry)
        if not cards:
            return []
        misspelt = [
            entry for entry in above if not entry.card.known and self._is_near_a_name(entry)
        ]
        return cards + misspelt

    @cached_property
    def _leaves_counts_out(self) -> bool:
        """A known card among the top lines without a count shows that the others may be cards."""
        return any(entry.card.known for entry in self._entries_with_role("maybe-title"))

    @cached_property
    def _empty_special_zones(self) -> set[str]:
        """The zones that need their one card, such as a Skill, and lack it."""
        used_zones = {entry.zone for entry in self._deck.entries}
        zones = set()
        for zone in self._card_pool.zones.values():
            if zone.holds_one_card and zone.min and zone.id not in used_zones:
                zones.add(zone.id)
        return zones

    def _may_be_missing_special_card(self, entry: Entry) -> bool:
        """An unknown line above a decklist that lacks its one special card may be that card."""
        zones = self._empty_special_zones.intersection(entry.possible_zones)
        if not entry.may_be_no_card or not zones:
            return False
        if not self._catalogue.has_all_like(entry.written):
            return True
        if zones & self._card_pool.heading_reader.zones_named_in(entry.written):  # `My skill is`
            return True
        for suggestion in self._catalogue.suggester.near(entry.written):
            if self._card_pool.zone_for(self._catalogue.card(suggestion.key)) in zones:
                return True
        return False

    def _may_be_obscure_card(self, unknown: Entry) -> bool:
        """Without every card at hand, a line may be just the card that a short deck lacks."""
        main_zone = self._card_pool.zones.get(self._game.main_zone)
        if self._catalogue.has_all_like(unknown.written) or not main_zone:
            return False
        size = 0
        for entry in self._deck.entries:
            if entry.zone == self._game.main_zone and not entry.may_be_no_card:
                size += entry.count
        return size == main_zone.min - 1

    def _is_near_a_name(self, entry: Entry) -> bool:
        return self._catalogue.suggester.is_close(entry.written)

    def _entries_with_role(self, role: Role) -> list[Entry]:
        pairs = zip(self._deck.decklist.card_lines, self._deck.entries, strict=True)
        return [entry for card_line, entry in pairs if card_line.role == role]
