"""YGOPRODeck's cards, for its own ids of Skills and artworks, and for prices.

It adds no card, and changes no fact that a bundled format's verdict rests on.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, Field

from deckcli.base.words import fold
from deckcli.cards.catalogue.building import CardRecord
from deckcli.cards.sources.download.source import Source, stream_records
from deckcli.cards.sources.download.store import DownloadStore
from deckcli.cards.sources.yugioh.id_owners import IdOwners
from deckcli.cards.sources.yugioh.joining import JoinedCards
from deckcli.cards.sources.yugioh.yaml_yugi import SKILL_VARIANT

_USD_FIELD = "price_usd_cents"
_EUR_FIELD = "price_eur_cents"
_DATE_FIELD = "price_date"

_SKILL_TYPE = "Skill Card"
_TOKEN_TYPE = "Token"
_PRICE = re.compile(r"(?P<whole>[0-9]{1,9})(?:\.(?P<fraction>[0-9]{1,2}))?")

_Id = Annotated[int, Field(gt=0, lt=10**12)]


class _Image(BaseModel):
    id: _Id


class _Prices(BaseModel):
    """Of any type, so that an odd price does not cost a card its ids."""

    tcgplayer_price: Any = None
    cardmarket_price: Any = None


class _Card(BaseModel):
    id: _Id
    name: str
    type: str
    card_images: list[_Image] | None = None
    card_prices: list[_Prices] | None = None


class Listing(NamedTuple):
    """The little that is kept of a record."""

    name: str
    variant: str
    ids: tuple[int, ...]
    """Its own, and then those of its other artworks."""
    usd_cents: int
    eur_cents: int
    """0 where a price is unknown."""


def _read_listings(path: Path) -> list[Listing]:
    cards = stream_records(path, _Card, prefix="data.item")
    return [_listing_of(card) for card in cards if card.type != _TOKEN_TYPE]


CARD_INFO = Source(
    title="YGOPRODeck's ids and prices",
    address="db.ygoprodeck.com/api/v7/cardinfo.php",
    read=_read_listings,
    cost_if_lost="YGOPRODeck's own ids for Skills and artworks stay unknown, and so do prices",
    needed=False,
    bulk=True,
)


def add_ids_and_prices(joined: JoinedCards, downloads: DownloadStore) -> None:
    listings = downloads.fetch_or_fall_back(CARD_INFO) or []
    as_of = downloads.as_of(CARD_INFO)
    price_date = as_of.isoformat() if as_of else None

    owners = IdOwners(joined)
    for listing, record in list(_with_records(listings, joined, owners)):
        for card_id in listing.ids:
            owners.assign(card_id, record)
        _add_prices(record, listing, price_date)


def _with_records(
    listings: Sequence[Listing], joined: JoinedCards, owners: IdOwners
) -> Iterator[tuple[Listing, CardRecord]]:
    """Each listing with its card. One that no other source has is left out."""
    records_by_name: dict[tuple[str, str], CardRecord] = {}
    for card in joined.cards:
        records_by_name.setdefault((fold(card.record.name), card.record.variant), card.record)

    for listing in listings:
        record = None
        # A passcode is the same everywhere, but each site numbers the Skills in its own way.
        if listing.variant != SKILL_VARIANT:
            record = owners.get(listing.ids[0])
        if record is None:
            record = records_by_name.get((fold(listing.name), listing.variant))
        if record is not None and record.searchable:
            yield listing, record


def _add_prices(record: CardRecord, listing: Listing, price_date: str | None) -> None:
    for field, cents in ((_USD_FIELD, listing.usd_cents), (_EUR_FIELD, listing.eur_cents)):
        if not cents:
            continue
        record.fields.setdefault(field, cents)
        if price_date:
            record.fields[_DATE_FIELD] = price_date


def _listing_of(card: _Card) -> Listing:
    artwork_ids = [image.id for image in card.card_images or () if image.id != card.id]
    prices = card.card_prices[0] if card.card_prices else _Prices()
    return Listing(
        name=card.name.removesuffix(f" ({_SKILL_TYPE})"),
        variant=SKILL_VARIANT if card.type == _SKILL_TYPE else "",
        ids=(card.id, *artwork_ids),
        usd_cents=_cents(prices.tcgplayer_price),
        eur_cents=_cents(prices.cardmarket_price),
    )


def _cents(price: object) -> int:
    """150 for `1.50`, and 0 for anything that is no price."""
    match = _PRICE.fullmatch(str(price))
    if not match:
        return 0
    fraction = match["fraction"] or ""
    return int(match["whole"] + fraction.ljust(2, "0"))
