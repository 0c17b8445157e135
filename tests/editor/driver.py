"""Drives the full-screen editor with Textual's pilot, as a player would."""

import asyncio
import functools
from contextlib import asynccontextmanager
from datetime import date
from pathlib import Path

from textual import events

from deckcli.editor import Editor
from deckcli.services.edit import open_draft
from deckcli.services.workspace import Workspace
from tests.support import DAY, EXAMPLES

BLUE_EYES = (EXAMPLES / "starters" / "ygo-blue-eyes.txt").read_text()
FIRE = (EXAMPLES / "starters" / "dm-fire.txt").read_text()
TWO_VEILERS = "# format: ygo-tcg\r\n# my notes\r\nMain\r\n2 Effect Veiler\r\n"
DECK_FILE = Path("deck.txt")
SMALL_TERMINAL = (80, 24)
LARGE_TERMINAL = (140, 40)


def asynchronous(test):
    @functools.wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return run


@asynccontextmanager
async def editing(text, size=SMALL_TERMINAL):
    """Write a decklist to `DECK_FILE`, and open it in the editor."""
    DECK_FILE.write_bytes(text.encode())
    workspace = Workspace(date.fromisoformat(DAY))
    editor = Editor(workspace, open_draft(workspace, DECK_FILE))
    async with editor.run_test(size=size, notifications=True) as pilot:
        yield pilot


async def screen_text(pilot):
    await pilot.pause()
    return "\n".join(strip.text for strip in pilot.app.screen._compositor.render_strips())


async def resize(pilot, size):
    """Textual tells the screen only when a timer fires, which a pause does not wait for."""
    await pilot.resize_terminal(*size)
    async with asyncio.timeout(10):
        while tuple(pilot.app.screen.outer_size) != size:
            await pilot.pause(0.01)
    await pilot.pause()


async def search_for(pilot, text):
    trunk = pilot.app.workbench.trunk
    trunk.search_box.value = text
    await pilot.pause()
    drawn = asyncio.Event()  # the search waits until the text is drawn
    trunk.call_after_refresh(drawn.set)
    await drawn.wait()
    await pilot.pause()


def cards_in(pilot, zone):
    deck = pilot.app.history.draft.deck
    return {card.name: copies for card, copies in deck.cards(zone).items()}


def search_results(pilot):
    return pilot.app.workbench.trunk.matching


def names_in_trunk(pilot):
    return [card.name for card in search_results(pilot).cards]


async def right_click(pilot, selector, offset):
    """`Pilot.click` has no `button` in the oldest Textual that deckcli supports."""
    mouse_events = [events.MouseDown, events.MouseUp, events.Click]
    await pilot._post_mouse_events(mouse_events, selector, offset=offset, button=3)
