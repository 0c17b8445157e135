"""`unclear-line`: the decklist can be read in several ways, and the verdict depends on which.

Gives `unverified`: 38 cards, an empty line and 15 more, which may be the Side Deck.
"""

from deckcli.model import Doubt, Finding, reading_note

RULE = "unclear-line"
PUBLIC_MESSAGES = {RULE: "the decklist can be read in more than one way"}


def finding(doubt: Doubt, fault: Finding | None = None, is_on_first: bool = False) -> Finding:
    """`fault` is what makes the deck illegal on one reading: the first, or another."""
    message = f"{doubt.message}. The verdict depends on it"
    if fault:
        reading = "as it is read now" if is_on_first else "read the other way"
        message += f": {reading}, {fault.message}"
    return Finding(
        rule=RULE, severity="unverified", message=message, lines=doubt.lines, fix=doubt.fix
    )


def note(doubt: Doubt) -> Finding:
    """For a doubt that leaves the verdict as it is."""
    message = f"{doubt.message}. The verdict is the same either way"
    return reading_note(message, *doubt.lines)._replace(fix=doubt.fix)
