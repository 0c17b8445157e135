"""A collection in JSON: its cards count wherever they are, under whatever keys."""

from deckcli.base import limits, progress
from deckcli.base.errors import UnreadableError
from deckcli.base.words import fold
from deckcli.decklists.collection.tally import READING, Tally, too_large
from deckcli.decklists.column_names import speaks_of_owned_copies
from deckcli.decklists.syntaxes.json import cards
from deckcli.decklists.syntaxes.json.cards import CardObject, JsonObject
from deckcli.decklists.syntaxes.json.loading import LineFinder, load
from deckcli.decklists.syntaxes.json.unused_keys import CardKeys

_KEYS_OF_CARD_LISTS = ("cards", "zones", "items", "collection", "data", "entries")
_KEYS_OF_NO_CARDS = ("schema", "version", "headers", "tags", "count", "total", "size", "id")
_KEYS_OF_UNOWNED_CARDS = ("wishlist", "wants", "wanted", "wantlist")


def read_json(text: str, tally: Tally) -> None:
    if sum(text.count(mark) for mark in "{[,") > limits.SHEET_CELLS:
        raise too_large()
    reader = _JsonReader(LineFinder(text), tally)
    reader.read(load(text), depth=0)
    reader.card_keys.refuse_possible_counts()


class _JsonReader:
    def __init__(self, line_finder: LineFinder, tally: Tally) -> None:
        self._line_finder = line_finder
        self._tally = tally
        self._rows = 0
        self.card_keys = CardKeys(tally.heading_reader)

    def read(self, value: object, depth: int) -> None:
        if depth > limits.NESTING:
            raise UnreadableError(f"this JSON is nested deeper than the limit of {limits.NESTING}")
        is_one_key = isinstance(value, dict) and len(value) == 1 and not depth
        if isinstance(value, dict) and (is_one_key or self._has_list_of_cards(value)):
            self._read_keys(value, depth)
            return
        card = cards.card_object(value)
        if card and not self._is_named_group(card):
            self._read_card(value, card)
        elif not card and depth and isinstance(value, dict) and cards.count_keys(value):
            self._read_card(value, None)  # it has lost its name
        elif isinstance(value, dict):
            self._read_keys(value, depth)
        elif isinstance(value, list):
            for item in progress.track(value, READING):
                self.read(item, depth + 1)
        else:
            self._read_card(value, None)

    def _has_list_of_cards(self, keys: JsonObject) -> bool:
        """Then its `name` is a deck's or a binder's."""
        for key, value in keys.items():
            if not isinstance(value, list | dict):
                continue
            if fold(key) in _KEYS_OF_CARD_LISTS or self._tally.heading_reader.zone_named(key):
                return True
        return False

    def _is_named_group(self, card: CardObject) -> bool:
        """`{"name": "Blue binder", "pages": [...]}` or `{"Blue binder": {"Sangan": 3}}`."""
        find_cards = self._tally.heading_reader.find_cards
        if card.counts or any(find_cards(name) for name in card.names):
            return False
        keys = card.other_keys
        return any(isinstance(value, list) or find_cards(key) for key, value in keys.items())

    def _read_keys(self, keys: JsonObject, depth: int) -> None:
        for key, value in keys.items():
            if fold(key) in _KEYS_OF_NO_CARDS + _KEYS_OF_UNOWNED_CARDS:
                continue
            is_count = cards.number_in(value) is not None
            is_card = bool(self._tally.heading_reader.find_cards(key))
            if is_count or (is_card and not isinstance(value, list)):
                self._read_card(key if value is True else None, cards.card_under_name(key, value))
            elif is_card:
                for printing in value:
                    self._read_card(None, cards.card_under_name(key, printing))
            elif isinstance(value, list | dict):
                self.read(value, depth + 1)

    def _read_card(self, value: object, card: CardObject | None) -> None:
        self._rows += 1
        if self._rows > limits.SHEET_ROWS:
            raise too_large()
        line = self._line_finder.line_of(card.names[-1] if card else value)
        try:
            if card:
                card = _with_owned_count(card)
                self._tally.add(card.names, cards.count_of(card))
                self.card_keys.add(card, line)
            else:
                self._tally.add_line(line, cards.card_line_of(value, None, None))
        except UnreadableError as error:
            self._tally.add_unread(line, error.cause)


def _with_owned_count(card: CardObject) -> CardObject:
    """`owned` holds the copies even beside `count`, or says whether there are any."""
    for key, value in card.other_keys.items():
        if (value is False or type(value) is int) and speaks_of_owned_copies(key):
            return card._replace(counts={key: int(value)})
    return card
