"""`no-list`, and the notes on how far the list and the card data can be trusted for the deck's date."""

from collections.abc import Iterator

from deckcli.formats import FormatOnDate
from deckcli.formats.ban_lists import GRACE_DAYS
from deckcli.model import Finding


def findings(format_on_date: FormatOnDate, strict: bool) -> Iterator[Finding]:
    """The same for every deck. With `strict`, a list that may have been replaced is no list."""
    format, catalogue, ban_list_lookup = (
        format_on_date.format,
        format_on_date.card_pool.catalogue,
        format_on_date.ban_list_lookup,
    )
    sync = "run `deckcli db sync`" if format.game.synced else ""
    if ban_list_lookup and not ban_list_lookup.ban_list:
        message = f"no {format.id} list is known for {format.list_date or format_on_date.day}"
        message += f": {ban_list_lookup.problem}" if ban_list_lookup.problem else ""
        helps = not catalogue.synced or "download" in ban_list_lookup.problem
        yield Finding(
            "no-list",
            "unverified",
            message,
            fix=sync if helps and sync else "check on another --date",
        )
    if ban_list_lookup and ban_list_lookup.caveat and not format.list_date:
        yield Finding("list-date", "note", ban_list_lookup.caveat)
    if (
        ban_list_lookup
        and ban_list_lookup.ban_list
        and ban_list_lookup.stale
        and not format.list_date
    ):
        ban_list = ban_list_lookup.ban_list
        message = f"the newest {format.id} list known, of {ban_list.effective}, was last confirmed on {ban_list.until}"
        message += f"; a newer one may hold on {format_on_date.day}"
        # After a sync, a list that is still read from a file is one that no source publishes.
        from_a_file = ban_list.restrictions and ban_list.restrictions.document
        renew = (
            "upgrade deckcli, or add the newer list"
            if not sync or (catalogue.synced and from_a_file)
            else sync
        )
        if strict:
            fix = f"if it still holds, name it in event.toml: list_date = {ban_list.effective}; otherwise {renew}"
            yield Finding("no-list", "unverified", message, fix=fix)
        else:
            yield Finding("old-data", "note", message, fix=renew)
    elif (
        ban_list_lookup
        and not format.released_by
        and catalogue.as_of
        and (format_on_date.day - catalogue.as_of).days > GRACE_DAYS
    ):
        message = f"the card data is from {catalogue.as_of}; it may lack cards released since"
        yield Finding("old-data", "note", message, fix=sync)
    if (
        format.release_dates
        and catalogue.synced
        and format.game.release_field in catalogue.synced.meta["omits"]
    ):
        yield Finding(
            "old-data", "note", "the last sync got no release dates, so none was checked", fix=sync
        )
