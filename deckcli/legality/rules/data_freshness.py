"""`no-list`, and the notes on how far the ban list and the card data can be trusted on the day.

These findings are the same for every deck, so they are worked out once for a format.
"""

from collections.abc import Iterator
from datetime import date

from deckcli.base.words import join_words, pluralize, quoted
from deckcli.formats import BanListLookup, FormatOnDate
from deckcli.formats.ban_lists import GRACE_DAYS
from deckcli.model import BanList, Finding

_RUN_A_SYNC = "run `deckcli db sync`"


def findings(format_on_date: FormatOnDate, strict: bool) -> Iterator[Finding]:
    """With `strict`, a ban list that may have been replaced counts as missing."""
    format = format_on_date.format
    lookup = format_on_date.ban_list_lookup
    if lookup:
        follows_the_day = not format.list_date
        if not lookup.ban_list:
            yield _missing_ban_list(lookup, format_on_date)
        else:
            yield from _unread_entries(lookup.ban_list)
        if lookup.caveat and follows_the_day:
            yield Finding(rule="list-date", severity="note", message=lookup.caveat)
        if lookup.ban_list and lookup.stale and follows_the_day:
            yield _stale_ban_list(lookup.ban_list, format_on_date, strict)
        elif not format.released_by:
            yield from _stale_cards(format_on_date)

    synced = format_on_date.card_pool.catalogue.synced
    if format.release_dates and synced and format.game.release_field in synced.meta["omits"]:
        message = "the last sync got no release dates, so none was checked"
        yield _old_data_note(message, fix=_RUN_A_SYNC)

    # A pool that ends on a day, or that names its cards, is the same on every date.
    has_fixed_pool = bool(format.released_by or format_on_date.whitelists)
    if format_on_date.is_past and not format.release_dates and not has_fixed_pool:
        message = (
            f"{format.id} has no release dates, "
            f"so it is not checked that the cards were out on {format_on_date.day}"
        )
        yield Finding(rule="undated-pool", severity="note", message=message)


def sync_may_bring_ban_list(format_on_date: FormatOnDate) -> bool:
    """For a day on which no ban list is known."""
    format = format_on_date.format
    lookup = format_on_date.ban_list_lookup
    if not lookup or format.ban_list_series not in format.game.synced_lists:
        return False
    return lookup.download_failed or not format_on_date.card_pool.catalogue.synced


def _missing_ban_list(lookup: BanListLookup, format_on_date: FormatOnDate) -> Finding:
    format = format_on_date.format
    message = f"no {format.id} list is known for {format.list_date or format_on_date.day}"
    if lookup.problem:
        message += f": {lookup.problem}"

    fix = "check on another --date"
    if sync_may_bring_ban_list(format_on_date):
        fix = _RUN_A_SYNC
    return Finding(rule="no-list", severity="unverified", message=message, fix=fix)


def _unread_entries(ban_list: BanList) -> Iterator[Finding]:
    if not ban_list.restrictions or not ban_list.restrictions.unread:
        return
    unread = ban_list.restrictions.unread
    count = pluralize(len(unread), "entry", "entries")
    examples = join_words([quoted(entry) for entry in unread], most=3)
    yield Finding(
        rule="list-entry",
        severity="note",
        message=f"the list of {ban_list.effective} has {count} that cannot be used: {examples}",
        fix="compare the deck with the official list",
    )


def _stale_ban_list(ban_list: BanList, format_on_date: FormatOnDate, strict: bool) -> Finding:
    format = format_on_date.format
    message = (
        f"the newest {format.id} list known, of {ban_list.effective}, "
        f"was last confirmed on {ban_list.until}; a newer one may hold on {format_on_date.day}"
    )
    renewal = "upgrade deckcli, or add the newer list"
    if format.ban_list_series in format.game.synced_lists:
        renewal = _newer_data_advice(format_on_date)

    if not strict:
        return _old_data_note(message, fix=renewal)
    fix = (
        f"if it still holds, name it in event.toml: list_date = {ban_list.effective}; "
        f"otherwise {renewal}"
    )
    return Finding(rule="no-list", severity="unverified", message=message, fix=fix)


def _stale_cards(format_on_date: FormatOnDate) -> Iterator[Finding]:
    as_of = format_on_date.card_pool.catalogue.as_of
    if as_of and (format_on_date.day - as_of).days > GRACE_DAYS:
        message = f"the card data is from {as_of}; it may lack cards released since"
        yield _old_data_note(message, fix=_newer_data_advice(format_on_date))


def _old_data_note(message: str, fix: str) -> Finding:
    return Finding(rule="old-data", severity="note", message=message, fix=fix)


def _newer_data_advice(format_on_date: FormatOnDate) -> str:
    """A second sync on one day, from the same place, gets what the first did."""
    catalogue = format_on_date.card_pool.catalogue
    if not catalogue.game.synced:
        return ""
    if catalogue.days_since_sync != 0:
        return _RUN_A_SYNC
    if catalogue.as_of and (date.today() - catalogue.as_of).days > GRACE_DAYS:
        return f"get a newer source or mirror, as today's sync got data from {catalogue.as_of}"
    return "look again nearer the day, as today's sync found nothing newer"
