"""What is shown beside the lists: the card, the curve, the verdicts and a sample hand."""

import random
from collections.abc import Iterator

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from deckcli.base.errors import DeckcliError
from deckcli.builder.draft import Draft
from deckcli.builder.statistics import compute_statistics
from deckcli.editor import looks
from deckcli.editor.charts import charts
from deckcli.formats import FormatOnDate
from deckcli.legality.results import with_fix
from deckcli.model import Card, Verdict
from deckcli.simulate.pile import pile_of

_PROSE = "text"
_SIGNS = {"legal": "✓", "illegal": "✗", "error": "✗", "unverified": "?", "note": "·"}


class Panel(VerticalScroll):
    def __init__(self, title: str) -> None:
        super().__init__(id=title.lower())
        self.border_title = title
        self.body = Static()

    def compose(self) -> ComposeResult:
        yield self.body

    def fill(self, *parts: RenderableType) -> None:
        self.body.update(Group(*parts))


class CardPanel(Panel):
    card: Card | None = None

    def show(self, card: Card, format_on_date: FormatOnDate) -> None:
        if card is not self.card:
            self.card = card
            self.fill(*self._description(card, format_on_date))
            self.scroll_home(animate=False)

    def _description(self, card: Card, format_on_date: FormatOnDate) -> Iterator[RenderableType]:
        game, status = (
            format_on_date.format.game,
            format_on_date.status(card) if card.known else "unknown",
        )
        yield Text.assemble(looks.plain(card.name, "bold"), "  ", looks.marked(status))
        leading = game.display.columns
        yield Columns(
            [_fact(field, card.value_text(field)) for field in leading if card.values(field)],
            padding=(0, 2),
        )
        if prose := card.value_text(_PROSE):
            yield looks.lines(map(looks.plain, prose.splitlines()))
        if reason := format_on_date.why_not_in_pool[card]:
            yield looks.marked("error", f"It {reason}.")
        shown = (
            name for name in card.fields if name not in leading and name not in game.hidden_fields
        )
        rest = {field: ", ".join(map(str, card.values(field))) for field in shown}
        rest |= {
            _PROSE: "",
            "counts as": card.counts_as,
            game.id_name or "id": "".join(map(str, card.ids[:1])),
        }
        yield Text()
        yield looks.lines(_fact(field, value) for field, value in rest.items() if value)


class CurvePanel(Panel):
    def show(self, draft: Draft, verdict: Verdict) -> None:
        stats = compute_statistics(draft.deck, draft.format_on_date)
        self.fill(
            charts(stats, draft.deck.game)
            if stats.kinds
            else Text("There are no cards to count yet.", "dim")
        )


class LegalityPanel(Panel):
    def show(self, draft: Draft, verdict: Verdict) -> None:
        try:
            everywhere = draft.checker.check_in_every_format(draft.submission, draft.format)
            formats: RenderableType = Columns(
                [signed(v.verdict, v.format or "") for v in everywhere], padding=(0, 2)
            )
        except DeckcliError as error:  # another format's broken file need not stop work in this one
            formats = looks.lines(looks.marked("error", line) for line in str(error).splitlines())
        notes = [finding for finding in verdict.findings if finding.severity == "note"]
        self.fill(
            *(signed(fault.severity, with_fix(fault)) for fault in verdict.faults),
            formats,
            *(looks.plain(f"{_SIGNS['note']} {note.message}", "dim") for note in notes),
        )


class HandPanel(Panel):
    """A click deals again."""

    _draft: Draft
    _seed = random.getrandbits(32)
    """Kept between deals, so that only a change to the cards changes the hand."""

    def on_click(self) -> None:
        self.deal()

    def deal(self) -> None:
        self._seed += 1
        self.show(self._draft)

    def show(self, draft: Draft) -> None:
        self._draft = draft
        pile = pile_of(draft.deck, draft.format.setup)
        if not pile.holds(pile.setup.hand):
            self.fill(Text("There are too few cards to deal yet.", "dim"))
            return
        hand = pile.deal(
            random.Random(self._seed), list(pile.draws(pile.turns_to_show(), second=False))
        )
        blocks = [
            [looks.plain(card.name, "bold") for card in hand.opening],
            [
                _fact(f"Turn {turn}", card.name)
                for turn, cards in enumerate(hand.draws, 1)
                for card in cards
            ]
            + [_fact("Shield", card.name) for card in hand.shields],
        ]
        self.fill(Columns(map(looks.lines, blocks), padding=(0, 3)))


def signed(meaning: str, text: str) -> Text:
    """With a sign that tells the verdict or the severity where there is no colour."""
    return looks.marked(meaning, f"{_SIGNS[meaning]} {text}")


def _fact(label: str, value: str) -> Text:
    return Text.assemble(looks.plain(f"{label} ", "dim"), looks.plain(value))
