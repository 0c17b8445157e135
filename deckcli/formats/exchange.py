"""Turns an `lflist.conf` list into a format file's contents, and a format into such a list."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from deckcli.base.errors import DeckcliError
from deckcli.base.words import counted, listed
from deckcli.formats import Rulebook
from deckcli.formats.lflist import LfList
from deckcli.model import Card, Game, Ruleset
from deckcli.services.workspace import Library

_EDOPRO_COPIES = 3
_WHITELIST_BELOW = 0.9
"""A pool with less than this share of the game's usual one is written card by card."""


class Imported(NamedTuple):
    data: dict[str, Any]
    warnings: list[str]


class Exported(NamedTuple):
    lflist: LfList
    names: dict[int, str]
    warnings: list[str]


def import_list(found: LfList, library: Library, parent: Ruleset | None) -> Imported:
    """Without a parent, the list gets the rules of the format that its cards point to, and any released card."""
    game = parent.game if parent else library.games.get("ygo")
    catalogue = library.catalogues[game.id]
    whitelist, points = "whitelist" in found.flags, "genesys" in found.flags
    counts: dict[str, int] = {}
    unknown = []
    for card_id, count in found.entries.items():
        keys = catalogue.numbered(card_id).keys
        key = keys[0] if keys else str(card_id)
        unknown += [] if keys else [key]
        # A whitelist allows one version of a card and bans the others; elsewhere a ban on one artwork is on all.
        counts[key] = (max if whitelist or points else min)(count, counts.get(key, count))
    allowed = [card for key, count in counts.items() if count and (card := catalogue.get(key))]
    base = parent or _likely_parent(library, game, allowed, points)
    data: dict[str, Any] = {"name": found.name, "extends": base.id}
    dropped: dict[str, object] = {"lists": base.lists, "list_date": base.list_date}
    if whitelist:  # it is the whole pool
        dropped |= {"pool": bool(base.pools), "released_by": base.released_by, "list": bool(base.layers)}
        data["release_dates"] = False
    elif not parent and base.id == game.default_format:  # nothing says which region the list is for
        dropped["pool"] = True
        data |= {"release_dates": False, "pool": "is:tcg or is:ocg"}
    data["drop"] = [key for key, inherited in dropped.items() if inherited]
    entries = dict(sorted(counts.items()))
    table: dict[str, Any] = {"allow_unknown_ids": bool(unknown)}
    if points:
        table["points"] = {key: count for key, count in entries.items() if count}
    else:
        table["banned"] = [key for key, count in entries.items() if not count]
        table["limits"] = {key: count for key, count in entries.items() if count and count != base.copies}
    if whitelist:
        table["only"] = list(entries)
    data["list"] = {key: value for key, value in table.items() if value or key == "only"}
    warning = f"{counted(len(unknown), 'id')} of no card at hand ({listed(unknown, most=3)}) will apply by number"
    return Imported(data, [warning + ("" if catalogue.complete else f"; {catalogue.advice}")] if unknown else [])


def _likely_parent(library: Library, game: Game, cards: list[Card], points: bool) -> Ruleset:
    usual = library.layout(library.formats.default(game))
    hinted = (name for name, query in game.likely.items() if any(map(usual.queries[query].matches, cards)))
    return library.formats.by_id("ygo-genesys" if points else next(hinted, usual.ruleset.id))


def export_list(book: Rulebook, library: Library, whitelist: bool = False) -> Exported:
    ruleset, catalogue = book.ruleset, book.layout.catalogue
    if not ruleset.game.id_name:
        raise DeckcliError(f"lflist.conf names cards by number, and {ruleset.game.name} cards have none")
    if book.in_force and not book.dated:
        raise DeckcliError(f"no {ruleset.id} list is known for {book.day}")
    usual = library.layout(library.formats.default(ruleset.game))
    cards = catalogue.cards()
    usual_cards = list(filter(usual.in_pool, cards))
    left_out = [card for card in usual_cards if book.exclusion[card]]
    whitelist = whitelist or len(left_out) > (1 - _WHITELIST_BELOW) * len(usual_cards)
    if whitelist and not catalogue.complete:
        raise DeckcliError(f"{ruleset.id} must be written card by card; {catalogue.advice}")

    def copies(card: Card) -> int:
        shared = (pool.max for pool in book.shared.values() if card.key in pool.cards)
        return 0 if book.exclusion[card] else min([_EDOPRO_COPIES, book.allowance[card], *shared])

    if book.points:
        values = {card: book.points[card.key] for card in cards if book.points.get(card.key)}
    elif whitelist:
        values = {card: copies(card) for card in cards if not book.exclusion[card]}
    else:
        relevant = [
            card for card in cards if book.layout.in_pool(card) or usual.in_pool(card) or card.key in book.limits
        ]
        values = {card: copies(card) for card in relevant if copies(card) < _EDOPRO_COPIES}
    ordered = sorted(values, key=lambda card: (values[card], card.name))
    entries = {card_id: values[card] for card in ordered for card_id in card.ids}
    flags = {"genesys"} if book.points else {"whitelist"} if whitelist else set()
    name = f"{ruleset.name} {book.list_date or ''}".strip()
    names = {card_id: card.name for card in ordered for card_id in card.ids}
    lost = list(_inexpressible(book, "whitelist" in flags))
    lost += [f"{listed(bare, most=3)}, for want of an id"] if (bare := [c.key for c in ordered if not c.ids]) else []
    return Exported(LfList(name, entries, flags), names, [f"lflist.conf cannot express {what}" for what in lost])


def _inexpressible(book: Rulebook, whitelist: bool) -> Iterator[str]:
    ruleset = book.ruleset
    yield "deck sizes and what each zone admits; set those in the client"
    if book.shared:
        yield f"shared limits ({listed(list(book.shared))}); each of their cards is limited by itself instead"
    if binding := [rule.id for rule in ruleset.rules if rule.severity == "error"]:
        yield f"the {'rule' if len(binding) == 1 else 'rules'} {listed(binding)}"
    if book.points and book.limits:
        yield "bans and limits beside points"
    if max([book.copies, *(limit.copies for limit in book.limits.values())]) > _EDOPRO_COPIES:
        yield f"more than {_EDOPRO_COPIES} copies of a card"
    if ruleset.pools and not whitelist:
        yield "the card pool without naming every card" + ("" if book.points else "; --whitelist does that")
    if not book.layout.catalogue.complete:
        yield f"cards that are not at hand; {book.layout.catalogue.advice}"
