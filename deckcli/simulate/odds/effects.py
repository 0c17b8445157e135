"""Cards that draw or dig, and the fixed rule by which the player uses them.

The player holds them until the turn that is asked about. Then, for as long as the hand does not
meet the condition, they play the first that can be played, in the order of `DrawCard.play_order`.
From the cards looked at they take one that meets the condition; else a card that can be played
next; else one that the condition asks for. No choice rests on a card that they have not seen.

`exact_effects` and `sampling` both play by this rule.
"""

from collections.abc import Mapping
from typing import NamedTuple

from deckcli.base.words import fold, join_words
from deckcli.model import Deck, DrawEffect
from deckcli.simulate.odds import formulas
from deckcli.simulate.odds.compiling import CompiledCondition
from deckcli.simulate.odds.groups import CardGroups, StackIndexes
from deckcli.simulate.pile import DrawPile


class DrawCard(NamedTuple):
    """A card of the deck that draws or digs."""

    name: str
    effect: DrawEffect

    @property
    def depth(self) -> int:
        """How many cards it takes off the top of the deck."""
        return self.effect.banish + self.effect.draw + self.effect.look

    def play_order(self) -> tuple[bool, int, bool, int, str]:
        """A key to sort by: the card that shows the most cards is played first.

        A card that offers a choice is best kept for last, unless it rules out drawing.
        """
        effect = self.effect
        is_kept_for_last = effect.look > 0 and not effect.no_other_draws
        cards_shown = effect.draw + effect.look
        return is_kept_for_last, -cards_shown, effect.no_other_draws, effect.banish, self.name

    def allows(self, later: "DrawCard") -> bool:
        """Whether another card can be played after this one in the same turn."""
        if later.name == self.name and self.effect.once_per_turn:
            return False
        if self.effect.no_other_draws and later.effect.draw:
            return False
        return not (later.effect.no_other_draws and self.effect.draw)


DrawCardsByClass = Mapping[int, DrawCard]
"""Each class whose cards draw or dig, in the order that they are played."""


def find_draw_cards(
    pile: DrawPile, groups: CardGroups, declared_effects: Mapping[str, DrawEffect]
) -> tuple[dict[StackIndexes, DrawCard], list[str]]:
    """The draw cards that a deck can play, by their stacks, and notes on those that it cannot.

    An effect that the user has declared replaces the game's own for that card.
    """
    deck = pile.deck
    effects = _effects_of_game(pile)
    notes = []
    for name, effect in declared_effects.items():
        stacks = groups.listed_card(name, where="the effects")
        if stacks:
            effects[stacks] = effect
        else:
            main_deck = deck.game.zone(deck.game.main_zone).name
            notes.append(f"{name} is not played, as it is not in the {main_deck}")

    draw_cards = {}
    for stacks, effect in effects.items():
        name = pile.stacks[min(stacks)].card.name
        unmet_needs = _unmet_needs(effect, deck)
        if unmet_needs:
            notes.append(f"{name} is not played, as it needs {join_words(unmet_needs)}")
        else:
            draw_cards[stacks] = DrawCard(name, effect)
    if not draw_cards:
        notes.append(
            "this deck has no draw or dig card that can be played; declare one with --effect"
        )
    return draw_cards, notes


def in_play_order(
    draw_cards: Mapping[StackIndexes, DrawCard], condition: CompiledCondition
) -> DrawCardsByClass:
    by_class = {}
    for stacks, draw_card in draw_cards.items():
        for stack in stacks:
            by_class[condition.class_of_stack[stack]] = draw_card
    classes = sorted(by_class, key=lambda card_class: by_class[card_class].play_order())
    return {card_class: by_class[card_class] for card_class in classes}


def most_wanted_first(condition: CompiledCondition) -> list[int]:
    """All classes, by how often the condition asks for them, less how often it rules them out."""
    scores = [0] * len(condition.class_sizes)
    for threshold in formulas.thresholds(condition.visible_part().formula):
        for card_class in condition.counters[threshold.counter].classes:
            scores[card_class] += 1 if threshold.must_reach else -1
    return sorted(range(len(scores)), key=lambda card_class: -scores[card_class])


def _effects_of_game(pile: DrawPile) -> dict[StackIndexes, DrawEffect]:
    """The effects that the game's file gives to cards of this deck."""
    folded_names = [fold(stack.card.name) for stack in pile.stacks]
    effects = {}
    for name, effect in pile.deck.game.effects.items():
        stacks = [index for index, folded in enumerate(folded_names) if folded == fold(name)]
        if stacks:
            effects[frozenset(stacks)] = effect
    return effects


def _unmet_needs(effect: DrawEffect, deck: Deck) -> list[str]:
    """What the deck's other zones lack to pay for an effect, such as `6 Extra Deck cards`."""
    unmet_needs = []
    for zone_id, cards_needed in effect.needs.items():
        if sum(deck.cards(zone_id).values()) < cards_needed:
            unmet_needs.append(f"{cards_needed} {deck.game.zone(zone_id).name} cards")
    return unmet_needs
