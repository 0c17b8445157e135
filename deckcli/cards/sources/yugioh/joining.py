"""The cards that all the Yu-Gi-Oh! sources are joined into. They begin as YAML Yugi's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from deckcli.base.words import join_words
from deckcli.cards.catalogue.building import CardRecord
from deckcli.cards.sources.corrections import Corrections
from deckcli.cards.sources.download.store import DownloadStore
from deckcli.cards.sources.game_sources import FetchedCards
from deckcli.cards.sources.progress import SyncProblem
from deckcli.cards.sources.yugioh import known_cards, yaml_yugi
from deckcli.cards.sources.yugioh.known_cards import KnownCard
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
    known_cards: Mapping[int, KnownCard] = field(default_factory=dict)
    """By Konami id."""


def fetch_base_cards(downloads: DownloadStore, corrections: Corrections) -> JoinedCards | None:
    """None if the main file of cards is lost."""
    cards = downloads.fetch_or_fall_back(yaml_yugi.CARDS)
    if cards is None:
        return None
    rush_cards = downloads.fetch_or_fall_back(yaml_yugi.RUSH) or []
    skills = downloads.fetch_or_fall_back(yaml_yugi.SKILLS) or []
    known = _mend_known_cards(cards + rush_cards, downloads)
    return JoinedCards(
        cards=merge_duplicates(cards + rush_cards + skills),
        known_cards=known,
        corrections=corrections,
        has_rush_cards=bool(rush_cards),
        partial=not rush_cards or not skills,
    )


def _mend_known_cards(
    cards: Sequence[UpstreamCard], downloads: DownloadStore
) -> dict[int, KnownCard]:
    # A user who vouches for the files also overrules what earlier syncs learnt from them.
    learnt_path = None if downloads.accepts_shrinking else downloads.folder / known_cards.FILE_NAME
    known = known_cards.read_known_cards(learnt_path)
    mended_names = known_cards.mend_records(cards, known)
    if mended_names:
        problem = SyncProblem(
            source=yaml_yugi.CARDS.title,
            cause=f"the Konami id of {join_words(mended_names, most=3)} is wrong or missing",
            cost="the known one is used",
            needed=False,
        )
        downloads.problems.append(problem)
    return known


def finish(joined: JoinedCards, downloads: DownloadStore) -> FetchedCards:
    records = [card.record for card in joined.cards] + joined.unplayable
    return FetchedCards(
        records=[record for record in records if record.key not in joined.doubtful_keys],
        as_of=downloads.as_of(yaml_yugi.CARDS),
        ban_lists=joined.ban_lists,
        omitted_fields=joined.omitted_fields,
        partial=joined.partial,
    )


def merge_duplicates(cards: Sequence[UpstreamCard]) -> list[UpstreamCard]:
    """One card for each Konami id.

    A record without such an id is a stub or a display copy of its namesake. A known card keeps its
    name, whichever other record has it too.
    """
    known_ids = {card.konami_id for card in cards if card.is_known}
    cards_by_key: dict[str, UpstreamCard] = {}
    for card in sorted(
        cards, key=lambda card: (card.konami_id not in known_ids, _precedence(card))
    ):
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
    card.is_known = card.is_known or duplicate.is_known
    record.printings += f" {duplicate.record.printings}"
    for name in ("pool", "set", "product"):
        values = record.fields[name] + duplicate.record.fields[name]
        record.fields[name] = list(dict.fromkeys(values))
    # New lists, as the old ones may be the very lists that the records' fields hold.
    card.products = {
        region: products + duplicate.products[region] for region, products in card.products.items()
    }
