"""Renders results as text, JSON, web pages and more. Here is the table of reports on verdicts.

Such a report is a module with a function `render(results)`. It yields its text piece by piece, so
that the report of a large event is never in memory as a whole.
"""

from collections.abc import Iterable
from importlib import import_module
from typing import NamedTuple

from deckcli.legality.batches import Kept
from deckcli.legality.results import CheckResults

__all__ = ["EVENT_KINDS", "KINDS", "MESSAGES", "CheckResults", "ReportKind", "render"]


class ReportKind(NamedTuple):
    module: str
    """The module of this package that renders it, which is imported only when needed."""
    needs: Kept = "nothing"
    """How much of each deck it shows, besides the findings."""
    shares_stdout: bool = False
    """Whether it is lines for a log, which can be printed along with another such report."""
    always_utf8: bool = True
    """False if it is for a terminal, and so follows the terminal's encoding."""


KINDS = {
    "text": ReportKind("text", needs="excerpt", shares_stdout=True, always_utf8=False),
    "json": ReportKind("json"),
    "github": ReportKind("github", shares_stdout=True),
    "junit": ReportKind("junit"),
    "markdown": ReportKind("markdown"),
    "csv": ReportKind("csv"),
    "html": ReportKind("judges_page", needs="deck"),
    "sheet": ReportKind("registration_sheets", needs="deck"),
}
"""The reports on verdicts, by the name that `--report` takes."""

MESSAGES = "messages"
"""The report that is a folder, with a file for each player of an event, instead of one text."""
EVENT_KINDS = (*KINDS, MESSAGES)


def render(kind: str, results: CheckResults) -> Iterable[str]:
    module = import_module(f"deckcli.reports.{KINDS[kind].module}")
    pieces: Iterable[str] = module.render(results)
    return pieces
