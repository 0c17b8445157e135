from pathlib import Path

import pytest


@pytest.fixture
def play(run_json):
    """The JSON of a few goldfish games, from a deck's text."""

    def play(deck, *arguments):
        Path("deck.txt").write_text(deck)
        return run_json("goldfish", "deck.txt", "--games", 300, *arguments)

    return play
