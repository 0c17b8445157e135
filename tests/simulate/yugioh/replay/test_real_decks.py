"""Every line that the search finds on the measured tournament decks passes the replay."""

import pytest

from benchmarks.reach import measured_decks, open_finder, open_pile
from deckcli.effects.library import EffectLibrary
from deckcli.services.workspace import Workspace
from deckcli.simulate.lines import Goal
from tests.simulate.yugioh.replay.board import RefusedError
from tests.simulate.yugioh.replay.deck_rules import DeckRules
from tests.simulate.yugioh.replay.turn import replay
from tests.support import sample

MEASURED_DECKS = 24


@pytest.mark.parametrize("number", sample(range(MEASURED_DECKS), 2))
def test_every_line_passes(synced, number):
    decks = list(measured_decks())
    assert len(decks) == MEASURED_DECKS
    workspace = Workspace()
    library = EffectLibrary(workspace.catalogues["ygo"])
    pile = open_pile(workspace, decks[number].ydk)
    finder = open_finder(pile, library)
    rules = DeckRules(pile, library, pile.cards_seen())

    lines = [pair for reach in finder.reach_of_each_card() for pair in reach.all_lines.items()]
    assert lines
    shortened = [(card, finder.shortened(line, card)) for card, line in lines]
    refusals = [_refusal(rules, line, card, reaches=card) for card, line in lines + shortened]

    boss = _hardest_extra_deck_monster(rules, lines)
    goal = Goal(lambda position: boss in position.field, frozenset([boss]))
    for line in finder.smallest_hands(goal).lines:
        refusals.append(_refusal(rules, line, boss, goal=goal))
        refusals.append(_refusal(rules, finder.shortened(line, goal), boss, goal=goal))
    assert [each for each in refusals if each] == []


def _hardest_extra_deck_monster(rules, lines):
    """Of those that one card reaches, if there are any."""
    plays = {card: len(line.plays) for card, line in lines}
    return max(rules.cards_in("extra"), key=lambda card: plays.get(card, 0))


def _refusal(rules, line, card, **claim):
    try:
        replay(rules, line, **claim)
    except RefusedError as refusal:
        return f"{[each.name for each in line.hand]} to {card.name}: {refusal}"
    return None
