"""Puts a change into a list's own text, keeping its comments, order and style. `Draft` checks the result."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from deckcli import decklists
from deckcli.builder.change import Change, Steps, steps_of
from deckcli.builder.contents import contents_of, item_of, require_ids
from deckcli.builder.json_items import JsonItems
from deckcli.builder.line_styles import LineStyle, styles_of
from deckcli.cards.query.kinds import kinds_of
from deckcli.decklists.resolution import heading_sizes
from deckcli.decklists.syntaxes.ydke import URL
from deckcli.formats import CardPool
from deckcli.model import Deck, Entry


def attempts(text: str, deck: Deck, card_pool: CardPool, change: Change) -> Iterator[str]:
    """Texts that may be the list with the change made, the most faithful first."""
    syntax, steps = deck.decklist.syntax, steps_of(change, deck)
    require_ids(syntax, [item_of(entry, card_pool) for entry, _ in change.added])
    if styles := styles_of(text, deck, card_pool):
        yield from (_by_line(text, deck, style, steps) for style in styles)
    elif syntax == "json":
        yield JsonItems(text, deck, card_pool).edited(steps)
    else:
        left = (
            replace(entry, count=entry.count - change.taken.get(i, 0))
            for i, entry in enumerate(deck.entries)
        )
        entries = [
            entry
            for entry in (*left, *(addition.entry for addition in change.added))
            if entry.count
        ]
        yield rewritten_whole(text, deck, card_pool, entries)


def rewritten_whole(text: str, deck: Deck, card_pool: CardPool, entries: Sequence[Entry]) -> str:
    """For a deck code, which has nothing in it to keep. Whatever stands around it stays."""
    written = decklists.syntax(deck.decklist.syntax).write(
        contents_of(deck._replace(entries=entries), card_pool)
    )
    return (
        URL.sub(lambda _: written.strip(), text, count=1)
        if deck.decklist.syntax == "ydke"
        else written
    )


def with_true_headings(text: str, before: Deck, after: Deck) -> str:
    """A heading's count that was right stays right."""
    lines = text.split("\n")
    old, new = heading_sizes(before), heading_sizes(after)
    if len(old) != len(new):
        return text
    for (heading_count, size), (now, size_now) in zip(old, new, strict=True):
        if heading_count.stated_size == size:
            lines[now.line - 1] = re.sub(
                rf"(?<!\d){now.stated_size}(?!\d)", str(size_now), lines[now.line - 1], count=1
            )
    return "\n".join(lines)


def _by_line(text: str, deck: Deck, style: LineStyle, steps: Steps) -> str:
    old = text.removesuffix("\n").split("\n")
    lines = {number: [line] for number, line in enumerate(old, 1)}

    def line_of(index: int) -> str:
        return old[deck.line_numbers[index] - 1]

    moved = {was for _, was in steps.new}
    for index, count in steps.counts.items():
        entry = deck.entries[index]
        if count:
            lines[deck.line_numbers[index]] = style.recounted(line_of(index), entry, count)
        else:
            lines[deck.line_numbers[index]] = style.left_of(line_of(index), entry, index in moved)
    for index, entry in steps.renamed.items():
        lines[deck.line_numbers[index]] = style.renamed(line_of(index), deck.entries[index], entry)
    new_zones: dict[str, list[str]] = {}
    for entry, was in steps.new:
        place = _place(deck, entry, style)
        following = lines[place] if place else new_zones.setdefault(entry.zone, [])
        following += style.new(entry, "" if was is None else line_of(was))
    edited = [line for group in lines.values() for line in group]
    for zone, added in new_zones.items():
        edited = style.with_zone(edited, zone, added)
    return "\n".join(edited) + ("\n" if text.endswith("\n") or new_zones else "")


def _place(deck: Deck, entry: Entry, style: LineStyle) -> int | None:
    """The line to put a new card after: the last of its kind in its zone, the zone's last, or the zone's heading."""
    kind = kinds_of(deck.game)
    fellows = [
        (kind(other.card) == kind(entry.card), line)
        for line, other in deck.numbered_entries()
        if other.zone == entry.zone
    ]
    return max(fellows)[1] if fellows else style.start_of(entry.zone)
