"""The editor's one main screen. Every edit passes through here, and every part is then shown the new draft."""

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid
from textual.screen import Screen
from textual.widgets import Footer, Static, Tab, Tabs

from deckcli.base.errors import DeckcliError
from deckcli.base.words import printable
from deckcli.builder.draft import Draft, census
from deckcli.editor import looks
from deckcli.editor.card_list import CardList, Edit, Row
from deckcli.editor.deck_list import DeckList
from deckcli.editor.dialogs import Help
from deckcli.editor.history import History
from deckcli.editor.panels import CardPanel, CurvePanel, HandPanel, LegalityPanel, Panel, signed
from deckcli.editor.trunk import Trunk
from deckcli.model import Verdict
from deckcli.reports.text import circumstances

_ROOMY_WIDTH, _ROOMY_HEIGHT = 120, 32
"""From this size on, all the panels show at once."""


class Workbench(Screen[None]):
    AUTO_FOCUS = "Trunk CardList"
    BINDINGS: ClassVar[list[BindingType]] = [
        # With priority, the focus has moved before the next key is read as a command.
        Binding("slash,ctrl+f", "search", "Search", priority=True),
        Binding("d", "deal", "Deal"),
        Binding("u,ctrl+z", "undo", "Undo"),
        Binding("r,ctrl+y", "redo", show=False),
        Binding("ctrl+s", "save", "Save"),
        Binding("question_mark,f1", "help", "Keys"),
        Binding("q", "app.quit", "Quit"),
        Binding("l", "legal_only", show=False),
        Binding("left", "app.focus('trunk-cards')", show=False),
        Binding("right", "app.focus('deck')", show=False),
        Binding("1", "panel('card')", show=False),
        Binding("2", "panel('curve')", show=False),
        Binding("3", "panel('legality')", show=False),
        Binding("4", "panel('hand')", show=False),
    ]

    def __init__(self, history: History) -> None:
        super().__init__()
        self.history = history
        self.trunk, self.deck = (
            Trunk(history.draft.format_on_date),
            DeckList(history.draft.format_on_date, "deck"),
        )
        self.card, self.curve = CardPanel("Card"), CurvePanel("Curve")
        self.legality, self.hand = LegalityPanel("Legality"), HandPanel("Hand")
        self.verdict = Static(id="verdict")

    def compose(self) -> ComposeResult:
        panels = enumerate((self.card, self.curve, self.legality, self.hand), 1)
        tabs = Tabs(
            *(Tab(f"{number} {panel.border_title}", id=panel.id) for number, panel in panels)
        )
        tabs.can_focus = False
        yield Grid(
            self.trunk, self.deck, tabs, self.card, self.hand, self.curve, self.legality, id="bench"
        )
        yield self.verdict
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self._show()
        if first := self.trunk.cards.current:
            self.card.show(first.card, self.history.draft.format_on_date)

    def on_resize(self, event: events.Resize) -> None:
        self.set_class(
            event.size.width >= _ROOMY_WIDTH and event.size.height >= _ROOMY_HEIGHT, "roomy"
        )

    @on(Tabs.TabActivated)
    def bring_forward(self, event: Tabs.TabActivated) -> None:
        for panel in self.query(Panel):
            panel.set_class(panel.id == event.tab.id, "chosen")

    @on(events.Click, "#verdict")
    def explain(self) -> None:
        self.action_panel("legality")

    @on(CardList.Pointed)
    def describe(self, event: CardList.Pointed) -> None:
        self.card.show(event.card, self.history.draft.format_on_date)

    @on(CardList.Asked)
    def edit(self, event: CardList.Asked) -> None:
        before = census(self.history.draft.deck)
        self._attempt(lambda: self.history.record(self._edited(event.edit, event.row)))
        if not event.row.zone:  # bring a card from the trunk into view in the deck
            for zone, card in census(self.history.draft.deck) - before:
                self.deck.find(card, zone)

    def action_search(self) -> None:
        self.set_focus(self.trunk.box)

    def action_legal_only(self) -> None:
        self.trunk.legal_only.toggle()

    def action_panel(self, name: str) -> None:
        self.query_one(Tabs).active = name

    def action_deal(self) -> None:
        self.action_panel("hand")
        self.hand.deal()

    def action_undo(self) -> None:
        self._attempt(self.history.undo)

    def action_redo(self) -> None:
        self._attempt(self.history.redo)

    def action_save(self) -> bool:
        if saved := self._attempt(self.history.save):
            self.notify(printable(f"Saved {self.history.draft.path}"), timeout=2, markup=False)
        return saved

    def action_help(self) -> None:
        self.app.push_screen(Help(self.history.draft.deck.game))

    def _attempt(self, change: Callable[[], None]) -> bool:
        try:
            change()
            self._show()
        except DeckcliError as error:
            self.app.clear_notifications()  # a key that is held down must not bury the screen
            self.notify(
                "\n".join(map(printable, str(error).splitlines())), severity="error", markup=False
            )
            return False
        return True

    def _edited(self, edit: Edit, row: Row) -> Draft:
        draft = self.history.draft
        if edit == "remove":
            return draft.removed(row.card, 1, row.zone)
        if edit == "add":
            return draft.added(row.card, 1, row.zone)
        if row.zone:
            return draft.moved(row.card, 1, self._across(row), row.zone)
        return draft.added(row.card, 1, self._across(row))

    def _across(self, row: Row) -> str:
        """The zone for spare cards; or, for a card that is there, its own zone."""
        draft = self.history.draft
        if row.zone and draft.deck.game.zone(row.zone).is_reserve:
            return draft.card_pool.zone_for(row.card)
        for zone in draft.format.zones.values():
            if zone.is_reserve:
                return zone.id
        raise DeckcliError(f"{draft.format.id} has no zone for spare cards")

    def _show(self) -> None:
        draft = self.history.draft
        verdict = draft.verdict()
        self.trunk.show(draft.deck)
        self.deck.show_deck(draft, verdict)
        self.deck.border_title = looks.plain(draft.deck.name)
        self.deck.border_subtitle = looks.plain(
            draft.path.name + " (unsaved)" * self.history.unsaved
        )
        self.curve.show(draft, verdict)
        self.legality.show(draft, verdict)
        self.hand.show(draft)
        self.verdict.update(_summary(verdict), layout=False)


def _summary(verdict: Verdict) -> Text:
    """One line, with the first fault in place of the list's date."""
    faults = verdict.faults
    brief = verdict._replace(list_date=None, legal_in=()) if faults else verdict
    rest = circumstances(brief) + (f": {faults[0].message}" if faults else "")
    return Text.assemble(signed(verdict.verdict, verdict.verdict), looks.plain(rest))
