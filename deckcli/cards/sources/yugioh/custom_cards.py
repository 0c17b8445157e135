"""Reads a player's own `.cdb` for `db import`."""

from pathlib import Path

from deckcli.base.errors import UnreadableError
from deckcli.cards.catalogue.building import CardRecord
from deckcli.cards.sources.download.source import SourceError
from deckcli.cards.sources.yugioh.cdb import CdbRow, read_cdb

_ARTWORKS_WITHIN = 10
"""A row whose id is nearer than this to its alias is another artwork, and not another card."""


def read_custom_cards(path: Path) -> list[CardRecord]:
    try:
        rows = read_cdb(path, with_text=True)
    except (SourceError, ValueError) as error:
        raise UnreadableError(str(error).splitlines()[0]) from None

    rows_by_id = {row.id: row for row in rows}
    originals_first = sorted(rows, key=lambda row: row.alias != 0)
    records_by_name: dict[str, CardRecord] = {}
    for row in originals_first:
        original = rows_by_id.get(row.alias)
        name = row.name
        if original and abs(row.id - row.alias) < _ARTWORKS_WITHIN:
            name = original.name
        if name not in records_by_name:
            records_by_name[name] = _record_of(row, original)
        records_by_name[name].ids.append(row.id)
    return list(records_by_name.values())


def _record_of(row: CdbRow, original: CdbRow | None) -> CardRecord:
    fields = row.fields()
    fields["pool"] = row.pools()
    return CardRecord(name=row.name, fields=fields, counts_as=original.name if original else "")
