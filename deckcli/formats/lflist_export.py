"""Writes a format as an `lflist.conf`, and says what that cannot express."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deckcli.base.errors import DeckcliError
from deckcli.base.words import join_words
from deckcli.formats import lflist
from deckcli.formats.card_pool import CardPool
from deckcli.formats.format_on_date import FormatOnDate
from deckcli.formats.registry import FormatRegistry
from deckcli.formats.simulator_ids import accepted_ids
from deckcli.model import Card, Format, Rule

_WHITELIST_BELOW = 0.9
"""A pool with less than this share of the default format's cards is written as a whitelist."""
_POINTS_WARNING = (
    "released versions of EDOPro have no $genesys, and read these points as copy limits; "
    "use the file only in a client that reads plain numbers after $genesys as points"
)


class ExportedLfList(NamedTuple):
    format: Format
    text: str
    warnings: list[str]


def export_lflist(
    format_on_date: FormatOnDate, formats: FormatRegistry, force_whitelist: bool = False
) -> ExportedLfList:
    """A whitelist names every card of the pool. Any other file names only the restricted ones."""
    _check_exportable(format_on_date)
    format = format_on_date.format
    catalogue = format_on_date.card_pool.catalogue
    default_pool = formats.card_pool(formats.default(format.game))
    cards = catalogue.cards()
    needs_whitelist = force_whitelist or _has_small_pool(format_on_date, default_pool, cards)
    if needs_whitelist and not catalogue.complete:
        raise DeckcliError(
            f"{format.id} has to be exported as a whitelist, which names every card; "
            f"{catalogue.missing_card_advice}"
        )

    if format_on_date.points:
        flags = {lflist.GENESYS}
        numbers = _points(format_on_date, cards)
    elif needs_whitelist:
        flags = {lflist.WHITELIST}
        numbers = _copies_of_whole_pool(format_on_date, cards)
    else:
        flags = set()
        numbers = _copies_of_restricted_cards(format_on_date, default_pool, cards)

    listed_cards = sorted(numbers, key=lambda card: (numbers[card], card.name))
    entries = {}
    card_names = {}
    for card in listed_cards:
        # A whitelist refuses the ids that it lacks. Any other file must restrict every one.
        ids = accepted_ids(card, format) if lflist.WHITELIST in flags else card.ids
        for card_id in ids:
            entries[card_id] = numbers[card]
            card_names[card_id] = card.name
    name = f"{format.name} {format_on_date.list_date or ''}".strip()
    cap_rule = _cap_rule(format_on_date)
    point_cap = cap_rule.max if cap_rule else None
    text = lflist.write(lflist.LfList(name, entries, flags, point_cap=point_cap), card_names)

    losses = _losses(format_on_date, listed_cards, is_whitelist=lflist.WHITELIST in flags)
    warnings = [f"lflist.conf cannot express {loss}" for loss in losses]
    if format_on_date.points:
        warnings.insert(0, _POINTS_WARNING)
    return ExportedLfList(format, text, warnings)


def _cap_rule(format_on_date: FormatOnDate) -> Rule | None:
    """The rule that a cap after `$genesys` says the whole of, if there is one."""
    if not format_on_date.points:
        return None
    for rule in format_on_date.format.rules:
        is_only_a_cap = rule.max is not None and not (rule.min or rule.sizes or rule.zones)
        if rule.kind == "points" and rule.severity == "error" and is_only_a_cap:
            return rule
    return None


def _check_exportable(format_on_date: FormatOnDate) -> None:
    format = format_on_date.format
    if not format.game.id_name:
        raise DeckcliError(
            f"lflist.conf names cards by number, and {format.game.name} cards have none"
        )
    if format_on_date.lacks_ban_list:
        raise DeckcliError(f"no {format.id} ban list is known for {format_on_date.day}")


def _has_small_pool(
    format_on_date: FormatOnDate, default_pool: CardPool, cards: Sequence[Card]
) -> bool:
    usual_cards = [card for card in cards if default_pool.contains(card)]
    left_out = [card for card in usual_cards if format_on_date.why_not_in_pool[card]]
    return len(left_out) > (1 - _WHITELIST_BELOW) * len(usual_cards)


def _points(format_on_date: FormatOnDate, cards: Sequence[Card]) -> dict[Card, int]:
    points = {}
    for card in cards:
        if format_on_date.points.get(card.key):
            points[card] = format_on_date.points[card.key]
    return points


def _copies_of_whole_pool(format_on_date: FormatOnDate, cards: Sequence[Card]) -> dict[Card, int]:
    copies = {}
    for card in cards:
        if not format_on_date.why_not_in_pool[card]:
            copies[card] = _copies_in_edopro(format_on_date, card)
    return copies


def _copies_of_restricted_cards(
    format_on_date: FormatOnDate, default_pool: CardPool, cards: Sequence[Card]
) -> dict[Card, int]:
    """A card outside the pool is written as banned only if the default format has it."""
    copies = {}
    for card in cards:
        is_relevant = (
            format_on_date.card_pool.contains(card)
            or default_pool.contains(card)
            or card.key in format_on_date.limits
        )
        if not is_relevant:
            continue
        allowed = _copies_in_edopro(format_on_date, card)
        if allowed < lflist.MOST_COPIES:
            copies[card] = allowed
    return copies


def _copies_in_edopro(format_on_date: FormatOnDate, card: Card) -> int:
    """A shared limit becomes a limit on each of its cards."""
    if format_on_date.why_not_in_pool[card]:
        return 0
    copies = min(lflist.MOST_COPIES, format_on_date.allowed_copies[card])
    for shared_limit in format_on_date.shared_limits.values():
        if card.key in shared_limit.cards:
            copies = min(copies, shared_limit.max)
    return copies


def _losses(
    format_on_date: FormatOnDate, listed_cards: Sequence[Card], is_whitelist: bool
) -> Iterator[str]:
    """What the file leaves out, as words that follow "cannot express"."""
    format = format_on_date.format
    catalogue = format_on_date.card_pool.catalogue
    yield "deck sizes and what each zone admits; set those in the client"

    if format_on_date.shared_limits:
        names = join_words(list(format_on_date.shared_limits))
        yield f"shared limits ({names}); each of their cards is limited by itself instead"

    cap_rule = _cap_rule(format_on_date)
    rule_ids = [rule.id for rule in format.rules if rule.severity == "error" and rule != cap_rule]
    if rule_ids:
        noun = "rule" if len(rule_ids) == 1 else "rules"
        yield f"the {noun} {join_words(rule_ids)}"

    if format_on_date.points and format_on_date.limits:
        yield "bans and limits together with points"
    if format_on_date.most_copies_of_any_card() > lflist.MOST_COPIES:
        yield f"more than {lflist.MOST_COPIES} copies of a card"

    if format.pool_queries and not is_whitelist:
        hint = "" if format_on_date.points else "; --whitelist does that"
        yield f"the card pool without naming every card{hint}"
    if not catalogue.complete:
        yield f"cards that deckcli does not have yet; {catalogue.missing_card_advice}"

    without_id = [card.key for card in listed_cards if not card.ids]
    if without_id:
        yield f"cards that have no id ({join_words(without_id, most=3)})"
