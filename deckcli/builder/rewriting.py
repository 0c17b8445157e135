"""Puts a change into a list's own text, keeping its comments, order and style. `Draft` checks the result."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from deckcli import decklists
from deckcli.base.errors import DeckcliError
from deckcli.builder.contents import contents_of, item_of
from deckcli.builder.line_styles import LineStyle, styles_of
from deckcli.decklists.resolution import heading_sizes
from deckcli.decklists.ydke import URL
from deckcli.model import Deck, Entry
from deckcli.query.kinds import kinds_of
from deckcli.rulesets import FormatLayout


class Addition(NamedTuple):
    entry: Entry
    was: int | None = None
    """The index of the entry that it replaces or was moved from."""


class Change(NamedTuple):
    taken: Mapping[int, int]
    """Copies to take away, by the index of their entry."""
    added: Sequence[Addition]


def attempts(text: str, deck: Deck, layout: FormatLayout, change: Change) -> Iterator[str]:
    """Texts that may be the list with the change made, the most faithful first."""
    syntax = deck.decklist.syntax
    bare = [entry.card.name for entry, _ in change.added if item_of(entry, layout).id is None]
    if bare and "names" not in decklists.syntax(syntax).HOLDS:
        raise DeckcliError(f"{syntax} names cards by number, and none is known for {bare[0]}")
    styles = styles_of(text, deck, layout)
    for style in styles:
        yield _by_line(text, deck, style, change)
    if not styles:
        entries = [
            replace(entry, count=entry.count - change.taken.get(index, 0)) for index, entry in enumerate(deck.entries)
        ]
        yield rewritten_whole(
            text, deck, layout, [*(entry for entry in entries if entry.count), *(entry for entry, _ in change.added)]
        )


def rewritten_whole(text: str, deck: Deck, layout: FormatLayout, entries: Sequence[Entry]) -> str:
    """For the syntaxes that have no line for each card. Whatever stands around the cards is kept."""
    contents = contents_of(deck._replace(entries=entries), layout)
    written = decklists.syntax(deck.decklist.syntax).write(contents)
    if deck.decklist.syntax == "ydke":
        return URL.sub(lambda _: written.strip(), text, count=1)
    if deck.decklist.syntax == "json":
        with suppress(ValueError):
            data = json.loads(text)
            if "zones" in data:
                data["zones"] = json.loads(written)["zones"]
            else:
                keys = {heading.zone: key for key in data if (heading := layout.dialect.zone_named(key))}
                for zone, items in contents.zones.items():
                    data[keys.get(zone, zone)] = [item.id or item.name for item in items for _ in range(item.copies)]
            return json.dumps(data, indent=2 if "\n" in text.strip() else None, ensure_ascii=False) + "\n"
    return written


def with_true_headings(text: str, before: Deck, after: Deck) -> str:
    """A heading's count that was right stays right."""
    lines = text.split("\n")
    old, new = heading_sizes(before), heading_sizes(after)
    for (claim, size), (now, size_now) in zip(old, new, strict=False) if len(old) == len(new) else ():
        if claim.size == size:
            lines[now.line - 1] = re.sub(rf"(?<!\d){now.size}(?!\d)", str(size_now), lines[now.line - 1], count=1)
    return "\n".join(lines)


def _by_line(text: str, deck: Deck, style: LineStyle, change: Change) -> str:
    old = text.removesuffix("\n").split("\n")
    lines = {number: [line] for number, line in enumerate(old, 1)}
    counts = {index: deck.entries[index].count - taken for index, taken in change.taken.items()}
    after: dict[int, list[str]] = {}
    new_zones: dict[str, list[str]] = {}
    gone = {index for index, count in counts.items() if not count}
    for entry, was in change.added:
        twins = [
            i for i, e in enumerate(deck.entries) if e.card is entry.card and e.zone == entry.zone and i not in gone
        ]
        twins = [index for index in twins if not entry.tags or deck.entries[index].tags == entry.tags]
        model = old[deck.lines[was] - 1] if was is not None and was in gone else ""
        if was is not None and deck.entries[was].card is not entry.card:
            lines[deck.lines[was]] = style.renamed(model, deck.entries[was], entry)
            del counts[was]
        elif twins and not model:
            counts[twins[-1]] = counts.get(twins[-1], deck.entries[twins[-1]].count) + entry.count
        else:
            place = _place(deck, entry, style)
            (after.setdefault(place, []) if place else new_zones.setdefault(entry.zone, [])).extend(
                style.new(entry, model)
            )
    carried = {was for _, was in change.added}
    for index, count in counts.items():
        line, entry = old[deck.lines[index] - 1], deck.entries[index]
        lines[deck.lines[index]] = (
            style.recounted(line, entry, count) if count else style.left_of(line, entry, index in carried)
        )
    edited = [line for number in lines for line in (*lines[number], *after.get(number, ()))]
    for zone, added in new_zones.items():
        edited = style.with_zone(edited, zone, added)
    return "\n".join(edited) + "\n" * (text.endswith("\n") or bool(new_zones))


def _place(deck: Deck, entry: Entry, style: LineStyle) -> int | None:
    """The line to put a new card after: the last of its kind in its zone, the zone's last, or the zone's heading."""
    kind = kinds_of(deck.game)
    fellows = [(kind(other.card) == kind(entry.card), line) for line, other in deck.rows() if other.zone == entry.zone]
    return max(fellows)[1] if fellows else style.start_of(entry.zone)
