"""`not-in-pool`: a card is not one of the format's, or was not yet released on the day.

Fails: a Link Monster in Edison. A printing that the format does not take is only a note, as the
player may own another. So is `no-release-date`: a card that may not have been out on a past day.
"""

from collections.abc import Iterator

from deckcli.base.words import copies_text, join_words
from deckcli.formats import FormatOnDate
from deckcli.legality.deck_counts import DeckCounts, line_numbers
from deckcli.model import Card, Deck, Finding, Printings

PUBLIC_MESSAGES = {"not-in-pool": "a card is not in the format's pool"}

_MOST_CARDS_NAMED = 6
_HOW_TO_OVERRIDE_A_DATE = (
    "; if it was out in time, name it in `already_released`, "
    "in event.toml or in the [list] of a format file"
)


def check(deck_counts: DeckCounts, format_on_date: FormatOnDate) -> Iterator[Finding]:
    why_not_in_pool = format_on_date.why_not_in_pool
    # The 8,000-deck benchmarks need this loop to run in C.
    outside = list(filter(why_not_in_pool.__getitem__, deck_counts.copies))
    if outside:
        for card, numbered_entries in deck_counts.entries_of(outside).items():
            name = card.key if card.known else card.name
            fix = f"replace {copies_text(deck_counts.copies[card])}"
            if card in format_on_date.refused_by_date:
                fix += _HOW_TO_OVERRIDE_A_DATE
            yield Finding(
                rule="not-in-pool",
                severity="error",
                message=f"{name} {why_not_in_pool[card]}",
                cards=[card.name],
                lines=line_numbers(numbered_entries),
                fix=fix,
            )

    # Asking about each card above has filled this set. It is nearly always empty.
    if format_on_date.undated:
        undated = [card for card in deck_counts.copies if card in format_on_date.undated]
        if undated:
            yield _undated_note(undated, deck_counts, format_on_date)

    format = format_on_date.format
    if format.printings:
        yield from _printing_notes(deck_counts.deck, format.printings, format.id)


def _undated_note(
    cards: list[Card], deck_counts: DeckCounts, format_on_date: FormatOnDate
) -> Finding:
    names = join_words([card.key for card in cards], most=_MOST_CARDS_NAMED)
    were_out = "it was out" if len(cards) == 1 else "they were out"
    message = (
        f"no release date is known for {names}, "
        f"so it is not checked that {were_out} on {format_on_date.day}"
    )
    return Finding(
        rule="no-release-date",
        severity="note",
        message=message,
        cards=[card.name for card in cards],
        lines=deck_counts.lines_of(cards),
    )


def _printing_notes(deck: Deck, printings: Printings, format_id: str) -> Iterator[Finding]:
    for line, entry in deck.numbered_entries():
        if not entry.printing or entry.printing.startswith(printings.sets):
            continue
        name = entry.card.name
        message = f"{entry.printing} is not a {format_id} printing of {name}"
        if printings.why:
            message += f": {printings.why}"
        yield Finding(rule="printing", severity="note", message=message, cards=[name], lines=[line])
