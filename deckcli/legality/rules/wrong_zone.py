"""`wrong-zone`: a card stands in a zone that does not admit it."""

from collections.abc import Iterator

from deckcli.formats import FormatOnDate
from deckcli.legality.deck_counts import DeckCounts, line_numbers
from deckcli.model import Finding


def check(deck_counts: DeckCounts, format_on_date: FormatOnDate) -> Iterator[Finding]:
    if not any(map(format_on_date.is_misplaced.__getitem__, deck_counts.deck.entries)):
        return
    card_pool, game = format_on_date.card_pool, format_on_date.format.game
    misplaced = {
        (entry.card, entry.zone): None
        for entry in deck_counts.deck.entries
        if format_on_date.is_misplaced[entry]
    }
    rows = deck_counts.rows_of(card for card, _ in misplaced)
    for card, zone in misplaced:
        home = card_pool.zone_for(card)
        if home in card_pool.zones and card_pool.admits(home, card):
            problem = f"belongs in the {game.zone(home).name}, not the {game.zone(zone).name}"
            fix = f"move it to the {game.zone(home).name}"
        elif format_on_date.why_not_in_pool[card] and home == game.main_zone:
            continue  # it is no card for any deck, and `not-in-pool` says so
        else:
            admits = (card_pool.zones.get(zone) or game.zone(zone)).admits
            problem = f"cannot be in the {game.zone(zone).name}, which in {format_on_date.format.id} admits only `{admits}`"
            fix = "remove it"
        yield Finding(
            "wrong-zone",
            "error",
            f"{card.name} {problem}",
            [card.name],
            line_numbers(rows[card], [zone]),
            fix,
        )
