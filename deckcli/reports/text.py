"""The report for people: every fault with its source lines and its fix, then a one-line verdict."""

from collections.abc import Iterator, Sequence

from deckcli.base.words import clipped, join_words, pluralize, printable
from deckcli.legality.results import CheckResults, own_findings
from deckcli.model import Finding, Verdict
from deckcli.reports.style import Styled, bold, dim, marked, table

_MOST_LINES = 6
_BREAKS_WIDTH = 76
_ONE_LINE_SYNTAXES = ("ydke", "omega")


def render(run: CheckResults) -> Iterator[str]:
    spaced = False
    for index, block in enumerate(_blocks(run)):
        if index and (spaced or len(block) > 1):
            yield "\n"
        spaced = len(block) > 1
        yield "\n".join(block) + "\n"
    for finding in _shared_doubts(run):
        yield f"\n{fault_label(finding)}: {bold(finding.message)}\n"
        yield f"  {dim('=')} {bold('fix')}: {printable(finding.fix)}\n"
    closing = ["", bold(run.totals())] if len(run.verdicts) > 1 and not run.all_formats else []
    yield "\n".join([*closing, *map(_note, run.general_notes()), dim(run.data_used())]) + "\n"


def _blocks(run: CheckResults) -> Iterator[list[str]]:
    if not run.all_formats:
        yield from (deck_lines(verdict, alone=len(run.verdicts) == 1) for verdict in run.verdicts)
        return
    for source, verdicts in run.by_deck().items():
        if not verdicts[0].counts and len(verdicts) == 1:
            yield deck_lines(verdicts[0], alone=True)
            continue
        legal = join_words([verdict.format or "" for verdict in verdicts if verdict.legal])
        closing = f"{marked('legal')} in {printable(legal)}" if legal else "legal in no format"
        yield [bold(source), _matrix(verdicts), f"{bold(source)}: {closing}"]


def _shared_doubts(run: CheckResults) -> list[Finding]:
    """A missing list is the same for every deck, so among several it is said once."""
    if len(run.verdicts) == 1 or run.all_formats:
        return []
    return list(
        {
            f.message: f
            for verdict in run.verdicts
            for f in verdict.findings
            if f.rule == "no-list"
        }.values()
    )


def deck_lines(verdict: Verdict, alone: bool) -> list[str]:
    findings = [
        finding
        for finding in own_findings(verdict)
        if alone or finding.rule not in ("advice", "no-list")
    ]
    lines: list[str] = []
    source = Excerpts(verdict)
    for finding in findings:
        lines += (
            _fault(finding, verdict, source)
            if finding.severity != "note"
            else [_note(finding, verdict.source)]
        )
    return [*lines, verdict_line(verdict)]


def fault_label(finding: Finding) -> str:
    """`error[banned]`, in its colour."""
    return marked(finding.severity, f"{finding.severity}[{finding.rule}]")


def verdict_line(verdict: Verdict) -> str:
    player = printable(f" ({verdict.player})") if verdict.player else ""
    outcome = marked(verdict.verdict, verdict.outcome_in_words)
    return f"{bold(verdict.source)}{player}: {outcome}{printable(circumstances(verdict))}"


def circumstances(verdict: Verdict) -> str:
    """What follows the verdict's word: the format and the list, then the faults or the sizes."""
    details = ["format guessed"] if verdict.format_from == "guess" else []
    details += [f"list of {verdict.list_date}"] if verdict.list_date else []
    text = (f" in {verdict.format}" if verdict.format else "") + (
        f" ({', '.join(details)})" if details else ""
    )
    errors = sum(finding.severity == "error" for finding in verdict.findings)
    doubts = len(verdict.faults) - errors
    parts = [
        pluralize(number, noun) for number, noun in ((errors, "fault"), (doubts, "doubt")) if number
    ]
    if verdict.deck and not parts:
        zone = verdict.deck.game.zone
        sizes = {zone(zone_id).heading: size for zone_id, size in verdict.counts.items() if size}
        parts = [
            f"{size} {name if len(verdict.counts) > 1 else 'cards'}" for name, size in sizes.items()
        ]
    text += f": {', '.join(parts)}" if parts else ""
    return text + (f"; it is legal in {join_words(verdict.legal_in)}" if verdict.legal_in else "")


class Excerpts:
    """A deck's source lines, with the card's name beside a line that gives only its number."""

    def __init__(self, verdict: Verdict) -> None:
        deck = verdict.deck if verdict.faults else None
        self._lines = (
            deck.decklist.text.split("\n")
            if deck and deck.decklist.syntax not in _ONE_LINE_SYNTAXES
            else []
        )
        rows = list(deck.numbered_entries()) if deck and self._lines else []
        self._names = {
            line: e.card.name for line, e in rows if e.card.known and e.written.isdecimal()
        }
        self._card_lines = {line for line, _ in rows}
        if len(self._card_lines) < len(rows) / 2:
            self._lines = []

    def of(self, finding: Finding) -> list[tuple[int, str, str]]:
        """The first of a finding's lines: each one's number, its text, and its card's name if the text lacks it."""
        numbers = finding.lines[:_MOST_LINES]
        if finding.rule == "zone-size" and self._card_lines.intersection(numbers):
            return []  # a zone with no heading is located by its first card, which is not at fault
        found = [
            (number, self._lines[number - 1].strip())
            for number in numbers
            if 0 < number <= len(self._lines)
        ]
        return [
            (n, clipped(text, 100), "" if self._names.get(n, "") in text else self._names[n])
            for n, text in found
        ]


def _fault(finding: Finding, verdict: Verdict, source: Excerpts) -> Iterator[str]:
    shown = source.of(finding)
    width = len(str(max(finding.lines[:_MOST_LINES], default=0)))
    margin = " " * width
    yield f"{fault_label(finding)}: {bold(finding.message)}"
    yield f"{margin}{dim('-->')} {printable(verdict.source)}{f':{finding.lines[0]}' if finding.lines else ''}"
    for number, text, name in shown:
        yield f"{dim(f'{number:>{width}} |')} {printable(text)}{dim(f'  ({name})') if name else ''}"
    if shown and len(finding.lines) > len(shown):
        yield dim(f"{margin} | and {pluralize(len(finding.lines) - len(shown), 'more line')}")
    if finding.fix:
        yield f"{margin} {dim('=')} {bold('fix')}: {printable(finding.fix)}"
    yield ""


def _note(finding: Finding, source: str = "") -> str:
    place = f"{source}:{finding.lines[0]}: " if finding.lines and source else ""
    fix = f" ({finding.fix})" if finding.fix else ""
    return f"{marked('note', 'advice' if finding.rule == 'advice' else 'note')}: {printable(place + finding.message + fix)}"


def _matrix(verdicts: Sequence[Verdict]) -> str:
    rows = [
        (v.format, Styled(marked(v.verdict)), v.list_date or "", _breaks(v.faults))
        for v in verdicts
    ]
    return table(rows, ["Format", "Verdict", "List", "What breaks"])


def _breaks(faults: Sequence[Finding]) -> str:
    """Each broken rule once, with as much detail as a table has room for."""
    by_rule: dict[str, list[Finding]] = {}
    for fault in faults:
        by_rule.setdefault(fault.rule, []).append(fault)
    parts = []
    for rule, group in by_rule.items():
        cards = list({card: None for fault in group for card in fault.cards})
        named = f"{rule}: {join_words(cards, most=2) or group[0].message}"
        brief = f"{rule}: {pluralize(len(cards), 'card')}" if cards else rule
        parts.append(named if len(named) <= _BREAKS_WIDTH // len(by_rule) else brief)
    return "; ".join(parts)
