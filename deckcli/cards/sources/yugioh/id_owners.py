"""Which card has each id, for the sources that come after Project Ignis's main databases."""

from deckcli.cards.catalogue.building import CardRecord
from deckcli.cards.sources.yugioh.joining import JoinedCards


class IdOwners:
    """An id stays with the card that has it, so a later source can never take one."""

    def __init__(self, joined: JoinedCards) -> None:
        records = [card.record for card in joined.cards] + joined.unplayable
        self.records_by_key = {record.key: record for record in records}
        self._records_by_id: dict[int, CardRecord] = {}
        for record in records:
            for card_id in record.ids:
                self._records_by_id.setdefault(card_id, record)

        # The corrections are applied last, but their ids rank before those of a later source.
        for correction in joined.corrections.cards:
            for card_id in correction.ids:
                self.assign(card_id, self.records_by_key.get(correction.key, correction))

    def get(self, card_id: int) -> CardRecord | None:
        return self._records_by_id.get(card_id)

    def assign(self, card_id: int, record: CardRecord) -> None:
        """Does nothing if the id is taken."""
        if card_id in self._records_by_id:
            return
        self._records_by_id[card_id] = record
        if card_id not in record.ids:
            record.ids.append(card_id)
