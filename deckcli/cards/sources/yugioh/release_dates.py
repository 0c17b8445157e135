"""Gives each card its TCG release date, and puts it in the pools of the regions that have it."""

from collections.abc import Sequence

from deckcli.cards.sources.download.store import DownloadStore
from deckcli.cards.sources.yugioh.joining import JoinedCards
from deckcli.cards.sources.yugioh.set_dates import SET_DATES, Release, SetDates
from deckcli.cards.sources.yugioh.yaml_yugi import RUSH_VARIANT, UpstreamCard

_UNRELEASED = "Not yet released"


def add_release_dates(joined: JoinedCards, downloads: DownloadStore) -> None:
    set_dates = downloads.fetch_or_fall_back(SET_DATES)
    release_dates = {}
    if set_dates is not None:
        set_dates.correct(joined.corrections.set_dates)
        release_dates = _tcg_release_dates(joined.cards, set_dates)

    _add_to_pool(joined.cards, "ocg", dated_keys=set())
    _add_to_pool(joined.cards, "tcg", dated_keys=set(release_dates))
    for card in joined.cards:
        record = card.record
        if record.variant != RUSH_VARIANT and record.key in release_dates:
            record.fields["released"] = release_dates[record.key].day
            record.fields["release_source"] = release_dates[record.key].source

    if set_dates is None:
        joined.partial = True
        joined.omitted_fields.append("released")
        for card in joined.cards:
            if _may_be_released(card):
                joined.doubtful_keys.add(card.record.key)


def _tcg_release_dates(cards: Sequence[UpstreamCard], set_dates: SetDates) -> dict[str, Release]:
    """The release of each card's earliest dated TCG set, by key."""
    release_dates = {}
    for card in cards:
        release = set_dates.earliest(card.products["tcg"])
        if release:
            release_dates[card.record.key] = release
    return release_dates


def _add_to_pool(cards: Sequence[UpstreamCard], region: str, dated_keys: set[str]) -> None:
    """`dated_keys` are the cards with a dated printing there, which beats a wrong status."""
    regional_cards = [card for card in cards if region in card.statuses]
    unreleased_products: set[str] = set()
    for card in regional_cards:
        if card.statuses[region] == _UNRELEASED:
            unreleased_products.update(card.products[region])

    for card in regional_cards:
        if card.record.key in dated_keys or _is_released(card, region, unreleased_products):
            card.record.fields["pool"].insert(0, region)


def _is_released(card: UpstreamCard, region: str, unreleased_products: set[str]) -> bool:
    """A card with no status is out if one of its sets holds no unreleased card."""
    status = card.statuses[region]
    if status:
        return status != _UNRELEASED
    return any(product not in unreleased_products for product in card.products[region])


def _may_be_released(card: UpstreamCard) -> bool:
    """Whether it is outside the TCG's pool, and the dates of its printings might have put it in."""
    has_tcg_printing = "tcg" in card.statuses and bool(card.products["tcg"])
    return has_tcg_printing and "tcg" not in card.record.fields["pool"]
