"""Gives a legal deck one fault, so small that a single misread line would hide it.

Each way returns whether the deck and its format allow it, and changes nothing if they do not.
"""

from collections.abc import Sequence

from deckcli.model import Card
from tests.decklists.people.decks import Line, TrueDeck, is_extra_deck_card, size
from tests.decklists.people.habits import Habits

OFTEN_FORBIDDEN = (
    "Pot of Greed",
    "Graceful Charity",
    "Painful Choice",
    "Raigeki",
    "Dark Hole",
    "Imperial Order",
    "Last Turn",
    "Fiber Jar",
    "Magical Scientist",
    "Yata-Garasu",
    "Victory Dragon",
    "Butterfly Dagger - Elma",
    'Maxx "C"',
)
HARMLESS = (
    "Battle Ox",
    "Celtic Guardian",
    "Mystical Elf",
    "Giant Soldier of Stone",
    "7 Colored Fish",
    "Gemini Elf",
    "Summoned Skull",
    "Dark Magician",
    "Kuriboh",
    "Man-Eater Bug",
    "Dust Tornado",
    "Sakuretsu Armor",
)


def cards_in_pool(deck: TrueDeck, keys: Sequence[str]) -> list[Card]:
    cards = [deck.catalogue.get(key) for key in keys]
    return [card for card in cards if card and not deck.format_on_date.why_not_in_pool[card]]


def _spare_copies(deck: TrueDeck, card: Card) -> int:
    return deck.format_on_date.allowed_copies[card] - deck.copies(card)


def _remove_one(lines: list[Line], line: Line) -> None:
    line.count -= 1
    if not line.count:
        lines.remove(line)


def _add_one(deck: TrueDeck, zone: str, line: Line, place: int) -> None:
    """The zone keeps a legal size, and where it can, one that is legal without the line too."""
    lines = deck.zones[zone]
    if size(lines) == deck.format.zones[zone].max:
        others = [other for other in lines if other.card is not line.card]
        _remove_one(lines, others[-1])
    lines.insert(place, line)


def _add_forbidden(
    deck: TrueDeck, habits: Habits, zone: str, place: int, needs_remark: bool = False
) -> bool:
    allowed = deck.format_on_date.allowed_copies
    forbidden = [card for card in cards_in_pool(deck, OFTEN_FORBIDDEN) if allowed[card] == 0]
    if not forbidden or zone not in deck.zones:
        return False
    _add_one(deck, zone, Line(habits.choice(forbidden), 1, needs_remark), place)
    return True


def forbidden_first(deck: TrueDeck, habits: Habits) -> bool:
    return _add_forbidden(deck, habits, "main", 0, needs_remark=habits.chance(0.3))


def forbidden_last(deck: TrueDeck, habits: Habits) -> bool:
    zone = "side" if deck.zones.get("side") else "main"
    return _add_forbidden(deck, habits, zone, len(deck.zones[zone]))


def forbidden_in_side(deck: TrueDeck, habits: Habits) -> bool:
    return _add_forbidden(deck, habits, "side", 0)


def forbidden_with_remark(deck: TrueDeck, habits: Habits) -> bool:
    place = habits.randrange(len(deck.zones["main"]))
    return _add_forbidden(deck, habits, "main", place, needs_remark=True)


def _add_copy_too_many(deck: TrueDeck, habits: Habits, zone: str | None) -> bool:
    """With no zone, the copy joins the card's own line."""
    main = deck.zones["main"]
    full = [line for line in main if line.count > 1 and not _spare_copies(deck, line.card)]
    if not full or (zone and zone not in deck.zones):
        return False
    line = habits.choice(full)
    if zone:
        _add_one(deck, zone, Line(line.card, 1), habits.randint(0, len(deck.zones[zone])))
    else:
        line.count += 1
    return True


def extra_copy_on_its_line(deck: TrueDeck, habits: Habits) -> bool:
    return _add_copy_too_many(deck, habits, None)


def extra_copy_on_another_line(deck: TrueDeck, habits: Habits) -> bool:
    return _add_copy_too_many(deck, habits, "main")


def extra_copy_in_side(deck: TrueDeck, habits: Habits) -> bool:
    return _add_copy_too_many(deck, habits, "side")


def main_too_small(deck: TrueDeck, habits: Habits) -> bool:
    main = deck.zones["main"]
    wanted = deck.format.zones["main"].min - habits.randint(1, 3)
    while size(main) > wanted:
        _remove_one(main, habits.choice(main))
    return True


def _overfill(deck: TrueDeck, zone: str) -> bool:
    if zone not in deck.zones or deck.format.zones[zone].max is None:
        return False
    lines = deck.zones[zone]
    lacking = deck.format.zones[zone].max + 1 - size(lines)
    cards = dict.fromkeys([line.card for line in lines] + cards_in_pool(deck, HARMLESS))
    if sum(_spare_copies(deck, card) for card in cards) < lacking:
        return False
    lines_by_card = {line.card: line for line in lines}
    for card in cards:
        added = min(lacking, _spare_copies(deck, card))
        lacking -= added
        if card in lines_by_card:
            lines_by_card[card].count += added
        elif added:
            lines.append(Line(card, added))
    return True


def main_too_large(deck: TrueDeck, habits: Habits) -> bool:
    return _overfill(deck, "main")


def side_too_large(deck: TrueDeck, habits: Habits) -> bool:
    return _overfill(deck, "side")


def extra_deck_card_in_main(deck: TrueDeck, habits: Habits) -> bool:
    extra = deck.zones.get("extra", [])
    if len(extra) < 2:
        return False
    line = habits.choice([line for line in extra if is_extra_deck_card(line.card)])
    _remove_one(extra, line)
    _add_one(deck, "main", Line(line.card, 1), habits.randint(0, 5))
    deck.needs_zone_names = True
    return True


WAYS = (
    forbidden_first,
    forbidden_last,
    forbidden_in_side,
    forbidden_with_remark,
    extra_copy_on_its_line,
    extra_copy_on_another_line,
    extra_copy_in_side,
    main_too_small,
    main_too_small,  # twice as often, as every line that is wrongly counted hides it
    main_too_large,
    side_too_large,
    extra_deck_card_in_main,
)


def spoil(deck: TrueDeck, habits: Habits) -> None:
    for way in habits.sample(WAYS, len(WAYS)):
        if way(deck, habits):
            deck.verdict = "illegal"
            habits.styles.append(f"deck: {way.__name__.replace('_', ' ')}")
            return
