"""YAML Yugi's dated lists, by catalogue key and with their dates put right."""

from collections.abc import Collection, Mapping
from datetime import date, timedelta

from deckcli.cards.sources.download.store import DownloadStore, Problem
from deckcli.cards.sources.yugioh.list_files import INDEX, ListFile, SeriesFiles, Span
from deckcli.model import BanList, Caveat, Restrictions

SERIES = ("tcg", "ocg", "master-duel", "rush", "genesys")

_GIVES_POINTS = "genesys"
# Before 2014 `tcg/` holds OCG lists. The three that equal a retro format's list are bundled.
_FIRST = {"tcg": date(2014, 1, 1)}
_TCG_ROUNDED_BEFORE = date(2022, 2, 7)
_MISFILED = {("tcg", date(2022, 5, 23)): date(2022, 5, 17)}
_EARLIER_IN_THE_AMERICAS = {("tcg", date(2024, 4, 22)): date(2024, 4, 15)}


def harvest(
    downloads: DownloadStore, keys: Mapping[int, str], cardless: Collection[str]
) -> list[BanList]:
    """`keys` gives the catalogue key for each Konami id.

    The cards of a `cardless` series were lost. Its lists would restrict nothing, so they count as lost too.
    """
    index = downloads.get(INDEX) or {}
    fetched = [
        SeriesFiles(downloads, name, index.get(name, {}), _FIRST.get(name, date.min))
        for name in SERIES
    ]
    passed = (day for series in fetched for day in series.days_passed() if day <= date.today())
    downloads.evidence = max(passed, default=None)
    lists = []
    for series in fetched:
        spans = [
            span._replace(content=None) if series.name in cardless else span
            for span in series.spans()
        ]
        lists += [_dated(series, span, keys) for span in spans]
        if (
            spans
            and (newest := spans[-1].content)
            and (strangers := newest.regulation.keys() - keys.keys())
        ):
            cause = f"{len(strangers)} of its cards are not in the card data"
            title = series.source(newest.date).title
            downloads.problems.append(
                Problem(title, cause, "those cards stay unknown", needed=False)
            )
    return lists


def _dated(series: SeriesFiles, span: Span, keys: Mapping[int, str]) -> BanList:
    name, until = series.name, span.confirmed
    effective = _MISFILED.get((name, span.day), span.day)
    if span.following:
        until = min(until, _MISFILED.get((name, span.following), span.following) - timedelta(1))
    restrictions = _restrictions(name, span.content, keys) if span.content else None
    source = f"https://{series.source(span.day).address}"
    return BanList(name, effective, until, source, restrictions, caveat=_caveat(name, span.day))


def _restrictions(series: str, found: ListFile, keys: Mapping[int, str]) -> Restrictions:
    entries = {
        keys[konami_id]: value for konami_id, value in found.regulation.items() if konami_id in keys
    }
    if series == _GIVES_POINTS:
        return Restrictions(points=entries)
    return Restrictions(
        [key for key, n in entries.items() if not n], {key: n for key, n in entries.items() if n}
    )


def _caveat(series: str, day: date) -> Caveat | None:
    if earlier := _EARLIER_IN_THE_AMERICAS.get((series, day)):
        text = f"the list of {day} began on {earlier} in the Americas; for an event there, check with --date {day}"
        return Caveat(
            first_day=earlier.isoformat(), last_day=(day - timedelta(1)).isoformat(), text=text
        )
    if series == "tcg" and day < _TCG_ROUNDED_BEFORE:
        text = (
            f"the list of {day} is known only to the month; the one before it may still have held"
        )
        return Caveat(first_day=day.isoformat(), last_day=f"{day:%Y-%m}-31", text=text)
    return None
