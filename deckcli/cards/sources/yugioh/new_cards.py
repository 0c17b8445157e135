"""Gives the newest cards the ids that EDOPro has for them until they reach its main databases.

A card that no other source has is known, and in no pool yet.
"""

from collections.abc import Sequence

from deckcli.base.words import fold
from deckcli.cards.catalogue.building import CardRecord
from deckcli.cards.sources.download.store import DownloadStore
from deckcli.cards.sources.yugioh import edopro
from deckcli.cards.sources.yugioh.cdb import CdbRow
from deckcli.cards.sources.yugioh.id_owners import IdOwners
from deckcli.cards.sources.yugioh.joining import JoinedCards
from deckcli.cards.sources.yugioh.new_set_files import NewSetFile, fetch_new_set_files
from deckcli.cards.sources.yugioh.set_numbers import SetNumberIndex, is_same_kind
from deckcli.cards.sources.yugioh.yaml_yugi import RUSH_VARIANT, SKILL_VARIANT

_NAMESAKE_VARIANT = "Prerelease"


def add_new_cards(joined: JoinedCards, downloads: DownloadStore) -> None:
    new_set_files = fetch_new_set_files(downloads)
    if not new_set_files:
        return
    rows = []
    for new_set_file in new_set_files:
        rows.extend(new_set_file.rows)
    rows.sort(key=lambda row: row.is_artwork)  # a card's first id is its main one

    joiner = _NewCardJoiner(joined, downloads.read_copy(edopro.PRERELEASE) or [])
    joiner.join_by_name(rows)
    joiner.join_by_set_number(new_set_files)
    joiner.add_the_rest(rows)
    joiner.add_former_ids()


class _NewCardJoiner:
    def __init__(self, joined: JoinedCards, id_pairs: Sequence[tuple[int, int]]) -> None:
        """Each of `id_pairs` is a prerelease id and the passcode that the card got."""
        self._joined = joined
        self._owners = IdOwners(joined)
        self._prerelease_ids = {passcode: prerelease_id for prerelease_id, passcode in id_pairs}
        self._records = [card.record for card in joined.cards]
        self._records_by_name: dict[tuple[str, str], CardRecord] = {}
        """By folded name and variant."""
        for record in self._records:
            self._records_by_name.setdefault((fold(record.name), record.variant), record)

    def join_by_name(self, rows: Sequence[CdbRow]) -> None:
        for row in rows:
            record = self._namesake(row)
            if record:
                self._owners.assign(row.id, record)

    def join_by_set_number(self, new_set_files: Sequence[NewSetFile]) -> None:
        set_codes_by_row = {}
        for new_set_file in new_set_files:
            for row in new_set_file.rows:
                if not (self._owners.get(row.id) or row.is_token or row.is_artwork):
                    set_codes_by_row[row] = new_set_file.likely_set_code

        index = SetNumberIndex(self._records, map(self._prerelease_id, set_codes_by_row))
        for row, likely_set_code in set_codes_by_row.items():
            record = index.find(row, self._prerelease_id(row), likely_set_code)
            if record and record.variant == _variant_of(row):
                self._owners.assign(row.id, record)
                record.aliases.append(row.plain_name)
                self._records_by_name.setdefault(_name_key(row), record)

    def add_the_rest(self, rows: Sequence[CdbRow]) -> None:
        """Other artworks, tokens, and the cards that only these files have."""
        for row in rows:
            if self._owners.get(row.id) or row.is_character_card:
                continue
            original = self._original(row)
            record = original if row.is_artwork else None
            record = record or self._namesake(row)
            if record is None and not self._may_be_lost(row):
                record = self._add_card(row, original)
            if record:
                self._owners.assign(row.id, record)

    def add_former_ids(self) -> None:
        """The prerelease ids of the cards whose passcodes only these files give."""
        for passcode, prerelease_id in self._prerelease_ids.items():
            record = self._owners.get(passcode)
            if record:
                self._owners.assign(prerelease_id, record)

    def _may_be_lost(self, row: CdbRow) -> bool:
        """Whether a card may only seem new, because its source or its record there is lost."""
        key = CardRecord(name=row.plain_name, variant=_variant_of(row)).key
        was_known = any(card.key == key for card in self._joined.known_cards.values())
        return self._joined.partial or (was_known and key not in self._owners.records_by_key)

    def _prerelease_id(self, row: CdbRow) -> int:
        """Only that id tells the set number. A released card's row has its passcode."""
        return self._prerelease_ids.get(row.id, row.id)

    def _namesake(self, row: CdbRow) -> CardRecord | None:
        record = self._records_by_name.get(_name_key(row))
        if record and is_same_kind(record, row) and not (row.is_token or row.is_character_card):
            return record
        return None

    def _original(self, row: CdbRow) -> CardRecord | None:
        """The card that a row's alias names. A Rush card's may name an ordinary one, in vain."""
        original = self._owners.get(row.alias)
        if original and original.variant == _variant_of(row):
            return original
        return None

    def _add_card(self, row: CdbRow, original: CardRecord | None) -> CardRecord:
        record = CardRecord(name=row.plain_name, variant=_variant_of(row))
        if row.is_token:
            record.fields = {"type": ["Token"]}
            record.searchable = False
        else:
            record.fields = row.fields() | {"pool": []}
            record.counts_as = original.key if original else ""

        if self._is_name_taken(record):
            # Found only by its key or its id, it takes no name from a card that can be played.
            record.variant = f"{record.variant} {_NAMESAKE_VARIANT}".lstrip()
            record.searchable = False
        if record.key not in self._owners.records_by_key:
            self._owners.records_by_key[record.key] = record
            self._joined.unplayable.append(record)
        return self._owners.records_by_key[record.key]

    def _is_name_taken(self, new: CardRecord) -> bool:
        if (fold(new.name), new.variant) in self._records_by_name:
            return True
        return any(new.name in record.aliases for record in self._records)


def _variant_of(row: CdbRow) -> str:
    if "Skill" in row.types():
        return SKILL_VARIANT
    if row.is_rush_card:
        return RUSH_VARIANT
    return ""


def _name_key(row: CdbRow) -> tuple[str, str]:
    return fold(row.plain_name), _variant_of(row)
