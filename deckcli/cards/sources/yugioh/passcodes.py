"""Gives each card every id that simulators know it by.

An id stays with the first card that gets it, so the order of the steps matters.
"""

from collections.abc import Collection, Mapping, Sequence
from difflib import get_close_matches

from deckcli.base.words import fold
from deckcli.cards.catalogue.building import CardRecord
from deckcli.cards.sources.download.store import DownloadStore
from deckcli.cards.sources.yugioh import edopro
from deckcli.cards.sources.yugioh.cdb import PASSCODES_BELOW, CdbRow
from deckcli.cards.sources.yugioh.joining import JoinedCards
from deckcli.cards.sources.yugioh.set_numbers import SetNumberIndex
from deckcli.cards.sources.yugioh.yaml_yugi import RUSH_VARIANT, SKILL_VARIANT

_TYPO_SIMILARITY = 0.95


def add_passcodes(joined: JoinedCards, downloads: DownloadStore) -> None:
    assigner = _IdAssigner([card.record for card in joined.cards])
    assigner.add_official_ids(downloads.fetch_or_fall_back(edopro.CARDS) or [])
    assigner.add_skill_ids(downloads.fetch_or_fall_back(edopro.SKILLS) or [])
    assigner.add_rush_ids(downloads.fetch_or_fall_back(edopro.RUSH) or [])

    goat_rows = downloads.fetch_or_fall_back(edopro.GOAT) or []
    unofficial_rows = downloads.fetch_or_fall_back(edopro.UNOFFICIAL) or []
    assigner.add_pre_errata_ids(goat_rows + unofficial_rows)
    assigner.add_prerelease_ids(downloads.fetch_or_fall_back(edopro.PRERELEASE) or [])
    assigner.add_anime_cards(goat_rows + unofficial_rows)
    joined.unplayable.extend(assigner.unplayable)


class _IdAssigner:
    def __init__(self, records: Sequence[CardRecord]) -> None:
        self.unplayable: list[CardRecord] = []
        """New records, for the tokens and the anime cards."""
        self._records = records
        self._records_by_key = {record.key: record for record in records}
        self._owners: dict[int, CardRecord] = {}
        """The card that has each id."""
        for record in records:
            for card_id in record.ids:
                self._owners[card_id] = record

    def add_official_ids(self, rows: Sequence[CdbRow]) -> None:
        """Tokens, other artworks and shared names."""
        if not rows:
            # Every token lies just above a real card. Unless the tokens are known, no card may be
            # an anchor, or a token would be taken for its artwork.
            return
        for record in self._records:
            record.anchor = bool(record.ids) and record.ids[0] < PASSCODES_BELOW
        for row in rows:
            if row.is_token:
                self._add_unplayable(row)
        for row in rows:
            self._add_official_id(row)

    def add_skill_ids(self, rows: Sequence[CdbRow]) -> None:
        """Skills have no passcode, so they are joined by name."""
        skills = self._records_by_folded_name(SKILL_VARIANT)
        skill_rows = [row for row in rows if not row.is_character_card]
        self._add_by_name(skill_rows, skills)

        unmatched_names = [name for name, skill in skills.items() if not skill.ids]
        for row in skill_rows:
            self._add_by_long_alias(row)
            if row.id in self._owners:
                continue
            name = fold(row.plain_name)
            near_names = get_close_matches(name, unmatched_names, n=1, cutoff=_TYPO_SIMILARITY)
            if near_names:
                self._assign(row.id, skills[near_names[0]])

    def add_rush_ids(self, rows: Sequence[CdbRow]) -> None:
        """Rush cards have no passcode, so they are joined by name, or else by set number."""
        rush_cards = self._records_by_folded_name(RUSH_VARIANT)
        self._add_by_name(rows, rush_cards)
        self._add_by_set_number(rows, rush_cards.values())
        for row in rows:
            self._add_by_long_alias(row)

    def add_pre_errata_ids(self, rows: Sequence[CdbRow]) -> None:
        """A pre-errata version is the real card."""
        for row in rows:
            if row.is_real and not row.is_token and row.alias in self._owners:
                self._assign(row.id, self._owners[row.alias])

    def add_prerelease_ids(self, id_pairs: Sequence[tuple[int, int]]) -> None:
        for prerelease_id, passcode in id_pairs:
            if passcode in self._owners:
                self._assign(prerelease_id, self._owners[passcode])

    def add_anime_cards(self, rows: Sequence[CdbRow]) -> None:
        """The rows that are left over are in no pool, whatever they are an alias of."""
        for row in rows:
            self._add_unplayable(row, variant="unofficial")

    def _add_official_id(self, row: CdbRow) -> None:
        owner = self._owners.get(row.id)
        original = self._owners.get(row.alias)
        if original is None:
            namesake = self._records_by_key.get(row.name)
            if namesake and not namesake.ids:
                self._assign(row.id, namesake)
        elif owner is None:
            self._assign(row.id, original)  # another artwork
        elif owner is not original and not row.is_token:
            owner.counts_as = original.key  # a card in its own right, which shares a name

    def _records_by_folded_name(self, variant: str) -> dict[str, CardRecord]:
        return {fold(record.name): record for record in self._records if record.variant == variant}

    def _add_by_name(self, rows: Sequence[CdbRow], records: Mapping[str, CardRecord]) -> None:
        # A card's first id is its main one, so other artworks come last.
        for row in sorted(rows, key=_has_long_alias):
            if row.is_token:
                self._add_unplayable(row)
                continue
            record = records.get(fold(row.plain_name))
            if record:
                self._assign(row.id, record)

    def _add_by_long_alias(self, row: CdbRow) -> None:
        if _has_long_alias(row) and row.alias in self._owners:
            self._assign(row.id, self._owners[row.alias])

    def _add_by_set_number(self, rows: Sequence[CdbRow], records: Collection[CardRecord]) -> None:
        """For the cards whose names the two sources translate differently."""
        unjoined_rows = [row for row in rows if row.id not in self._owners]
        index = SetNumberIndex(records, [row.id for row in unjoined_rows])
        for row in unjoined_rows:
            match = index.find(row, row.id)
            if match:
                self._assign(row.id, match)
                match.aliases.append(row.plain_name)

    def _add_unplayable(self, row: CdbRow, variant: str = "") -> None:
        if row.id in self._owners:
            return
        types = ["Token"] if row.is_token else row.types()
        record = CardRecord(
            name=row.name, fields={"type": types}, variant=variant, searchable=False
        )
        namesake = self._records_by_key.get(record.key)
        if namesake and namesake.searchable:
            record.variant = "Token"  # tells it from the playable card of that name
        if record.key not in self._records_by_key:
            self._records_by_key[record.key] = record
            self.unplayable.append(record)
        self._assign(row.id, self._records_by_key[record.key])

    def _assign(self, card_id: int, record: CardRecord) -> None:
        if card_id not in self._owners:
            self._owners[card_id] = record
            record.ids.append(card_id)


def _has_long_alias(row: CdbRow) -> bool:
    """Whether a Skill or a Rush card is another artwork of one.

    An alias that is a passcode points at an ordinary card of the same name, and is not followed.
    """
    return row.alias >= PASSCODES_BELOW
