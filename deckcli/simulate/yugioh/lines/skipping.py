"""The cards of a deck that the turn does not play in full."""

from deckcli.model import Card
from deckcli.simulate.lines import SkippedCard
from deckcli.simulate.yugioh.lines.card_rules import CardRules
from deckcli.simulate.yugioh.lines.duel import Duel


def skipped_cards(duel: Duel) -> list[SkippedCard]:
    skipped = []
    scales = _scales_for_a_pendulum_summon(duel)
    for card, rules in duel.rules.items():
        reason = _reason(rules)
        if not reason and card in scales:
            reason = "Pendulum Summons are not played"
        if reason:
            skipped.append(SkippedCard(card, duel.copies[card], reason))
    return sorted(skipped, key=lambda each: -each.copies)


def _scales_for_a_pendulum_summon(duel: Duel) -> dict[Card, int]:
    """The Main Deck's Pendulum Monsters, if some Level lies between two of their Scales."""
    scales = {
        card: card.number("scale")
        for card, rules in duel.rules.items()
        if "Pendulum" in rules.types and not rules.is_extra
    }
    if scales and max(scales.values()) - min(scales.values()) > 1:
        return scales
    return {}


def _reason(rules: CardRules) -> str:
    if not rules.card.known:
        return "it is an unknown card"
    if rules.effects.source == "none":
        return "its data has no text"
    if not rules.effects.could_help:
        return ""
    if rules.is_blocked:
        return "it may have a drawback that is not understood"
    if rules.effects.unread:
        return "part of its text is not understood"
    return ""
