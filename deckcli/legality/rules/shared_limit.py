"""`shared-limit`: cards that share one limit have more copies between them than it allows.

Fails: in Speed Duel, one copy each of two different Limited 1 cards.
"""

from collections.abc import Iterator

from deckcli.base.words import pluralize
from deckcli.formats import CardPool, FormatOnDate
from deckcli.legality.deck_counts import DeckCounts
from deckcli.legality.rules.common import describe_copies
from deckcli.model import Card, Finding

PUBLIC_MESSAGES = {"shared-limit": "a shared limit is exceeded"}


def check(deck_counts: DeckCounts, format_on_date: FormatOnDate) -> Iterator[Finding]:
    format = format_on_date.format
    card_pool = format_on_date.card_pool
    for name, limit in format_on_date.shared_limits.items():
        cards = {}
        for card, copies in deck_counts.copies.items():
            if card.key in limit.cards and not _matches(card, format.shared_exempt, card_pool):
                cards[card] = copies
        total = sum(cards.values())
        if total <= limit.max:
            continue

        message = (
            f'{pluralize(total, "card")} from the shared pool "{name}" ({describe_copies(cards)}); '
            f"together the limit is {limit.max}"
        )
        doubtful = [card for card in cards if _matches(card, format.shared_unconfirmed, card_pool)]
        total_without_doubtful = total - sum(cards[card] for card in doubtful)
        if total_without_doubtful <= limit.max:
            message += (
                f". That {doubtful[0].key} counts toward the pool is an unconfirmed rule, "
                "which a derived format turns off with "
                f'shared_exempt = "{format.shared_unconfirmed}"'
            )
        yield Finding(
            rule="shared-limit",
            severity="error",
            message=message,
            cards=[card.name for card in cards],
            lines=deck_counts.lines_of(cards),
            fix=f"remove {total - limit.max} of them",
        )


def _matches(card: Card, query: str, card_pool: CardPool) -> bool:
    """A format that gives no query means no card, though an empty query would match them all."""
    return bool(query) and card_pool.queries[query].matches(card)
