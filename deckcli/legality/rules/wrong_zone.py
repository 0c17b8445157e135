"""`wrong-zone`: a card stands in a zone that does not admit it."""

from collections.abc import Iterator

from deckcli.formats import Rulebook
from deckcli.legality.deck_counts import Tally, line_numbers
from deckcli.model import Finding


def check(tally: Tally, book: Rulebook) -> Iterator[Finding]:
    if not any(map(book.misplaced.__getitem__, tally.deck.entries)):
        return
    layout, game = book.layout, book.ruleset.game
    misplaced = {(entry.card, entry.zone): None for entry in tally.deck.entries if book.misplaced[entry]}
    rows = tally.rows_of(card for card, _ in misplaced)
    for card, zone in misplaced:
        home = layout.home(card)
        if home in layout.zones and layout.admits(home, card):
            problem = f"belongs in the {game.zone(home).name}, not the {game.zone(zone).name}"
            fix = f"move it to the {game.zone(home).name}"
        elif book.exclusion[card] and home == game.main:
            continue  # it is no card for any deck, and `not-in-pool` says so
        else:
            admits = (layout.zones.get(zone) or game.zone(zone)).admits
            problem = f"cannot be in the {game.zone(zone).name}, which in {book.ruleset.id} admits only `{admits}`"
            fix = "remove it"
        yield Finding(
            "wrong-zone", "error", f"{card.name} {problem}", [card.name], line_numbers(rows[card], [zone]), fix
        )
