"""What a deck's cards lead to on turn 1: each by itself, or a hand of them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from deckcli.base.errors import DeckcliError
from deckcli.cards.query import STARTER
from deckcli.model import Card, Deck, Format, Game
from deckcli.services.dealing import DealtDeck, notes_on_declarations
from deckcli.services.lines import open_line_finder, why_no_lines
from deckcli.services.named_cards import card_among, find_hand
from deckcli.services.odds import OddsRequest, open_calculator
from deckcli.services.workspace import Workspace
from deckcli.simulate.lines import NOTE_ON_GOING_SECOND, FindsLines, Line, Reach, SkippedCard
from deckcli.simulate.odds.calculator import OddsCalculator
from deckcli.simulate.pile import DrawPile


class CombosRequest(NamedTuple):
    hand: Sequence[str] = ()
    """The names of the cards to start from. By default each card is tried by itself."""
    target: str | None = None
    """The name of a card whose lines are wanted."""
    odds: OddsRequest = OddsRequest()
    """It says who goes first, and gives the groups and the odds file."""
    shows_every_line: bool = False
    """Whether, with no target, the steps of all lines are told. Only those told are shortened."""


class FirstTurn(NamedTuple):
    """The turn that was searched, and what the search left out."""

    pile: DrawPile
    format: Format
    second: bool
    hand_size: int
    skipped: Sequence[SkippedCard]

    @property
    def game(self) -> Game:
        return self.pile.deck.game

    @property
    def notes(self) -> list[str]:
        notes = list(self.pile.notes)
        if self.second:
            notes.append(NOTE_ON_GOING_SECOND)
        return notes


class SkillReach(NamedTuple):
    card: Card
    reach: Reach
    """That of a hand whose cards do nothing."""


class Combos(NamedTuple):
    turn: FirstTurn
    reaches: Sequence[Reach]
    """Starters first, and of those the ones that lead to most."""
    is_one_hand: bool
    skill: SkillReach | None
    """If the deck has a Skill that finds cards with no help."""
    target: Card | None
    has_users_starters: bool
    """Whether a tag or a group names the starters. That has no bearing on the lines."""


def find_combos(workspace: Workspace, deck: DealtDeck, request: CombosRequest) -> Combos:
    calculator = open_first_turn(workspace, deck, request)
    hand = cards_of_hand(workspace, deck, request)
    target = None
    if request.target is not None:
        target = _target_card(workspace, deck, request.target)

    hand_size = opening_hand_size(deck.pile, request)
    finder = open_line_finder(workspace, deck.pile, calculator.odds_file, hand_size)
    reaches = [finder.reach(hand)] if hand else finder.reach_of_each_card()
    skill = _skill_reach(deck.pile.deck, finder)
    if target or request.shows_every_line:
        reaches = [_shortened(reach, target, finder) for reach in reaches]
        if skill:
            skill = skill._replace(reach=_shortened(skill.reach, target, finder))
    return Combos(
        turn=first_turn(workspace, deck, request, finder.skipped()),
        reaches=sorted(reaches, key=_best_first),
        is_one_hand=bool(hand),
        skill=skill,
        target=target,
        has_users_starters=calculator.groups.is_defined(STARTER),
    )


def open_first_turn(
    workspace: Workspace, deck: DealtDeck, request: CombosRequest
) -> OddsCalculator:
    """Raises `DeckcliError` unless the deck's first turn can be played."""
    reason = why_no_lines(deck.pile)
    if reason:
        source = deck.pile.deck.source
        raise DeckcliError(f"{source}: no combos can be found in {deck.format.id}: {reason}")
    deck.pile.require_cards(opening_hand_size(deck.pile, request))
    return open_calculator(workspace, deck, request.odds)


def opening_hand_size(pile: DrawPile, request: CombosRequest) -> int:
    return pile.cards_seen(second=bool(request.odds.second))


def first_turn(
    workspace: Workspace, deck: DealtDeck, request: CombosRequest, skipped: Sequence[SkippedCard]
) -> FirstTurn:
    notes = [*notes_on_declarations(workspace, deck.pile), *deck.pile.notes]
    return FirstTurn(
        pile=deck.pile._replace(notes=notes),
        format=deck.format,
        second=bool(request.odds.second),
        hand_size=opening_hand_size(deck.pile, request),
        skipped=skipped,
    )


def cards_of_hand(workspace: Workspace, deck: DealtDeck, request: CombosRequest) -> list[Card]:
    return find_hand(workspace, deck, request.hand, second=bool(request.odds.second))


def _cards_in_play(deck: Deck) -> dict[Card, int]:
    """The cards that a line may reach: not those of the Side Deck, nor a Skill."""
    cards: Counter[Card] = Counter()
    for zone_id in deck.zone_ids():
        zone = deck.game.zone(zone_id)
        if not zone.is_reserve and not zone.holds_one_card:
            cards.update(deck.cards(zone_id))
    return cards


def _target_card(workspace: Workspace, dealt: DealtDeck, name: str) -> Card:
    deck = dealt.pile.deck
    card_pool = workspace.formats.card_pool(dealt.format)
    return card_among(_cards_in_play(deck), name, card_pool, deck, "Main or Extra Deck")


def _shortened(reach: Reach, target: Card | None, finder: FindsLines) -> Reach:
    """Its line to the target, or all of them if there is none."""

    def shorten(lines: Mapping[Card, Line]) -> dict[Card, Line]:
        return {
            card: finder.shortened(line, card) if target in (None, card) else line
            for card, line in lines.items()
        }

    return reach._replace(
        lines=shorten(reach.lines), end_phase_lines=shorten(reach.end_phase_lines)
    )


def _best_first(reach: Reach) -> tuple[bool, int]:
    return (not reach.is_starter, -len(reach.lines))


def _skill_reach(deck: Deck, finder: FindsLines) -> SkillReach | None:
    for entry in deck.entries:
        if deck.game.zone(entry.zone).holds_one_card:
            reach = finder.reach([])
            return SkillReach(entry.card, reach) if reach.lines else None
    return None
