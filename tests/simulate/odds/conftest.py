from pathlib import Path

import pytest

pytest.register_assert_rewrite("tests.simulate.odds.support")


@pytest.fixture
def odds(run_json):
    """The JSON report of `odds` on a deck's text, which is saved as `deck.txt`."""

    def odds(deck_text, *arguments):
        Path("deck.txt").write_text(deck_text)
        return run_json("odds", "deck.txt", *arguments)

    return odds
