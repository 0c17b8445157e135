"""A format laid over a catalogue: its cards and zones, which are the same on every date."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from deckcli.base import limits, places
from deckcli.base.documents import Document, KeyPath
from deckcli.base.errors import DeckcliError
from deckcli.base.memo import Memo
from deckcli.base.words import join_words, quoted
from deckcli.cards import query
from deckcli.cards.catalogue import Catalogue
from deckcli.decklists import HeadingReader, Resolver
from deckcli.model import Card, Format, PoolQuery

_MOST_NAMES_REPORTED = 50
_MOST_CHARS_SEARCHED_FOR_LINES = 100_000_000
"""How many unknown names get a suggestion, which is slow to find, and a place in the error."""
_QUERY_KEYS = ("where", "needs", "each", "unless", "admits", "shared_exempt", "shared_unconfirmed")


class WrittenQuery(NamedTuple):
    """A query in a format file."""

    document: Document
    key: Sequence[str]
    text: str


class CardPool:
    def __init__(self, format: Format, catalogue: Catalogue) -> None:
        self.format = format
        self.catalogue = catalogue
        self.game = format.game
        self.zones = format.zones
        self.zones_in_play = [zone.id for zone in self.zones.values() if not zone.is_reserve]
        self.queries = Memo(self._parse_query)
        """Parsed queries, by their text."""
        self.matches: Memo[str, Memo[Card, bool]] = Memo(
            lambda text: Memo(self.queries[text].matches)
        )
        """Whether a card matches a query, by the query's text and then by the card."""
        self.unknown_name_messages: dict[str, None] = {}
        """A message for each name in the format that the catalogue lacks, as an ordered set."""
        self.resolver = Resolver(self)
        self.is_certainly_out = Memo(self._never_allows)
        """A quick test that loads no ban list: true only for a card that is certainly out."""

    @cached_property
    def heading_reader(self) -> HeadingReader:
        return HeadingReader(self.game, self._is_card_name, self._find_cards, self._zone_of_name)

    def failed_pool_query(self, card: Card) -> PoolQuery | None:
        """The first `pool` query that leaves the card out."""
        for pool_query in self.format.pool_queries:
            if not self.matches[pool_query.query][card]:
                return pool_query
        return None

    def contains(self, card: Card) -> bool:
        return self.failed_pool_query(card) is None

    def admits(self, zone: str, card: Card) -> bool:
        """Whether a card may be in a zone. The game answers for a zone that the format lacks."""
        zone_in_use = self.zones.get(zone) or self.game.zone(zone)
        return self.matches[zone_in_use.admits][card]

    def zone_for(self, card: Card) -> str:
        """The zone that a card goes in, or would if the format had a zone for its kind."""
        for zone in [*self.zones.values(), *self.game.zones.values()]:
            if not zone.is_reserve and self.matches[zone.admits][card]:
                return zone.id
        return self.game.main_zone

    def has_needed_fields(self, card: Card) -> bool:
        """Whether the card data has every field that the format's verdict rests on."""
        for price_field in self._needed_prices:
            if price_field not in card.fields:
                return False  # an unknown price may be any
        return self.needed_fields.isdisjoint(self.catalogue.omitted_fields(card))

    @cached_property
    def _needed_prices(self) -> list[str]:
        prices = [field.name for field in self.game.fields.values() if field.currency]
        return [name for name in prices if name in self.needed_fields]

    @cached_property
    def needed_fields(self) -> set[str]:
        """The fields that a verdict can depend on. Advice changes no verdict, so needs none."""
        format = self.format
        fields: set[str] = set()
        query_texts = [format.shared_exempt]
        query_texts.extend(pool_query.query for pool_query in format.pool_queries)
        for rule in format.rules:
            if rule.severity == "error":
                query_texts.append(rule.where)
                fields.update((rule.field, rule.per))
        query_texts.extend(zone.admits for zone in self.zones.values())
        for text in query_texts:
            fields.update(term.field for term in self.queries[text].terms())
        if format.released_by:
            fields.add(self.game.release_field)
        return fields

    def key_of(self, name: str, document: Document, place: KeyPath) -> str:
        """The catalogue key of a card that a format or a ban list names at `place` in a file.

        A typo must never unban a card, so an unknown name goes in `unknown_name_messages`.
        """
        keys = self.catalogue.find(name).keys
        if len(keys) > 1:
            keys = self.likeliest_keys(keys)
        if len(keys) > 1:
            choices = join_words([quoted(key) for key in keys], "or")
            raise document.error([*place, name], f"several cards have this name; write {choices}")
        if keys:
            return keys[0]
        if not _may_be_unknown(name, document):
            self._record_unknown_name(name, document, place)
        return self.catalogue.unknown_card(name).key

    def confirm_names(self) -> None:
        """Check the names in queries too, then fail if any name is certainly wrong."""
        for written in self.written_queries():
            for term in self.queries[written.text].terms():
                if term.field == "name" and term.operator == "=":
                    self._confirm_name_term(term, written)
        if self.unknown_name_messages and self.catalogue.complete:
            messages = list(self.unknown_name_messages)[:_MOST_NAMES_REPORTED]
            raise DeckcliError("\n".join(messages))

    def written_queries(self) -> Iterator[WrittenQuery]:
        for pool_query in self.format.pool_queries:
            yield WrittenQuery(pool_query.document, ["pool"], pool_query.query)
        for key, (value, document) in self.format.origins.items():
            if key[-1] in _QUERY_KEYS:
                yield WrittenQuery(document, key, value)

    def _parse_query(self, text: str) -> query.Query:
        return query.parse(text, self.game)

    def _is_card_name(self, line: str) -> bool:
        """A variant, such as `Grit (Skill)`, counts only in a format that has it."""
        for key in self.catalogue.find_name(line).keys:
            card = self.catalogue.card(key)
            if not _is_variant(card) or self.contains(card):
                return True
        return False

    def _find_cards(self, text: str) -> list[Card]:
        return [self.catalogue.card(key) for key in self.catalogue.find(text).keys]

    def _zone_of_name(self, name: str) -> str | None:
        keys = self.catalogue.find(name).keys
        if not keys:
            return None
        return self.zone_for(self.catalogue.card(keys[0]))

    def _never_allows(self, card: Card) -> bool:
        last_day = self.format.released_by
        has_exceptions = any(own_list.already_released for own_list in self.format.own_lists)
        if not last_day or has_exceptions:
            return not self.contains(card)
        released = card.fields.get(self.game.release_field)
        return released is None or str(released) > last_day.isoformat()

    def likeliest_keys(self, keys: Sequence[str]) -> list[str]:
        """Of several cards with one name, prefer those in the pool, then one that is no variant."""
        cards = [self.catalogue.card(key) for key in keys]
        cards = [card for card in cards if self.contains(card)] or cards
        cards = [card for card in cards if not _is_variant(card)] or cards
        return [card.key for card in cards]

    def _record_unknown_name(self, name: str, document: Document, place: KeyPath) -> None:
        names_so_far = len(self.unknown_name_messages)
        if names_so_far == limits.IMPORTED_CARDS:
            raise document.error(place, f"more than {names_so_far:,} of these cards are unknown")
        # Finding a name's line takes a pass over the file, so a huge file's later names get none.
        if names_so_far * len(document.text) > _MOST_CHARS_SEARCHED_FOR_LINES:
            document = document._replace(text="")
        message = document.describe([*place, name], self._unknown_name_problem(name))
        self.unknown_name_messages[message] = None

    def _unknown_name_problem(self, name: str) -> str:
        if self.catalogue.complete:
            problem = "there is no such card"
        else:
            problem = "deckcli does not have this card yet"
        if len(self.unknown_name_messages) < _MOST_NAMES_REPORTED:
            suggestions = self.catalogue.suggester.near(name)
            if suggestions:
                problem += f'; did you mean "{suggestions[0].key}"?'
        return problem

    def _confirm_name_term(self, term: query.Term, written: WrittenQuery) -> None:
        """`name=` matches no id, set number or alias, although a `[list]` takes those."""
        cards = [self.catalogue.card(key) for key in self.catalogue.find(term.operand).keys]
        if not cards:
            self.key_of(term.operand, written.document, written.key)  # records the unknown name
        elif not any(term.matches(card) for card in cards):
            problem = f"a query needs the card's own name: write {quoted(cards[0].name)}"
            raise written.document.error(written.key, problem)


def _is_variant(card: Card) -> bool:
    return card.key != card.name


def _may_be_unknown(name: str, document: Document) -> bool:
    """Whether a file may name a card that the catalogue lacks."""
    if name.isdecimal() and document.data.get("list", {}).get("allow_unknown_ids"):
        return True
    # A bundled ban list may be newer than the synced cards. A test checks its names instead.
    return places.is_bundled(document.path)
