"""`fmt`: true spellings, one line for each card, and a steady order. Comments stay, and no card is sorted past one."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby

from deckcli.builder.contents import item_of, tidy_order
from deckcli.builder.draft import Draft, census
from deckcli.builder.line_styles import LineStyle, Sheet, comment_of
from deckcli.builder.rewriting import rewritten_whole
from deckcli.decklists.readings import COMMENT
from deckcli.model import Entry

Row = tuple[Entry, str]
"""An entry, with the line that it stands on."""


def tidied(draft: Draft) -> Draft:
    ways: dict[str, Callable[[Draft], str]] = {
        "text": _text,
        "ydk": _ydk,
        "csv": _sheet,
        "duelingbook": lambda draft: draft.text,
    }
    return draft.rewritten([ways.get(draft.deck.decklist.syntax, _whole)(draft)], census(draft.deck))


def _whole(draft: Draft) -> str:
    order = tidy_order(draft.deck.game)
    return rewritten_whole(
        draft.text, draft.deck, draft.layout, sorted(draft.deck.entries, key=lambda e: order(e.card))
    )


def _ydk(draft: Draft) -> str:
    order, entries = tidy_order(draft.deck.game), dict(draft.deck.rows())
    lines: list[str] = []
    rows = [(number, line.strip()) for number, line in enumerate(draft.text.split("\n"), 1) if line.strip()]
    for is_card, run in groupby(rows, lambda row: row[0] in entries):
        if is_card:
            cards = sorted((entries[number] for number, _ in run), key=lambda entry: (order(entry.card), entry.written))
            lines += [entry.written for entry in cards]
        else:
            lines += [line for _, line in run]
    return "\n".join(lines) + "\n"


def _sheet(draft: Draft) -> str:
    """Only the names: the order of a sheet's rows may matter to its other columns."""
    lines = draft.text.split("\n")
    style = Sheet(lines, draft.deck, draft.layout)
    for number, entry in draft.deck.rows():
        if entry.card.known and entry.written != entry.card.name and not entry.written.isdecimal():
            lines[number - 1] = "\n".join(style.renamed(lines[number - 1], entry, entry))
    return "\n".join(lines)


def _text(draft: Draft) -> str:
    deck, dialect = draft.deck, draft.layout.dialect
    entries, main = dict(deck.rows()), deck.game.main
    zones: dict[str, list[Row | str]] = {zone: [] for zone in (main, *deck.decklist.headings)}
    top: list[str] = []
    waiting, last = top, main
    for number, line in enumerate(map(str.strip, draft.text.split("\n")), 1):
        commented = line.startswith(("#", "//"))
        heading = dialect.heading(re.split(COMMENT, line)[0] if not commented else line, counted_list=True)
        if entry := entries.get(number):
            last = entry.zone
            zones.setdefault(last, []).extend([*(waiting if waiting is not top else ()), (entry, line)])
            waiting = []
        elif heading and (not commented or (heading.major and not heading.rest)):
            if waiting is not top:
                zones[last] += waiting
            remark = None if commented else re.search(rf"{COMMENT}.*", line)
            waiting, last = [remark[0].strip()] if remark else [], heading.zone if heading.zone in zones else last
        elif line:  # a title or a total lives on as a comment
            waiting.append(line if commented else f"# {line}")
        elif waiting is top and top:
            waiting = []
    zones[last] += waiting if waiting is not top else []
    blocks = ["\n".join(top)]
    for zone in (zone for zone in {**deck.game.zones, **zones} if zone in zones):
        title = [deck.game.zone(zone).heading] if len(zones) > 1 or not zones[zone] else []
        blocks.append("\n".join([*title, *_sorted(zones[zone], draft)]))
    return "\n\n".join(filter(None, blocks)) + "\n"


def _sorted(lines: list[Row | str], draft: Draft) -> Iterator[str]:
    """A line that names no known card is left as it was typed."""
    order, style = tidy_order(draft.deck.game), LineStyle([], draft.deck, draft.layout)
    for is_comment, run in groupby(lines, lambda line: isinstance(line, str)):
        merged: dict[object, Row] = {}
        for place, line in enumerate(run):
            if isinstance(line, str):
                yield line
                continue
            entry, source = line
            key = (entry.card, entry.tags, entry.printing, comment_of(source, entry)) if entry.card.known else place
            merged[key] = (replace(entry, count=entry.count + merged[key][0].count) if key in merged else entry), source
        for entry, source in () if is_comment else sorted(merged.values(), key=lambda card: order(card[0].card)):
            yield _line(entry, source, style)


def _line(entry: Entry, source: str, style: LineStyle) -> str:
    if not entry.card.known or entry.alternative:
        heading = style.layout.dialect.heading(source)
        return heading.rest if heading and heading.rest else source
    [line] = style.new(entry, source)
    name = item_of(entry, style.layout).name
    return line.replace(name, f"{name} ({entry.printing})", 1) if entry.printing else line
