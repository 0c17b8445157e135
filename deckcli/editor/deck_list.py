"""The deck, zone by zone, in the order that `fmt` would give it."""

from collections.abc import Iterator

from rich.text import Text

from deckcli.builder.contents import tidy_order
from deckcli.builder.draft import Draft
from deckcli.editor import looks
from deckcli.editor.card_list import CardList, Row
from deckcli.model import Card, Verdict, Zone


class DeckList(CardList):
    def show_deck(self, draft: Draft, verdict: Verdict) -> None:
        """The cursor stays with its card, or in its place if the card has gone."""
        before = self.current
        self.show(list(_rows(draft, verdict)))
        if not (before and self.find(before.card, before.zone)):
            self.point_at(self.cursor)

    def find(self, card: Card, zone: str | None) -> bool:
        for index, row in enumerate(self.rows):
            if isinstance(row, Row) and (row.card, row.zone) == (card, zone):
                if index != self.cursor or not self.has_focus:
                    self.point_at(index)
                return True
        return False


def _rows(draft: Draft, verdict: Verdict) -> Iterator[Row | Text]:
    deck, zones = draft.deck, draft.format.zones
    at_fault = {name for finding in verdict.faults for name in finding.cards}
    for zone in dict.fromkeys([*zones, *deck.zone_ids()]):
        cards = deck.cards(zone)
        sizes = f" of {_sizes(zones[zone])}" if zone in zones else ""
        heading = looks.plain(
            f" {deck.game.zone(zone).heading} {sum(cards.values())}", f"bold {looks.CHART}"
        )
        yield Text.assemble(heading, (sizes, "dim"))
        for card in sorted(cards, key=tidy_order(deck.game)):
            yield Row(card, cards[card], zone, card.name in at_fault)


def _sizes(zone: Zone) -> str:
    if zone.sizes:
        return " or ".join(map(str, zone.sizes))
    if zone.max is None:
        return f"{zone.min} or more"
    return str(zone.max) if zone.min == zone.max else f"{zone.min}-{zone.max}"
