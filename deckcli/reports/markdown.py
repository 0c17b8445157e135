"""The report for a pull request, a wiki or a job summary."""

import re
from collections.abc import Iterator

from deckcli.base.words import clipped, printable
from deckcli.legality.results import CheckResults, own_findings, with_fix
from deckcli.model import Finding, Verdict

_MOST_FINDINGS = 50
_MOST_CHARS = 1_000
_TABLE_HEAD = (
    "## Decks with no findings\n\n| Deck | Player | Format | Verdict |\n|---|---|---|---|\n"
)


def escaped(text: str) -> str:
    """Text that Markdown shows as it is: no markup, link, mention or table cell."""
    text = re.sub(
        r"[\\`*_\[\]|~$!#]|:(?=//|\w+:)|(?<=[Ww]{3})\.",
        r"\\\g<0>",
        printable(clipped(text, _MOST_CHARS)),
    )
    return (
        text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("@", "@&#8203;")
    )


def render(run: CheckResults) -> Iterator[str]:
    return sections(run)


def sections(run: CheckResults) -> Iterator[str]:
    """The head, a section for each deck with something to say, the worst first, and a table of the other decks."""
    remarks = "".join(f"{escaped(with_fix(note))}\n\n" for note in run.general_notes())
    yield f"# {escaped(run.title)}\n\n**{run.totals()}**\n\n{remarks}{escaped(run.data_used())}\n\n"
    rows = []
    for verdict in sorted(
        run.verdicts, key=lambda verdict: ("illegal", "unverified", "legal").index(verdict.verdict)
    ):
        if findings := [finding for finding in own_findings(verdict) if finding.rule != "advice"]:
            yield _section(verdict, findings)
        else:
            cells = (verdict.source, verdict.player, verdict.format or "", verdict.verdict)
            rows.append(f"| {' | '.join(map(escaped, cells))} |\n")
    yield _TABLE_HEAD + "".join(rows) if rows else ""


def _section(verdict: Verdict, findings: list[Finding]) -> str:
    title = (
        verdict.source
        + (f" ({verdict.player})" if verdict.player else "")
        + f": {verdict.outcome_in_words}"
    )
    lines = [f"## {escaped(title + (f' in {verdict.format}' if verdict.format else ''))}", ""]
    for finding in findings[:_MOST_FINDINGS]:
        place = f", line {finding.lines[0]}" if finding.lines else ""
        lines.append(f"- **{finding.rule}**{place}: {escaped(with_fix(finding))}")
    lines += (
        [f"- and {len(findings) - _MOST_FINDINGS:,} more"] if len(findings) > _MOST_FINDINGS else []
    )
    return "\n".join(lines) + "\n\n"
