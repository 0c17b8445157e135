"""Puts a deck's engines into words."""

from collections import Counter
from collections.abc import Mapping, Sequence

from deckcli.archetypes.by_field import commonest
from deckcli.archetypes.card_data import CardData, CardsByZone
from deckcli.archetypes.yugioh.engines import PlayedCard, find_engines
from deckcli.archetypes.yugioh.profiles import SeriesProfile, load_conventions, profile_card
from deckcli.base.memo import Memo
from deckcli.model import Card

_EXTRA_DECK_TYPES = {"Fusion", "Synchro", "Xyz", "Link"}
_LEAST_MONSTERS_OF_A_TYPE = 8
_LEAST_BOSS_COPIES = 3


class EngineNamer:
    def __init__(self, card_data: CardData) -> None:
        self._card_data = card_data
        self._conventions = load_conventions()
        self._profiles = Memo(self._profile)
        self._monster_counts = Memo(self._count_main_deck_monsters)

    def name(self, cards_by_zone: CardsByZone) -> str | None:
        main_deck = cards_by_zone.get("main", {})
        cards = [PlayedCard(self._profiles[card], copies) for card, copies in main_deck.items()]
        for card in cards_by_zone.get("extra", {}):
            cards.append(PlayedCard(self._profiles[card], main_copies=0))

        engines = find_engines(cards)
        if not engines:
            return _boss_series(cards) or _monster_type(main_deck)
        if len(engines) > 1:
            engines.sort(key=self._place_in_name)
        return " ".join(engines)

    def _profile(self, card: Card) -> SeriesProfile:
        return profile_card(self._card_data.in_full(card), self._conventions)

    def _place_in_name(self, engine: str) -> tuple[int, str]:
        """Players say the small, splashed engine first, and that is one with few monsters in print.

        The deck has no say in this, so one combination always has one order.
        """
        return self._monster_counts[engine], engine

    def _count_main_deck_monsters(self, engine: str) -> int:
        """In the store that has the most."""
        counts = [0]
        for store in self._card_data.catalogue.stores:
            rows = store.rows_where(
                "archetype", lambda series: self._conventions.spoken_name(str(series)) == engine
            )
            if rows:
                rows &= store.rows_where("type", lambda kind: kind == "Monster")
                rows -= store.rows_where("type", lambda kind: kind in _EXTRA_DECK_TYPES)
                counts.append(len(rows))
        return max(counts)


def _boss_series(cards: Sequence[PlayedCard]) -> str | None:
    """`Monarch`, for a deck with no engine. Old cards seldom quote their series."""
    copies_by_series: Counter[str] = Counter()
    for card in cards:
        for series in card.profile.boss_of:
            copies_by_series[series] += card.main_copies
    return commonest(copies_by_series, _LEAST_BOSS_COPIES)


def _monster_type(main_deck: Mapping[Card, int]) -> str | None:
    """`Zombie`, for a deck with no engine, if more than half of its monsters are of that Type."""
    copies_by_type: Counter[str] = Counter()
    for card, copies in main_deck.items():
        if "Monster" in card.values("type"):
            copies_by_type[card.value_text("race")] += copies
    for monster_type, copies in copies_by_type.items():
        if copies >= _LEAST_MONSTERS_OF_A_TYPE and 2 * copies > copies_by_type.total():
            return monster_type or None
    return None
