"""A format's pool and zones over a catalogue: all of a format that does not change with the date."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from deckcli.base import places
from deckcli.base.documents import Document, Key
from deckcli.base.errors import DeckcliError
from deckcli.base.memo import Memo
from deckcli.base.words import join_words, quoted
from deckcli.cards import query
from deckcli.cards.catalogue import Catalogue
from deckcli.decklists import HeadingReader, Resolver
from deckcli.model import Card, Format, PoolQuery


class CardPool:
    def __init__(self, format: Format, catalogue: Catalogue) -> None:
        self.format = format
        self.catalogue = catalogue
        self.game = format.game
        self.zones = format.zones
        self.queries = Memo[str, query.Query](lambda text: query.parse(text, self.game))
        self.unconfirmed: dict[str, None] = {}
        """Messages about names in the format that only a complete catalogue could confirm."""
        self.resolver = Resolver(self)
        self.never_allows = Memo(self._never_allows)
        """Whether a card is out whatever the lists say, which is known without loading them."""

    @cached_property
    def heading_reader(self) -> HeadingReader:
        def is_card(line: str) -> bool:
            cards = map(self.catalogue.card, self.catalogue.find_name(line).keys)
            return any(card.key == card.name or self.contains(card) for card in cards)

        return HeadingReader(self.game, is_card)

    def failed_pool(self, card: Card) -> PoolQuery | None:
        return next(
            (
                pool
                for pool in self.format.pool_queries
                if not self.queries[pool.query].matches(card)
            ),
            None,
        )

    def contains(self, card: Card) -> bool:
        return self.failed_pool(card) is None

    def _never_allows(self, card: Card) -> bool:
        last_day = self.format.released_by
        if last_day and not any(layer.already_released for layer in self.format.own_lists):
            return str(card.fields.get(self.game.release_field, "never")) > last_day.isoformat()
        return not self.contains(card)

    def admits(self, zone: str, card: Card) -> bool:
        return self.queries[(self.zones.get(zone) or self.game.zone(zone)).admits].matches(card)

    def zone_for(self, card: Card) -> str:
        """The zone that a card goes in, or would if the format had room for its kind."""
        zones = [*self.zones.values(), *self.game.zones.values()]
        fitting = (
            zone.id
            for zone in zones
            if not zone.is_reserve and self.queries[zone.admits].matches(card)
        )
        return next(fitting, self.game.main_zone)

    def has_needed_fields(self, card: Card) -> bool:
        """Whether the card data has every field that the format's verdict rests on."""
        return self.needed_fields.isdisjoint(self.catalogue.omitted_fields(card))

    @cached_property
    def needed_fields(self) -> set[str]:
        format = self.format
        binding = [rule for rule in format.rules if rule.severity == "error"]
        texts = [
            format.shared_exempt,
            *(pool.query for pool in format.pool_queries),
            *(rule.where for rule in binding),
        ]
        texts += [zone.admits for zone in self.zones.values()]
        fields = {term.field for text in texts for term in self.queries[text].terms()}
        fields |= {field for rule in binding for field in (rule.field, rule.per)}
        return fields | ({self.game.release_field} if format.released_by else set())

    def key_of(self, name: str, document: Document, place: Key) -> str:
        """The catalogue key of a card that a format or a list names. A typo must never unban a card."""
        keys = self.catalogue.find(name).keys
        if len(keys) > 1:
            cards = [self.catalogue.card(key) for key in keys]
            cards = list(filter(self.contains, cards)) or cards
            keys = [card.key for card in cards if card.key == card.name] or [
                card.key for card in cards
            ]
        if len(keys) > 1:
            raise document.error(
                [*place, name], f"this could be {join_words(list(map(quoted, keys)), 'or')}"
            )
        if keys:
            return keys[0]
        # A bundled list may be newer than the synced cards; its names are tested before each release.
        by_number = name.isdecimal() and document.data.get("list", {}).get("allow_unknown_ids")
        if not by_number and not places.is_bundled(document.path):
            near = self.catalogue.suggester.near(name) if len(self.unconfirmed) < 50 else []
            problem = (
                "there is no such card"
                if self.catalogue.complete
                else "this card is not among those at hand"
            )
            message = document.describe(
                [*place, name], problem + (f'; did you mean "{near[0].key}"?' if near else "")
            )
            self.unconfirmed[message] = None
        return self.catalogue.unknown_card(name).key

    def confirm_names(self) -> None:
        """Check the names in queries too, then fail if any name in the format is certainly wrong."""
        for document, place, text in self.written_queries():
            for term in self.queries[text].terms():
                if term.field != "name" or term.operator != "=":
                    continue
                if not (
                    cards := list(map(self.catalogue.card, self.catalogue.find(term.operand).keys))
                ):
                    self.key_of(term.operand, document, place)
                elif not any(map(term.matches, cards)):
                    raise document.error(
                        place, f"a query needs the card's own name: write {quoted(cards[0].name)}"
                    )
        if self.unconfirmed and self.catalogue.complete:
            raise DeckcliError("\n".join(list(self.unconfirmed)[:50]))

    def written_queries(self) -> Iterator[tuple[Document, Sequence[str], str]]:
        for pool in self.format.pool_queries:
            yield pool.document, ["pool"], pool.query
        for key, (value, document) in self.format.origins.items():
            if key[-1] in ("where", "admits", "shared_exempt"):
                yield document, key, value
