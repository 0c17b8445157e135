"""`shared-limit`: cards that draw on one pool of places fill more than it has."""

from collections.abc import Iterator

from deckcli.base.words import counted
from deckcli.formats import Rulebook
from deckcli.legality.deck_counts import Tally
from deckcli.legality.rules.bounds import shares
from deckcli.model import Card, Finding


def check(tally: Tally, book: Rulebook) -> Iterator[Finding]:
    def matches(query: str, card: Card) -> bool:
        return bool(query) and book.layout.queries[query].matches(card)

    ruleset = book.ruleset
    for name, pool in book.shared.items():
        held = {c: n for c, n in tally.copies.items() if c.key in pool.cards and not matches(ruleset.shared_exempt, c)}
        if (count := sum(held.values())) <= pool.max:
            continue
        message = (
            f'{counted(count, "card")} from the shared pool "{name}" ({shares(held)}); together the limit is {pool.max}'
        )
        doubtful = [card for card in held if matches(ruleset.shared_unconfirmed, card)]
        if count - sum(map(held.__getitem__, doubtful)) <= pool.max:
            message += f". That {doubtful[0].key} counts toward the pool is an unconfirmed rule, which a derived format"
            message += f' turns off with shared_exempt = "{ruleset.shared_unconfirmed}"'
        fix = f"remove {count - pool.max} of them"
        yield Finding("shared-limit", "error", message, [card.name for card in held], tally.lines_of(held), fix)
