"""Joins the Yu-Gi-Oh! sources into one set of cards and lists."""

from collections.abc import Sequence

from deckcli.cards.sources.corrections import Corrections
from deckcli.cards.sources.download.store import DownloadStore
from deckcli.cards.sources.fetched_cards import FetchedCards
from deckcli.cards.sources.yugioh import edopro, limit_regulation, yaml_yugi
from deckcli.cards.sources.yugioh.passcodes import Passcodes
from deckcli.cards.sources.yugioh.set_dates import SET_DATES, SetDates
from deckcli.cards.sources.yugioh.yaml_yugi import Found

_UNRELEASED = "Not yet released"


def harvest(downloads: DownloadStore, corrections: Corrections) -> FetchedCards | None:
    if (found := downloads.get(yaml_yugi.CARDS)) is None:
        return None
    rush, skills = downloads.get(yaml_yugi.RUSH), downloads.get(yaml_yugi.SKILLS)
    dates = downloads.get(SET_DATES)
    if dates:
        dates.correct(corrections.set_dates)
    cards = _merged([*found, *(rush or ()), *(skills or ())])
    _release(cards, dates)

    passcodes = Passcodes([card.record for card in cards])
    passcodes.add_official(downloads.get(edopro.CARDS) or ())
    passcodes.add_by_name(downloads.get(edopro.SKILLS) or (), "Skill")
    passcodes.add_by_name(downloads.get(edopro.RUSH) or (), "Rush")
    others = [*(downloads.get(edopro.GOAT) or ()), *(downloads.get(edopro.UNOFFICIAL) or ())]
    passcodes.add_others(others, downloads.get(edopro.PRERELEASE) or ())

    keys = {card.konami_id: card.record.key for card in cards if card.konami_id}
    lists = limit_regulation.harvest(downloads, keys, cardless=[] if rush else ["rush"])
    doubtful = set() if dates else {card.record.key for card in cards if _may_be_released(card)}
    records = [record for record in passcodes.records if record.key not in doubtful]
    partial = not (rush and skills and dates)
    return FetchedCards(
        records, downloads.as_of(yaml_yugi.CARDS), lists, [] if dates else ["released"], partial
    )


def _merged(cards: Sequence[Found]) -> list[Found]:
    """One card for each Konami id. A record without one is a stub or a display copy of its namesake."""
    by_key: dict[str, Found] = {}
    # Of two records for one card, the one with more printings has the passcode that is printed on it.
    for card in sorted(
        cards,
        key=lambda c: (not c.konami_id, c.konami_id or 0, -len(c.record.printings), c.record.key),
    ):
        record = card.record
        first = by_key.setdefault(record.key, card)
        if first is card:
            continue
        if card.konami_id in (None, first.konami_id):
            _absorb(first, card)
        else:  # another card altogether: a typed name means the older one
            record.counts_as = first.record.key
            record.variant = " ".join(
                [*record.variant.split(), *reversed(record.fields["type"][:2])]
            )
            record.variant += f" {card.konami_id}" * (record.key in by_key)
            by_key[record.key] = card
    return list(by_key.values())


def _absorb(card: Found, twin: Found) -> None:
    record, other = card.record, twin.record
    record.ids += [card_id for card_id in other.ids if card_id not in record.ids]
    record.printings += f" {other.printings}"
    for field in ("pool", "set", "product"):
        record.fields[field] = list(dict.fromkeys(record.fields[field] + other.fields[field]))
    card.products = {
        region: names + twin.products[region] for region, names in card.products.items()
    }


def _release(cards: Sequence[Found], dates: SetDates | None) -> None:
    """Give each card its TCG release date, and put it in the pools of the regions that have it."""
    for region in ("ocg", "tcg"):
        regional = [card for card in cards if region in card.status]
        coming = {
            name
            for card in regional
            if card.status[region] == _UNRELEASED
            for name in card.products[region]
        }
        for card in regional:
            status = card.status[region]
            ban_list = region == "tcg" and _date(
                card, dates
            )  # a dated printing beats a wrong status
            if ban_list or (
                status != _UNRELEASED if status else not coming.issuperset(card.products[region])
            ):
                card.record.fields["pool"].insert(0, region)
    for card in cards:
        if card.record.variant != "Rush" and (released := _date(card, dates)):
            card.record.fields["released"] = released


def _may_be_released(card: Found) -> bool:
    """Whether only the dates of its printings could show that a card is rightly out of the TCG's pool."""
    return (
        "tcg" in card.status
        and bool(card.products["tcg"])
        and "tcg" not in card.record.fields["pool"]
    )


def _date(card: Found, dates: SetDates | None) -> str | None:
    return min(filter(None, map(dates.of, card.products["tcg"])), default=None) if dates else None
