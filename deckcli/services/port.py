"""Ports a deck to a format, or to a new ban list. The deck's own file is only read."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from deckcli import decklists
from deckcli.base import files
from deckcli.base.errors import DeckcliError
from deckcli.builder.converting import syntax_for_path
from deckcli.builder.draft import Draft
from deckcli.builder.naming import find_each, find_entry
from deckcli.builder.porting.cutting import Cut, Move, choose_cuts, moves_to_own_zones
from deckcli.builder.switching import in_format
from deckcli.decklists import submissions
from deckcli.model import Card, Finding, Format, Verdict
from deckcli.services.convert import convert_deck
from deckcli.services.port_roles import PortRoles
from deckcli.services.port_suggestions import OpenSlots, SlotFiller, Suggestion, open_slots
from deckcli.services.workspace import Workspace

_COUNT_OF_ONE = r"(?i)^\s*(1\s*x?|x\s*1)\s|\sx\s*1\s*$"


class PortedDeck(NamedTuple):
    source: str
    draft: Draft
    moves: Sequence[Move]
    cuts: Sequence[Cut]
    roles: Mapping[Card, Sequence[str]]
    open_slots: Sequence[OpenSlots]
    suggestions: Sequence[Suggestion]
    verdict: Verdict
    warnings: Sequence[str]

    @property
    def cost(self) -> int:
        return sum(cut.cost for cut in self.cuts)

    @property
    def faults_left(self) -> list[Finding]:
        """Those that are more than a lack of cards."""
        return [fault for fault in self.verdict.faults if not _only_lacks_cards(fault)]

    @property
    def points(self) -> tuple[int, int] | None:
        """What the deck spends and its budget, if the format has one."""
        points = self.draft.format_on_date.points
        for rule in self.draft.format.rules:
            if rule.kind == "points" and rule.max is not None:
                entries = self.draft.deck.entries
                counted = [each for each in entries if not rule.zones or each.zone in rule.zones]
                return sum(points.get(each.card.key, 0) * each.count for each in counted), rule.max
        return None


def port_deck(
    workspace: Workspace, source: str, format: Format | None, keep: Sequence[str] = ()
) -> PortedDeck:
    """Without a format, the deck's header must name one. `keep` has lines such as `2 Sangan`."""
    draft = Draft.from_submission(submissions.from_argument(source), workspace.checker, format)
    _refuse_what_cannot_be_judged(draft)
    kept = dict(find_each(keep, lambda line: _card_to_keep(line, draft)))

    ported = draft
    moves = moves_to_own_zones(draft.deck, draft.format_on_date)
    for move in moves:
        ported = ported.with_moved(move.card, move.copies, move.destination, move.origin)
    before_cuts = ported.deck
    roles = PortRoles(workspace, ported.opened)
    cuts = choose_cuts(before_cuts, draft.format_on_date, roles.by_card, kept)
    for cut in cuts:
        ported = ported.with_removed(cut.card, cut.copies, cut.zone)
    ported = in_format(ported, ported.format)

    slots = open_slots(before_cuts, ported)
    return PortedDeck(
        source=draft.deck.source,
        draft=ported,
        moves=moves,
        cuts=cuts,
        roles=roles.by_card,
        open_slots=slots,
        suggestions=SlotFiller(workspace, ported, roles).for_cuts(cuts, slots),
        verdict=ported.verdict(),
        warnings=_warnings(draft, ported),
    )


def write_ported(workspace: Workspace, ported: PortedDeck, path: Path) -> list[str]:
    """Gives warnings. The syntax changes only for a file whose ending names another."""
    if files.is_input(path):
        raise DeckcliError(f"this command reads {path}; write the ported deck elsewhere")
    draft = ported.draft
    suffix = path.suffix.lower()
    if suffix != draft.path.suffix.lower():
        syntax = syntax_for_path(path)
        if syntax != draft.deck.decklist.syntax and decklists.SYNTAXES[syntax].suffix == suffix:
            conversion = convert_deck(workspace, draft.opened, syntax)
            files.write(path, conversion.text)
            return [f"{path} is converted to {syntax}, without comments", *conversion.warnings]
    files.write(path, draft.encoded())
    return []


def _refuse_what_cannot_be_judged(draft: Draft) -> None:
    source = draft.deck.source
    format = draft.format
    if draft.opened.format_from == "guess":
        raise DeckcliError(f"{source} does not name its format; say which to port it to with -f")
    if not any(entry.card.known for entry in draft.deck.entries):
        raise DeckcliError(
            f"{source} has no known card of {format.game.name}, the game of {format.id}"
        )
    if draft.format_on_date.lacks_ban_list:
        raise DeckcliError(
            f"no ban list of {format.id} is known for {draft.format_on_date.day}, so the cuts "
            "cannot be chosen; run `deckcli db sync`, or name another day with --date"
        )


def _card_to_keep(line: str, draft: Draft) -> tuple[Card, int | None]:
    """The copies are None if the line gives no count."""
    entry = find_entry(line, draft.card_pool, in_deck=draft.deck)
    has_count = entry.count > 1 or re.search(_COUNT_OF_ONE, line)
    return entry.card, entry.count if has_count else None


def _only_lacks_cards(fault: Finding) -> bool:
    is_about_a_total = fault.rule in ("zone-size", "count-limit", "distinct-limit", "point-cap")
    return is_about_a_total and fault.fix.startswith("add ")


def _warnings(original: Draft, ported: Draft) -> list[str]:
    warnings = [f"before porting, {note}" for note in original.deck.doubt_notes()]
    format_id = ported.format.id
    header = ported.deck.decklist.headers.get("format")
    if header and header != format_id:
        warnings.append(f"the header still names {header}; check the ported deck with -f")
    catalogue = ported.card_pool.catalogue
    if not catalogue.complete:
        warnings.append(
            "with only the starter cards, roles and suggestions are rough; "
            f"{catalogue.missing_card_advice}"
        )
    return warnings
