"""Plays that lead nowhere, and so matter only to a goal that asks for them."""

from typing import NamedTuple

from deckcli.simulate.lines import Goal, SkippedCard
from deckcli.simulate.yugioh.lines.card_rules import CardRules
from deckcli.simulate.yugioh.lines.duel import Duel


class Interest(NamedTuple):
    """What a search cares about, besides what the deck's effects do."""

    cards_to_set: frozenset[CardRules]
    casts: int = 0
    """The bits of the cards for which it matters whether they were Summoned or activated."""


def interest_in(duel: Duel, goal: Goal | None) -> Interest:
    cards_to_set = set(duel.worth_setting)
    if goal is None:
        return Interest(frozenset(cards_to_set))
    spells_and_traps = [each for each in duel.numbers if each.types & {"Spell", "Trap"}]
    cards_to_set.update(each for each in spells_and_traps if each.card in goal.on_field)
    # A Field Spell sends the one before it to the GY.
    field_spells = [each for each in spells_and_traps if "Field" in each.types]
    if any(each.card in goal.in_graveyard for each in field_spells):
        cards_to_set.update(field_spells)
    casts = sum(rules.bit for card, rules in duel.rules.items() if card in goal.cast)
    return Interest(frozenset(cards_to_set), casts)


def with_cards_asked_for(skipped: list[SkippedCard], duel: Duel, goal: Goal) -> list[SkippedCard]:
    """Adds the cards that may meet the goal by a play that the search never makes."""
    by_card = {each.card: each for each in skipped}
    for card, rules in duel.rules.items():
        reason = _why_it_may_do_more(rules, goal)
        if reason:
            by_card.setdefault(card, SkippedCard(card, duel.copies[card], reason))
    return sorted(by_card.values(), key=lambda each: -each.copies)


def _why_it_may_do_more(rules: CardRules, goal: Goal) -> str:
    if rules.card not in goal.in_play:
        return ""
    if rules.is_blocked:
        return "it may have a drawback that is not understood"
    # A Trap has to wait for the next turn.
    if not rules.effects.idle or "Trap" in rules.types:
        return ""
    can_be_activated = any("activated" in each.effect.when for each in rules.abilities)
    if rules.card in goal.cast and "Spell" in rules.types and not can_be_activated:
        return "it is never activated, as its effect makes no difference to a first turn"
    if rules.card in goal.in_graveyard:
        return "an effect that is left out may send it to the GY"
    return ""
