"""What the tests of the play models share."""

from tests.support import EXAMPLES

MANA_DECKS = sorted((EXAMPLES / "duel-masters").iterdir())
CONTROL_DECK = EXAMPLES / "duel-masters" / "water-darkness-control.txt"


def column(result, measure):
    """A measure on each turn, from a JSON result."""
    return [turn[measure] for turn in result["turns"]]
