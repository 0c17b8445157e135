"""Sets of colours of mana, which Duel Masters calls civilizations."""

from collections import Counter
from collections.abc import Sequence

from deckcli.base.errors import DeckcliError
from deckcli.model import Card, Game

Colours = int
"""A set of colours, with a bit for each. The lowest bit is the deck's commonest colour."""

NO_COLOURS: Colours = 0
_MOST_COLOURS = 6
"""The mana zone keeps a count for every set of colours, so each one more doubles the work."""


def colours_in_deck(deck: Sequence[Card], game: Game) -> dict[str, Colours]:
    """The bit of each colour by its name, the commonest first."""
    copies: Counter[str] = Counter()
    for card in deck:
        copies.update(str(value) for value in card.values(game.mana_field))
    if len(copies) > _MOST_COLOURS:
        raise DeckcliError(f"goldfish can play a deck with at most {_MOST_COLOURS} colours of mana")
    names = sorted(copies, key=lambda name: (-copies[name], name))
    return {name: 1 << place for place, name in enumerate(names)}


def subsets(colours: Colours) -> list[Colours]:
    """Every set that can be made of these colours, but for the empty one."""
    return [subset for subset in range(1, colours + 1) if subset & colours == subset]


def is_multicoloured(colours: Colours) -> bool:
    """A multicoloured card enters the mana zone tapped."""
    return colours.bit_count() > 1
