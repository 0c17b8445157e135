"""A list of cards with - and + beside each. Only the rows in view are drawn, so its length costs nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, Literal, NamedTuple

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from deckcli.cards.query.kinds import kinds_of
from deckcli.editor import looks
from deckcli.formats import FormatOnDate
from deckcli.model import Card

Edit = Literal["add", "remove", "side"]

_BUTTONS: dict[int, Edit] = {0: "remove", 1: "remove", 4: "add", 5: "add"}
"""What a click does, by column."""
_WIDTH_FOR_FACTS = 64
_KEPT_LINES = 500


class Row(NamedTuple):
    card: Card
    copies: int
    zone: str | None = None
    """None in the trunk, where `copies` counts the whole deck."""
    at_fault: bool = False


class CardList(ScrollView, can_focus=True):
    """Its rows are cards, or headings that the cursor passes over."""

    ALLOW_SELECT = False
    COMPONENT_CLASSES: ClassVar[set[str]] = {"card-list--cursor"}
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("plus,equals_sign,enter", "edit('add')", "Add", key_display="+"),
        Binding("minus,delete", "edit('remove')", "Remove", key_display="-"),
        Binding("s", "edit('side')", "Side"),
        Binding("up,k", "step(-1)", show=False),
        Binding("down,j", "step(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("home", "page(-1_000_000)", show=False),
        Binding("end", "page(1_000_000)", show=False),
    ]

    @dataclass
    class Pointed(Message):
        card: Card

    @dataclass
    class Asked(Message):
        edit: Edit
        row: Row

    class RunningOut(Message):
        """The view has come near the last row."""

    def __init__(self, format_on_date: FormatOnDate, id: str) -> None:
        super().__init__(id=id)
        self.format_on_date = format_on_date
        self.rows: Sequence[Row | Text] = ()
        self.cursor = 0
        self._drawn = lru_cache(_KEPT_LINES)(
            lambda row, width: self._strip(self._line(row, width), width)
        )

    @property
    def current(self) -> Row | None:
        row = self.rows[self.cursor] if self.cursor < len(self.rows) else None
        return row if isinstance(row, Row) else None

    def show(self, rows: Sequence[Row | Text]) -> None:
        self.rows = rows
        self.virtual_size = Size(0, len(rows))
        self.refresh()

    def point_at(self, index: int, backwards: bool = False) -> None:
        """Put the cursor on the first card from this row on, or failing that on the nearest one the other way."""
        index = max(0, min(index, len(self.rows) - 1))
        down, up = range(index, len(self.rows)), range(index, -1, -1) if self.rows else ()
        ways = (up, down) if backwards else (down, up)
        self.cursor = next((i for way in ways for i in way if isinstance(self.rows[i], Row)), 0)
        with_heading = Region(0, max(0, self.cursor - 1), 1, 2)
        self.scroll_to_region(with_heading, animate=False, force=True, immediate=True)
        self.refresh()
        if self.has_focus:
            self.announce()

    def announce(self) -> None:
        if self.current:
            # A message stops at its sender, which would otherwise be whichever widget called this.
            self.post_message(self.Pointed(self.current.card).set_sender(self))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return parameters != ("side",) or any(
            zone.is_reserve for zone in self.format_on_date.format.game.zones.values()
        )

    def action_edit(self, edit: Edit) -> None:
        if self.current:
            self.post_message(self.Asked(edit, self.current))

    def action_step(self, rows: int) -> None:
        self.point_at(self.cursor + rows, backwards=rows < 0)

    def action_page(self, pages: int) -> None:
        self.action_step(pages * max(1, self.size.height - 1))

    def on_focus(self) -> None:
        self.announce()

    def on_click(self, event: events.Click) -> None:
        if (place := event.get_content_offset(self)) is None:
            return
        index = place.y + self.scroll_offset.y
        if index < len(self.rows) and isinstance(self.rows[index], Row):
            self.cursor = index  # without scrolling, so that the button stays under the pointer
            self.refresh()
            self.announce()
            if edit := "side" if event.button == 3 else _BUTTONS.get(place.x):
                self.action_edit(edit)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        if new_value + 2 * self.size.height >= len(self.rows):
            self.post_message(self.RunningOut())

    def render_line(self, y: int) -> Strip:
        index, width, style = (
            y + self.scroll_offset.y,
            self.scrollable_content_region.width,
            self.rich_style,
        )
        if index >= len(self.rows):
            return Strip.blank(width, style)
        row = self.rows[index]
        if row is self.current:
            style += self.get_component_rich_style("card-list--cursor")
        return (
            self._drawn(row, width) if isinstance(row, Row) else self._strip(row, width)
        ).apply_style(style)

    def _strip(self, text: Text, width: int) -> Strip:
        return (
            Strip(Text.assemble(text).render(self.app.console)).adjust_cell_length(width).simplify()
        )

    def _line(self, row: Row, width: int) -> Text:
        card, game = row.card, self.format_on_date.format.game
        status = self.format_on_date.status(card) if card.known else "unknown"
        facts = Text() if status == "legal" else Text.assemble(" ", looks.marked(status))
        if width >= _WIDTH_FOR_FACTS:
            for field in game.display.breakdowns:
                facts += _fitted(looks.plain(f" {card.value_text(field)}", "dim"), 11)
        facts += looks.plain(f" {card.value_text(game.display.curve):>2} ", "dim")
        line = Text.assemble(
            (" -", f"bold {looks.BAD}" if row.copies else "dim"),
            (f"{row.copies or '·':>2}", "bold" if row.copies else "dim"),
            (" +", f"bold {looks.GOOD}"),
            (" ▌", looks.colour_of(kinds_of(game)(card), game)),
            looks.plain(card.key if card.known else card.name, looks.BAD if row.at_fault else ""),
        )
        return _fitted(line, max(1, width - facts.cell_len)) + facts


def _fitted(text: Text, width: int) -> Text:
    text.truncate(width, overflow="ellipsis", pad=True)
    return Text.assemble(text)
