"""When a form says that an answer was sent.

A time is kept as the span that it may stand for, once for each order of day and month. So
`03/04/2026` is never guessed at: a comparison holds only if it holds in both orders.
"""

import re
import unicodedata
from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta, timezone
from typing import Literal, NamedTuple

DateOrder = Literal["day-first", "month-first"]
Lateness = Literal["on time", "late", "unsure"]

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_MONTH_NAME = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_DATES = (
    r"(?P<year>\d{4})[-/.] ?(?P<month>\d\d?)[-/.] ?(?P<day>\d\d?)\.?",
    rf"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?{_YEAR}",  # nobody writes the month first with dots
    rf"(?P<first>\d\d?)[-/](?P<second>\d\d?)[-/]{_YEAR}",
    rf"{_WEEKDAY}(?P<day>\d\d?)(?:st|nd|rd|th|\.)?[- ]{_MONTH_NAME},?[- ]{_YEAR}",
    rf"{_WEEKDAY}{_MONTH_NAME} (?P<day>\d\d?)(?:st|nd|rd|th)?,? {_YEAR}",
)
_CLOCK = (
    r"(?:t|,? (?:at )?)(?P<hour>\d\d?)[:.](?P<minute>\d\d)(?:[:.](?P<seconds>\d\d)(?:[.,]\d+)?)?"
    r"(?: ?(?P<half>[ap])\.? ?m\.?)?"
    r"(?: ?(?P<zone>[a-z]{1,5}))?"
    r"(?: ?(?P<sign>[-+−])(?P<zone_hours>\d\d?)(?::?(?P<zone_minutes>\d\d))?)?"
)
_TIMES = [f"{date_pattern}(?:{_CLOCK})?" for date_pattern in _DATES]
_NAMES_OF_UTC = ("z", "utc", "gmt")
"""Other names of zones are not trusted: `CST` and `IST` each stand for several."""
_DAY_NUMBER = r"[3-7]\d{4}(?:[.,]\d+)?"
"""What Excel shows of a date in a cell that has lost its format."""
_EXCEL_DAY_ZERO = datetime(1899, 12, 30)
_YEARS = range(1970, 2200)
_LONGEST_TIME = 60
_EASTMOST_ZONE = timezone(timedelta(hours=14))
_WESTMOST_ZONE = timezone(timedelta(hours=-12))


class Span(NamedTuple):
    first: datetime
    last: datetime


class SentTime(NamedTuple):
    day_first: Span
    month_first: Span

    @property
    def moment(self) -> datetime | None:
        """None if even the day is in doubt."""
        is_one_day = self.day_first.first.date() == self.day_first.last.date()
        if self.day_first == self.month_first and is_one_day:
            return self.day_first.first
        return None

    def is_before(self, other: "SentTime") -> bool:
        """Whether it is, on every reading."""
        pairs = zip(self, other, strict=True)
        return all(_precedes(mine.last, theirs.first) for mine, theirs in pairs)

    def lateness(self, deadline: datetime) -> Lateness:
        """A deadline with no zone is on the same clock as the sheet."""
        spans = list(self)
        if deadline.tzinfo:
            spans = [_in_any_zone(span) for span in spans]
        if all(_precedes(deadline, span.first) for span in spans):
            return "late"
        if any(_precedes(deadline, span.last) for span in spans):
            return "unsure"
        return "on time"


def read_times(cells: Sequence[str], date_order: DateOrder | None = None) -> list[SentTime | None]:
    """The times in one column, or None for a cell that has none.

    One date such as `25/03/2026` settles the order for them all, unless another contradicts it.
    """
    readings = [_readings(cell) for cell in cells]
    orders_shown = {next(iter(spans)) for spans in readings if len(spans) == 1}
    if not date_order and len(orders_shown) == 1:
        date_order = min(orders_shown)

    times: list[SentTime | None] = []
    for spans in readings:
        if not spans:
            times.append(None)
        elif date_order:
            span = spans.get(date_order)
            times.append(SentTime(span, span) if span else None)
        elif orders_shown:  # each row may have an order of its own
            span = _covering(list(spans.values()))
            times.append(SentTime(span, span))
        else:
            times.append(SentTime(spans["day-first"], spans["month-first"]))
    return times


def any_of(times: Sequence[SentTime]) -> SentTime:
    """The time of something that was sent at one of these."""
    day_first = _covering([each.day_first for each in times])
    month_first = _covering([each.month_first for each in times])
    return SentTime(day_first, month_first)


def sort_key(moment: datetime) -> datetime:
    """Lets times with and without a zone be sorted together."""
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _covering(spans: Sequence[Span]) -> Span:
    first = min((span.first for span in spans), key=sort_key)
    last = max((span.last for span in spans), key=sort_key)
    return Span(first, last)


def _precedes(one: datetime, other: datetime) -> bool:
    if one.tzinfo and other.tzinfo:
        return one < other
    return one.replace(tzinfo=None) < other.replace(tzinfo=None)


def _in_any_zone(span: Span) -> Span:
    if span.first.tzinfo and span.last.tzinfo:
        return span
    return Span(span.first.replace(tzinfo=_EASTMOST_ZONE), span.last.replace(tzinfo=_WESTMOST_ZONE))


def _readings(cell: str) -> dict[DateOrder, Span]:
    """What a cell means in each order in which it means anything."""
    if len(cell) > _LONGEST_TIME:
        return {}
    text = " ".join(unicodedata.normalize("NFKC", cell).lower().split())
    if re.fullmatch(_DAY_NUMBER, text):
        text = _day_number_as_text(float(text.replace(",", ".")))
    for pattern in _TIMES:
        match = re.fullmatch(pattern, text)
        if match:
            return _spans_by_order(match.groupdict(default=""))
    return {}


def _day_number_as_text(days: float) -> str:
    seconds = round(timedelta(days=days).total_seconds())
    moment = _EXCEL_DAY_ZERO + timedelta(seconds=seconds)
    return str(moment.date() if days.is_integer() else moment)


def _spans_by_order(parts: dict[str, str]) -> dict[DateOrder, Span]:
    days_and_months: dict[DateOrder, tuple[str, str]]
    if "first" in parts:
        days_and_months = {
            "day-first": (parts["first"], parts["second"]),
            "month-first": (parts["second"], parts["first"]),
        }
    else:
        day_and_month = (parts["day"], parts["month"])
        days_and_months = {"day-first": day_and_month, "month-first": day_and_month}

    spans = {}
    for order, (day, month) in days_and_months.items():
        try:
            spans[order] = _span_on(_date_of(parts["year"], month, day), parts)
        except ValueError:
            continue  # there is no such day, hour or zone
    return spans


def _date_of(year: str, month: str, day: str) -> date:
    full_year = int(year) if len(year) == 4 else 2000 + int(year)
    if full_year not in _YEARS:
        raise ValueError(year)
    month_number = _MONTHS.index(month) + 1 if month in _MONTHS else int(month)
    return date(full_year, month_number, int(day))


def _span_on(day: date, parts: dict[str, str]) -> Span:
    if not parts["hour"]:
        return Span(datetime.combine(day, time.min), datetime.combine(day, time(23, 59, 59)))
    hour = int(parts["hour"])
    if parts["half"] == "a" and hour == 12:
        hour = 0
    elif parts["half"] == "p" and hour < 12:
        hour += 12
    clock = time(hour, int(parts["minute"]), int(parts["seconds"] or 0))
    moment = datetime.combine(day, clock, _zone_of(parts))
    return Span(moment, moment)


def _zone_of(parts: dict[str, str]) -> timezone | None:
    if not parts["sign"]:
        return UTC if parts["zone"] in _NAMES_OF_UTC else None
    offset = timedelta(hours=int(parts["zone_hours"]), minutes=int(parts["zone_minutes"] or 0))
    return timezone(offset if parts["sign"] == "+" else -offset)
