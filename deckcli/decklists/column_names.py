"""The words that title a sheet's columns. The same words name a card's keys in JSON and XML."""

from collections.abc import Mapping

from deckcli.base.errors import UnreadableError
from deckcli.base.words import fold, quoted
from deckcli.decklists.headings import HeadingReader

# Folded, and the plainest first.
_TITLES = {
    "name": "name card cards cardname cardtitle nameofcard karte carte carta nom nombre nome",
    "count": (
        "count qty quantity copies amount number num no cardcount cardquantity "
        "anzahl menge quantite cantidad"
    ),
    "id": "id passcode password cardid code cardcode setnumber cardnumber",
    "zone": "zone section deck board location part pile decktype decksection",
    "tags": "tags tag groups roles role",
}


def _columns_by_title() -> dict[str, str]:
    columns = {}
    for column, titles in _TITLES.items():
        for title in titles.split():
            columns[title] = column
    return columns


COLUMN_BY_TITLE = _columns_by_title()
"""From a folded title, such as `qty`, to what the column holds, such as `count`."""


def refuse_unread_keys(
    keys: Mapping[str, object], zone: str, heading_reader: HeadingReader, line: int
) -> None:
    """A card's key that is passed over must not hold its count, or another zone."""
    for key, value in keys.items():
        column = COLUMN_BY_TITLE.get(fold(key))
        text = str(value)
        if column == "count" and _is_count_other_than_one(text):
            cause = f"{quoted(key)} seems to hold the number of copies, and would be ignored"
            raise UnreadableError(cause, line)
        if column == "zone":
            heading = heading_reader.zone_named(text)
            if heading and heading.starts_zone and heading.zone != zone:
                raise UnreadableError(
                    f"the card is under {quoted(zone)}, but its {quoted(key)} says otherwise",
                    line,
                )


def _is_count_other_than_one(text: str) -> bool:
    """A longer number is more likely the card's number in its set."""
    return len(text) == 1 and text.isdigit() and text != "1"
