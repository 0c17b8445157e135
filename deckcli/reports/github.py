"""GitHub Actions: an annotation for each deck that fails, and a job summary."""

import os
from collections.abc import Iterator

from deckcli.base.words import clipped, pluralize, printable
from deckcli.legality.results import CheckResults, with_fix
from deckcli.model import Verdict
from deckcli.reports import markdown

MOST_ANNOTATIONS = 10
"""Of one severity in one step. GitHub drops the rest without a word."""
SUMMARY_BYTES = 1024 * 1024

_COMMANDS = {"illegal": "error", "unverified": "warning"}
_MOST_FAULTS = 10
_ROOM_FOR_THE_END = 300


def render(run: CheckResults) -> Iterator[str]:
    cut = 0
    for outcome, command in _COMMANDS.items():
        failing = [verdict for verdict in run.deciding() if verdict.verdict == outcome]
        yield from (_annotation(command, verdict, run) for verdict in failing[:MOST_ANNOTATIONS])
        cut += len(failing[MOST_ANNOTATIONS:])
    if cut:
        yield f"::notice title=deckcli::no room to annotate {pluralize(cut, 'more deck')}; see the job summary\n"
    yield from (
        f"{printable(line)}\n"
        for line in (run.totals(), *map(with_fix, run.general_notes()), run.data_used())
    )


def summary(run: CheckResults, room: int = SUMMARY_BYTES) -> str:
    """The Markdown report, cut between decks to fit."""
    head, *decks, legal = markdown.sections(run)
    kept = [head]
    room -= len(head.encode()) + _ROOM_FOR_THE_END
    if room < 0:
        return ""
    for section in (*decks, legal):
        if (room := room - len(section.encode())) < 0:
            left = len(decks) - len(kept) + 1
            what = f"{pluralize(left, 'deck')} with findings and " if left else ""
            kept.append(
                f"**Cut to fit GitHub's limit:** {what}the decks with none. `--report html=FILE` has all.\n"
            )
            break
        kept.append(section)
    return "".join(kept)


def _annotation(command: str, verdict: Verdict, run: CheckResults) -> str:
    faults = [
        *(finding for finding in verdict.findings if finding.rule == "ruling"),
        *verdict.faults,
    ]
    lines = [
        clipped(printable(f"{f'line {f.lines[0]}: ' if f.lines else ''}{with_fix(f)}"), 400)
        for f in faults[:_MOST_FAULTS]
    ]
    lines += [f"and {len(faults) - _MOST_FAULTS} more"] if len(faults) > _MOST_FAULTS else []
    first = next((fault.lines[0] for fault in faults if fault.lines), 1)
    file, line = verdict.container or (verdict.source, first)
    who = clipped(verdict.player or verdict.source)
    properties = {
        "title": printable(f"{who}: {verdict.outcome_in_words} in {verdict.format or 'any format'}")
    }
    if file:
        # GitHub takes a path from the repository's top, whatever folder the step runs in.
        path = os.path.relpath(
            os.path.join(run.folder, file), os.environ.get("GITHUB_WORKSPACE") or "."
        )
        properties = {"file": path.replace(os.sep, "/"), "line": str(line or 1), **properties}
    written = ",".join(f"{key}={_property(value)}" for key, value in properties.items())
    return f"::{command} {written}::{_data(chr(10).join(lines))}\n"


def _data(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _property(text: str) -> str:
    return printable(_data(text).replace(":", "%3A").replace(",", "%2C"))
