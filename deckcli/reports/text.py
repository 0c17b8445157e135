"""The report for people: every fault with its source lines and its fix, then a one-line verdict."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from deckcli.base.words import join_words, pluralize, printable
from deckcli.legality.excerpts import MOST_QUOTED_LINES, Quoter, excerpt_of
from deckcli.legality.results import CheckResults, is_missing, own_findings
from deckcli.model import Finding, QuotedLine, Severity, Verdict
from deckcli.reports.style import StyledCell, bold, coloured, dim, text_table
from deckcli.reports.wording import data_used, totals

_BROKEN_RULES_WIDTH = 76
"""The room in the last column of the table of formats."""
_ONLY_FOR_A_SINGLE_DECK = ("advice", "no-list")
"""Among several decks, advice is left out and a missing ban list is reported once at the end."""
_MOST_CACHED_LINES = 4096
"""The decks of a large event repeat most of their faults, and colouring a line is slow."""
_FIX_LABEL = f"{dim('=')} {bold('fix')}:"
_ARROW = dim("-->")


def render(results: CheckResults) -> Iterator[str]:
    if results.is_event:
        yield from _event_report(results)
        return
    yield from _join_blocks(_deck_blocks(results))
    for finding in _missing_ban_lists(results):
        yield f"\n{_fault_heading(finding)}\n"
        yield f"  {_fix_line(finding)}\n"
    if len(results.verdicts) > 1 and not results.all_formats:
        yield f"\n{bold(totals(results))}\n"
    yield from _closing_lines(results)


def _event_report(results: CheckResults) -> Iterator[str]:
    """What needs doing comes last, because a terminal shows the end."""
    headline = f"{bold(totals(results))}\n"
    is_one_of_many = len(results.verdicts) == 1 and results.is_partial
    if results.verdicts or results.set_aside:
        if not is_one_of_many:
            yield f"{headline}\n"
        yield from _join_blocks(_event_blocks(results, is_one_of_many))
        yield "\n"
    yield headline
    yield from _closing_lines(results)


def _event_blocks(results: CheckResults, is_one_of_many: bool) -> Iterator[list[str]]:
    from deckcli.reports import to_do  # a check without an event does without it

    is_only_deck = len(results.verdicts) == 1
    for verdict in results.verdicts:
        if verdict.legal:
            yield _deck_lines(verdict, is_only_deck)
    for verdict in results.verdicts:
        if verdict.legal or is_missing(verdict):
            continue
        if results.is_about_no_player(verdict):
            for fault in verdict.faults:
                yield _fault_lines(fault, verdict.source, quoted_lines=())
        else:
            yield _deck_lines(verdict, is_only_deck)
    for finding in _missing_ban_lists(results):
        yield [_fault_heading(finding), f"  {_fix_line(finding)}"]

    if results.set_aside:
        lines = [f"  {printable(to_do.set_aside_line(entry))}" for entry in results.set_aside]
        yield [bold("Set aside, and not judged"), *lines]
    if is_one_of_many and not is_missing(results.verdicts[0]):
        return
    for heading, tasks in groupby(to_do.tasks(results), key=lambda task: task.heading):
        yield [bold(heading), *(f"  {bold(task.who)}: {printable(task.what)}" for task in tasks)]


def _join_blocks(blocks: Iterator[list[str]]) -> Iterator[str]:
    """A block of several lines is set off by blank lines. Single lines stand together."""
    previous: list[str] = []
    for block in blocks:
        if previous and (len(previous) > 1 or len(block) > 1):
            yield "\n"
        yield "\n".join(block) + "\n"
        previous = block


def _deck_blocks(results: CheckResults) -> Iterator[list[str]]:
    """The lines about each deck."""
    if results.all_formats:
        for verdicts in results.by_deck().values():
            yield _all_formats_lines(verdicts)
        return
    is_only_deck = len(results.verdicts) == 1
    for verdict in results.verdicts:
        yield _deck_lines(verdict, is_only_deck)


def _missing_ban_lists(results: CheckResults) -> list[Finding]:
    """A missing ban list is the same for every deck, so among several it is said once."""
    if len(results.verdicts) == 1 or results.all_formats:
        return []
    findings_by_message = {}
    for verdict in results.verdicts:
        for finding in verdict.findings:
            if finding.rule == "no-list":
                findings_by_message[finding.message] = finding
    return list(findings_by_message.values())


def _closing_lines(results: CheckResults) -> Iterator[str]:
    for note in results.general_notes():
        yield f"{_note_line(note)}\n"
    yield f"{dim(data_used(results))}\n"


def _deck_lines(verdict: Verdict, is_only_deck: bool) -> list[str]:
    quoter = Quoter(verdict)
    lines = []
    for finding in own_findings(verdict):
        if finding.rule in _ONLY_FOR_A_SINGLE_DECK and not is_only_deck:
            continue
        if finding.severity == "note":
            lines.append(_note_line(finding, verdict.source))
        else:
            lines.extend(_fault_lines(finding, verdict.source, quoter.quote(finding)))
            lines.append("")
    lines.append(verdict_line(verdict))
    return lines


def verdict_line(verdict: Verdict) -> str:
    """`deck.txt (Player 1): legal in ygo-tcg (list of 2026-05-18): 40 Main, 15 Extra`."""
    label = bold(verdict.source)
    if verdict.player:
        label += printable(f" ({verdict.player})")
    outcome = coloured(verdict.verdict, verdict.outcome_in_words)
    return f"{label}: {outcome}{printable(verdict_details(verdict))}"


def verdict_details(verdict: Verdict) -> str:
    """What follows the verdict's word: the format and ban list, then the faults or the sizes."""
    text = _format_and_ban_list(verdict)
    figures = _fault_counts(verdict) or _zone_sizes(verdict)
    if figures:
        text += f": {', '.join(figures)}"
    if verdict.legal_in:
        text += f"; it is legal in {join_words(verdict.legal_in)}"
    return text


def _format_and_ban_list(verdict: Verdict) -> str:
    details = []
    if verdict.format_from == "guess":
        details.append("format guessed")
    if verdict.list_date:
        details.append(f"list of {verdict.list_date}")

    text = ""
    if verdict.format:
        text += f" in {verdict.format}"
    if details:
        text += f" ({', '.join(details)})"
    return text


def _fault_counts(verdict: Verdict) -> list[str]:
    severities = [finding.severity for finding in verdict.findings]
    counts = []
    if "error" in severities:
        counts.append(pluralize(severities.count("error"), "fault"))
    if "unverified" in severities:
        counts.append(pluralize(severities.count("unverified"), "doubt"))
    return counts


def _zone_sizes(verdict: Verdict) -> list[str]:
    excerpt = excerpt_of(verdict)
    if not excerpt:
        return []
    sizes_by_heading = {}
    for zone_id, size in verdict.counts.items():
        if size:
            sizes_by_heading[excerpt.zone_headings[zone_id]] = size
    if len(verdict.counts) == 1:
        return [f"{size} cards" for size in sizes_by_heading.values()]
    return [f"{size} {heading}" for heading, size in sizes_by_heading.items()]


def fault_label(finding: Finding) -> str:
    """`error[banned]`, in its colour."""
    return coloured(finding.severity, f"{finding.severity}[{finding.rule}]")


def _fault_heading(finding: Finding) -> str:
    return _styled_heading(finding.rule, finding.severity, finding.message)


@lru_cache(maxsize=_MOST_CACHED_LINES)
def _styled_heading(rule: str, severity: Severity, message: str) -> str:
    return f"{fault_label(Finding(rule, severity, message))}: {bold(message)}"


def _fix_line(finding: Finding) -> str:
    return f"{_FIX_LABEL} {printable(finding.fix)}"


def _fault_lines(finding: Finding, source: str, quoted_lines: Sequence[QuotedLine]) -> list[str]:
    """A fault as a compiler shows one: the message, the place, the quoted lines and the fix."""
    highest_number = max(finding.lines[:MOST_QUOTED_LINES], default=0)
    number_width = len(str(highest_number))
    margin = " " * number_width
    place = printable(source)
    if finding.lines:
        place += f":{finding.lines[0]}"

    lines = [_fault_heading(finding), f"{margin}{_ARROW} {place}"]
    for quoted_line in quoted_lines:
        lines.append(_numbered_line(quoted_line, number_width))
    unquoted_count = len(finding.lines) - len(quoted_lines)
    if quoted_lines and unquoted_count:
        lines.append(dim(f"{margin} | and {pluralize(unquoted_count, 'more line')}"))
    if finding.fix:
        lines.append(f"{margin} {_fix_line(finding)}")
    return lines


@lru_cache(maxsize=_MOST_CACHED_LINES)
def _numbered_line(quoted_line: QuotedLine, number_width: int) -> str:
    gutter = dim(f"{quoted_line.number:>{number_width}} |")
    line = f"{gutter} {printable(quoted_line.text)}"
    if quoted_line.card_name:
        line += dim(f"  ({quoted_line.card_name})")
    return line


def _note_line(note: Finding, source: str = "") -> str:
    label = "advice" if note.rule == "advice" else "note"
    text = note.message
    if source and note.lines:
        text = f"{source}:{note.lines[0]}: {text}"
    if note.fix:
        text += f" ({note.fix})"
    return f"{coloured('note', label)}: {printable(text)}"


def _all_formats_lines(verdicts: Sequence[Verdict]) -> list[str]:
    """One deck's verdicts in every format of its game."""
    first = verdicts[0]
    is_unreadable = len(verdicts) == 1 and not first.counts
    if is_unreadable:
        return _deck_lines(first, is_only_deck=True)

    legal_formats = join_words([verdict.format or "" for verdict in verdicts if verdict.legal])
    if legal_formats:
        conclusion = f"{coloured('legal')} in {printable(legal_formats)}"
    else:
        conclusion = "legal in no format"
    source = bold(first.source)
    return [source, _formats_table(verdicts), f"{source}: {conclusion}"]


def _formats_table(verdicts: Sequence[Verdict]) -> str:
    rows = []
    for verdict in verdicts:
        outcome = StyledCell(coloured(verdict.verdict))
        broken_rules = _broken_rules(verdict.faults)
        rows.append((verdict.format, outcome, verdict.list_date or "", broken_rules))
    return text_table(rows, ["Format", "Verdict", "List", "What breaks"])


def _broken_rules(faults: Sequence[Finding]) -> str:
    """Each broken rule once, with as much detail as a table has room for."""
    faults_by_rule: dict[str, list[Finding]] = {}
    for fault in faults:
        faults_by_rule.setdefault(fault.rule, []).append(fault)

    descriptions = []
    for rule, rule_faults in faults_by_rule.items():
        width = _BROKEN_RULES_WIDTH // len(faults_by_rule)
        descriptions.append(_describe_broken_rule(rule, rule_faults, width))
    return "; ".join(descriptions)


def _describe_broken_rule(rule: str, faults: Sequence[Finding], width: int) -> str:
    card_names: list[str] = []
    for fault in faults:
        card_names.extend(fault.cards)
    card_names = list(dict.fromkeys(card_names))

    detail = join_words(card_names, most=2) or faults[0].message
    in_full = f"{rule}: {detail}"
    if len(in_full) <= width:
        return in_full
    if card_names:
        return f"{rule}: {pluralize(len(card_names), 'card')}"
    return rule
