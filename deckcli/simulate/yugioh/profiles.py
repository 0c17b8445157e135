"""What the tributes game needs to know of a deck's cards."""

from collections.abc import Sequence
from typing import NamedTuple

from deckcli.base.errors import DeckcliError
from deckcli.cards import query
from deckcli.cards.query.kinds import KindSorter
from deckcli.model import Card, Game

MOST_ATK = 1 << 18
"""A higher ATK counts as this, so that a whole field's ATK is far below an empty zone's mark."""


class SummonProfile(NamedTuple):
    card: Card
    atk: int
    tributes: int | None
    """How many its Normal Summon needs, or None if it cannot be Normal Summoned."""
    is_monster: bool
    kind: str
    """Which of the game's `display.kinds` it is."""


def profile_cards(
    deck: Sequence[Card], game: Game, tribute_levels: Sequence[int]
) -> list[SummonProfile]:
    """The deck's different cards, the weakest first, which is the order of discarding."""
    if "summonable" not in game.groups:
        raise DeckcliError(f'{game.path}: the tributes model needs a group named "summonable"')
    is_summonable = query.parse("is:summonable", game).matches
    kind_of = KindSorter(game)

    cards = sorted(set(deck), key=lambda card: (is_summonable(card), card.number("atk"), card.key))
    profiles = []
    for card in cards:
        tributes = None
        if is_summonable(card):
            tributes = sum(card.number("level") >= level for level in tribute_levels)
        profiles.append(
            SummonProfile(
                card=card,
                atk=max(0, min(card.number("atk"), MOST_ATK)),
                tributes=tributes,
                is_monster="atk" in card.fields or is_summonable(card),
                kind=kind_of(card),
            )
        )
    return profiles
