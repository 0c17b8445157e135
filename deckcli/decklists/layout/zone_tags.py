"""A tag moves no card, but the writer of `1 Sangan [side]` may think that it does."""

from collections.abc import Iterator

from deckcli.decklists.layout.page import TypedPage
from deckcli.model import Doubt, OtherReading


def doubts(page: TypedPage) -> Iterator[Doubt]:
    """A decklist that has a Side Deck of its own uses the tag for something else."""
    reserve = page.unheaded_reserve
    if not reserve:
        return
    zones = {}
    for line, entry in page.rows:
        for tag in entry.tags:
            heading = page.card_pool.heading_reader.zone_named(tag)
            if heading and heading.zone == reserve.id:
                zones[line] = reserve.id
    if zones:
        yield Doubt(
            lines=list(zones),
            message=(
                "a word in square brackets is read as a tag, which moves no card, "
                f"but it may mean the {reserve.name}"
            ),
            fix=f'put such cards under a "{reserve.heading}" heading, or rename the tag',
            other_readings=[OtherReading(zones=zones)],
        )
