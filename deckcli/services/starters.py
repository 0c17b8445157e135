"""Finds a deck's starters: the cards that by themselves bring another from the Deck on turn 1."""

from collections.abc import Sequence

from deckcli.base import progress
from deckcli.effects.library import EffectLibrary
from deckcli.model import Card
from deckcli.services.lines import line_finder_with
from deckcli.simulate.lines import FindsLines, Reach
from deckcli.simulate.odds.groups import RoleCards
from deckcli.simulate.pile import DrawPile, with_one_copy_of


def find_starters(pile: DrawPile, library: EffectLibrary) -> RoleCards:
    """A stack with no copies is tried as if it alone were added to the deck."""
    candidates = [stack.card for stack in pile.stacks if not stack.copies]
    pile = pile._replace(stacks=[stack for stack in pile.stacks if stack.copies])
    finder = _line_finder(pile, library)
    reaches = finder.starters()
    starters = {reach.hand[0] for reach in reaches}
    for card in progress.track(candidates, "Cards that may come in"):
        finder_with_card = _line_finder(with_one_copy_of(pile, [card]), library)
        if finder_with_card.is_starter(card):
            starters.add(card)
            reaches.extend(each for each in finder_with_card.starters() if card in each.hand)

    skipped = [each.card for each in finder.skipped() if each.card not in starters]
    skill = _skill_of(pile)
    if skill and not finder.reach([]).is_starter:
        skill = None
    return RoleCards(
        cards=frozenset(starters),
        unsure=list(dict.fromkeys([*skipped, *finder.undecided_starters()])),
        relies_on=_copies_needed_in_deck(reaches),
        starts_every_hand=skill,
    )


def _line_finder(pile: DrawPile, library: EffectLibrary) -> FindsLines:
    return line_finder_with(library, pile, hand_size=pile.cards_seen())


def _skill_of(pile: DrawPile) -> Card | None:
    for entry in pile.deck.entries:
        if pile.deck.game.zone(entry.zone).holds_one_card:
            return entry.card
    return None


def _copies_needed_in_deck(reaches: Sequence[Reach]) -> dict[Card, int]:
    needed: dict[Card, int] = {}
    for reach in reaches:
        for line in reach.lines.values():
            for card, copies in line.deck_needs.items():
                with_those_in_hand = copies + line.hand.count(card)
                needed[card] = max(needed.get(card, 0), with_those_in_hand)
    return needed
