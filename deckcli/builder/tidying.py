"""`deckcli fmt`: each syntax tidies in its own way, and no card may change."""

from deckcli.base.errors import DeckcliError
from deckcli.builder.draft import Draft, copies_by_zone


def tidy_draft(draft: Draft) -> Draft:
    entries = draft.deck.entries
    known_entries = [entry for entry in entries if entry.card.known]
    if len(known_entries) < len(entries) / 2:  # the file is probably no decklist
        advice = draft.card_pool.catalogue.missing_card_advice
        raise DeckcliError(
            f"{draft.path}: not tidied, as most of its lines name no known card; {advice}"
        )
    return draft.with_first_faithful_text(
        [draft.rewriter.tidied_text()], expected=copies_by_zone(draft.deck)
    )
