"""Deck texts and paths that many tests share."""

import json
import os
import random
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
EXAMPLES = ROOT / "examples"
SHARED = ROOT.parent / "shared"
DAY = "2026-08-01"
"""A day on which the bundled lists are in force."""
WHOLE_SWEEPS = bool(os.environ.get("DECKCLI_WHOLE_SWEEPS"))
"""Set by CI. Without it, a test that sweeps over many cases takes a sample of them."""


def sample(cases, count):
    """The same `count` of the cases on every run, in their order, or all of them in CI."""
    cases = list(cases)
    if WHOLE_SWEEPS or len(cases) <= count:
        return cases
    chosen = random.Random(0).sample(range(len(cases)), count)
    return [cases[index] for index in sorted(chosen)]


def require(present, reason):
    """Skip a test that lacks something, unless CI has said that nothing may be skipped."""
    if not present:
        (pytest.fail if os.environ.get("DECKCLI_REQUIRE_ALL") else pytest.skip)(reason)


def ydk(main=(), extra=(), side=(), **_):
    return "\n".join(map(str, ["#main", *main, "#extra", *extra, "!side", *side])) + "\n"


def jsonl(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def unwrapped(text):
    """A report on one line, so that a test need not know where it was wrapped."""
    return " ".join(text.split())


def rules(deck):
    """The rules behind a deck's verdict, from its entry in a JSON report."""
    return sorted(
        {finding["rule"] for finding in deck["findings"] if finding["severity"] != "note"}
    )


def notes(deck):
    return [
        finding["message"]
        for finding in deck["findings"]
        if finding["rule"] in ("reading", "printing")
    ]
