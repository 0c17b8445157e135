"""Records and removes a deck's side plans, and deals a deck as one of them leaves it."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from deckcli.base import locks
from deckcli.base.errors import DeckcliError, UnreadableError
from deckcli.base.words import has_controls, printable, quoted
from deckcli.builder.naming import find_each, find_entry
from deckcli.builder.side_file import (
    SideFile,
    SidePlan,
    read_side_file,
    side_file_path,
    write_plan,
)
from deckcli.builder.siding import SidingError, side_deck, side_zone
from deckcli.formats import CardPool
from deckcli.formats.short_names import whole_name
from deckcli.model import Deck, Entry
from deckcli.services.dealing import DealtDeck
from deckcli.services.workspace import Workspace
from deckcli.simulate.pile import build_draw_pile


class PlanChange(NamedTuple):
    path: Path
    name: str
    action: str
    """`recorded`, `replaced` or `removed`."""


class PlannedCards(NamedTuple):
    cards_out: Sequence[Entry]
    cards_in: Sequence[Entry]


def open_side_file(deck: DealtDeck) -> SideFile:
    side_zone(deck.format)  # which refuses a format that has none
    return read_side_file(side_file_path(deck.pile.deck.source))


def record_plan(workspace: Workspace, deck: DealtDeck, plan: SidePlan) -> PlanChange:
    """Its cards may be named as in any command. It replaces a plan of the same name."""
    if not plan.name.strip() or has_controls(plan.name) or printable(plan.name) != plan.name:
        raise DeckcliError("a plan's name must be one line of plain text")
    side_zone(deck.format)
    registered = deck.pile.deck
    cards = _find_cards(plan, workspace.formats.card_pool(deck.format), registered)
    try:
        side_deck(registered, *cards, workspace.checker.format_checker(deck.format))
    except SidingError as error:
        heading = f"{quoted(plan.name)} is no legal siding, and was not recorded:"
        raise DeckcliError(f"{heading}\n{error}") from None

    with locks.changing(side_file_path(registered.source)):
        side_file = open_side_file(deck)
        old_plan = side_file.get(plan.name)
        plan = plan._replace(
            name=old_plan.name if old_plan else plan.name.strip(),
            cards_out=_in_full(cards.cards_out),
            cards_in=_in_full(cards.cards_in),
        )
        write_plan(side_file, plan.name, plan)
    return PlanChange(side_file.path, plan.name, "replaced" if old_plan else "recorded")


def remove_plan(deck: DealtDeck, name: str) -> PlanChange:
    path = side_file_path(deck.pile.deck.source)
    with locks.changing(path):
        side_file = read_side_file(path)
        plan = side_file.find(name)
        write_plan(side_file, plan.name, None)
    return PlanChange(path, plan.name, "removed")


def deck_after_plan(workspace: Workspace, deck: DealtDeck, name: str) -> tuple[DealtDeck, SidePlan]:
    """The plan is applied whole, or else refused. The pile's first note names it."""
    side_file = open_side_file(deck)
    plan = side_file.find(name)
    try:
        sided = apply_plan(workspace, deck, plan)
    except SidingError as error:
        heading = f"this plan does not fit {deck.pile.deck.source} as it is now:"
        raise side_file.document.error(["plans", plan.name], f"{heading}\n{error}") from None
    cards_out = "; ".join(plan.cards_out) or "nothing"
    cards_in = "; ".join(plan.cards_in) or "nothing"
    note = f"after the side plan {quoted(plan.name)}. Out: {cards_out}. In: {cards_in}"
    return sided._replace(pile=sided.pile._replace(notes=[note, *sided.pile.notes])), plan


def apply_plan(workspace: Workspace, deck: DealtDeck, plan: SidePlan) -> DealtDeck:
    """Raises `SidingError` if the plan is no legal siding of the deck."""
    registered = deck.pile.deck
    cards = read_cards(workspace, deck, plan)
    siding = side_deck(registered, *cards, workspace.checker.format_checker(deck.format))
    sided_pile = build_draw_pile(siding.deck, deck.format.setup)

    # What was said of the file and its format still holds, but not what was said of its cards.
    unsided_pile = build_draw_pile(registered.with_entries(registered.entries), deck.format.setup)
    lasting_notes = [note for note in deck.pile.notes if note not in unsided_pile.notes]
    pile = deck.pile._replace(
        deck=siding.deck,
        stacks=sided_pile.stacks,
        setup=sided_pile.setup,
        notes=[*lasting_notes, *sided_pile.notes, *siding.notes],
        plan=plan.name,
        unsided_stacks=deck.pile.stacks,
    )
    return deck._replace(pile=pile)


def read_cards(workspace: Workspace, deck: DealtDeck, plan: SidePlan) -> PlannedCards:
    """A stored name must be whole: a part of one could come to mean another card."""
    card_pool = workspace.formats.card_pool(deck.format)
    deck_cards = deck.pile.deck.all_cards()

    def read(line: str) -> Entry:
        try:
            entry = card_pool.resolver.resolve_line(line)
        except UnreadableError as error:
            raise SidingError([f"{quoted(line)}: {error.cause}"]) from None
        if not entry.count:
            raise SidingError([f"{quoted(line)} asks for no copies"])
        if entry.alternative and entry.card not in deck_cards:
            return entry.alternative
        return entry

    return PlannedCards(list(map(read, plan.cards_out)), list(map(read, plan.cards_in)))


def outgrown_plans(workspace: Workspace, deck: DealtDeck) -> list[str]:
    """The names of the plans that are no legal siding of the deck."""
    names = []
    for plan in open_side_file(deck).plans.values():
        try:
            apply_plan(workspace, deck, plan)
        except SidingError:
            names.append(plan.name)
    return names


def _find_cards(plan: SidePlan, card_pool: CardPool, deck: Deck) -> PlannedCards:
    """A short name is looked for among the cards that could move that way."""
    side = side_zone(card_pool.format).id
    in_play = deck.with_entries([entry for entry in deck.entries if entry.zone != side])
    in_side = deck.with_entries([entry for entry in deck.entries if entry.zone == side])

    def find(line: str) -> Entry:
        place = in_play if line in plan.cards_out else in_side
        return find_entry(line, card_pool, in_deck=place)

    entries = find_each([*plan.cards_out, *plan.cards_in], find)
    cards = PlannedCards(entries[: len(plan.cards_out)], entries[len(plan.cards_out) :])
    going_out = {entry.card for entry in cards.cards_out}
    for entry in cards.cards_in:
        if entry.card in going_out:
            raise DeckcliError(f"{entry.card.name} would go both out and in; name it only once")
    return cards


def _in_full(entries: Sequence[Entry]) -> list[str]:
    """One line for each card, with its count and the name that only it has."""
    copies = Counter[str]()
    for entry in entries:
        name = whole_name(entry.card)
        if entry.tags:
            name += f" [{', '.join(entry.tags)}]"
        copies[name] += entry.count
    return [f"{count} {name}" for name, count in copies.items()]
