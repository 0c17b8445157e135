"""JUnit XML: a case for each deck. An illegal deck is a failure, and an unverified one an error."""

from collections import Counter
from collections.abc import Iterator
from xml.sax.saxutils import escape, quoteattr

from deckcli.base.words import printable
from deckcli.legality.results import CheckResults, with_fix
from deckcli.model import Verdict

_ELEMENTS = {"illegal": "failure", "unverified": "error"}


def render(run: CheckResults) -> Iterator[str]:
    summary = run.summary()
    totals = _attributes(
        name=run.title,
        tests=len(run.verdicts),
        failures=summary["illegal"],
        errors=summary["unverified"],
    )
    yield f'<?xml version="1.0" encoding="UTF-8"?>\n<testsuites {totals}>\n<testsuite {totals} skipped="0">\n'
    yield f"<properties><property {_attributes(name='card data', value=run.data_used())}/></properties>\n"
    taken: set[str] = set()
    repeats: Counter[str] = Counter()
    for verdict in run.verdicts:
        name = base = printable(verdict.source + (f" ({verdict.player})" if verdict.player else ""))
        name = base = f"{base} in {verdict.format}" if run.all_formats else base
        while name in taken:
            repeats[base] += 1
            name = f"{base} [{repeats[base] + 1}]"
        taken.add(name)
        yield f"<testcase {_attributes(classname=verdict.format or 'deckcli', name=name)}>{_body(verdict)}</testcase>\n"
    yield "</testsuite>\n</testsuites>\n"


def _body(verdict: Verdict) -> str:
    lines = [
        f"{f.severity}[{f.rule}]{f' line {f.lines[0]}' if f.lines else ''}: {with_fix(f)}"
        for f in verdict.findings
    ]
    text = "\n".join(escape(printable(line)) for line in lines)
    if element := _ELEMENTS.get(verdict.verdict):
        first = next((f for f in verdict.findings if f.rule == "ruling"), None) or verdict.faults[0]
        return (
            f"<{element} {_attributes(type=first.rule, message=first.message)}>{text}</{element}>"
        )
    return f"<system-out>{text}</system-out>" if text else ""


def _attributes(**values: object) -> str:
    return " ".join(f"{name}={quoteattr(printable(str(value)))}" for name, value in values.items())
