"""YAML Yugi's ban lists, with the cards named by catalogue key and the dates put right."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta

from deckcli.cards.sources.download.store import DownloadStore
from deckcli.cards.sources.progress import SyncProblem
from deckcli.cards.sources.yugioh.ban_list_files import INDEX, ListFile, ban_list_source
from deckcli.cards.sources.yugioh.ban_list_series import (
    BanListPeriod,
    SeriesFetcher,
    UpstreamSeries,
)
from deckcli.cards.sources.yugioh.joining import JoinedCards
from deckcli.model import BanList, Caveat, Restrictions

SERIES = (
    # Before 2014 `tcg/` holds OCG lists. The three that equal a retro format's list are bundled.
    UpstreamSeries("tcg", first_day=date(2014, 1, 1)),
    UpstreamSeries("ocg"),
    UpstreamSeries("master-duel"),
    UpstreamSeries("rush"),
    UpstreamSeries("genesys", is_daily=True, gives_points=True),
)

_TCG_ROUNDED_BEFORE = date(2022, 2, 7)
"""Upstream rounds the dates of earlier TCG lists to the month."""

# These two give the true date, by series and upstream's date.
_MISFILED = {("tcg", date(2022, 5, 23)): date(2022, 5, 17)}
_EARLIER_IN_THE_AMERICAS = {("tcg", date(2024, 4, 22)): date(2024, 4, 15)}

_ONE_DAY = timedelta(days=1)


def add_ban_lists(joined: JoinedCards, downloads: DownloadStore) -> None:
    index = downloads.fetch_or_fall_back(INDEX) or {}
    fetchers = [SeriesFetcher(series, index.get(series.name, {}), downloads) for series in SERIES]
    for fetcher in fetchers:
        fetcher.fetch()
    # This comes before the periods are worked out, as they rest on the dates of the files.
    downloads.inferred_day = _newest_day_passed(fetchers)

    keys_by_konami_id = {card.konami_id: card.record.key for card in joined.cards if card.konami_id}
    for fetcher in fetchers:
        series = fetcher.series
        periods = fetcher.periods()
        if series.name == "rush" and not joined.has_rush_cards:
            # Without their cards these ban lists would restrict nothing, so they count as lost too.
            periods = [period._replace(file=None) for period in periods]
        for period in periods:
            joined.ban_lists.append(_ban_list_of(series, period, keys_by_konami_id))
        if periods and periods[-1].file:
            _report_unknown_cards(series, periods[-1].file, keys_by_konami_id, downloads=downloads)


def _newest_day_passed(fetchers: Sequence[SeriesFetcher]) -> date | None:
    days = []
    for fetcher in fetchers:
        days.extend(fetcher.days_passed())
    today = date.today()
    return max((day for day in days if day <= today), default=None)


def _report_unknown_cards(
    series: UpstreamSeries,
    file: ListFile,
    keys_by_konami_id: Mapping[int, str],
    downloads: DownloadStore,
) -> None:
    unknown_ids = file.regulation.keys() - keys_by_konami_id.keys()
    if not unknown_ids:
        return
    problem = SyncProblem(
        source=ban_list_source(series.name, file.date).title,
        cause=f"{len(unknown_ids)} of its cards are not in the card data",
        cost="those cards stay unknown",
        needed=False,
    )
    downloads.problems.append(problem)


def _ban_list_of(
    series: UpstreamSeries, period: BanListPeriod, keys_by_konami_id: Mapping[int, str]
) -> BanList:
    until = period.confirmed_until
    if period.next_day:
        until = min(until, _true_date(series, period.next_day) - _ONE_DAY)
    restrictions = None
    if period.file:
        restrictions = _restrictions_of(series, period.file, keys_by_konami_id)
    return BanList(
        series=series.name,
        effective=_true_date(series, period.day),
        until=until,
        source=f"https://{ban_list_source(series.name, period.day).address}",
        restrictions=restrictions,
        caveat=_caveat_for(series, period.day),
    )


def _true_date(series: UpstreamSeries, day: date) -> date:
    return _MISFILED.get((series.name, day), day)


def _restrictions_of(
    series: UpstreamSeries, file: ListFile, keys_by_konami_id: Mapping[int, str]
) -> Restrictions:
    numbers = {}
    for konami_id, number in file.regulation.items():
        if konami_id in keys_by_konami_id:
            numbers[keys_by_konami_id[konami_id]] = number
    if series.gives_points:
        return Restrictions(points=numbers)
    return Restrictions(
        banned=[key for key, copies in numbers.items() if copies == 0],
        limits={key: copies for key, copies in numbers.items() if copies > 0},
    )


def _caveat_for(series: UpstreamSeries, day: date) -> Caveat | None:
    day_in_the_americas = _EARLIER_IN_THE_AMERICAS.get((series.name, day))
    if day_in_the_americas:
        return Caveat(
            first_day=day_in_the_americas.isoformat(),
            last_day=(day - _ONE_DAY).isoformat(),
            text=(
                f"the list of {day} began on {day_in_the_americas} in the Americas; "
                f"for an event there, check with --date {day}"
            ),
        )
    if series.name == "tcg" and day < _TCG_ROUNDED_BEFORE:
        return Caveat(
            first_day=day.isoformat(),
            last_day=f"{day:%Y-%m}-31",
            text=(
                f"the list of {day} is known only to the month; "
                "the one before it may still have held"
            ),
        )
    return None
