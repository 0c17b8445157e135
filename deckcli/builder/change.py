"""An edit, in terms of a deck's entries."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from deckcli.model import Deck, Entry


class Addition(NamedTuple):
    entry: Entry
    was: int | None = None
    """The index of the entry that it replaces or was moved from."""


class Change(NamedTuple):
    taken: Mapping[int, int]
    """Copies to take away, by the index of their entry."""
    added: Sequence[Addition]


class Steps(NamedTuple):
    """What a change does to a list's entries, by their indexes."""

    counts: dict[int, int]
    """The new count, which is 0 for an entry that goes."""
    renamed: dict[int, Entry]
    new: list[Addition]
    """Entries that need a place of their own. `was` is set only where a whole entry moves."""


def steps_of(change: Change, deck: Deck) -> Steps:
    entries = deck.entries
    steps = Steps(
        {index: entries[index].count - taken for index, taken in change.taken.items()}, {}, []
    )
    for entry, was in change.added:
        if was is not None and entries[was].card is not entry.card:
            steps.renamed[was] = entry
            del steps.counts[was]
        elif was is not None and steps.counts[was] == 0:
            steps.new.append(Addition(entry, was))
        elif (twin := _twin(entry, entries, steps.counts)) is None:
            steps.new.append(Addition(entry))
        else:
            steps.counts[twin] = steps.counts.get(twin, entries[twin].count) + entry.count
    return steps


def _twin(entry: Entry, entries: Sequence[Entry], counts: Mapping[int, int]) -> int | None:
    """The last entry that more copies can simply be added to."""
    for index, other in reversed(list(enumerate(entries))):
        alike = (
            other.card is entry.card and other.zone == entry.zone and entry.tags in ((), other.tags)
        )
        if alike and counts.get(index) != 0:
            return index
    return None
