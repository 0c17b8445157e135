"""A format on one day: the list in force with the format's own layers over it, by catalogue key."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import NamedTuple

from deckcli.base.memo import Memo
from deckcli.base.words import did_you_mean
from deckcli.formats.ban_lists import BanListLookup
from deckcli.formats.card_pool import CardPool
from deckcli.model import Card, Entry, Restrictions, SharedLimit

UNLIMITED = 10**9


class Limit(NamedTuple):
    copies: int
    origin: str
    """Which list or format set it, as words that end a sentence."""


class FormatOnDate:
    def __init__(
        self, card_pool: CardPool, day: date, ban_list_lookup: BanListLookup | None
    ) -> None:
        """`in_force` is None for a format that has no dated lists."""
        self.card_pool = card_pool
        self.format = format = card_pool.format
        self.day = day
        self.ban_list_lookup = ban_list_lookup
        self.ban_list = ban_list_lookup.ban_list if ban_list_lookup else None
        self.copies = UNLIMITED if format.copies is None else format.copies
        self.limits: dict[str, Limit] = {}
        self.points: dict[str, int] = {}
        self.shared_limits: dict[str, SharedLimit] = {}
        self.whitelists: list[set[str]] = []
        self.excluded: set[str] = set()
        self.already_released: set[str] = set()
        if self.ban_list and self.ban_list.restrictions:
            ban_list = self.ban_list.restrictions._replace(cap=format.copies)
            self._apply(
                ban_list, f"on the list of {self.ban_list.effective}", (), format.forbidden_copies
            )
        if self.ban_list or not ban_list_lookup:
            self._drop_shared()
        for layer in format.own_lists:
            self._apply(
                layer,
                f"in {layer.document.path.stem if layer.document else format.id}",
                ("list",),
                0,
            )
        card_pool.confirm_names()

        self.allowed_copies = Memo(self._allowance)
        """The copies allowed of a card, by itself."""
        self.why_not_in_pool = Memo(self._exclusion)
        """Why a card is not in the pool, as words that follow its name, or nothing."""
        self.is_misplaced = Memo[Entry, bool](
            lambda entry: entry.card.known and not card_pool.admits(entry.zone, entry.card)
        )

    @property
    def list_date(self) -> date | None:
        return self.ban_list.effective if self.ban_list else None

    def status(self, card: Card) -> str:
        """A card's standing in a few words, for tables."""
        if self.why_not_in_pool[card]:
            return "not in pool"
        if (allowed := self.allowed_copies[card]) == 0:
            return "banned"
        marks = [f"limit {allowed}"] if allowed != self.copies else []
        marks += [
            f"shares {pool.max}" for pool in self.shared_limits.values() if card.key in pool.cards
        ]
        marks += [f"{self.points[card.key]} points"] if self.points.get(card.key) else []
        return ", ".join(marks) or (
            "no list" if self.ban_list_lookup and not self.ban_list else "legal"
        )

    def _apply(
        self, layer: Restrictions, origin: str, place: tuple[str, ...], banned_copies: int
    ) -> None:
        document = layer.document

        def keys(names: Iterable[str], *table: str) -> list[str]:
            return [
                self.card_pool.key_of(name, document, (*place, *table)) if document else name
                for name in names
            ]

        def numbers(entries: Mapping[str, int], table: str) -> dict[str, int]:
            found: dict[str, int] = {}
            for key, (name, number) in zip(keys(entries, table), entries.items(), strict=True):
                if document and table == "limits" and key in banned:
                    raise document.error(
                        [*place, table, name], "this card is both banned and limited"
                    )
                if document and found.get(key, number) != number:
                    raise document.error(
                        [*place, table, name], "this card is here twice, with different numbers"
                    )
                found[key] = number
            return found

        banned = set(keys(layer.banned, "banned"))
        cap = UNLIMITED if layer.cap is None else layer.cap
        self.limits.update(dict.fromkeys(banned, Limit(min(banned_copies, cap), origin)))
        for key, copies in numbers(layer.limits, "limits").items():
            self.limits[key] = Limit(min(copies, cap), origin if copies <= cap else "")
        self.points.update(numbers(layer.points, "points"))
        for name, pool in layer.shared.items():
            self.shared_limits[name] = SharedLimit(
                pool.max, dict.fromkeys(keys(pool.cards, "shared", name)).keys()
            )
        self.whitelists += [set(keys(layer.only, "only"))] if layer.only is not None else []
        self.excluded.update(keys(layer.exclude, "exclude"))
        self.already_released.update(keys(layer.already_released, "already_released"))

    def _drop_shared(self) -> None:
        written = {
            name
            for document in self.format.documents
            for name in document.data.get("list", {}).get("shared", {})
        }
        for name in self.format.dropped_shared:
            if self.shared_limits.pop(name, None) is None and name not in written:
                problem = "no inherited list has this shared limit" + did_you_mean(
                    name, self.shared_limits
                )
                raise self.format.documents[-1].error(["drop", f"list.shared.{name}"], problem)

    def _allowance(self, card: Card) -> int:
        if limit := self.limits.get(card.key):
            return limit.copies
        # An unknown card may be one that is allowed more copies than the rest.
        return (
            self.copies
            if card.known
            else max([self.copies, *(limit.copies for limit in self.limits.values())])
        )

    def _exclusion(self, card: Card) -> str:
        format = self.format
        if card.key in self.excluded:
            return f"is left out of {format.id}"
        if not card.known:
            return ""
        if pool := self.card_pool.failed_pool(card):
            return f"is not in {format.id}, which has only {pool.description or f'cards that match `{pool.query}`'}"
        if any(card.key not in whitelist for whitelist in self.whitelists):
            return f"is not among the cards that {format.id} lists"
        return (
            ""
            if card.key in self.already_released
            else self.why_too_new(card.fields.get(format.game.release_field))
        )

    def why_too_new(self, released: object) -> str:
        """Why a card with this release date, or with none, is not in the pool."""
        format = self.format
        if format.released_by and (not released or str(released) > format.released_by.isoformat()):
            when = f"was released on {released}" if released else "has no known release date"
            return f"{when}, and {format.id} has only cards out by {format.released_by}"
        if format.release_dates and released and str(released) > self.day.isoformat():
            return f"was released on {released}, after the deck's date, {self.day}"
        return ""
