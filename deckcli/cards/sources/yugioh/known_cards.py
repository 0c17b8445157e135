"""Who the restricted cards are, so that one wrong fact in a record cannot part a card from its ban.

A ban list names a card by its Konami id, and a deck by its name or its passcode. The three are
bundled for the starter cards and those of all past ban lists, and each sync learns the newer ones.
"""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter

from deckcli.base import files, places
from deckcli.cards.catalogue.building import CardRecord
from deckcli.cards.sources.yugioh.yaml_yugi import RUSH_VARIANT, UpstreamCard

FILE_NAME = "konami-ids.json"

# How strongly each fact shows that a record is a known card. Any two outweigh the third.
_NAME_WEIGHT = 4
_PASSCODE_WEIGHT = 3
_KONAMI_ID_WEIGHT = 2


class KnownCard(NamedTuple):
    konami_id: int
    name: str
    variant: str
    passcode: int | None

    @property
    def key(self) -> str:
        return CardRecord(self.name, variant=self.variant).key


_KNOWN_CARDS = TypeAdapter(list[KnownCard])


def bundled_path() -> Path:
    return places.bundled() / "cardsets" / "ygo" / FILE_NAME


def read_known_cards(learnt_path: Path | None) -> dict[int, KnownCard]:
    """By Konami id. The bundled facts beat the learnt ones."""
    bundled = _KNOWN_CARDS.validate_json(bundled_path().read_bytes())
    bundled_keys = {card.key for card in bundled}
    learnt = [card for card in _read_learnt(learnt_path) if card.key not in bundled_keys]
    return {card.konami_id: card for card in learnt + bundled}


def _read_learnt(path: Path | None) -> list[KnownCard]:
    if path is None:
        return []
    try:
        return _KNOWN_CARDS.validate_json(path.read_bytes())
    except (OSError, ValueError):
        return []


def write_known_cards(path: Path, cards: Iterable[KnownCard]) -> None:
    rows = [
        json.dumps([card.konami_id, card.name, card.variant, card.passcode], ensure_ascii=False)
        for card in sorted(cards, key=lambda card: card.konami_id)
    ]
    files.write(path, "[\n" + ",\n".join(rows) + "\n]\n")


def as_known_card(card: UpstreamCard) -> KnownCard | None:
    """None for a card that has no Konami id, or that has to share its name with an older one."""
    record = card.record
    if not card.konami_id or record.variant not in ("", RUSH_VARIANT):
        return None
    return KnownCard(
        konami_id=card.konami_id, name=record.name, variant=record.variant, passcode=card.passcode
    )


def mend_records(cards: Sequence[UpstreamCard], known: Mapping[int, KnownCard]) -> list[str]:
    """Give each known card's facts to the record most like it, and take them from any other.

    Returns the names of the cards whose Konami id was wrong.
    """
    key_counts = Counter(card.record.key for card in cards)
    key_counts.update(known_card.key for known_card in known.values())
    mended = []
    for konami_id, card in _match(cards, known).items():
        known_card = known[konami_id]
        if card.konami_id != konami_id:
            mended.append(known_card.name)
            card.stated_konami_id = card.konami_id
            card.konami_id = konami_id
        _mend_name(card.record, known_card, is_taken=key_counts[card.record.key] > 1)
        if known_card.passcode and known_card.passcode not in card.record.ids:
            card.record.ids.insert(0, known_card.passcode)
        card.is_known = True
    _take_facts_from_others(cards, known)
    return mended


def _match(
    cards: Sequence[UpstreamCard], known: Mapping[int, KnownCard]
) -> dict[int, UpstreamCard]:
    """The record of each known card that has one, by Konami id. No record is two cards."""
    ids_by_key = {card.key: card.konami_id for card in known.values()}
    ids_by_passcode = {card.passcode: card.konami_id for card in known.values()}
    weights: Counter[tuple[int | None, int]] = Counter()
    for place, card in enumerate(cards):
        if card.konami_id in known:
            weights[card.konami_id, place] += _KONAMI_ID_WEIGHT
        if card.record.key in ids_by_key:
            weights[ids_by_key[card.record.key], place] += _NAME_WEIGHT
        if card.passcode and card.passcode in ids_by_passcode:
            weights[ids_by_passcode[card.passcode], place] += _PASSCODE_WEIGHT

    matches = {}
    taken_places = set()
    # Of two records that are equally like a card, one without a Konami id is a stub.
    ranked = sorted(weights, key=lambda pair: (-weights[pair], not cards[pair[1]].konami_id))
    for konami_id, place in ranked:
        if not konami_id or konami_id in matches or place in taken_places:
            continue
        if cards[place].record.variant == known[konami_id].variant:
            matches[konami_id] = cards[place]
            taken_places.add(place)
    return matches


def _mend_name(record: CardRecord, known_card: KnownCard, is_taken: bool) -> None:
    """Cards do get new names, so one is undone only if it is another card's."""
    if record.key == known_card.key:
        return
    if is_taken:
        record.name = known_card.name
    else:
        record.aliases.extend((known_card.name, known_card.key))


def _take_facts_from_others(cards: Sequence[UpstreamCard], known: Mapping[int, KnownCard]) -> None:
    keys = {konami_id: card.key for konami_id, card in known.items()}
    for card in cards:
        if card.is_known and card.konami_id:
            keys[card.konami_id] = card.record.key
    keys_by_passcode = {card.passcode: keys[card.konami_id] for card in known.values()}

    for card in cards:
        key = card.record.key
        if card.konami_id and keys.get(card.konami_id, key) != key:
            card.konami_id = None
        card.record.ids = [
            card_id for card_id in card.record.ids if keys_by_passcode.get(card_id, key) == key
        ]
