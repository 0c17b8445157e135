"""Reads a player's own `.cdb` for `db import`.

A row's alias names another row or a card of the catalogue. The row is then another artwork of that
card, or a card of its own that shares that card's copies.
"""

import re
from pathlib import Path

from deckcli.base.errors import UnreadableError
from deckcli.base.words import fold, join_words
from deckcli.cards.catalogue import Catalogue
from deckcli.cards.catalogue.building import CardRecord
from deckcli.cards.sources.download.source import SourceError
from deckcli.cards.sources.game_sources import DatabaseCards
from deckcli.cards.sources.yugioh.cdb import CdbRow, read_cdb
from deckcli.cards.sources.yugioh.yaml_yugi import RUSH_VARIANT
from deckcli.model import Card

_REMARK = re.compile(r"\s*(?:\([^()]*\)|\[[^\[\]]*\])$")
"""Such as the ` (Alt Art)` after a name."""
_MOST_NAMED = 3


def read_custom_cards(path: Path, catalogue: Catalogue) -> DatabaseCards:
    try:
        rows = read_cdb(path, with_text=True)
    except (SourceError, ValueError) as error:
        raise UnreadableError(str(error).splitlines()[0]) from None

    reader = _CustomCardReader(rows, catalogue)
    for row in sorted(rows, key=reader.alias_depth):
        reader.add(row)
    records = list(reader.records_by_key.values())
    warnings = reader.warnings()
    if not records:
        raise UnreadableError("; ".join(warnings))
    return DatabaseCards(records=records, warnings=warnings)


class _CustomCardReader:
    def __init__(self, rows: list[CdbRow], catalogue: Catalogue) -> None:
        self.records_by_key: dict[str, CardRecord] = {}
        self._catalogue = catalogue
        self._rows_by_id = {row.id: row for row in rows}
        self._records_by_id: dict[int, CardRecord] = {}
        self._unresolved: list[CdbRow] = []
        self._sharing: list[CardRecord] = []
        """The cards that share the copies of a card of the catalogue."""
        self._with_new_artwork: dict[str, None] = {}
        """The keys of the synced or starter cards that get another id, as an ordered set."""

    def alias_depth(self, row: CdbRow) -> int:
        """A sort key that puts a row after the one that its alias names."""
        alias_row = self._rows_by_id.get(row.alias)
        if alias_row is None:
            return int(row.alias != 0)
        return 3 if alias_row.alias else 2

    def add(self, row: CdbRow) -> None:
        record = self._record_of(row)
        if record is None:
            return
        record = self.records_by_key.setdefault(record.key, record)
        if row.id not in record.ids:
            record.ids.append(row.id)
        self._records_by_id[row.id] = record

    def warnings(self) -> list[str]:
        warnings = []
        if self._unresolved:
            warnings.append(self._unresolved_warning())
        if self._sharing:
            pairs = [f"{record.name} with {record.counts_as}" for record in self._sharing]
            warnings.append(
                f"an alias shares a card's copies ({join_words(pairs, most=_MOST_NAMED)}), "
                "but not its place on a ban list"
            )
        if self._with_new_artwork:
            names = join_words(list(self._with_new_artwork), most=_MOST_NAMED)
            warnings.append(
                f"your file adds an artwork to {names}; "
                "such a card is stored with its present data, which a sync does not update"
            )
        return warnings

    def _unresolved_warning(self) -> str:
        aliases = [f"{row.alias} of {row.name}" for row in self._unresolved]
        problem = f"no known card has the alias {join_words(aliases, 'or', most=_MOST_NAMED)}"
        if self._catalogue.complete:
            return (
                f"{problem}, so such a card shares no other card's copies; "
                "import the card that it names, and then this file again"
            )
        return (
            f"{problem}, so such a card is skipped; "
            "run `deckcli db sync`, and then import this file again"
        )

    def _record_of(self, row: CdbRow) -> CardRecord | None:
        """None for a row that is skipped."""
        if row.alias in (0, row.id) or row.is_rush_version:
            return _new_record(row)
        if row.alias in self._records_by_id:
            return self._record_with_own_original(row)

        original = self._known_card(row.alias)
        if original:
            return self._record_with_known_original(row, original)
        if row.alias in self._rows_by_id and self._catalogue.complete:
            # That row comes later, in a long chain of aliases or in a circle.
            return _new_record(row, counts_as=self._rows_by_id[row.alias].name)

        self._unresolved.append(row)
        if not self._catalogue.complete:
            # It may be an official card. Imported, it would escape that card's limit after a sync.
            return None
        return _new_record(row)

    def _record_with_own_original(self, row: CdbRow) -> CardRecord:
        original = self._records_by_id[row.alias]
        if row.is_artwork or row.name == self._rows_by_id[row.alias].name:
            return original
        return _new_record(row, counts_as=original.key)

    def _record_with_known_original(self, row: CdbRow, original: Card) -> CardRecord:
        if self._is_artwork_of(row, original):
            if not self._is_own(original):
                self._with_new_artwork[original.key] = None
            # With no fields of its own, it keeps all that is known of the card.
            return CardRecord.from_card(original, omit=original.fields)
        record = _new_record(row, counts_as=original.key)
        self._sharing.append(record)
        return record

    def _is_artwork_of(self, row: CdbRow, original: Card) -> bool:
        """An artwork is that very card, and so is banned with it."""
        owner = self._known_card(row.id)
        if owner and not self._is_own(owner):
            return owner is original
        name = _REMARK.sub("", row.name)
        has_its_name = original.key in self._catalogue.find_name(name).keys
        has_its_text = bool(row.text) and fold(row.text) == fold(original.value_text("text"))
        return row.is_artwork or has_its_name or has_its_text

    def _is_own(self, card: Card) -> bool:
        return bool(self._catalogue.store_of(card).meta["kind"] == "own")

    def _known_card(self, card_id: int) -> Card | None:
        match = self._catalogue.find_id(card_id)
        if match.keys and match.guessed_from is None:
            return self._catalogue.card(match.keys[0])
        return None


def _new_record(row: CdbRow, counts_as: str = "") -> CardRecord:
    fields = row.fields()
    fields["pool"] = row.pools()
    if row.is_rush_version:
        # Under its bare name, it would take the place of the ordinary card.
        return CardRecord(name=row.plain_name, fields=fields, variant=RUSH_VARIANT)
    return CardRecord(name=row.name, fields=fields, counts_as=counts_as)
