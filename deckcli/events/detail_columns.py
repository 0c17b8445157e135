"""The columns of a sign-up sheet or a roster that say who a player is, and when they answered."""

import re
from collections.abc import Mapping, Sequence

from deckcli.base.sheets import SheetRow, whole_number
from deckcli.base.words import fold
from deckcli.events import cells, columns
from deckcli.events.names import email_key

# These are matched against folded titles.
_TITLES_BY_DETAIL = {
    "name": columns.DECK_NAME_TITLE,
    "player id": "(player|konami|cossy|cardgame|duelist)s?id",
    "email": "mail|^username$|correo|courriel",  # Google Forms calls the address `Username`
    "table": "^(table|seat)(number|no|nr)?$",
    "team": "^(whatis)?(your)?teams?(name)?$|nameof(your|the)?team|^(which|what)team",
    "deck number": "^(deck|list|decklist)(number|no|nr|slot)$|^whichdeck(number|isthis)",
}
_TIME_TITLES = (
    "^lastmodifiedtime$",  # Microsoft Forms fills it in when an answer is edited
    "^(completiontime|fertigstellungszeit|heuredefin|horadefinalizacion|horadeconclusao)$",
    "^(timestamp|zeitstempel|horodateur|marcatemporal|carimbodedatahora|tijdstempel"
    "|informazionicronologiche|sygnaturaczasowa|タイムスタンプ)$",
    "^(date|time)?(submitted|submission|sent|received)(at|on|date|time)?(utc)?$",
    "^date(and)?(time)?$",
)
_KEYS_IN_EVENT_FILE = {"player id": "id", "email": "email", "table": "table", "team": "team"}
"""What [columns] calls each detail."""
_NO_ANSWER = ("anonymous", "anonym", "anonyme", "anonimo")
"""What Microsoft Forms writes for the name and address of someone who did not sign in."""


class DetailColumns:
    """A detail may have several columns, of which the first that is filled in counts."""

    def __init__(
        self,
        header: SheetRow,
        given_titles: Mapping[str, str],
        required_details: Sequence[str] = (),
    ) -> None:
        """`given_titles` are those under [columns] in `event.toml`."""
        titles = header.cells
        self._columns_by_detail = {
            detail: columns.find_columns(titles, re.escape(fold(detail)))
            for detail in required_details
        }
        own_titles = columns.blank_titles(titles, columns.SOMEONE_ELSES_TITLE)
        for detail, pattern in _TITLES_BY_DETAIL.items():
            found = columns.find_columns(own_titles, pattern)
            self._columns_by_detail[detail] = found or self._columns_by_detail.get(detail, [])
        self._columns_by_detail.pop("player", None)

        self.name_choices = columns.name_choices(titles)
        self.time_columns = []
        for pattern in _TIME_TITLES:
            self.time_columns.extend(columns.find_columns(titles, pattern))
        self._use_given_titles(header, given_titles)

    def _use_given_titles(self, header: SheetRow, given_titles: Mapping[str, str]) -> None:
        given = {}
        for key, title in given_titles.items():
            if title:
                given[key] = [columns.column_titled(header, title)]
        for detail, key in _KEYS_IN_EVENT_FILE.items():
            if key in given:
                self._columns_by_detail[detail] = given[key]
        if "player" in given:
            self.name_choices = [given["player"]]
        self.time_columns = given.get("time", self.time_columns)

    def names_in(self, row: SheetRow) -> list[str]:
        names = [cells.detail_text(row, choice) for choice in self.name_choices]
        return [name for name in dict.fromkeys(names) if _is_answered(name)]

    def time_in(self, row: SheetRow) -> str:
        written_times = [row.cell(column) for column in self.time_columns]
        return next(filter(None, written_times), "")

    def headers_in(self, row: SheetRow, names: Sequence[str]) -> dict[str, str]:
        """What stands in for a decklist's header lines, by key. `names` are from `names_in`."""
        headers = {}
        for detail, detail_columns in self._columns_by_detail.items():
            is_usable = email_key if detail == "email" else _is_answered
            for column in detail_columns:
                text = cells.detail_text(row, [column])
                if is_usable(text):
                    headers[detail] = text
                    break
        if "table" in headers:  # a spreadsheet may show table 4 as `4.0`
            headers["table"] = str(whole_number(headers["table"]) or headers["table"])
        if names:
            headers["player"] = names[0]
        return headers


def _is_answered(text: str) -> bool:
    return bool(text) and fold(text) not in _NO_ANSWER
