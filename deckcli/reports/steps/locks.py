"""Says in a few words what a play forbids the player."""

from deckcli.effects.language import Lock
from deckcli.effects.vocabulary import SELF
from deckcli.effects.words import terms
from deckcli.effects.words.cards import cards_and_exceptions
from deckcli.model import Game
from deckcli.simulate.lines import Play

_FORBIDDEN = {
    "summon together": ("Summons of 2 or more monsters at once", ""),
    "activation": ("activations", "activations of {}"),
    "set": ("Setting", "Setting {}"),
    "add to hand": ("adding cards to the hand", "adding {} to the hand"),
    "send to graveyard": ("sending cards to the GY", "sending {} to the GY"),
    "banish": ("banishing", "banishing {}"),
    "draw": ("drawing", "drawing {}"),
    "material": ("using monsters as material", "using {} as material"),
}
"""The words if it is so for any card, and if only for some."""


def locks_of(play: Play, game: Game) -> list[str]:
    """Such as `no Special Summons this turn, except Fiend monsters`."""
    locks = [change.step.lock for change in play.changes if change.step and change.step.lock]
    return [_lock_in_words(lock, play, game) for lock in locks]


def _lock_in_words(lock: Lock, play: Play, game: Game) -> str:
    noun = "monster" if lock.no.endswith(("summon", "material")) else "card"
    cards, exceptions = cards_and_exceptions(lock.of, game, noun)
    if lock.named_as:
        name = "the name of a card on the field" if lock.named_as == "field" else "that name"
        cards = f"{cards or noun + 's'} with {name}"

    summons = f"{lock.no.title()}s"
    for_any, for_some = _FORBIDDEN.get(lock.no, (summons, summons + " of {}"))
    words = "no " + (for_some.format(cards) if cards else for_any)
    if lock.from_:
        words += " from " + terms.places(lock.from_).replace("your ", "the ")
    words += " " + _duration(lock, play)
    return f"{words}, except {exceptions}" if exceptions else words


def _duration(lock: Lock, play: Play) -> str:
    if lock.lasts == "whole turn":
        return "all this turn"
    if lock.lasts == "rest of turn":
        return "for the rest of the turn"
    card = play.card.name if play.card and lock.card == SELF else "that card"
    return f"while {card} is on the field"
