"""Turns a ban list from an `lflist.conf` into the contents of a format file."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from deckcli.base.words import join_words, pluralize
from deckcli.cards.catalogue import Catalogue
from deckcli.formats.lflist import GENESYS, WHITELIST, LfList
from deckcli.formats.registry import FormatRegistry
from deckcli.model import Format

_GAME_ID = "ygo"
_POINTS_FORMAT_ID = "ygo-genesys"
_CARDS_OF_ANY_REGION = "is:tcg or is:ocg"


class ImportedLfList(NamedTuple):
    contents: dict[str, Any]
    """The keys of the format file."""
    warnings: list[str]


def import_lflist(lflist: LfList, formats: FormatRegistry, parent: Format | None) -> ImportedLfList:
    """Without a parent, it extends the format that its cards point to, in any region."""
    game = parent.game if parent else formats.games.get(_GAME_ID)
    catalogue = formats.catalogues[game.id]
    # A whitelist allows one artwork of a card and bans the others, and points are a cost.
    # In any other ban list, a ban on one artwork is a ban on all.
    pick_copies = max if WHITELIST in lflist.flags else min
    counts = _numbers_by_key(lflist.copies, catalogue, pick=pick_copies)
    points = _numbers_by_key(lflist.points, catalogue, pick=max)
    unknown_ids = _unknown_ids(lflist, catalogue)

    is_for_any_region = False
    if not parent:
        parent = _likely_parent(lflist, counts, formats, catalogue)
        is_for_any_region = parent.id == game.default_format  # the file names no region

    contents: dict[str, Any] = {"name": lflist.name, "extends": parent.id}
    dropped = _ban_list_keys(parent)
    if WHITELIST in lflist.flags:  # it is the whole pool
        contents["release_dates"] = False
        dropped.extend(_pool_keys(parent))
    elif is_for_any_region:
        contents["release_dates"] = False
        contents["pool"] = _CARDS_OF_ANY_REGION
        dropped.append("pool")
    contents["drop"] = dropped
    contents["list"] = _list_table(
        lflist, counts, points, parent, has_unknown_ids=bool(unknown_ids)
    )
    if lflist.point_cap is not None:
        contents["rules"] = {point_rule_id(parent): {"kind": "points", "max": lflist.point_cap}}

    warnings = list(lflist.warnings)
    has_cap = lflist.point_cap is not None or any(rule.kind == "points" for rule in parent.rules)
    if points and not has_cap:
        warnings.append(
            f"neither the list nor {parent.id} caps the points, so they limit nothing; "
            'add a cap to the list, as in "$genesys 100"'
        )
    if unknown_ids:
        warnings.append(_unknown_ids_warning(unknown_ids, catalogue))
    return ImportedLfList(contents, warnings)


def point_rule_id(parent: Format | None) -> str:
    """The id of the parent's point cap, so that a new cap replaces it."""
    if parent:
        for rule in parent.rules:
            if rule.kind == "points":
                return rule.id
    return "points"


def _numbers_by_key(
    numbers_by_id: Mapping[int, int], catalogue: Catalogue, pick: Callable[[int, int], int]
) -> dict[str, int]:
    """One number for each card, however many ids it has. An unknown card goes by its id."""
    numbers: dict[str, int] = {}
    for card_id, number in numbers_by_id.items():
        keys = catalogue.find_id(card_id).keys
        key = keys[0] if keys else str(card_id)
        numbers[key] = pick(number, numbers.get(key, number))
    return dict(sorted(numbers.items()))


def _unknown_ids(lflist: LfList, catalogue: Catalogue) -> list[str]:
    card_ids = dict.fromkeys([*lflist.entries, *lflist.marked_points])
    return [str(card_id) for card_id in card_ids if not catalogue.find_id(card_id).keys]


def _likely_parent(
    lflist: LfList, counts: dict[str, int], formats: FormatRegistry, catalogue: Catalogue
) -> Format:
    if GENESYS in lflist.flags:
        return formats.by_id(_POINTS_FORMAT_ID)
    allowed_cards = []
    for key, count in counts.items():
        card = catalogue.get(key)
        if card and count:
            allowed_cards.append(card)
    default_pool = formats.card_pool(formats.default(catalogue.game))
    for format_id, query in catalogue.game.format_hints.items():
        if any(default_pool.queries[query].matches(card) for card in allowed_cards):
            return formats.by_id(format_id)
    return default_pool.format


def _ban_list_keys(parent: Format) -> list[str]:
    """The keys with which the parent picks its dated ban list."""
    keys = []
    if parent.ban_list_series:
        keys.append("lists")
    if parent.list_date:
        keys.append("list_date")
    return keys


def _pool_keys(parent: Format) -> list[str]:
    """The keys with which the parent narrows its pool."""
    keys = []
    if parent.pool_queries:
        keys.append("pool")
    if parent.released_by:
        keys.append("released_by")
    if parent.own_lists:
        keys.append("list")
    return keys


def _list_table(
    lflist: LfList,
    counts: dict[str, int],
    points: dict[str, int],
    parent: Format,
    has_unknown_ids: bool,
) -> dict[str, Any]:
    banned = []
    limits = {}
    for key, count in counts.items():
        if count == 0:
            banned.append(key)
        elif count != parent.copies:
            limits[key] = count

    table: dict[str, Any] = {}
    if has_unknown_ids:
        table["allow_unknown_ids"] = True
    if any(points.values()):
        table["points"] = {key: cost for key, cost in points.items() if cost}
    if banned:
        table["banned"] = banned
    if limits:
        table["limits"] = limits
    if WHITELIST in lflist.flags:
        table["only"] = list(points if lflist.entries_are_points else counts)
    return table


def _unknown_ids_warning(unknown_ids: list[str], catalogue: Catalogue) -> str:
    how_many = pluralize(len(unknown_ids), "id")
    examples = join_words(unknown_ids, most=3)
    warning = f"no card is known for {how_many} ({examples}); the format gives such cards by number"
    if not catalogue.complete:
        warning += f"; {catalogue.missing_card_advice}"
    return warning
