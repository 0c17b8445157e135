"""The mendings that `check --fix` offers: spellings and zones."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from deckcli.base.words import quoted
from deckcli.builder.draft import Draft, census
from deckcli.legality.rules.unknown_card import suggestions


class Offer(NamedTuple):
    line: int
    question: str
    apply: Callable[[], Draft]


def offers(draft: Draft) -> Iterator[Offer]:
    card_pool, game, counts = draft.card_pool, draft.deck.game, census(draft.deck)
    for line, entry in draft.deck.numbered_entries():
        card, home = entry.card, card_pool.zone_for(entry.card)
        names = [] if card.known else suggestions(entry, card_pool)
        for name in names:
            right = card_pool.resolver.entry(f"1 {name}", entry.zone).card
            if right.known:
                yield Offer(
                    line,
                    f"change {quoted(entry.written)} to {quoted(name)}",
                    partial(draft.renamed, card, right),
                )
        if (
            draft.format_on_date.is_misplaced[entry]
            and home in card_pool.zones
            and card_pool.admits(home, card)
        ):
            move = partial(draft.moved, card, counts[entry.zone, card], home, entry.zone)
            yield Offer(
                line,
                f"move {card.name} from the {game.zone(entry.zone).name} to the {game.zone(home).name}",
                move,
            )


def fixed(draft: Draft, confirm: Callable[[Offer], bool]) -> Draft:
    """Apply the offers that are confirmed. Each is asked once; a corrected name may lead to another."""
    asked: set[str] = set()
    while offer := next((offer for offer in offers(draft) if offer.question not in asked), None):
        asked.add(offer.question)
        draft = offer.apply() if confirm(offer) else draft
    return draft
