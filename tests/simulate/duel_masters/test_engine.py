"""The vectorised engine, game by game."""

import numpy as np
import pytest

from deckcli.decklists import submissions
from deckcli.services.dealing import open_draw_pile
from deckcli.services.workspace import Workspace
from deckcli.simulate.duel_masters import model as mana_model
from deckcli.simulate.duel_masters.model import ManaModel
from deckcli.simulate.game_batch import Shuffles
from deckcli.simulate.shuffling import top_cards
from tests.simulate.duel_masters.plain_duel import PlainDuel, PlainPlayer, TurnEnd
from tests.simulate.goldfishing import CONTROL_DECK, MANA_DECKS
from tests.support import SHARED, sample


def read_pile(path, workspace=None):
    submission = submissions.from_argument(str(path))
    return open_draw_pile(workspace or Workspace(), submission, format=None).pile


def shuffled_indexes(model, deck, generator, games):
    card_indexes = np.array([model.cards.index(card) for card in deck], np.uint8)
    return card_indexes[top_cards(generator, size=len(deck), depth=len(deck), games=games)]


def assert_agrees_with_plain_duel(pile, games, turns):
    game = pile.deck.game
    deck = [card for card in pile.cards() if card.known]
    for seed, policy, going_second in [(0, "curve", False), (1, "race", True)]:
        model = ManaModel(deck, game, pile.setup, policy)
        decks = shuffled_indexes(model, deck, np.random.default_rng(seed), games)
        batch = model.start_games(Shuffles(decks, going_second))

        player = PlainPlayer(deck, game, policy)
        duels = []
        for card_indexes in decks.T:
            shuffled = [model.cards[card_index] for card_index in card_indexes]
            duels.append(PlainDuel(player, shuffled, going_second))

        for turn in range(1, turns + 1):
            measured = batch.play_turn()
            for place, duel in enumerate(duels):
                by_engine = TurnEnd._make(measured[name][place] for name in TurnEnd._fields)
                assert by_engine == duel.play_turn(), (pile.deck.source, policy, turn, place)


@pytest.mark.parametrize("path", sample(MANA_DECKS, 5), ids=lambda path: path.stem)
def test_it_agrees_with_plain_python_on_the_examples(path):
    assert_agrees_with_plain_duel(read_pile(path), games=25, turns=12)


@pytest.mark.parametrize("path", sample(MANA_DECKS, 2), ids=lambda path: path.stem)
def test_planning_from_the_hand_agrees_too(path, monkeypatch):
    monkeypatch.setattr(mana_model, "_MOST_OPTIONS_LISTED", 0)
    assert_agrees_with_plain_duel(read_pile(path), games=25, turns=12)


def test_it_agrees_with_plain_python_until_the_deck_runs_out():
    assert_agrees_with_plain_duel(read_pile(CONTROL_DECK), games=10, turns=32)


def test_it_agrees_with_plain_python_on_real_decks(synced):
    workspace = Workspace()
    for path in sample(sorted((SHARED / "decks" / "duel-masters").iterdir()), 5):
        assert_agrees_with_plain_duel(read_pile(path, workspace), games=8, turns=9)


@pytest.mark.parametrize("policy", ["curve", "race"])
def test_the_player_sees_no_hidden_card(policy):
    """Shuffling the shields and the undrawn cards among themselves changes no play."""
    pile = read_pile(CONTROL_DECK)
    model = ManaModel(pile.cards(), pile.deck.game, pile.setup, policy)
    generator = np.random.default_rng(0)
    decks = shuffled_indexes(model, pile.cards(), generator, games=200)
    batch = model.start_games(Shuffles(decks, going_second=False))
    spent = [batch.play_turn()["spent"].tolist() for _ in range(6)]

    other_decks = decks.copy()
    for game, dealt in enumerate(batch.dealt):
        hidden = [*range(pile.setup.shields), *range(dealt, pile.size)]
        other_decks[hidden, game] = generator.permutation(decks[hidden, game])
    other_batch = model.start_games(Shuffles(other_decks, going_second=False))
    assert [other_batch.play_turn()["spent"].tolist() for _ in range(6)] == spent
    assert (other_batch.hand == batch.hand).all()
