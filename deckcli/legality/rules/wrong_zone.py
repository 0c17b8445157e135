"""`wrong-zone`: a card stands in a zone that does not admit it.

Fails: a Fusion Monster under `Main` in a decklist that has an `Extra` heading.
"""

from collections.abc import Iterator

from deckcli.formats import FormatOnDate
from deckcli.legality.deck_counts import DeckCounts, line_numbers
from deckcli.model import Finding

PUBLIC_MESSAGES = {"wrong-zone": "a card is in the wrong zone"}


def check(deck_counts: DeckCounts, format_on_date: FormatOnDate) -> Iterator[Finding]:
    # filter() runs in C, which a large event needs.
    misplaced = list(filter(format_on_date.is_misplaced.__getitem__, deck_counts.deck.entries))
    if not misplaced:
        return

    format = format_on_date.format
    card_pool = format_on_date.card_pool
    entries_by_card = deck_counts.entries_of(entry.card for entry in misplaced)
    for card, zone_id in dict.fromkeys((entry.card, entry.zone) for entry in misplaced):
        zone = format.zones.get(zone_id) or format.game.zone(zone_id)
        right_zone = format.game.zone(card_pool.zone_for(card))
        if right_zone.id in format.zones and card_pool.admits(right_zone.id, card):
            problem = f"belongs in the {right_zone.name}, not the {zone.name}"
            fix = f"move it to the {right_zone.name}"
        elif format_on_date.why_not_in_pool[card] and right_zone.id == format.game.main_zone:
            continue  # no deck may hold it, as with a token, and `not-in-pool` says so
        else:
            problem = (
                f"cannot be in the {zone.name}, which in {format.id} admits only `{zone.admits}`"
            )
            fix = "remove it"
        yield Finding(
            rule="wrong-zone",
            severity="error",
            message=f"{card.name} {problem}",
            cards=[card.name],
            lines=line_numbers(entries_by_card[card], [zone_id]),
            fix=fix,
        )
