"""A judge's rulings. Each is tied to a decklist's content, and to the faults that it had."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from deckcli.base import files
from deckcli.base.errors import DeckcliError, UnreadableError
from deckcli.base.words import clipped, join_words, quoted
from deckcli.events.event import FILE_NAME, Event
from deckcli.events.event_editing import append_table, is_valid_unicode
from deckcli.model import Finding, Outcome, Ruling, Submission, Verdict

_DOUBTS_OF_SENDING = (
    "unsure-player",
    "unsure-time",
    "unmatched-upload",
    "stray-list",
    "not-on-roster",
    "duplicate-player",
    "missing-detail",
)
_MOST_ERRORS_SHOWN = 5


def decklist_label(submission: Submission) -> str:
    """What a ruling calls a decklist.

    A row of a sheet goes by its player, because its number changes when another row is deleted.
    """
    if submission.container and submission.headers.get("player"):
        return f"{submission.container.file}#{submission.headers['player']}"
    return submission.source


def group_by_label(rulings: Iterable[Ruling]) -> dict[str, list[Ruling]]:
    rulings_by_label: dict[str, list[Ruling]] = {}
    for ruling in rulings:
        rulings_by_label.setdefault(ruling.deck, []).append(ruling)
    return rulings_by_label


def labels_without_decklist(event: Event, submissions: Iterable[Submission]) -> list[str]:
    """The decklists that have a ruling, but are not among the submissions."""
    if not event.rulings:
        return []
    present = set()
    for submission in submissions:
        present.update([decklist_label(submission), submission.source])
    return [label for label in group_by_label(event.rulings) if label not in present]


def apply_rulings(verdict: Verdict, submission: Submission, rulings: Sequence[Ruling]) -> Verdict:
    """Of the rulings on this decklist, only the last one on its present content can stand."""
    try:
        digest = content_digest(submission)
    except UnreadableError:
        digest = ""
    on_this_content = [ruling for ruling in rulings if ruling.content == digest]
    if not on_this_content:
        return _lapsed(verdict, "a judge ruled on this decklist, but it has changed since")

    ruling = on_this_content[-1]
    message = f"ruled {ruling.verdict} by {ruling.judge or 'a judge'}: {ruling.reason}"
    if ruling.findings is not None:
        faults = fault_labels(verdict, submission)
        new_faults = Counter(faults) - Counter(ruling.findings)
        # One more fault is no reason to let in a deck that a judge has turned away.
        if new_faults and ruling.verdict == "legal":
            return _lapsed(verdict, _new_faults_message(new_faults))
        if ruling.findings and not faults and ruling.verdict == "illegal":
            message += " (the faults that it had then are gone)"
    note = Finding(rule="ruling", severity="note", message=message)
    return verdict._replace(ruling=ruling, findings=[*verdict.findings, note])


def _lapsed(verdict: Verdict, message: str) -> Verdict:
    note = Finding(rule="lapsed-ruling", severity="note", message=message)
    return verdict._replace(findings=[*verdict.findings, note])


def _new_faults_message(labels: Iterable[str]) -> str:
    rules = dict.fromkeys(label.partition(":")[0] for label in labels)
    return f"a judge ruled this decklist legal, but not on {join_words(list(rules))} as found now"


def fault_labels(verdict: Verdict, submission: Submission) -> list[str]:
    """A deck's faults as a ruling stores them, such as `copy-limit: Sangan (1)`.

    A label has no wording and no line number, as those change while the fault stays the same. It
    has the rule, what the fault is about, and for an error the figures by which the deck is off.
    Stored in rulings, so the way that it is made must never change.
    """
    labels = []
    for fault in verdict.faults:
        figures = re.findall(r"\d+", fault.fix) if fault.severity == "error" else []
        for subject in fault.cards or [_first_line_of(fault, submission)]:
            label = f"{fault.rule}: {subject}"
            if figures:
                label = f"{label.rstrip()} ({', '.join(figures)})"
            labels.append(label.removesuffix(": "))
    return sorted(labels)


def _first_line_of(fault: Finding, submission: Submission) -> str:
    """The text of the line that a fault is on, or nothing."""
    if not fault.lines:
        return ""
    try:
        lines = files.decode(submission.read_bytes()).split("\n")
    except UnreadableError:
        return ""
    if not 1 <= fault.lines[0] <= len(lines):
        return ""
    return clipped(lines[fault.lines[0] - 1].strip())


def new_ruling(
    submission: Submission, verdict: Verdict, *, outcome: Outcome, reason: str, judge: str
) -> Ruling:
    """A ruling on the decklist as it is now, and on the faults that it has now."""
    try:
        digest = content_digest(submission)
    except UnreadableError as error:
        raise error.at(submission.source) from None
    label = decklist_label(submission)
    if not is_valid_unicode(label):
        raise DeckcliError(f"event.toml cannot hold the name {label}; rename the file")
    return Ruling(
        deck=label,
        content=digest,
        verdict=outcome,
        reason=reason,
        judge=judge,
        findings=fault_labels(verdict, submission),
    )


def blind_spot_warnings(verdict: Verdict) -> list[str]:
    """For a ruling of legal: what it passes unchecked, or perhaps unnoticed."""
    return [*_unknown_cards_warnings(verdict), *_hidden_errors_warnings(verdict)]


def _hidden_errors_warnings(verdict: Verdict) -> list[str]:
    """A judge who settles whose list it is may not mean to pass its cards too."""
    errors = [fault.message for fault in verdict.faults if fault.severity == "error"]
    if not errors or not any(fault.rule in _DOUBTS_OF_SENDING for fault in verdict.faults):
        return []
    advice = f"fix: if that is not meant, take the ruling out of {FILE_NAME}"
    return ["\n".join(["this passes the list's faults too:", *errors[:_MOST_ERRORS_SHOWN], advice])]


def _unknown_cards_warnings(verdict: Verdict) -> list[str]:
    names: list[str] = []
    for fault in verdict.faults:
        if fault.rule == "unknown-card":
            names.extend(quoted(name) for name in fault.cards)
    if not names:
        return []
    warning = (
        f"this passes {join_words(names, most=3)} unchecked against the ban list and the limits\n"
        "fix: say which card is meant, with `deckcli event alias NAME CARD`"
    )
    return [warning]


def append_to_event_file(event: Event, ruling: Ruling) -> None:
    table: dict[str, object] = {
        "deck": ruling.deck,
        "content": ruling.content,
        "verdict": ruling.verdict,
        "reason": ruling.reason,
    }
    if ruling.judge:
        table["judge"] = ruling.judge
    table["findings"] = ruling.findings
    append_table(event, "rulings", table)


def content_digest(submission: Submission) -> str:
    """The same for a text however it is saved: git may change its line ends."""
    import hashlib

    data = submission.read_bytes()
    try:
        content = files.decode(data).strip().encode(errors="replace")
    except UnreadableError:
        # It is no text, but a judge may well have read the PDF.
        content = b"\0" + data
    return f"sha256:{hashlib.sha256(content).hexdigest()}"
