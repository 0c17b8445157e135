"""Turns an `lflist.conf` list into a format file's contents, and a format into such a list."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from deckcli.base.errors import DeckcliError
from deckcli.base.words import join_words, pluralize
from deckcli.formats import FormatOnDate
from deckcli.formats.lflist import LfList
from deckcli.formats.registry import FormatRegistry
from deckcli.model import Card, Format, Game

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


def import_list(found: LfList, formats: FormatRegistry, parent: Format | None) -> Imported:
    """Without a parent, the list gets the rules of the format that its cards point to, and any released card."""
    game = parent.game if parent else formats.games.get("ygo")
    catalogue = formats.catalogues[game.id]
    whitelist, points = "whitelist" in found.flags, "genesys" in found.flags
    counts: dict[str, int] = {}
    unknown = []
    for card_id, count in found.entries.items():
        keys = catalogue.find_id(card_id).keys
        key = keys[0] if keys else str(card_id)
        unknown += [] if keys else [key]
        # A whitelist allows one version of a card and bans the others; elsewhere a ban on one artwork is on all.
        counts[key] = (max if whitelist or points else min)(count, counts.get(key, count))
    allowed = [card for key, count in counts.items() if count and (card := catalogue.get(key))]
    base = parent or _likely_parent(formats, game, allowed, points)
    data: dict[str, Any] = {"name": found.name, "extends": base.id}
    dropped: dict[str, object] = {"lists": base.ban_list_series, "list_date": base.list_date}
    if whitelist:  # it is the whole pool
        dropped |= {
            "pool": bool(base.pool_queries),
            "released_by": base.released_by,
            "list": bool(base.own_lists),
        }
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
        table["limits"] = {
            key: count for key, count in entries.items() if count and count != base.copies
        }
    if whitelist:
        table["only"] = list(entries)
    data["list"] = {key: value for key, value in table.items() if value or key == "only"}
    warning = f"{pluralize(len(unknown), 'id')} of no card at hand ({join_words(unknown, most=3)}) will apply by number"
    return Imported(
        data,
        [warning + ("" if catalogue.complete else f"; {catalogue.missing_card_advice}")]
        if unknown
        else [],
    )


def _likely_parent(formats: FormatRegistry, game: Game, cards: list[Card], points: bool) -> Format:
    usual = formats.card_pool(formats.default(game))
    hinted = (
        name
        for name, query in game.format_hints.items()
        if any(map(usual.queries[query].matches, cards))
    )
    return formats.by_id("ygo-genesys" if points else next(hinted, usual.format.id))


def export_list(
    format_on_date: FormatOnDate, formats: FormatRegistry, whitelist: bool = False
) -> Exported:
    format, catalogue = format_on_date.format, format_on_date.card_pool.catalogue
    if not format.game.id_name:
        raise DeckcliError(
            f"lflist.conf names cards by number, and {format.game.name} cards have none"
        )
    if format_on_date.ban_list_lookup and not format_on_date.ban_list:
        raise DeckcliError(f"no {format.id} list is known for {format_on_date.day}")
    usual = formats.card_pool(formats.default(format.game))
    cards = catalogue.cards()
    usual_cards = list(filter(usual.contains, cards))
    left_out = [card for card in usual_cards if format_on_date.why_not_in_pool[card]]
    whitelist = whitelist or len(left_out) > (1 - _WHITELIST_BELOW) * len(usual_cards)
    if whitelist and not catalogue.complete:
        raise DeckcliError(
            f"{format.id} must be written card by card; {catalogue.missing_card_advice}"
        )

    def copies(card: Card) -> int:
        shared = (
            pool.max for pool in format_on_date.shared_limits.values() if card.key in pool.cards
        )
        return (
            0
            if format_on_date.why_not_in_pool[card]
            else min([_EDOPRO_COPIES, format_on_date.allowed_copies[card], *shared])
        )

    if format_on_date.points:
        values = {
            card: format_on_date.points[card.key]
            for card in cards
            if format_on_date.points.get(card.key)
        }
    elif whitelist:
        values = {card: copies(card) for card in cards if not format_on_date.why_not_in_pool[card]}
    else:
        relevant = [
            card
            for card in cards
            if format_on_date.card_pool.contains(card)
            or usual.contains(card)
            or card.key in format_on_date.limits
        ]
        values = {card: copies(card) for card in relevant if copies(card) < _EDOPRO_COPIES}
    ordered = sorted(values, key=lambda card: (values[card], card.name))
    entries = {card_id: values[card] for card in ordered for card_id in card.ids}
    flags = {"genesys"} if format_on_date.points else {"whitelist"} if whitelist else set()
    name = f"{format.name} {format_on_date.list_date or ''}".strip()
    names = {card_id: card.name for card in ordered for card_id in card.ids}
    lost = list(_inexpressible(format_on_date, "whitelist" in flags))
    lost += (
        [f"{join_words(bare, most=3)}, for want of an id"]
        if (bare := [c.key for c in ordered if not c.ids])
        else []
    )
    return Exported(
        LfList(name, entries, flags), names, [f"lflist.conf cannot express {what}" for what in lost]
    )


def _inexpressible(format_on_date: FormatOnDate, whitelist: bool) -> Iterator[str]:
    format = format_on_date.format
    yield "deck sizes and what each zone admits; set those in the client"
    if format_on_date.shared_limits:
        yield f"shared limits ({join_words(list(format_on_date.shared_limits))}); each of their cards is limited by itself instead"
    if binding := [rule.id for rule in format.rules if rule.severity == "error"]:
        yield f"the {'rule' if len(binding) == 1 else 'rules'} {join_words(binding)}"
    if format_on_date.points and format_on_date.limits:
        yield "bans and limits beside points"
    if (
        max([format_on_date.copies, *(limit.copies for limit in format_on_date.limits.values())])
        > _EDOPRO_COPIES
    ):
        yield f"more than {_EDOPRO_COPIES} copies of a card"
    if format.pool_queries and not whitelist:
        yield "the card pool without naming every card" + (
            "" if format_on_date.points else "; --whitelist does that"
        )
    if not format_on_date.card_pool.catalogue.complete:
        yield f"cards that are not at hand; {format_on_date.card_pool.catalogue.missing_card_advice}"
