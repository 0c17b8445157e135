"""Each card's effects, from wherever they come."""

from collections.abc import Mapping, Sequence

from deckcli.cards.catalogue import Catalogue
from deckcli.effects.language import Effect
from deckcli.effects.understanding import CardEffects
from deckcli.effects.yugioh.reader import read_card
from deckcli.model import Card


class EffectLibrary:
    def __init__(
        self, catalogue: Catalogue, declared: Mapping[str, Sequence[Effect]] | None = None
    ) -> None:
        """`declared` holds the effects of an odds file, by card name."""
        self.catalogue = catalogue
        self._declared = declared or {}
        self._effects_by_card: dict[Card, CardEffects] = {}

    def effects_of(self, card: Card) -> CardEffects:
        if card not in self._effects_by_card:
            self._effects_by_card[card] = self._look_up(card)
        return self._effects_by_card[card]

    def _look_up(self, card: Card) -> CardEffects:
        if card.name in self._declared:
            return CardEffects(tuple(self._declared[card.name]), source="declared")
        if not card.known:
            return CardEffects(is_blocked=True, source="none")
        return read_card(card)
