import pytest

from tests.support import rules


@pytest.fixture
def decks(run_json):
    """The entries of `event check`, by source."""
    return lambda *arguments: {
        deck["source"]: deck for deck in run_json("event", "check", *arguments)["decks"]
    }


@pytest.fixture
def faults(decks):
    return lambda *arguments: {source: rules(deck) for source, deck in decks(*arguments).items()}


@pytest.fixture(autouse=True)
def outside_github(monkeypatch):
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)
