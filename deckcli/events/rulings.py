"""A judge's rulings. Each is tied to a decklist's content, and lapses if that changes."""

from collections.abc import Iterable, Sequence

from deckcli.base import files
from deckcli.base.errors import DeckcliError, UnreadableError
from deckcli.events.event import Event, parse_event
from deckcli.model import Finding, Outcome, Ruling, Submission, Verdict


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
    present = {decklist_label(submission) for submission in submissions}
    return [label for label in group_by_label(event.rulings) if label not in present]


def apply_rulings(verdict: Verdict, submission: Submission, rulings: Sequence[Ruling]) -> Verdict:
    """Of the rulings on this decklist, the last one on its present content stands."""
    try:
        digest = _content_digest(submission)
    except UnreadableError:
        digest = ""

    for ruling in reversed(rulings):
        if ruling.content == digest:
            message = f"ruled {ruling.verdict} by {ruling.judge or 'a judge'}: {ruling.reason}"
            note = Finding(rule="ruling", severity="note", message=message)
            return verdict._replace(ruling=ruling, findings=[*verdict.findings, note])

    message = "a judge ruled on this decklist, but it has changed since"
    note = Finding(rule="lapsed-ruling", severity="note", message=message)
    return verdict._replace(findings=[*verdict.findings, note])


def new_ruling(submission: Submission, *, outcome: Outcome, reason: str, judge: str) -> Ruling:
    """A ruling on the decklist as it is now."""
    try:
        digest = _content_digest(submission)
    except UnreadableError as error:
        raise error.at(submission.source) from None
    label = decklist_label(submission)
    is_valid_unicode = label.encode(errors="replace").decode() == label
    if not is_valid_unicode:
        raise DeckcliError(f"event.toml cannot hold the name {label}; rename the file")
    return Ruling(deck=label, content=digest, verdict=outcome, reason=reason, judge=judge)


def append_to_event_file(event: Event, ruling: Ruling) -> None:
    """The ruling is added to the file's text, so that its comments and line ends are kept."""
    import tomli_w

    from deckcli.base import locks

    table = {
        "deck": ruling.deck,
        "content": ruling.content,
        "verdict": ruling.verdict,
        "reason": ruling.reason,
    }
    if ruling.judge:
        table["judge"] = ruling.judge

    path = event.document.path
    with locks.changing(path):
        # Another judge may have added a ruling since the event was read.
        current_text = files.read_text(path)
        text = f"{current_text.rstrip()}\n\n[[rulings]]\n{tomli_w.dumps(table)}"
        parse_event(path, text)  # raises, rather than let a file be written that cannot be read
        if b"\r\n" in path.read_bytes():
            text = text.replace("\n", "\r\n")
        files.write(path, text)


def _content_digest(submission: Submission) -> str:
    """The same for a text however it is saved: git may change its line ends."""
    import hashlib

    data = submission.read_bytes()
    try:
        content = files.decode(data).strip().encode(errors="replace")
    except UnreadableError:
        # It is no text, but a judge may well have read the PDF.
        content = b"\0" + data
    return f"sha256:{hashlib.sha256(content).hexdigest()}"
