"""A player's text stays text in every report: never a formula, markup or a CI command."""

import csv
import io
import json
import re

import pytest

from deckcli import reports
from tests.events.support import (
    LEGAL,
    sent_by,
    write_event,
)
from tests.reports.readers import (
    parse_html,
    parse_junit,
    parse_markdown,
    text_of,
)

HOSTILE = [
    "=HYPERLINK(1)",
    "@SUM(1);=2+3",
    "<script>alert(1)</script><img src=x>",
    "[a](https://example.com) ![b](c) **d** `e` | f <b>",
    "::error::forged",
    "x ##[error]forged",
    "\x1b[31m]]></testcase>&amp;",
]


@pytest.fixture(autouse=True)
def hostile_event(home):
    """The texts as file names, players, deck names and cards."""
    files = {}
    for number, text in enumerate(HOSTILE):
        files[text.replace("/", "")] = sent_by(text, f"# name: {text}\n{LEGAL}Side\n1 {text}")
        files[f"legal {number}\n::error::forged\r"] = sent_by(f"{text} 2")
    write_event(files, roster=[f"{text} 3" for text in HOSTILE])


@pytest.mark.parametrize("kind", reports.KINDS)
def test_no_command_reaches_a_log(report, kind):
    log = report(kind)
    assert "##[" not in log
    assert "\x1b" not in log
    commands = [line for line in log.splitlines() if line.lstrip().startswith("::")]
    if kind == "github":
        our_own = r"::(error|warning|notice) (file|title)="
        commands = [line for line in commands if not re.match(our_own, line)]
    assert commands == []


def test_no_formula(report):
    text = report("csv")
    for separator in ",;":
        for row in csv.reader(io.StringIO(text), delimiter=separator):
            assert not [cell for cell in row if cell.lstrip().startswith(("=", "+", "-", "@"))]


def test_no_markdown(report):
    tree = parse_markdown(report("markdown"))
    tags = {element.tag for element in tree.iter()}
    assert tags.isdisjoint({"a", "img", "script", "b", "code", "em"})
    assert all(text in text_of(tree) for text in HOSTILE[2:4])


@pytest.mark.parametrize(("kind", "scripts"), [("html", 1), ("sheet", 0)])
def test_no_html(report, kind, scripts):
    tree = parse_html(report(kind))
    assert len(tree.findall(".//script")) == scripts
    assert tree.findall(".//img") == []
    assert HOSTILE[2] in text_of(tree)


def test_junit_and_json_keep_every_deck(report):
    suite = parse_junit(report("junit"))
    decks = json.loads(report("json"))["decks"]
    assert len({case.name for case in suite}) == len(decks) == 3 * len(HOSTILE)
    assert set(HOSTILE[:-1]) <= {deck["player"] for deck in decks}
