"""The shorthand for a draw or dig card, in words."""

from deckcli.base.words import pluralize
from deckcli.model import DrawEffect, Game


def draw_card_in_words(effect: DrawEffect, game: Game) -> str:
    steps = []
    if effect.banish:
        steps.append(f"banish {pluralize(effect.banish, 'card')} from the top of your Deck")
    if effect.draw:
        steps.append(f"draw {pluralize(effect.draw, 'card')}")
    if effect.look:
        steps.append(f"look at {pluralize(effect.look, 'card')} and add 1 to your hand")
    action = "; then ".join(steps)

    sentences = [f"{action[0].upper()}{action[1:]}."]
    for zone_id, cards in effect.needs.items():
        sentences.append(f"It needs {pluralize(cards, 'card')} in the {game.zone(zone_id).name}.")
    if effect.pays_at_random:
        sentences.append("Those are paid at random.")
    if effect.first_action:
        sentences.append("It must be the first card that you play.")
    if effect.once_per_turn:
        sentences.append("Once per turn.")
    if effect.no_other_draws:
        sentences.append("No other effect may draw that turn.")
    if effect.no_special_summons:
        sentences.append("You cannot Special Summon that turn.")
    return " ".join(sentences)
