"""Finds the card and the number of each entry of a ban list, and keeps track of what is left."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from deckcli.base.memo import Memo
from deckcli.base.words import clipped, fold
from deckcli.cards.sources.yugioh.ban_list_files import ListFile, UpstreamSeries
from deckcli.cards.sources.yugioh.joining import JoinedCards
from deckcli.cards.sources.yugioh.known_cards import KnownCard
from deckcli.cards.sources.yugioh.yaml_yugi import RUSH_VARIANT, SKILL_VARIANT, UpstreamCard

_COPIES_BY_WORD = {"forbidden": 0, "banned": 0, "limited": 1, "semilimited": 2, "unlimited": 3}
_MOST_COPIES = 3
_MOST_POINTS = 1000
_MOST_DIGITS = 12
_ARTWORK_SLACK = 10
"""An unknown id less than this above a card's is taken for its artwork."""

Numbers = Mapping[str, int]
"""The copies allowed, or the points, by catalogue key."""


@dataclass
class ListEntries:
    numbers: dict[str, int] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)
    """The entries that cannot be applied, as they are written."""
    in_doubt: set[str] = field(default_factory=set)
    """The keys of the cards that may be more restricted than `numbers` says."""
    missing_cards: list[str] = field(default_factory=list)
    """Cards that the list restricts, and that the card data has lost."""


def loosened(series: UpstreamSeries, before: Numbers, after: Numbers) -> list[str]:
    """The cards that `after` restricts less."""
    if series.gives_points:
        return [key for key, points in before.items() if after.get(key, 0) < points]
    return [key for key, copies in before.items() if after.get(key, _MOST_COPIES) > copies]


class EntryReader:
    """Reads the ban lists of Rush Duel, or else those of the other formats."""

    def __init__(self, joined: JoinedCards, is_rush: bool) -> None:
        self._is_rush = is_rush
        self._known = joined.known_cards
        self._cards = [card for card in joined.cards if self._may_be_listed(card)]
        self._cards_by_key = {card.record.key: card for card in self._cards}
        self._keys_by_alias = Memo(self._search_aliases)
        self._keys_by_konami_id: defaultdict[int, list[str]] = defaultdict(list)
        for card in self._cards:
            if card.konami_id:
                self._keys_by_konami_id[card.konami_id].append(card.record.key)
        for card in self._cards:
            if card.stated_konami_id and card.stated_konami_id not in self._known:
                self._keys_by_konami_id.setdefault(card.stated_konami_id, [card.record.key])

    def read(self, series: UpstreamSeries, file: ListFile) -> ListEntries:
        entries = ListEntries()
        for written, value in file.entries:
            keys = self._keys_of(written, entries)
            number = _number_of(series, value)
            if len(keys) == 1 and number is not None:
                self._add(entries, keys[0], number)
            else:
                entries.unread.append(clipped(f"{written}: {json.dumps(value)}"))
                entries.in_doubt.update(keys)
        return entries

    def by_current_keys(self, numbers: Numbers) -> dict[str, int]:
        """A bundled list's numbers, under the names that its cards have now."""
        return {self._renamed.get(key, key): number for key, number in numbers.items()}

    def cards_of(self, keys: Iterable[str]) -> list[UpstreamCard]:
        return [self._cards_by_key[key] for key in keys if key in self._cards_by_key]

    def statuses(self, series: UpstreamSeries) -> dict[str, int]:
        """The copies that the cards' own records allow now. Only the TCG and the OCG have them."""
        copies = {}
        for card in self._cards:
            status = card.statuses.get(series.name)
            if status and fold(status) in _COPIES_BY_WORD:
                copies[card.record.key] = _COPIES_BY_WORD[fold(status)]
        return copies

    def _may_be_listed(self, card: UpstreamCard) -> bool:
        variant = card.record.variant
        is_rush = variant.startswith(RUSH_VARIANT)
        return is_rush == self._is_rush and not variant.startswith(SKILL_VARIANT)

    def _add(self, entries: ListEntries, key: str, number: int) -> None:
        if entries.numbers.setdefault(key, number) != number:
            del entries.numbers[key]
            entries.unread.append(f"{key}: two different numbers")
            entries.in_doubt.add(key)
        entries.in_doubt.update(self._doubles.get(key, ()))

    def _keys_of(self, written: str, entries: ListEntries) -> list[str]:
        """The cards that an entry may mean. Those that it is confused with go in `entries`."""
        konami_id = _whole_number(written)
        if konami_id is None:
            return self._keys_by_name.get(fold(written)) or self._keys_by_alias[written]
        if konami_id in self._keys_by_konami_id:
            return self._keys_by_konami_id[konami_id]

        known_card = self._known.get(konami_id)
        if known_card and bool(known_card.variant) == self._is_rush:
            entries.missing_cards.append(known_card.name)
            entries.in_doubt.update(self._stand_ins(known_card))
            return [known_card.key]  # the key of its starter card, if it has one
        entries.in_doubt.update(card.record.key for card in self._cards if not card.konami_id)
        return []

    def _stand_ins(self, missing: KnownCard) -> list[str]:
        """The cards that a missing card's name or passcode would be taken for."""
        keys = list(self._keys_by_alias[missing.name])
        if missing.passcode:
            just_below = range(missing.passcode - _ARTWORK_SLACK + 1, missing.passcode + 1)
            keys.extend(card.record.key for card in self._cards if card.passcode in just_below)
        return keys

    @cached_property
    def _doubles(self) -> dict[str, set[str]]:
        """By key, the other cards that have a card's name or passcode, and may be taken for it."""
        doubles: defaultdict[str, set[str]] = defaultdict(set)
        first_holders: dict[int, str] = {}
        for card in self._cards:
            record = card.record
            if record.variant not in ("", RUSH_VARIANT) and record.counts_as:
                doubles[record.key].add(record.counts_as)
                if self._is_rush:  # both are variants, so a typed name may mean either
                    doubles[record.counts_as].add(record.key)
            for card_id in record.ids:
                holder = first_holders.setdefault(card_id, record.key)
                if holder != record.key:
                    doubles[record.key].add(holder)
                    doubles[holder].add(record.key)
        return doubles

    @cached_property
    def _renamed(self) -> dict[str, str]:
        renamed = {}
        for card in self._cards:
            if card.is_known and card.konami_id:
                renamed[self._known[card.konami_id].key] = card.record.key
        return renamed

    @cached_property
    def _keys_by_name(self) -> dict[str, list[str]]:
        """As in a deck, a name that two cards have means the older one."""
        keys: dict[str, list[str]] = {}
        for card in self._cards:
            record = card.record
            if record.variant in ("", RUSH_VARIANT):
                keys.setdefault(fold(record.name), []).append(record.key)
        for known_card in self._known.values():  # its record may be missing, or renamed
            if bool(known_card.variant) == self._is_rush:
                key = self._renamed.get(known_card.key, known_card.key)
                keys.setdefault(fold(known_card.name), [key])
        return keys

    def _search_aliases(self, name: str) -> list[str]:
        """Each name is searched for, as an index of all translations would take too much memory."""
        return [card.record.key for card in self._cards if name in card.record.aliases]


def _number_of(series: UpstreamSeries, value: object) -> int | None:
    number = _whole_number(str(value).removesuffix(".0"))
    if number is None and isinstance(value, str) and not series.gives_points:
        return _COPIES_BY_WORD.get(fold(value))
    most = _MOST_POINTS if series.gives_points else _MOST_COPIES
    if number is None or number > most:
        return None
    return number


def _whole_number(text: str) -> int | None:
    digits = text.strip()
    if digits.isascii() and digits.isdigit() and len(digits) <= _MOST_DIGITS:
        return int(digits)
    return None
