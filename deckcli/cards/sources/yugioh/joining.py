"""The cards that all the Yu-Gi-Oh! sources are joined into. They begin as YAML Yugi's."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from deckcli.cards.catalogue.building import CardRecord
from deckcli.cards.sources.corrections import Corrections
from deckcli.cards.sources.download.store import DownloadStore
from deckcli.cards.sources.game_sources import FetchedCards
from deckcli.cards.sources.yugioh import yaml_yugi
from deckcli.cards.sources.yugioh.yaml_yugi import UpstreamCard
from deckcli.model import BanList


@dataclass
class JoinedCards:
    """What the sources have given so far."""

    cards: list[UpstreamCard]
    corrections: Corrections
    has_rush_cards: bool
    partial: bool
    """Whether cards are missing because a source was lost."""
    unplayable: list[CardRecord] = field(default_factory=list)
    """Tokens, anime cards and cards not yet out, which are kept so that their ids are known."""
    ban_lists: list[BanList] = field(default_factory=list)
    omitted_fields: list[str] = field(default_factory=list)
    doubtful_keys: set[str] = field(default_factory=set)
    """Cards whose facts may be wrong for want of a source. Left out, they are merely unknown."""


def fetch_base_cards(downloads: DownloadStore, corrections: Corrections) -> JoinedCards | None:
    """None if the main file of cards is lost."""
    cards = downloads.fetch_or_fall_back(yaml_yugi.CARDS)
    if cards is None:
        return None
    rush_cards = downloads.fetch_or_fall_back(yaml_yugi.RUSH) or []
    skills = downloads.fetch_or_fall_back(yaml_yugi.SKILLS) or []
    return JoinedCards(
        cards=_merge_duplicates(cards + rush_cards + skills),
        corrections=corrections,
        has_rush_cards=bool(rush_cards),
        partial=not rush_cards or not skills,
    )


def finish(joined: JoinedCards, downloads: DownloadStore) -> FetchedCards:
    records = [card.record for card in joined.cards] + joined.unplayable
    return FetchedCards(
        records=[record for record in records if record.key not in joined.doubtful_keys],
        as_of=downloads.as_of(yaml_yugi.CARDS),
        ban_lists=joined.ban_lists,
        omitted_fields=joined.omitted_fields,
        partial=joined.partial,
    )


def _merge_duplicates(cards: Sequence[UpstreamCard]) -> list[UpstreamCard]:
    """One card for each Konami id.

    A record without such an id is a stub or a display copy of its namesake.
    """
    cards_by_key: dict[str, UpstreamCard] = {}
    for card in sorted(cards, key=_precedence):
        namesake = cards_by_key.get(card.record.key)
        if namesake is None:
            cards_by_key[card.record.key] = card
        elif card.konami_id in (None, namesake.konami_id):
            _absorb(namesake, duplicate=card)
        else:
            # Another card altogether. It gets a variant, so a typed name means the older one.
            record = card.record
            record.counts_as = namesake.record.key
            record.variant = _variant_with_type(record)
            if record.key in cards_by_key:
                record.variant += f" {card.konami_id}"
            cards_by_key[record.key] = card
    return list(cards_by_key.values())


def _precedence(card: UpstreamCard) -> tuple[bool, int, int, str]:
    """Older cards come first, and those without a Konami id last.

    Of two records for one card, the one with more printings has the passcode that is printed on it.
    """
    return (not card.konami_id, card.konami_id or 0, -len(card.record.printings), card.record.key)


def _variant_with_type(record: CardRecord) -> str:
    """`Normal Monster`, or `Rush Normal Monster`."""
    words = record.variant.split()
    words.extend(reversed(record.fields["type"][:2]))
    return " ".join(words)


def _absorb(card: UpstreamCard, duplicate: UpstreamCard) -> None:
    record = card.record
    new_ids = [card_id for card_id in duplicate.record.ids if card_id not in record.ids]
    record.ids.extend(new_ids)
    record.printings += f" {duplicate.record.printings}"
    for name in ("pool", "set", "product"):
        values = record.fields[name] + duplicate.record.fields[name]
        record.fields[name] = list(dict.fromkeys(values))
    # New lists, as the old ones may be the very lists that the records' fields hold.
    card.products = {
        region: products + duplicate.products[region] for region, products in card.products.items()
    }
