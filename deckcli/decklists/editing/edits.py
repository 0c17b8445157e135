"""An edit of a deck, in terms of its entries. An entry is known by its index in the deck."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from deckcli.model import Deck, Entry


class Addition(NamedTuple):
    entry: Entry
    origin: int | None = None
    """The entry that it replaces, or that it is moved from."""


class DeckEdit(NamedTuple):
    """Copies to take away, and copies to add. A move or a correction is some of each."""

    taken: Mapping[int, int] = {}
    """How many copies each entry loses."""
    added: Sequence[Addition] = ()


class EditPlan(NamedTuple):
    """What an edit does to each entry, for a syntax that changes entries where they stand."""

    new_counts: dict[int, int]
    """0 for an entry that goes."""
    renamed: dict[int, Entry]
    insertions: list[Addition]
    """Entries that need a place of their own. `origin` is set only where a whole entry moves."""


def plan_edit(edit: DeckEdit, deck: Deck) -> EditPlan:
    plan = EditPlan(new_counts={}, renamed={}, insertions=[])
    for index, copies in edit.taken.items():
        plan.new_counts[index] = deck.entries[index].count - copies

    for entry, origin in edit.added:
        if origin is not None and deck.entries[origin].card is not entry.card:
            plan.renamed[origin] = entry
            del plan.new_counts[origin]
        elif origin is not None and plan.new_counts[origin] == 0:
            plan.insertions.append(Addition(entry, origin))
        else:
            _plan_more_copies(plan, entry, deck)
    return plan


def entries_after(edit: DeckEdit, deck: Deck) -> list[Entry]:
    """The deck's entries once the edit is made, with the additions last."""
    entries = []
    for index, entry in enumerate(deck.entries):
        entries.append(replace(entry, count=entry.count - edit.taken.get(index, 0)))
    for addition in edit.added:
        entries.append(addition.entry)
    return [entry for entry in entries if entry.count]


def _plan_more_copies(plan: EditPlan, added: Entry, deck: Deck) -> None:
    """Add the copies to the last entry that is like them and stays, or else to a new one."""
    for index in reversed(range(len(deck.entries))):
        entry = deck.entries[index]
        is_same_card = entry.card is added.card and entry.zone == added.zone
        has_fitting_tags = not added.tags or added.tags == entry.tags
        count = plan.new_counts.get(index, entry.count)
        if is_same_card and has_fitting_tags and count > 0:
            plan.new_counts[index] = count + added.count
            return
    plan.insertions.append(Addition(added))
