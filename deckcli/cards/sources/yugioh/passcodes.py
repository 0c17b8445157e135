"""Gives each card every id that simulators know it by. The first claim on an id stands, so the order matters."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from difflib import get_close_matches

from deckcli.base.words import fold
from deckcli.cards.catalogue.building import CardRecord
from deckcli.cards.sources.yugioh.edopro import Row

_PASSCODES_BELOW = 10**8
_CHARACTER_CARD = 0x1000


class Passcodes:
    def __init__(self, records: list[CardRecord]) -> None:
        self.records = records
        self._owners = {card_id: record for record in records for card_id in record.ids}
        self._by_key = {record.key: record for record in records}

    def add_official(self, rows: Sequence[Row]) -> None:
        """`cards.cdb`: tokens, other artworks and shared names."""
        for record in self.records:
            # Every token lies just above a real card, so ids are guessed at only when the tokens are known.
            record.anchor = bool(rows and record.ids and record.ids[0] < _PASSCODES_BELOW)
        for row in rows:
            if row.is_token:
                self._add_unplayable(row, "")
        for row in rows:
            owner, aliased = self._owners.get(row.id), self._owners.get(row.alias)
            if owner and aliased and aliased is not owner and not row.is_token:
                owner.counts_as = aliased.key
            elif aliased:
                self._claim(row.id, aliased)
            elif (namesake := self._by_key.get(row.name)) and not namesake.ids:
                self._claim(row.id, namesake)

    def add_by_name(self, rows: Sequence[Row], variant: str) -> None:
        """Skills and Rush cards have no passcode. An alias that points at an ordinary namesake is not followed."""
        cards = {fold(record.name): record for record in self.records if record.variant == variant}
        rows = [row for row in rows if not (variant == "Skill" and row.scope & _CHARACTER_CARD)]
        for row in sorted(rows, key=lambda row: row.alias >= _PASSCODES_BELOW):
            if row.is_token:
                self._add_unplayable(row, "")
            elif card := cards.get(fold(row.plain_name)):
                self._claim(row.id, card)
        if variant == "Rush":
            self._add_by_set_number(rows, list(cards.values()))
        spare = [name for name, card in cards.items() if not card.ids]
        for row in (row for row in rows if row.id not in self._owners):
            if row.alias >= _PASSCODES_BELOW and row.alias in self._owners:
                self._claim(row.id, self._owners[row.alias])
            elif variant == "Skill" and (
                typo := get_close_matches(fold(row.plain_name), spare, 1, 0.95)
            ):
                self._claim(row.id, cards[typo[0]])

    def _add_by_set_number(self, rows: Sequence[Row], cards: Sequence[CardRecord]) -> None:
        """Where the two sources translate a name differently: an id is a set's number, then the card's place in it."""
        votes: defaultdict[int, Counter[str]] = defaultdict(Counter)
        for card in cards:
            for card_id in card.ids:
                place = f"-JP{card_id % 1000:03}"
                votes[card_id // 1000].update(
                    n.removesuffix(place) for n in card.printings.split() if n.endswith(place)
                )
        printed = {number: card for card in cards for number in card.printings.split()}
        for row in rows:
            for code, _ in votes[row.id // 1000].most_common(1):
                found, facts = printed.get(f"{code}-JP{row.id % 1000:03}"), row.fields()
                alike = found and all(
                    found.fields.get(stat) == facts.get(stat) for stat in ("atk", "def", "level")
                )
                if (
                    found
                    and alike
                    and found.fields["type"][:1] == facts["type"][:1]
                    and row.id not in self._owners
                ):
                    self._claim(row.id, found)
                    found.aliases.append(row.plain_name)

    def add_others(self, rows: Sequence[Row], prerelease: Sequence[tuple[int, int]]) -> None:
        """Pre-errata versions are the real card. Anime cards are in no pool, whatever they are an alias of."""
        for row in rows:
            if row.is_real and (real := self._owners.get(row.alias)) and not row.is_token:
                self._claim(row.id, real)
        for old, passcode in prerelease:
            if real := self._owners.get(passcode):
                self._claim(old, real)
        for row in rows:
            self._add_unplayable(row, "unofficial")

    def _add_unplayable(self, row: Row, variant: str) -> None:
        if row.id in self._owners:
            return
        record = CardRecord(
            row.name,
            {"type": ["Token"] if row.is_token else row.fields()["type"]},
            variant,
            searchable=False,
        )
        if (namesake := self._by_key.get(record.key)) and namesake.searchable:
            record.variant = "Token"
        if record.key not in self._by_key:
            self._by_key[record.key] = record
            self.records.append(record)
        self._claim(row.id, self._by_key[record.key])

    def _claim(self, card_id: int, record: CardRecord) -> None:
        if card_id not in self._owners:
            self._owners[card_id] = record
            record.ids.append(card_id)
