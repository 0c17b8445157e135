"""A registration sheet for each deck, which a browser prints on one page."""

from collections.abc import Iterator

from deckcli.legality.results import CheckResults, ruling_notes
from deckcli.model import Deck
from deckcli.reports.html import deck_sections, fill_template
from deckcli.reports.wording import data_used

_MOST_ROWS_WHEN_ROOMY = 45
_MOST_ROWS_IN_NORMAL_TYPE = 60


def render(results: CheckResults) -> Iterator[str]:
    return fill_template(
        "sheets.html",
        title=f"{results.title}: registration sheets",
        results=results,
        data_used=data_used(results),
        ruling_notes=ruling_notes,
        deck_sections=deck_sections,
        layout_class=_layout_class,
    )


def _layout_class(deck: Deck | None) -> str:
    """The CSS class that makes a deck fit its page."""
    rows = 0
    if deck:
        rows = sum(len(section.cards) for section in deck_sections(deck))
    if rows <= _MOST_ROWS_WHEN_ROOMY:
        return "roomy"
    if rows > _MOST_ROWS_IN_NORMAL_TYPE:
        return "dense"
    return ""
