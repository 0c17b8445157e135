"""A judge's rulings. Each is tied to a list's content, so that a changed list is judged afresh."""

from collections.abc import Sequence

from deckcli.base import files
from deckcli.base.errors import UnreadableError
from deckcli.events.event import SCHEMA, Event
from deckcli.model import Finding, Ruling, Submission, Verdict


def digest(submission: Submission) -> str:
    """The same for a text however it is saved: git may change its line ends."""
    import hashlib

    data = submission.read_bytes()
    try:
        data = files.decode(data).strip().encode(errors="replace")
    except UnreadableError:  # a judge may well have read the PDF
        data = b"\0" + data
    return f"sha256:{hashlib.sha256(data).hexdigest()}"


def subject(submission: Submission) -> str:
    """What a ruling calls a list. A sheet's row goes by its player, as its number changes when another is deleted."""
    player = submission.headers.get("player")
    return (
        f"{submission.container.file}#{player}"
        if submission.container and player
        else submission.source
    )


def ruled(verdict: Verdict, submission: Submission, rulings: Sequence[Ruling]) -> Verdict:
    """`rulings` are those on this list, the last one standing."""
    try:
        content = digest(submission)
    except UnreadableError:
        content = ""
    if ruling := next((ruling for ruling in reversed(rulings) if ruling.content == content), None):
        message = f"ruled {ruling.verdict} by {ruling.judge or 'a judge'}: {ruling.reason}"
        return verdict._replace(
            ruling=ruling, findings=[*verdict.findings, Finding("ruling", "note", message)]
        )
    lapsed = Finding(
        "lapsed-ruling", "note", "a judge ruled on this list, but it has changed since"
    )
    return verdict._replace(findings=[*verdict.findings, lapsed])


def record(event: Event, ruling: Ruling) -> None:
    """Add a ruling to the end of the event file, which keeps its comments."""
    import tomli_w

    from deckcli.base.validation import validate

    table = tomli_w.dumps({key: value for key, value in ruling._asdict().items() if value})
    path, text = event.document.path, f"{event.document.text.rstrip()}\n\n[[rulings]]\n{table}"
    validate(path, text, SCHEMA)
    files.write(path, text.replace("\n", "\r\n") if b"\r\n" in path.read_bytes() else text)
