"""`shared-limit`: cards that draw on one pool of places fill more than it has."""

from collections.abc import Iterator

from deckcli.base.words import pluralize
from deckcli.formats import FormatOnDate
from deckcli.legality.deck_counts import DeckCounts
from deckcli.legality.rules.bounds import shares
from deckcli.model import Card, Finding


def check(deck_counts: DeckCounts, format_on_date: FormatOnDate) -> Iterator[Finding]:
    def matches(query: str, card: Card) -> bool:
        return bool(query) and format_on_date.card_pool.queries[query].matches(card)

    format = format_on_date.format
    for name, pool in format_on_date.shared_limits.items():
        held = {
            c: n
            for c, n in deck_counts.copies.items()
            if c.key in pool.cards and not matches(format.shared_exempt, c)
        }
        if (count := sum(held.values())) <= pool.max:
            continue
        message = f'{pluralize(count, "card")} from the shared pool "{name}" ({shares(held)}); together the limit is {pool.max}'
        doubtful = [card for card in held if matches(format.shared_unconfirmed, card)]
        if count - sum(map(held.__getitem__, doubtful)) <= pool.max:
            message += f". That {doubtful[0].key} counts toward the pool is an unconfirmed rule, which a derived format"
            message += f' turns off with shared_exempt = "{format.shared_unconfirmed}"'
        fix = f"remove {count - pool.max} of them"
        yield Finding(
            "shared-limit",
            "error",
            message,
            [card.name for card in held],
            deck_counts.lines_of(held),
            fix,
        )
