"""The versions of a deck that `tune --goal` tries: which are allowed, and their play models."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from deckcli.legality.format_checker import FormatChecker
from deckcli.model import Card, Deck, Entry, Finding
from deckcli.services.swap_pool import SwapPool
from deckcli.simulate.deck_trials import Layout
from deckcli.simulate.game_batch import DeckToPlay, PlayModel
from deckcli.simulate.pile import CardCopies
from deckcli.simulate.play_goals import among_cards
from deckcli.simulate.play_models import PlayModelInfo
from deckcli.simulate.side_swaps import with_main_deck
from deckcli.simulate.swap_search import Swap, SwapChoices
from deckcli.simulate.unplayed import why_not_played


@dataclass(frozen=True)
class ChangedDecks:
    to_play: DeckToPlay
    """The deck as it is. Its goal counts the cards of the pool too."""
    play_model: PlayModelInfo
    format_checker: FormatChecker
    pool: SwapPool
    kept: frozenset[Card]
    """No copy of these comes or goes."""
    never_cut: frozenset[Card]

    def load_model(self, main_deck: Sequence[Card]) -> PlayModel:
        deck = self._deck_with(main_deck)
        stacks = [CardCopies(card, copies) for card, copies in Counter(main_deck).items()]
        pile = self.to_play.pile._replace(deck=deck, stacks=stacks)
        assert self.to_play.goal is not None
        goal = among_cards(self.to_play.goal, set(deck.played_cards()))
        return self.play_model.load(self.to_play._replace(pile=pile, goal=goal))

    def errors(self, layout: Layout) -> list[Finding]:
        """What makes a deck illegal."""
        return self.format_checker.errors(self._deck_with(_cards_of(layout)))

    def choices(self, layout: Layout) -> SwapChoices:
        copies = self._deck_with(_cards_of(layout)).all_cards()
        additions = []
        for card in dict.fromkeys(entry.card for entry in self.pool.entries):
            is_at_hand = copies[card] < self.pool.most_copies.get(card, copies[card] + 1)
            if self.pool.is_side_deck:
                is_at_hand = layout.count(card) < copies[card]
            if is_at_hand and card not in self.kept:
                additions.append(card)
        # Of cards that do equally well, the one that is played in full is proposed.
        additions.sort(key=lambda card: bool(why_not_played(card, self.to_play.library)))
        staying = self.kept | self.never_cut
        cuts = [card for card in dict.fromkeys(_cards_of(layout)) if card not in staying]

        @cache
        def is_legal(swap: Swap) -> bool:
            return not self.errors(swap.applied_to(layout))

        return SwapChoices(additions, cuts, is_legal)

    def _deck_with(self, main_deck: Sequence[Card]) -> Deck:
        deck = self.to_play.pile.deck
        main_zone = deck.game.main_zone
        entries = [
            Entry(card, count=copies, zone=main_zone, written=card.name)
            for card, copies in Counter(main_deck).items()
        ]
        return with_main_deck(deck, entries, by_siding=self.pool.is_side_deck)


def _cards_of(layout: Layout) -> list[Card]:
    return [card for card in layout if card is not None]
