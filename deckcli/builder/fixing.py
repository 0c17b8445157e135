"""The corrections that `check --fix` offers: of spellings, and of zones."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from deckcli.base import locks
from deckcli.base.words import quoted
from deckcli.builder.draft import Draft, copies_by_zone
from deckcli.legality.rules.unknown_card import suggestions
from deckcli.model import Entry


class FixOffer(NamedTuple):
    """A correction that the player may accept."""

    line: int
    question: str
    apply: Callable[[], Draft]


def fix_and_save(draft: Draft, confirm: Callable[[FixOffer], bool]) -> None:
    """A person may take long to answer, so the file is locked only after the last question.

    The answers are then applied to the file as it is by that time.
    """
    confirmed: set[str] = set()

    def confirm_and_remember(offer: FixOffer) -> bool:
        if confirm(offer):
            confirmed.add(offer.question)
        return offer.question in confirmed

    apply_fixes(draft, confirm_and_remember)
    if not confirmed:
        return
    with locks.changing(draft.path):
        current = Draft.open(draft.path, draft.checker, draft.format)
        mended = apply_fixes(current, lambda offer: offer.question in confirmed)
        if mended is not current:
            mended.save()


def apply_fixes(draft: Draft, confirm: Callable[[FixOffer], bool]) -> Draft:
    """Apply the offers that are confirmed. Each is asked once, and one may lead to another."""
    asked: set[str] = set()
    while True:
        offer = _first_new_offer(draft, asked)
        if not offer:
            return draft
        asked.add(offer.question)
        if confirm(offer):
            draft = offer.apply()


def _first_new_offer(draft: Draft, asked: set[str]) -> FixOffer | None:
    for offer in _offers(draft):
        if offer.question not in asked:
            return offer
    return None


def _offers(draft: Draft) -> Iterator[FixOffer]:
    for line, entry in draft.deck.numbered_entries():
        if not entry.card.known:
            yield from _spelling_offers(draft, entry, line)
        if draft.format_on_date.is_misplaced[entry]:
            yield from _zone_offers(draft, entry, line)


def _spelling_offers(draft: Draft, entry: Entry, line: int) -> Iterator[FixOffer]:
    if entry.has_unsure_count and entry.written[-1].isdigit():
        return  # the new name would wipe out what may be the line's count
    for name in suggestions(entry, draft.card_pool):
        card = draft.card_pool.resolver.resolve_line(f"1 {name}", entry.zone).card
        if card.known:
            question = f"change {quoted(entry.written)} to {quoted(name)}"
            yield FixOffer(
                line, question, apply=partial(draft.with_name_corrected, entry.card, card)
            )


def _zone_offers(draft: Draft, entry: Entry, line: int) -> Iterator[FixOffer]:
    """A move to the card's own zone, if the format has one for it."""
    card = entry.card
    card_pool = draft.card_pool
    own_zone = card_pool.zone_for(card)
    if own_zone not in card_pool.zones or not card_pool.admits(own_zone, card):
        return
    origin = draft.deck.game.zone(entry.zone)
    target = draft.deck.game.zone(own_zone)
    copies = copies_by_zone(draft.deck)[entry.zone, card]
    question = f"move {card.name} from the {origin.name} to the {target.name}"
    move = partial(draft.with_moved, card, copies, to=own_zone, origin=entry.zone)
    yield FixOffer(line, question, apply=move)
