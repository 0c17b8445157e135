"""The opening odds: in full in a panel, and in one line for a small terminal."""

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from deckcli.editor import styling
from deckcli.editor.background import Analysis
from deckcli.editor.panels import Panel
from deckcli.reports.odds import percent
from deckcli.reports.opening import card_counts, odds_worth_showing, skipped_note
from deckcli.services.opening import CountedCards, Opening, OpeningOdds

_SIGNS = {"exactly": "", "at least": "≥", "at most": "≤"}
_SHORT_NAMES = {
    "starter": "starter",
    "starter>=2": "two",
    "starter + handtrap": "with hand trap",
    "starter=0": "none",
}
_NO_OPENING = "The odds need a full hand of cards, and starters: tag them [starter]."


class OddsPanel(Panel):
    def __init__(self) -> None:
        super().__init__("Odds")
        self.fill(Text("Working out the odds…", "dim"))

    def show(self, analysis: Analysis) -> None:
        parts: list[RenderableType] = []
        for problem in analysis.problems:
            parts.extend(styling.marked("error", line) for line in problem.splitlines())
        if analysis.opening:
            parts.extend(_describe_opening(analysis.opening))
        self.fill(*parts or [Text(_NO_OPENING, "dim")])


def odds_summary(analysis: Analysis) -> Text:
    """One line, going first. It is empty if there is nothing to say."""
    if analysis.problems:
        return styling.marked_with_sign("error", analysis.problems[0].splitlines()[0])
    opening = analysis.opening
    if opening is None:
        return Text()
    if opening.starts_every_hand:
        return styling.plain(f"{opening.starts_every_hand.name} starts every hand")
    figures = []
    for odds in odds_worth_showing(opening):
        label = (f"{_SHORT_NAMES[odds.condition]} ", "dim")
        figures.append(Text.assemble(label, _figure(odds.first, odds)))
    return Text.assemble(("Going first: ", "dim"), Text("  ").join(figures))


def _describe_opening(opening: Opening) -> list[RenderableType]:
    table = Table.grid(padding=(0, 1))
    table.add_column()
    table.add_column(justify="right", no_wrap=True)
    table.add_column(justify="right", no_wrap=True)
    table.add_row("", Text("First", "dim"), Text("Second", "dim"))
    if opening.starts_every_hand:
        table.add_row(styling.plain(opening.starts_every_hand.name), "100.0%", "100.0%")
    for odds in odds_worth_showing(opening):
        name = odds.name.replace("a starter and a", "starter +")
        table.add_row(name, _figure(odds.first, odds), _figure(odds.second, odds))

    parts: list[RenderableType] = [table]
    parts.append(_cards_line("Starters", opening.starters))
    parts.append(_cards_line("Hand traps", opening.hand_traps))
    if opening.skipped:
        parts.append(styling.plain(f"≥ is at least: {skipped_note(opening)}", "dim"))
    return parts


def _cards_line(title: str, cards: CountedCards) -> Text:
    names = "; ".join(card_counts(cards)) or "none"
    return Text.assemble((f"{title} ({cards.total}): ", "bold"), styling.plain(names, "dim"))


def _figure(share: float | None, odds: OpeningOdds) -> str:
    if share is None:
        return ""
    return _SIGNS[odds.bound] + percent(share, decimals=1)
