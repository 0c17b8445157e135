"""`fmt`: true spellings, one line for each card, and a steady order. Comments stay, and no card is sorted past one."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby

from deckcli.base.errors import DeckcliError
from deckcli.builder.contents import tidy_order
from deckcli.builder.draft import Draft, census
from deckcli.builder.json_items import JsonItems
from deckcli.builder.line_styles import LineStyle, Sheet, comment_of
from deckcli.builder.rewriting import rewritten_whole
from deckcli.decklists.readings import COMMENT
from deckcli.decklists.syntaxes.text import starts_zone
from deckcli.model import Entry

Row = tuple[Entry, str]
"""An entry, with the line that it stands on."""


def tidied(draft: Draft) -> Draft:
    deck = draft.deck
    if 2 * sum(entry.card.known for entry in deck.entries) < len(deck.entries):
        raise DeckcliError(
            f"{draft.path}: left alone, as most of its lines are no known card; {draft.card_pool.catalogue.missing_card_advice}"
        )
    ways: dict[str, Callable[[Draft], str]] = {
        "text": _text,
        "ydk": _ydk,
        "csv": _sheet,
        "json": lambda draft: JsonItems(draft.text, deck, draft.card_pool).tidied(
            tidy_order(deck.game)
        ),
        "duelingbook": lambda draft: draft.text,
    }
    return draft.rewritten([ways.get(deck.decklist.syntax, _code)(draft)], census(deck))


def _code(draft: Draft) -> str:
    order = tidy_order(draft.deck.game)
    entries = sorted(draft.deck.entries, key=lambda entry: order(entry.card))
    return rewritten_whole(draft.text, draft.deck, draft.card_pool, entries)


def _ydk(draft: Draft) -> str:
    order, entries = tidy_order(draft.deck.game), dict(draft.deck.numbered_entries())
    lines: list[str] = []
    rows = [
        (number, line.strip())
        for number, line in enumerate(draft.text.split("\n"), 1)
        if line.strip()
    ]
    for is_card, run in groupby(rows, lambda row: row[0] in entries):
        if is_card:
            cards = sorted(
                (entries[number] for number, _ in run),
                key=lambda entry: (order(entry.card), entry.written),
            )
            lines += [entry.written for entry in cards]
        else:
            lines += [line for _, line in run]
    return "\n".join(lines) + "\n"


def _sheet(draft: Draft) -> str:
    """Only the names: the order of a sheet's rows may matter to its other columns."""
    lines = draft.text.split("\n")
    style = Sheet(lines, draft.deck, draft.card_pool)
    for number, entry in draft.deck.numbered_entries():
        if entry.card.known and entry.written != entry.card.name and not entry.written.isdecimal():
            lines[number - 1] = "\n".join(style.renamed(lines[number - 1], entry, entry))
    return "\n".join(lines)


def _text(draft: Draft) -> str:
    game = draft.deck.game
    preamble, zones = _outline(draft)
    blocks = ["\n".join(preamble)]
    for zone in (zone for zone in {**game.zones, **zones} if zone in zones):
        title = [game.zone(zone).heading] if len(zones) > 1 or not zones[zone] else []
        blocks.append("\n".join([*title, *_sorted(zones[zone], draft)]))
    return "\n\n".join(filter(None, blocks)) + "\n"


def _outline(draft: Draft) -> tuple[list[str], dict[str, list[Row | str]]]:
    """The comments at the top, and each zone's cards and comments. A title or a total lives on as a comment."""
    deck, entries = draft.deck, dict(draft.deck.numbered_entries())
    # A heading for a zone that had none would rule that an unknown card does not belong there.
    undecided = {
        zone
        for entry in deck.entries
        if not entry.may_be_no_card
        for zone in entry.possible_zones[1:]
    }
    zones: dict[str, list[Row | str]] = {
        zone: [] for zone in (deck.game.main_zone, *deck.decklist.headings)
    }
    preamble: list[str] = []
    pending: list[str] = []
    zone, at_the_top = deck.game.main_zone, True
    for number, line in enumerate(map(str.strip, draft.text.split("\n")), 1):
        commented = line.startswith(("#", "//"))
        heading = draft.card_pool.heading_reader.heading(
            line if commented else re.split(COMMENT, line)[0], counted_list=True
        )
        if entry := entries.get(number):
            zone = (
                deck.game.main_zone
                if entry.sorted_into_zone and entry.zone in undecided
                else entry.zone
            )
            zones.setdefault(zone, []).extend([*pending, (entry, line)])
            pending, at_the_top = [], False
        elif heading and starts_zone(heading, commented):
            zones[zone] += pending
            remark = None if commented else re.search(rf"{COMMENT}.*", line)
            pending, at_the_top = [remark[0].strip()] if remark else [], False
            zone = heading.zone if heading.zone in zones else zone
            if heading.aside:
                pending.insert(0, f"# {heading.aside}")
            elif not heading.major and any(isinstance(row, str) for row in zones[zone]):
                pending.insert(
                    0, f"# {line.removesuffix(remark[0] if remark else '')}"
                )  # it ends that comment's cards
        elif line:
            (preamble if at_the_top else pending).append(line if commented else f"# {line}")
        elif preamble:
            at_the_top = False
    zones[zone] += pending
    return preamble, zones


def _sorted(lines: list[Row | str], draft: Draft) -> Iterator[str]:
    """A line that may be no card stays where it is, like a comment: it may be a heading in other words."""
    order, style = tidy_order(draft.deck.game), LineStyle([], draft.deck, draft.card_pool)
    run: dict[object, Row] = {}
    for place, line in enumerate([*lines, ""]):
        if isinstance(line, str) or line[0].may_be_no_card:
            yield from (
                _line(*row, style)
                for row in sorted(run.values(), key=lambda row: order(row[0].card))
            )
            yield from filter(None, [line if isinstance(line, str) else line[1]])
            run = {}
            continue
        entry, source = line
        key = (
            (entry.card, entry.tags, entry.printing, comment_of(source, entry))
            if entry.card.known
            else place
        )
        run[key] = (
            (replace(entry, count=entry.count + run[key][0].count) if key in run else entry),
            source,
        )


def _line(entry: Entry, source: str, style: LineStyle) -> str:
    """A line that names no one known card is left as it was typed."""
    if entry.card.known and not entry.alternative:
        return style.new(entry, source)[0]
    heading = style.card_pool.heading_reader.heading(source)
    return heading.rest if heading and heading.rest else source
