"""`no-list`, and the notes on how far the list and the card data can be trusted for the deck's date."""

from collections.abc import Iterator

from deckcli.formats import Rulebook
from deckcli.formats.ban_lists import GRACE_DAYS
from deckcli.model import Finding


def findings(book: Rulebook, strict: bool) -> Iterator[Finding]:
    """The same for every deck. With `strict`, a list that may have been replaced is no list."""
    ruleset, catalogue, in_force = book.ruleset, book.layout.catalogue, book.in_force
    sync = "run `deckcli db sync`" if ruleset.game.synced else ""
    if in_force and not in_force.dated:
        message = f"no {ruleset.id} list is known for {ruleset.list_date or book.day}"
        message += f": {in_force.problem}" if in_force.problem else ""
        helps = not catalogue.synced or "download" in in_force.problem
        yield Finding("no-list", "unverified", message, fix=sync if helps and sync else "check on another --date")
    if in_force and in_force.caveat and not ruleset.list_date:
        yield Finding("list-date", "note", in_force.caveat)
    if in_force and in_force.dated and in_force.stale and not ruleset.list_date:
        dated = in_force.dated
        message = f"the newest {ruleset.id} list known, of {dated.effective}, was last confirmed on {dated.until}"
        message += f"; a newer one may hold on {book.day}"
        # After a sync, a list that is still read from a file is one that no source publishes.
        from_a_file = dated.restrictions and dated.restrictions.document
        renew = "upgrade deckcli, or add the newer list" if not sync or (catalogue.synced and from_a_file) else sync
        if strict:
            fix = f"if it still holds, name it in event.toml: list_date = {dated.effective}; otherwise {renew}"
            yield Finding("no-list", "unverified", message, fix=fix)
        else:
            yield Finding("old-data", "note", message, fix=renew)
    elif in_force and not ruleset.released_by and catalogue.as_of and (book.day - catalogue.as_of).days > GRACE_DAYS:
        message = f"the card data is from {catalogue.as_of}; it may lack cards released since"
        yield Finding("old-data", "note", message, fix=sync)
    if ruleset.release_dates and catalogue.synced and ruleset.game.release_field in catalogue.synced.meta["omits"]:
        yield Finding("old-data", "note", "the last sync got no release dates, so none was checked", fix=sync)
