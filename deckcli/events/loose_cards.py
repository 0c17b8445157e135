"""A card such as a Skill that a decklist lacks, but that its row names in a column not read."""

from deckcli.base.words import quoted
from deckcli.events.answers import Answer
from deckcli.formats import CardPool
from deckcli.model import Finding, Verdict, Zone


def empty_one_card_zones(verdict: Verdict, card_pool: CardPool) -> list[Zone]:
    """Those that the format needs filled."""
    return [
        zone
        for zone in card_pool.zones.values()
        if zone.holds_one_card and zone.min and verdict.counts.get(zone.id) == 0
    ]


def with_doubt_of_zone(
    verdict: Verdict, zone: Zone, answer: Answer, card_pool: CardPool
) -> Verdict:
    """The empty zone is no fault if the form may have asked for its card, in words of its own."""
    catalogue = card_pool.catalogue
    for title, cell in answer.unread_cells:
        cards = map(catalogue.card, catalogue.find(cell).keys)
        if any(card_pool.zone_for(card) == zone.id for card in cards):
            others = [finding for finding in verdict.findings if not _is_size_of(zone, finding)]
            return verdict._replace(findings=[_doubt(zone, title, cell), *others])
    return verdict


def _is_size_of(zone: Zone, finding: Finding) -> bool:
    return finding.rule == "zone-size" and finding.message.startswith(f"the {zone.name} has")


def _doubt(zone: Zone, title: str, cell: str) -> Finding:
    return Finding(
        rule="stray-list",
        severity="unverified",
        message=f"the {zone.name} is empty, but the column {quoted(title)} has {quoted(cell)}",
        fix=f"if that column asks for this card, give it the title {quoted(zone.heading)}",
    )
