"""Every card of the game, narrowed by a query and filters as they are typed and chosen."""

from collections import Counter
from typing import ClassVar, NamedTuple

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid, Vertical
from textual.widgets import Checkbox, Input, Select, Static

from deckcli.base.errors import DeckcliError
from deckcli.base.words import pluralize
from deckcli.builder.searching import MatchingCards, find_matching_cards
from deckcli.cards import query
from deckcli.cards.query.tree import AllOf
from deckcli.editor import looks
from deckcli.editor.card_list import CardList, Row
from deckcli.editor.filters import filters_of
from deckcli.formats import FormatOnDate
from deckcli.model import Card, Deck

_FIRST_CARDS = 150
"""How many cards a search loads. Scrolling to their end loads as many again."""


class _Wanted(NamedTuple):
    queries: tuple[str, ...] = ()
    legal: bool = False


class _Tick(Checkbox):
    """Textual's own box tells on from off by colour alone."""

    BUTTON_INNER = " "

    def watch_value(self) -> None:
        self.BUTTON_INNER = "✓" if self.value else " "
        super().watch_value()


class Trunk(Vertical):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,escape", "browse", "Results", key_display="↓")
    ]

    def __init__(self, format_on_date: FormatOnDate) -> None:
        super().__init__()
        self.format_on_date = format_on_date
        self.box = Input(placeholder="Search: a name, or field:value", compact=True)
        self.legal_only = _Tick("legal", compact=True)
        self.cards = CardList(format_on_date, "trunk-cards")
        self.problem = Static(id="problem")
        self.found = MatchingCards(format_on_date, 0, ())
        self._wanted = _Wanted()
        self._copies: Counter[Card] = Counter()
        self._choosers = [
            Select(
                [
                    (looks.plain(name, "dim"), ""),
                    *((looks.plain(label), text) for label, text in choices.items()),
                ],
                allow_blank=False,
                compact=True,
            )
            for name, choices in filters_of(format_on_date.card_pool.catalogue)
        ]

    def compose(self) -> ComposeResult:
        yield self.box
        yield Grid(*self._choosers, self.legal_only, id="filters")
        yield self.cards
        yield self.problem

    def on_mount(self) -> None:
        if not self.format_on_date.card_pool.catalogue.complete:
            self.border_subtitle = "deckcli db sync gets every card"
        self.narrow()

    def show(self, deck: Deck) -> None:
        self._copies = deck.all_cards()
        self._list()

    @on(Input.Changed)
    def echo_then_narrow(self) -> None:
        self.call_after_refresh(self.narrow)

    @on(Select.Changed)
    @on(Checkbox.Changed)
    def narrow(self) -> None:
        """Search for what the controls say now, so that keys typed during one search cost only one more."""
        chosen = (chooser.value for chooser in self._choosers if isinstance(chooser.value, str))
        wanted = _Wanted((self.box.value, *filter(None, chosen)), self.legal_only.value)
        try:
            if wanted != self._wanted:
                self._search(wanted, _FIRST_CARDS)
                self.cards.point_at(0)
                self.cards.announce()
        except DeckcliError as error:
            self._remark(str(error).partition("\n")[0])
        else:
            self._remark("" if self.found.total else "no card matches")

    @on(CardList.RunningOut)
    def load_more(self) -> None:
        if len(self.found.cards) < self.found.total:
            self._search(self._wanted, 2 * len(self.found.cards))

    @on(Input.Submitted)
    def action_browse(self) -> None:
        self.narrow()
        self.screen.set_focus(self.cards)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "browse" or not self.cards.has_focus

    def _search(self, wanted: _Wanted, limit: int) -> None:
        parts = [query.parse(text, self.format_on_date.format.game) for text in wanted.queries]
        self.found, self._wanted = (
            find_matching_cards(
                self.format_on_date, AllOf(parts), legal_only=wanted.legal, limit=limit
            ),
            wanted,
        )
        self.border_title = f"Trunk: {pluralize(self.found.total, 'card')}"
        self._list()

    def _list(self) -> None:
        self.cards.show([Row(card, self._copies[card]) for card in self.found.cards])

    def _remark(self, text: str) -> None:
        if text:
            self.problem.update(looks.plain(text))
        self.problem.display = bool(text)
