"""`deckcli fmt`: each syntax tidies in its own way, and no card may change."""

from deckcli.base.errors import DeckcliError
from deckcli.base.words import with_controls_escaped
from deckcli.builder.control_characters import refuse_controls_in_deck
from deckcli.builder.doubts import has_same_doubts
from deckcli.builder.draft import Draft, copies_by_zone


def tidy_draft(draft: Draft) -> Draft:
    entries = draft.deck.entries
    known_entries = [entry for entry in entries if entry.card.known]
    if len(known_entries) < len(entries) / 2:  # the file is probably no decklist
        advice = draft.card_pool.catalogue.missing_card_advice
        raise DeckcliError(
            f"{draft.path}: not tidied, as most of its lines name no known card; {advice}"
        )
    refuse_controls_in_deck(draft.deck, draft.card_pool, draft.deck.decklist.syntax)
    text = with_controls_escaped(draft.rewriter.tidied_text())
    expected = copies_by_zone(draft.deck)
    tidy = draft.with_first_faithful_text([text], expected)
    if has_same_doubts(draft.deck, tidy.deck):
        return tidy

    # The layout carries a doubt, so it stays.
    texts = [with_controls_escaped(draft.rewriter.respelt_text()), draft.text]
    respelt = draft.with_first_faithful_text(texts, expected)
    if has_same_doubts(draft.deck, respelt.deck):
        return respelt
    return draft
