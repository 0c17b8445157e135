"""One renderer per report kind. They yield text piece by piece, so that a large event is never held twice."""

from collections.abc import Callable, Iterable
from importlib import import_module

from deckcli.legality.results import CheckResults

KINDS = {
    "text": "text:render",
    "json": "json:render",
    "github": "github:render",
    "junit": "junit:render",
    "markdown": "markdown:render",
    "csv": "csv:render",
    "html": "html:render",
    "sheet": "html:render_sheets",
}
"""Each kind of report on verdicts, with its renderer."""
SHOWING_DECKS = frozenset({"text", "html", "sheet"})
"""The kinds that need the decks as well as the findings."""


def render(kind: str, run: CheckResults) -> Iterable[str]:
    module, function = KINDS[kind].split(":")
    renderer: Callable[[CheckResults], Iterable[str]] = getattr(
        import_module(f"deckcli.reports.{module}"), function
    )
    return renderer(run)


__all__ = ["KINDS", "SHOWING_DECKS", "CheckResults", "render"]
