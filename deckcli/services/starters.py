"""Finds a deck's starters: the cards that by themselves bring another from the Deck on turn 1."""

from collections.abc import Sequence

from deckcli.base import progress
from deckcli.effects.library import EffectLibrary
from deckcli.model import Card, Entry
from deckcli.simulate.odds.groups import RoleCards
from deckcli.simulate.pile import CardCopies, DrawPile
from deckcli.simulate.yugioh.lines.finder import LineFinder
from deckcli.simulate.yugioh.lines.results import Reach


def find_starters(pile: DrawPile, library: EffectLibrary) -> RoleCards:
    """A stack with no copies is tried as if it alone were added to the deck."""
    candidates = [stack.card for stack in pile.stacks if not stack.copies]
    pile = pile._replace(stacks=[stack for stack in pile.stacks if stack.copies])
    finder = _line_finder(pile, library)

    # A Skill that needs no help would make a starter of every card.
    skill = _skill_of(pile)
    starts_every_hand = None
    if skill and finder.reach([]).is_starter:
        starts_every_hand = skill.card
        pile = _without_entry(pile, skill)
        finder = _line_finder(pile, library)

    reaches = finder.starters()
    starters = {reach.hand[0] for reach in reaches}
    for card in progress.track(candidates, "Cards that may come in"):
        with_card = pile._replace(stacks=[*pile.stacks, CardCopies(card, copies=1)])
        if _line_finder(with_card, library).reach([card]).is_starter:
            starters.add(card)
    return RoleCards(
        cards=frozenset(starters),
        unsure=[skipped.card for skipped in finder.skipped() if skipped.card not in starters],
        relies_on=_copies_needed_in_deck(reaches),
        starts_every_hand=starts_every_hand,
    )


def _line_finder(pile: DrawPile, library: EffectLibrary) -> LineFinder:
    return LineFinder(pile, library, hand_size=pile.cards_seen())


def _skill_of(pile: DrawPile) -> Entry | None:
    for entry in pile.deck.entries:
        if pile.deck.game.zone(entry.zone).holds_one_card:
            return entry
    return None


def _without_entry(pile: DrawPile, left_out: Entry) -> DrawPile:
    kept = [(line, entry) for line, entry in pile.deck.numbered_entries() if entry is not left_out]
    deck = pile.deck._replace(
        entries=[entry for _, entry in kept], line_numbers=[line for line, _ in kept]
    )
    return pile._replace(deck=deck)


def _copies_needed_in_deck(reaches: Sequence[Reach]) -> dict[Card, int]:
    needed: dict[Card, int] = {}
    for reach in reaches:
        for line in reach.lines.values():
            for card, copies in line.deck_needs.items():
                with_those_in_hand = copies + line.hand.count(card)
                needed[card] = max(needed.get(card, 0), with_those_in_hand)
    return needed
