"""Deals sample opening hands."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from deckcli.base import limits, progress
from deckcli.base.errors import DeckcliError
from deckcli.model import Format
from deckcli.services.dealing import DealtDeck
from deckcli.services.labels import CardLabels, label_cards, labels_from_tags
from deckcli.services.odds import OddsRequest, open_calculator
from deckcli.services.workspace import Workspace
from deckcli.simulate.pile import Deal, DrawPile

_RANDOM_SEEDS = 10**6
"""A seed that is picked at random is below this, so that it is short enough to type again."""


class HandRequest(NamedTuple):
    hands: int = 1
    turns: int | None = None
    """Deal the draws up to this turn. By default a few turns, or as many as the deck lasts."""
    second: bool = False
    plays: int | None = None
    """Where the hand is refilled: how many cards are played each turn. By default all."""
    seed: int | None = None
    """By default one is picked at random."""


class SampleHands(NamedTuple):
    pile: DrawPile
    format: Format
    second: bool
    seed: int
    """The seed that deals these hands again."""
    hands: Sequence[Deal]


def deal_hands(deck: DealtDeck, request: HandRequest) -> SampleHands:
    pile = deck.pile
    seed = request.seed
    if seed is None:
        seed = random.randrange(_RANDOM_SEEDS)
    turns = request.turns
    if turns is None:
        turns = pile.turns_to_show(request.second, request.plays)

    shuffler = random.Random(seed)
    draws = list(pile.draws_per_turn(turns, request.second, request.plays))
    pile.require_cards(pile.setup.hand + sum(draws))
    _check_size(pile, draws, request.hands)
    deals = pile.deals(shuffler, draws)
    hands = [next(deals) for _ in progress.track(range(request.hands), "Dealing")]
    return SampleHands(pile=pile, format=deck.format, second=request.second, seed=seed, hands=hands)


def label_deck(workspace: Workspace, deck: DealtDeck, request: OddsRequest) -> CardLabels:
    """A broken odds file costs the labels that are not tags, and does not stop the deal."""
    try:
        return label_cards(open_calculator(workspace, deck, request))
    except DeckcliError as error:
        if request.questions_file:
            raise
        return CardLabels(labels_from_tags(deck.pile), [f"only tags are shown: {error}"])


def _check_size(pile: DrawPile, draws: Sequence[int], hands: int) -> None:
    # A turn that draws nothing still has its place in the report.
    cards_in_a_deal = pile.setup.shields + pile.setup.hand + sum(max(1, drawn) for drawn in draws)
    if hands * cards_in_a_deal > limits.CARDS_IN_SAMPLE_HANDS:
        raise DeckcliError(
            f"these hands come to more than the limit of {limits.CARDS_IN_SAMPLE_HANDS:,} cards; "
            "ask for fewer hands or turns"
        )
