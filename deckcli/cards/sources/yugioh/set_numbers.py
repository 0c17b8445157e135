"""Joins a row of a `.cdb` to a card by set number, where the sources translate a name differently.

The id of a Rush Duel or a prerelease card is a number for its set, followed by three digits for
its place in that set: 101402001 is BETB-JP001.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from deckcli.cards.catalogue.building import CardRecord
from deckcli.cards.sources.yugioh.cdb import CdbRow

_IDS_PER_SET = 1000
_REGIONS = ("JP", "EN")


class SetNumberIndex:
    def __init__(self, records: Collection[CardRecord], wanted_ids: Iterable[int]) -> None:
        """Only the sets of `wanted_ids` are indexed."""
        self._records = records
        wanted_sets = {card_id // _IDS_PER_SET for card_id in wanted_ids}
        self._set_codes = _set_codes(records, wanted_sets)
        self._records_by_set: dict[str, dict[str, CardRecord]] = {}

    def find(self, row: CdbRow, card_id: int, likely_set_code: str = "") -> CardRecord | None:
        """The card at the place that `card_id` stands for, if it has the row's stats.

        `likely_set_code` is used if no card of the set has such an id yet.
        """
        set_id, place = divmod(card_id, _IDS_PER_SET)
        set_code = self._set_codes.get(set_id, likely_set_code)
        if not set_code:
            return None
        for ending in _endings(place):
            record = self._records_of_set(set_code).get(set_code + ending)
            if record and _has_same_stats(record, row):
                return record
        return None

    def _records_of_set(self, set_code: str) -> dict[str, CardRecord]:
        """By set number."""
        if set_code not in self._records_by_set:
            records_by_number = {}
            for record in self._records:
                if set_code in record.printings:
                    records_by_number.update(dict.fromkeys(record.printings.split(), record))
            self._records_by_set[set_code] = records_by_number
        return self._records_by_set[set_code]


def is_same_kind(record: CardRecord, row: CdbRow) -> bool:
    """Whether both are monsters, Spells, Traps or Skills."""
    return bool(record.fields["type"][:1] == row.types()[:1])


def _has_same_stats(record: CardRecord, row: CdbRow) -> bool:
    if not is_same_kind(record, row):
        return False
    row_fields = row.fields()
    return all(record.fields.get(stat) == row_fields.get(stat) for stat in ("atk", "def", "level"))


def _set_codes(records: Collection[CardRecord], set_ids: Collection[int]) -> dict[int, str]:
    """The set code that each set's number in an id stands for, by a vote of the cards with ids."""
    votes: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for record in records:
        for card_id in record.ids:
            set_id, place = divmod(card_id, _IDS_PER_SET)
            if set_id not in set_ids:
                continue
            endings = _endings(place)
            for set_number in record.printings.split():
                if set_number.endswith(endings):
                    set_code, _, _ = set_number.rpartition("-")
                    votes[set_id][set_code] += 1

    set_codes = {}
    for set_id, votes_by_code in votes.items():
        set_codes[set_id], _ = votes_by_code.most_common(1)[0]
    return set_codes


def _endings(place: int) -> tuple[str, ...]:
    """Such as the `-JP007` of `RD/KP01-JP007`."""
    return tuple(f"-{region}{place:03}" for region in _REGIONS)
