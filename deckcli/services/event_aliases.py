"""A judge's readings of unknown card names: finding the names, and recording an alias."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from deckcli.base import locks
from deckcli.base.errors import DeckcliError
from deckcli.base.words import join_words, quoted
from deckcli.builder.naming import card_by_short_name
from deckcli.cards.catalogue.lookup import alias_key
from deckcli.events import aliases
from deckcli.events.event import FILE_NAME, Event, find_event
from deckcli.events.likely_cards import LikelyCards
from deckcli.events.lock import is_locked
from deckcli.events.lock_writing import add_card_to_lock
from deckcli.formats import CardPool
from deckcli.model import Card, Entry, Outcome, Verdict
from deckcli.services.events import open_event


class UnknownName(NamedTuple):
    name: str
    decklist_count: int
    suggestions: Sequence[str]


class ChangedVerdict(NamedTuple):
    source: str
    before: Outcome
    after: Outcome


class RecordedAliases(NamedTuple):
    aliases: dict[str, str]
    """A card's key, by the name that now stands for it."""
    changed_verdicts: Sequence[ChangedVerdict]
    written: Sequence[Path]
    warnings: Sequence[str]
    card_data: Sequence[Mapping[str, object]]


class RefusedAliasError(DeckcliError):
    """The name cannot be an alias, or the card is not known. Nothing has been written."""


class AliasRecorder:
    """Writes each alias as soon as it is given, and then tells what they have changed."""

    def __init__(self, event: Event) -> None:
        self._event = event
        self._aliases: dict[str, str] = {}
        self._written: dict[Path, None] = {}
        # Without the aliases so far, so that one of them may be given another card.
        self._workspace, plain_checker = open_event(event._replace(aliases={}))
        self._card_pool = plain_checker.format_on_date.card_pool
        self._verdicts_before = self._check(event)

    def unknown_names(self) -> list[UnknownName]:
        """The names in the field that an alias could settle, the commonest first."""
        decklist_counts: Counter[str] = Counter()
        entries: dict[str, Entry] = {}
        for verdict in self._verdicts_before:
            in_this_deck = {alias_key(entry.written): entry for entry in _unknown_entries(verdict)}
            decklist_counts.update(in_this_deck.keys())
            entries = in_this_deck | entries

        decks = [verdict.deck for verdict in self._verdicts_before if verdict.deck]
        likely_cards = LikelyCards(decks, self._card_pool)
        names = []
        for key, decklist_count in decklist_counts.most_common():
            entry = entries[key]
            if not aliases.why_no_alias(entry.written, self._card_pool):
                suggestions = likely_cards.names_for(entry)
                names.append(UnknownName(entry.written, decklist_count, suggestions))
        return names

    def record(self, name: str, card_name: str) -> Card:
        name = name.strip()
        problem = aliases.why_no_alias(name, self._card_pool)
        if problem:
            raise RefusedAliasError(problem)
        card = _find_card(card_name.strip(), self._card_pool, self._cards_in_decks())

        with locks.changing(self._event.document.path):
            aliases.write_alias(self._event, name, card.key)
            self._aliases[name] = card.key
            self._written[self._event.document.path] = None
            if self._event.lock_path.exists():
                self._lock_card(card)
        return card

    def outcome(self) -> RecordedAliases:
        """Checks every decklist again, with the aliases."""
        card_data = self._workspace.card_data()
        if not self._aliases:
            return RecordedAliases(
                aliases={}, changed_verdicts=[], written=[], warnings=[], card_data=card_data
            )
        before = {verdict.source: verdict for verdict in self._verdicts_before}
        changes = []
        warnings = []
        for verdict in self._check(find_event(self._event.document.path)):
            earlier = before.get(verdict.source, verdict)
            if verdict.verdict != earlier.verdict:
                changes.append(ChangedVerdict(verdict.source, earlier.verdict, verdict.verdict))
            if _hides_new_error(earlier, verdict):
                warnings.append(
                    f"{verdict.source} has a new fault, but its ruling lists no findings and so "
                    f"covers all; take that ruling out of {FILE_NAME}, or rule again"
                )
        if not self._card_pool.catalogue.complete:
            warnings.append(
                "without the whole catalogue, a real card's name may have been taken for an "
                "unknown one; `deckcli event check` will say so after `deckcli db sync`"
            )
        return RecordedAliases(self._aliases, changes, list(self._written), warnings, card_data)

    def _cards_in_decks(self) -> list[Card]:
        cards: dict[str, Card] = {}
        for verdict in self._verdicts_before:
            if verdict.deck:
                cards.update({card.key: card for card in verdict.deck.all_cards() if card.known})
        return list(cards.values())

    def _lock_card(self, card: Card) -> None:
        """Else the alias would work only where there is a catalogue."""
        _, checker = open_event(self._event._replace(aliases={}))  # with the lock as it is now
        card_pool = checker.format_on_date.card_pool
        card = card_pool.catalogue.card(card.key)
        if not is_locked(card, card_pool.catalogue):
            add_card_to_lock(self._event, card, checker.format_on_date)
            self._written[self._event.lock_path] = None

    @staticmethod
    def _check(event: Event) -> list[Verdict]:
        _, checker = open_event(event)
        return checker.check_all()


def record_alias(event: Event, name: str, card_name: str) -> RecordedAliases:
    """Have a name read as a card in all of an event's decklists."""
    recorder = AliasRecorder(event)
    recorder.record(name, card_name)
    return recorder.outcome()


def _unknown_entries(verdict: Verdict) -> list[Entry]:
    if not verdict.deck:
        return []
    return [entry for entry in verdict.deck.entries if not entry.card.known and not entry.aside]


def _find_card(card_name: str, card_pool: CardPool, in_decks: Sequence[Card]) -> Card:
    catalogue = card_pool.catalogue
    keys = catalogue.find_loosely(card_name).keys
    if not keys:
        keys = _keys_by_short_name(card_name, card_pool, in_decks)
    if not keys:
        near_names = [quoted(near.key) for near in catalogue.suggester.near(card_name)[:3]]
        advice = catalogue.missing_card_advice
        if near_names:
            advice = f"did you mean {join_words(near_names, 'or')}?"
        raise RefusedAliasError(f"no known card is named {quoted(card_name)}; {advice}")

    keys = card_pool.likeliest_keys(keys)
    if len(keys) > 1:
        choices = join_words([quoted(key) for key in keys], "or")
        raise RefusedAliasError(f"several cards have this name; write {choices}")
    card = catalogue.card(keys[0])
    if not card_pool.has_needed_fields(card):
        problem = f"the card data lacks what {card_pool.format.id} asks of {card.name}"
        raise RefusedAliasError(f"{problem}; {catalogue.missing_field_advice(card)}")
    return card


def _keys_by_short_name(name: str, card_pool: CardPool, in_decks: Sequence[Card]) -> list[str]:
    try:
        card = card_by_short_name(name, card_pool, in_decks)
    except DeckcliError as error:
        raise RefusedAliasError(str(error)) from None
    return [card.key] if card else []


def _hides_new_error(before: Verdict, after: Verdict) -> bool:
    if not after.ruling or after.ruling.findings is not None or not after.legal:
        return False
    return any(fault.severity == "error" and fault not in before.faults for fault in after.faults)
