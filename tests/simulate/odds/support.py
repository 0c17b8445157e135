"""Decks and checks that the tests of the odds share."""

from tests.support import EXAMPLES

TAGGED_DECK = EXAMPLES / "legal" / "ygo-tcg.txt"
"""Real cards with the tags `starter`, `handtrap`, `brick` and others, beside an odds file."""

SKETCH = "9 Starter\n6 Extender\n12 Handtrap\n2 Brick\n11 Other\n"
GOOD_OPENING = "(starter or extender>=2) and handtrap and brick=0"
ODDS_OF_GOOD_OPENING = 351_825 / 658_008


def assert_sample_agrees(exact, sampled):
    """The interval is widened to about 99.99%, as this is asked many times."""
    assert exact.method == "exact"
    assert sampled.method == "sampled"
    low, high = sampled.interval
    middle = (low + high) / 2
    assert abs(exact.probability - middle) <= high - low
