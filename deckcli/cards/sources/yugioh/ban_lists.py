"""YAML Yugi's ban lists, with the cards named by catalogue key and the dates put right."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from functools import partial

from deckcli.base.words import join_words, pluralize, quoted
from deckcli.cards.sources.download.source import ShrunkenError
from deckcli.cards.sources.download.store import DownloadStore
from deckcli.cards.sources.progress import SyncProblem
from deckcli.cards.sources.yugioh import known_cards
from deckcli.cards.sources.yugioh.ban_list_entries import EntryReader, ListEntries
from deckcli.cards.sources.yugioh.ban_list_files import (
    INDEX,
    IndexEntry,
    UpstreamSeries,
    ban_list_source,
)
from deckcli.cards.sources.yugioh.ban_list_series import BanListPeriod, SeriesFetcher
from deckcli.cards.sources.yugioh.ban_list_vetting import ListVetter
from deckcli.cards.sources.yugioh.joining import JoinedCards
from deckcli.model import BanList, Caveat, Restrictions

SERIES = (
    # Before 2014 `tcg/` holds OCG lists. The three that equal a retro format's list are bundled.
    UpstreamSeries("tcg", first_day=date(2014, 1, 1), false_days=[date(2024, 12, 6)]),
    UpstreamSeries("ocg"),
    UpstreamSeries("master-duel"),
    UpstreamSeries("rush", is_rush=True),
    UpstreamSeries("genesys", is_daily=True, gives_points=True),
)

_TCG_ROUNDED_BEFORE = date(2022, 2, 7)
"""Upstream rounds the dates of earlier TCG lists to the month."""

# These two give the true date, by series and upstream's date.
_MISFILED = {("tcg", date(2022, 5, 23)): date(2022, 5, 17)}
_EARLIER_IN_THE_AMERICAS = {("tcg", date(2024, 4, 22)): date(2024, 4, 15)}

_ONE_DAY = timedelta(days=1)


def add_ban_lists(joined: JoinedCards, downloads: DownloadStore) -> None:
    index = downloads.fetch_or_fall_back(INDEX, vet=partial(_vet_index, downloads)) or {}
    readers = {is_rush: EntryReader(joined, is_rush) for is_rush in (False, True)}
    fetchers = []
    for series in SERIES:
        own_index = index.get(series.name, {})
        vetter = ListVetter(series, own_index, readers[series.is_rush], downloads)
        fetcher = SeriesFetcher(series, own_index, vetter, downloads)
        fetcher.fetch()
        fetchers.append(fetcher)
    # This comes before the periods are worked out, as they rest on the dates of the files.
    downloads.inferred_day = _newest_day_passed(fetchers)

    sound_keys: set[str] = set()
    for fetcher in fetchers:
        sound_keys.update(_add_series(joined, fetcher, downloads))
    _learn_cards(joined, sound_keys, downloads)


def _vet_index(downloads: DownloadStore, index: Mapping[str, Mapping[date, IndexEntry]]) -> None:
    """Without a ban list's entry, the list before it would be taken to hold on its days."""
    if downloads.accepts_shrinking:
        return
    earlier_index = downloads.read_copy(INDEX) or {}
    for series in SERIES:
        days = index.get(series.name, {}).keys()
        # The newest may be gone: an announced list can be withdrawn, and a mirror can be older.
        newest_day = max(days, default=date.max)
        for day in earlier_index.get(series.name, {}).keys() - days:
            if day < newest_day and series.has_day(day):
                raise ShrunkenError(f"it no longer has the {series.name} list of {day}")


def _add_series(joined: JoinedCards, fetcher: SeriesFetcher, downloads: DownloadStore) -> set[str]:
    """Returns the keys of the cards on those of its lists that raise no doubt."""
    series = fetcher.series
    periods = fetcher.periods()
    sound_keys: set[str] = set()
    for period in periods:
        # Without their cards the Rush lists would restrict nothing, so they count as lost too.
        if period.file is None or (series.is_rush and not joined.has_rush_cards):
            joined.ban_lists.append(_ban_list_of(series, period, restrictions=None))
            continue
        is_current = period.day == fetcher.current_day
        entries = fetcher.vetter.entries_with_doubts(period.file, is_current)
        joined.ban_lists.append(_ban_list_of(series, period, _restrictions_of(series, entries)))
        if not entries.unread and not entries.in_doubt:
            sound_keys.update(entries.numbers)
        is_in_use = is_current or period is periods[-1]
        for cause, cost in _faults_of(entries, is_in_use):
            title = ban_list_source(series.name, period.day).title
            downloads.problems.append(
                SyncProblem(source=title, cause=cause, cost=cost, needed=False)
            )
    return sound_keys


def _faults_of(entries: ListEntries, is_in_use: bool) -> list[tuple[str, str]]:
    """Each cause with its cost. A card that is missing is not reported for every past list."""
    faults = []
    if entries.unread:
        count = pluralize(len(entries.unread), "entry", "entries")
        examples = join_words([quoted(entry) for entry in entries.unread], most=3)
        cause = f"{count} cannot be read or matched with the card data: {examples}"
        faults.append((cause, "the others apply, and verdicts get a note"))
    if entries.missing_cards and is_in_use:
        names = join_words(entries.missing_cards, most=3)
        faults.append((f"the card data has no valid record of {names}", "the list still applies"))
    if entries.in_doubt and is_in_use:
        names = join_words(sorted(entries.in_doubt), most=3)
        faults.append((f"it is unclear whether it restricts {names}", "such decks are unverified"))
    return faults


def _learn_cards(joined: JoinedCards, keys: set[str], downloads: DownloadStore) -> None:
    """Remember who the restricted cards are, in case a later download of the cards is faulty."""
    learnt = dict(joined.known_cards)
    for card in joined.cards:
        known_card = known_cards.as_known_card(card)
        if known_card and known_card.key in keys:
            learnt.setdefault(known_card.konami_id, known_card)
    known_cards.write_known_cards(downloads.folder / known_cards.FILE_NAME, learnt.values())


def _newest_day_passed(fetchers: Sequence[SeriesFetcher]) -> date | None:
    days = []
    for fetcher in fetchers:
        days.extend(fetcher.days_passed())
    today = date.today()
    return max((day for day in days if day <= today), default=None)


def _ban_list_of(
    series: UpstreamSeries, period: BanListPeriod, restrictions: Restrictions | None
) -> BanList:
    until = period.confirmed_until
    if period.next_day:
        until = min(until, _true_date(series, period.next_day) - _ONE_DAY)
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


def _restrictions_of(series: UpstreamSeries, entries: ListEntries) -> Restrictions:
    doubts = Restrictions(unread=entries.unread, in_doubt=sorted(entries.in_doubt))
    numbers = entries.numbers
    if series.gives_points:
        return doubts._replace(points=numbers)
    return doubts._replace(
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
