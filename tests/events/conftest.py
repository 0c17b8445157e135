import pytest

from tests.support import rules


@pytest.fixture
def decks(run_json):
    """Runs `event check`, and gives each deck's entry in the JSON report, by source."""

    def decks(*arguments):
        report = run_json("event", "check", *arguments)
        return {deck["source"]: deck for deck in report["decks"]}

    return decks


@pytest.fixture
def faults(decks):
    """Runs `event check`, and gives the rules behind each deck's verdict, by source."""

    def faults(*arguments):
        return {source: rules(deck) for source, deck in decks(*arguments).items()}

    return faults


@pytest.fixture(autouse=True)
def outside_github(monkeypatch):
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)
