"""One renderer per report kind. They return text, and never print."""

from collections.abc import Callable
from importlib import import_module

from deckcli.reports.run import Run

KINDS = {"text": "text", "json": "json"}
"""Each kind of report on verdicts, with its module."""


def render(kind: str, run: Run) -> str:
    renderer: Callable[[Run], str] = import_module(f"deckcli.reports.{KINDS[kind]}").render
    return renderer(run)


__all__ = ["KINDS", "Run", "render"]
