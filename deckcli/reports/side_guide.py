"""The report of `side`."""

import textwrap
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from deckcli.base.words import pluralize, printable, quoted
from deckcli.model import Entry
from deckcli.reports.odds import bound_text, percent
from deckcli.reports.opening import odds_worth_showing, opening_json, skipped_note
from deckcli.reports.page import Block, Page, TableBlock, TextBlock
from deckcli.services.opening import Opening, OpeningOdds
from deckcli.services.side_guide import GuideEntry, SideGuide
from deckcli.services.side_plans import PlanChange
from deckcli.services.workspace import Workspace

_NO_PLANS = "No plans yet. Record one with `deckcli side DECK NAME --out CARD --in CARD`."


def guide_page(guide: SideGuide, width: int | None = None) -> Page:
    blocks: list[Block] = []
    for entry in guide.entries:
        blocks.extend(_plan_blocks(entry, guide.opening, width))
    if not guide.entries:
        blocks.append(TextBlock("", [_NO_PLANS]))
    elif guide.unused:
        lines = [f"{copies} {card.name}" for card, copies in guide.unused.items()]
        blocks.append(TextBlock("In no plan", lines))
    return Page(
        title=f"Side plans for {guide.deck.pile.deck.name}",
        blocks=blocks,
        subtitle=f"in {guide.deck.format.id}; kept in {guide.path}",
        notes=_notes(guide),
        width=width,
    )


def guide_html(guide: SideGuide) -> Sequence[str]:
    """Each plan is a card of its own, which is not split between printed pages."""
    page = guide_page(guide)
    plans = [_plan_blocks(entry, guide.opening, width=None) for entry in guide.entries]
    other_blocks = page.blocks[sum(map(len, plans)) :]
    return list(page._replace(blocks=other_blocks).html("side_guide.html", plans=plans))


def change_text(change: PlanChange) -> str:
    preposition = "from" if change.action == "removed" else "in"
    return f"{change.action.capitalize()} {quoted(change.name)} {preposition} {change.path}."


def guide_json(guide: SideGuide, workspace: Workspace) -> dict[str, Any]:
    pile = guide.deck.pile
    unused = None
    if guide.unused is not None:
        unused = {card.name: copies for card, copies in guide.unused.items()}
    return {
        "date": workspace.day,
        "card_data": workspace.card_data(),
        "source": pile.deck.source,
        "format": guide.deck.format.id,
        "format_from": pile.format_from,
        "file": str(guide.path),
        "verdict": guide.verdict.verdict,
        "opening": opening_json(guide.opening) if guide.opening else None,
        "plans": [_plan_json(entry) for entry in guide.entries],
        "unused": unused,
        "notes": _notes(guide),
    }


def change_json(change: PlanChange) -> dict[str, Any]:
    return {"plan": change.name, "action": change.action, "written": [str(change.path)]}


def _plan_json(entry: GuideEntry) -> dict[str, Any]:
    changes = {}
    for zone_id, diff in entry.changes.items():
        changes[zone_id] = {
            "before": diff.size_before,
            "after": diff.size_after,
            "in": diff.added,
            "out": diff.removed,
        }
    return {
        "name": entry.plan.name,
        "second": entry.plan.second,
        "note": entry.plan.note or None,
        "out": _copies_by_name(entry.cards.cards_out),
        "in": _copies_by_name(entry.cards.cards_in),
        "fits": not entry.problems,
        "problems": entry.problems,
        "notes": entry.notes,
        "changes": changes,
        "verdict": entry.verdict.verdict if entry.verdict else None,
        "opening": opening_json(entry.opening) if entry.opening else None,
    }


def _copies_by_name(entries: Sequence[Entry]) -> dict[str, int]:
    copies: dict[str, int] = {}
    for entry in entries:
        copies[entry.card.name] = copies.get(entry.card.name, 0) + entry.count
    return copies


def _plan_blocks(entry: GuideEntry, unsided: Opening | None, width: int | None) -> list[Block]:
    plan = entry.plan
    title = plan.name
    if plan.second is not None:
        title += ", going second" if plan.second else ", going first"
    rows = list(zip_longest(plan.cards_out, plan.cards_in, fillvalue="")) or [("nothing",) * 2]
    blocks: list[Block] = [
        TableBlock(title, ["Out", "In"], rows, text_columns=(0, 1)).fitted(width)
    ]
    if plan.note:
        blocks.append(TextBlock("", _wrapped(plan.note.splitlines(), width)))
    if entry.problems:
        reasons = [f"- {problem}" for problem in entry.problems]
        blocks.append(TextBlock("", ["This plan does not fit the deck as it is now:", *reasons]))
    if entry.opening:
        for second in (False, True):
            if plan.second in (None, second):
                blocks.append(_odds_table(unsided, entry.opening, second).fitted(width))
    if entry.notes:
        lines = [f"Note: {note}" for note in entry.notes]
        blocks.append(TextBlock("", _wrapped(lines, width)))
    return blocks


def _wrapped(lines: Sequence[str], width: int | None) -> Sequence[str]:
    if width is None:
        return lines
    return [part for line in lines for part in textwrap.wrap(printable(line), width)]


def _odds_table(unsided: Opening | None, sided: Opening, second: bool) -> TableBlock:
    openings = [unsided, sided] if unsided else [sided]
    names = {}
    for opening in openings:
        names.update({odds.condition: odds.name for odds in odds_worth_showing(opening)})

    rows = []
    for alike in zip(*(opening.odds for opening in openings), strict=True):
        if alike[0].condition in names:
            rows.append([names[alike[0].condition], *(_figure(odds, second) for odds in alike)])
    rows.append(["starters in the deck", *(str(each.starters.total) for each in openings)])
    if any(each.hand_traps.total for each in openings):
        rows.append(["hand traps in the deck", *(str(each.hand_traps.total) for each in openings)])

    heading = f"First, {pluralize(sided.cards_first, 'card')}"
    if second:
        heading = f"Second, {pluralize(sided.cards_second, 'card')}"
    columns = ["Before", "After"] if unsided else ["After"]
    return TableBlock("", [heading, *columns], rows)


def _figure(odds: OpeningOdds, second: bool) -> str:
    share = odds.second if second else odds.first
    if share is None:
        return ""
    return bound_text(odds.bound) + percent(share, decimals=1)


def _notes(guide: SideGuide) -> list[str]:
    notes = list(guide.deck.pile.notes)
    if not guide.verdict.legal:
        notes.append(f"the deck is {guide.verdict.verdict} before siding; `deckcli check` says why")
    for entry in guide.entries:
        if guide.verdict.legal and entry.verdict and not entry.verdict.legal:
            notes.append(f"{entry.plan.name}: {entry.verdict.faults[0].message}")
    if guide.entries:
        notes.extend(_notes_on_odds(guide))
    return notes


def _notes_on_odds(guide: SideGuide) -> list[str]:
    all_openings = [guide.opening, *(entry.opening for entry in guide.entries)]
    openings = [opening for opening in all_openings if opening]
    if not openings:
        return [
            "deckcli cannot tell this deck's starters; for the opening odds, tag the cards "
            "[starter] or use --group starter=QUERY"
        ]
    notes = []
    if any(opening.skipped for opening in openings):
        notes.append(skipped_note(*openings))
    if openings[0].starts_every_hand:
        notes.append(f"{openings[0].starts_every_hand.name} starts every hand by itself")
    if not openings[0].starters.is_users:
        notes.append("`deckcli odds DECK --plan NAME` lists the cards that count as starters")
    return notes
