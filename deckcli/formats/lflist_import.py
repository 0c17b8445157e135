"""Turns a ban list from an `lflist.conf` into the contents of a format file."""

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
    counts, unknown_ids = _counts_by_key(lflist, catalogue)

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
    contents["list"] = _list_table(lflist, counts, parent, has_unknown_ids=bool(unknown_ids))

    warnings = []
    if unknown_ids:
        warnings.append(_unknown_ids_warning(unknown_ids, catalogue))
    return ImportedLfList(contents, warnings)


def _counts_by_key(lflist: LfList, catalogue: Catalogue) -> tuple[dict[str, int], list[str]]:
    """One number for each card, however many ids it has, and the ids of unknown cards."""
    # A whitelist allows one artwork of a card and bans the others, and points are a cost.
    # In any other ban list, a ban on one artwork is a ban on all.
    highest_wins = WHITELIST in lflist.flags or GENESYS in lflist.flags
    counts: dict[str, int] = {}
    unknown_ids = []
    for card_id, count in lflist.entries.items():
        keys = catalogue.find_id(card_id).keys
        if keys:
            key = keys[0]
        else:
            key = str(card_id)
            unknown_ids.append(key)
        earlier_count = counts.get(key, count)
        if highest_wins:
            counts[key] = max(count, earlier_count)
        else:
            counts[key] = min(count, earlier_count)
    return dict(sorted(counts.items())), unknown_ids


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
    lflist: LfList, counts: dict[str, int], parent: Format, has_unknown_ids: bool
) -> dict[str, Any]:
    banned = []
    limits = {}
    points = {}
    for key, count in counts.items():
        if GENESYS in lflist.flags:
            if count:
                points[key] = count
        elif count == 0:
            banned.append(key)
        elif count != parent.copies:
            limits[key] = count

    table: dict[str, Any] = {}
    if has_unknown_ids:
        table["allow_unknown_ids"] = True
    if points:
        table["points"] = points
    if banned:
        table["banned"] = banned
    if limits:
        table["limits"] = limits
    if WHITELIST in lflist.flags:
        table["only"] = list(counts)
    return table


def _unknown_ids_warning(unknown_ids: list[str], catalogue: Catalogue) -> str:
    how_many = pluralize(len(unknown_ids), "id")
    examples = join_words(unknown_ids, most=3)
    warning = f"no card is known for {how_many} ({examples}); the format gives such cards by number"
    if not catalogue.complete:
        warning += f"; {catalogue.missing_card_advice}"
    return warning
