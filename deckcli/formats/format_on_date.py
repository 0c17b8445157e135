"""A format on one day: the ban list in force, with the format's own `[list]` tables over it."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import NamedTuple

from deckcli.base.memo import Memo
from deckcli.base.words import did_you_mean
from deckcli.formats.ban_lists import BanListLookup
from deckcli.formats.card_pool import CardPool
from deckcli.model import BanList, Card, Entry, Restrictions, SharedLimit

UNLIMITED = 10**9


class CardLimit(NamedTuple):
    copies: int
    origin: str
    """Which ban list or format set it, as words that end a sentence."""


class FormatOnDate:
    """Cards are given by catalogue key in all of its attributes."""

    def __init__(
        self, card_pool: CardPool, day: date, ban_list_lookup: BanListLookup | None
    ) -> None:
        """`ban_list_lookup` is None for a format that has no dated ban lists."""
        self.card_pool = card_pool
        self.format = card_pool.format
        self.day = day
        self.ban_list_lookup = ban_list_lookup
        self.ban_list = ban_list_lookup.ban_list if ban_list_lookup else None
        self.default_copies = UNLIMITED if self.format.copies is None else self.format.copies
        """The copies allowed of a card that has no limit of its own."""
        self.limits: dict[str, CardLimit] = {}
        self.points: dict[str, int] = {}
        self.shared_limits: dict[str, SharedLimit] = {}
        self.whitelists: list[set[str]] = []
        """Each `only` of the format's files. A card must be in all of them."""
        self.excluded: set[str] = set()
        self.already_released: set[str] = set()
        self.is_past = day < (card_pool.catalogue.as_of or date.today())
        """Whether the card data is newer than the day, and so may have cards not out on it."""
        self.refused_by_date: set[Card] = set()
        """Of the cards that `why_not_in_pool` has been asked about: those that a date keeps out."""
        self.undated: set[Card] = set()
        """Of the same cards: those that are let in on a past day for want of a release date."""
        self.cards_in_doubt: set[str] = set()
        """Those that a faulty ban list may restrict."""

        if self.ban_list:
            self._apply_ban_list(self.ban_list)
        if not self.lacks_ban_list:
            self._drop_shared_limits()
        for own_list in self.format.own_lists:
            self._apply_own_list(own_list)
        card_pool.confirm_names()

        self.allowed_copies = Memo(self._allowed_copies)
        """The copies allowed of a card, leaving shared limits aside."""
        self.why_not_in_pool = Memo(self._why_not_in_pool)
        """Why a card is not in the pool, as words that follow its name. Empty if it is."""
        self.is_misplaced = Memo(self._is_misplaced)
        """Whether an entry's card is in a zone that does not admit it."""

    @property
    def list_date(self) -> date | None:
        return self.ban_list.effective if self.ban_list else None

    @property
    def lacks_ban_list(self) -> bool:
        """Whether the format has dated ban lists, and none is known for the day."""
        return self.ban_list_lookup is not None and self.ban_list is None

    def most_copies_of_any_card(self) -> int:
        """A card's own limit may be above the format's `copies`."""
        most = self.default_copies
        for limit in self.limits.values():
            most = max(most, limit.copies)
        return most

    def status(self, card: Card) -> str:
        """A card's standing in a few words, for tables."""
        if self.why_not_in_pool[card]:
            return "not in pool"
        allowed = self.allowed_copies[card]
        if allowed == 0:
            return "banned"
        restrictions = []
        if allowed != self.default_copies:
            restrictions.append(f"limit {allowed}")
        for shared_limit in self.shared_limits.values():
            if card.key in shared_limit.cards:
                restrictions.append(f"shares {shared_limit.max}")
        if self.points.get(card.key):
            restrictions.append(f"{self.points[card.key]} points")
        if restrictions:
            return ", ".join(restrictions)
        if card.key in self.cards_in_doubt:
            return "unclear"
        return "no list" if self.lacks_ban_list else "legal"

    def is_too_new(self, released: object) -> bool:
        """Whether a card with this release date, or with none, is kept out of the pool by that."""
        if self._is_after_the_last_day(released):
            return True
        return bool(self.format.release_dates and released and str(released) > self.day.isoformat())

    def release_source(self, card: Card) -> str:
        """Who gives a card's release date, as exactly as the card data says. It may be empty."""
        field = self.format.game.fields[self.format.game.release_field]
        if field.source_field in card.fields:
            return card.value_text(field.source_field)
        if not field.source:
            return ""
        if self.card_pool.catalogue.store_of(card).meta["kind"] == "own":
            return "your own card data"
        return f"{field.source} (this card data does not name the set)"

    def _apply_ban_list(self, ban_list: BanList) -> None:
        if ban_list.restrictions is None:
            return
        self.cards_in_doubt.update(ban_list.restrictions.in_doubt)
        self._apply(
            ban_list.restrictions._replace(cap=self.format.copies),
            origin=f"on the list of {ban_list.effective}",
            place=(),
            copies_if_banned=self.format.forbidden_copies,
        )

    def _apply_own_list(self, own_list: Restrictions) -> None:
        document = own_list.document
        format_id = document.path.stem if document else self.format.id
        # An event's file has its entries at the top, and a format's in a table.
        place = ("list",) if document in self.format.documents else ()
        self._apply(own_list, origin=f"in {format_id}", place=place, copies_if_banned=0)

    def _apply(
        self, layer: Restrictions, origin: str, place: tuple[str, ...], copies_if_banned: int
    ) -> None:
        """Lay entries over those so far. `place` is the table that has them in their file."""
        cap = UNLIMITED if layer.cap is None else layer.cap
        banned = set(self._keys(layer, layer.banned, (*place, "banned")))
        ban = CardLimit(min(copies_if_banned, cap), origin)
        self.limits.update(dict.fromkeys(banned, ban))

        limits = self._numbers_by_key(layer, layer.limits, (*place, "limits"), banned=banned)
        for key, copies in limits.items():
            if copies <= cap:
                self.limits[key] = CardLimit(copies, origin)
            else:
                self.limits[key] = CardLimit(cap, origin="")  # the format's `copies` sets this one

        points = self._numbers_by_key(layer, layer.points, (*place, "points"), banned=set())
        self.points.update(points)

        for name, shared_limit in layer.shared.items():
            keys = self._keys(layer, shared_limit.cards, (*place, "shared", name))
            ordered_set = dict.fromkeys(keys).keys()
            self.shared_limits[name] = SharedLimit(shared_limit.max, ordered_set)

        if layer.only is not None:
            self.whitelists.append(set(self._keys(layer, layer.only, (*place, "only"))))
        self.excluded.update(self._keys(layer, layer.exclude, (*place, "exclude")))
        self.already_released.update(
            self._keys(layer, layer.already_released, (*place, "already_released"))
        )

    def _keys(self, layer: Restrictions, names: Iterable[str], place: tuple[str, ...]) -> list[str]:
        if not layer.document:
            return list(names)
        return [self.card_pool.key_of(name, layer.document, place) for name in names]

    def _numbers_by_key(
        self,
        layer: Restrictions,
        numbers_by_name: Mapping[str, int],
        place: tuple[str, ...],
        banned: set[str],
    ) -> Mapping[str, int]:
        """A file can name one card in two ways, so contradictions only show among the keys."""
        if not layer.document:
            return numbers_by_name
        keys = self._keys(layer, numbers_by_name, place)
        numbers: dict[str, int] = {}
        for key, (name, number) in zip(keys, numbers_by_name.items(), strict=True):
            if key in banned:
                raise layer.document.error([*place, name], "this card is both banned and limited")
            if numbers.get(key, number) != number:
                problem = "this card is here twice, with different numbers"
                raise layer.document.error([*place, name], problem)
            numbers[key] = number
        return numbers

    def _drop_shared_limits(self) -> None:
        """Remove the ban list's shared limits that the format drops."""
        names_in_files: set[str] = set()
        for document in self.format.documents:
            names_in_files.update(document.data.get("list", {}).get("shared", {}))
        for name in self.format.dropped_shared:
            if name in self.shared_limits:
                del self.shared_limits[name]
            elif name not in names_in_files:
                hint = did_you_mean(name, self.shared_limits)
                problem = f"neither the ban list nor a parent has this shared limit{hint}"
                raise self.format.documents[-1].error(["drop", f"list.shared.{name}"], problem)

    def _allowed_copies(self, card: Card) -> int:
        if card.key in self.limits:
            return self.limits[card.key].copies
        if card.known:
            return self.default_copies
        # An unknown card may be one that is allowed more copies than the rest.
        return self.most_copies_of_any_card()

    def _why_not_in_pool(self, card: Card) -> str:
        format = self.format
        if card.key in self.excluded:
            return f"is left out of {format.id}"
        if not card.known:
            return ""
        failed = self.card_pool.failed_pool_query(card)
        if failed:
            pool_in_words = failed.description or f"cards that match `{failed.query}`"
            return f"is not in {format.id}, which has only {pool_in_words}"
        for whitelist in self.whitelists:
            if card.key not in whitelist:
                return f"is not on the list of cards that {format.id} allows"
        if card.key in self.already_released:
            return ""
        released = card.fields.get(format.game.release_field)
        if self.is_too_new(released):
            self.refused_by_date.add(card)
            return self._why_too_new(card, released)
        if not released and self.is_past and self._goes_by_release_dates():
            self.undated.add(card)
        return ""

    def _goes_by_release_dates(self) -> bool:
        """False too if the last sync got no dates at all, which one note says for every card."""
        release_field = self.format.game.release_field
        if not release_field or not self.format.release_dates:
            return False
        synced = self.card_pool.catalogue.synced
        return not synced or release_field not in synced.meta["omits"]

    def _why_too_new(self, card: Card, released: object) -> str:
        format = self.format
        when = "has no known release date"
        if released:
            when = f"was released on {released}"
            source = self.release_source(card)
            if source:
                when += f" according to {source}"
        if self._is_after_the_last_day(released):
            return f"{when}, and {format.id} has only cards out by {format.released_by}"
        return f"{when}, after the deck's date, {self.day}"

    def _is_after_the_last_day(self, released: object) -> bool:
        """A card with no date is not in a pool that ends on a day."""
        last_day = self.format.released_by
        if not last_day:
            return False
        return not released or str(released) > last_day.isoformat()

    def _is_misplaced(self, entry: Entry) -> bool:
        return entry.card.known and not self.card_pool.admits(entry.zone, entry.card)
