"""Changing, saving and leaving a deck in the editor."""

import pytest

from deckcli.editor.dialogs import SaveDialog
from tests.editor.driver import (
    DECK_FILE,
    FIRE,
    TWO_VEILERS,
    asynchronous,
    cards_in,
    editing,
    right_click,
    screen_text,
)
from tests.support import sample


@asynchronous
async def test_a_card_is_found_added_to_its_zone_and_saved_in_the_files_own_style():
    async with editing(TWO_VEILERS) as pilot:
        await pilot.press("/", *"azure", "enter", "+")
        screen = await screen_text(pilot)
        assert "Azure-Eyes Silver Dragon  legal" in screen
        assert cards_in(pilot, "extra") == {"Azure-Eyes Silver Dragon": 1}
        assert "(unsaved)" in screen
        assert DECK_FILE.read_bytes() == TWO_VEILERS.encode()

        await pilot.press("ctrl+s")
        assert "(unsaved)" not in await screen_text(pilot)
    assert DECK_FILE.read_bytes().startswith(TWO_VEILERS.encode())
    assert DECK_FILE.read_bytes().endswith(b"1 Azure-Eyes Silver Dragon\r\n")


@asynchronous
async def test_the_mouse_adds_removes_and_sides():
    plus = (6, 2)
    minus = (2, 2)
    heading = (2, 1)
    card_name = (20, 2)
    async with editing(TWO_VEILERS) as pilot:
        await pilot.click("#deck", offset=plus)
        assert cards_in(pilot, "main") == {"Effect Veiler": 3}

        await pilot.click("#deck", offset=minus)
        await pilot.click("#deck", offset=heading)
        await right_click(pilot, "#deck", offset=card_name)
        assert cards_in(pilot, "main") == {"Effect Veiler": 1}
        assert cards_in(pilot, "side") == {"Effect Veiler": 1}


@asynchronous
async def test_cards_move_to_the_side_and_back_to_their_own_zone():
    async with editing("# format: ygo-tcg\nExtra\n1 Abyss Dweller\n") as pilot:
        await pilot.press("right", "s")
        assert cards_in(pilot, "extra") == {}
        assert cards_in(pilot, "side") == {"Abyss Dweller": 1}

        await pilot.press("s")
        assert cards_in(pilot, "extra") == {"Abyss Dweller": 1}
        assert cards_in(pilot, "side") == {}


@asynchronous
async def test_undo_and_redo_reach_back_past_a_save():
    async with editing(TWO_VEILERS) as pilot:
        await pilot.press("right", "+", "ctrl+s", "u")
        assert pilot.app.history.has_unsaved_changes

        await pilot.press("ctrl+s")
        assert DECK_FILE.read_bytes() == TWO_VEILERS.encode()

        await pilot.press("r")
        assert cards_in(pilot, "main") == {"Effect Veiler": 3}

        await pilot.press("-", "r")
        assert "nothing to redo" in await screen_text(pilot)


@pytest.mark.parametrize(
    ("quit_key", "answer", "copies"),
    sample([("q", "s", 3), ("ctrl+q", "d", 2), ("ctrl+c", "enter", 3)], 1),
)
@asynchronous
async def test_leaving_asks_about_unsaved_work(quit_key, answer, copies):
    async with editing(TWO_VEILERS) as pilot:
        await pilot.press("right", "+", quit_key, "ctrl+c")
        assert isinstance(pilot.app.screen, SaveDialog)

        await pilot.press("escape")
        assert pilot.app.screen is pilot.app.workbench

        await pilot.press(quit_key, answer)
        assert pilot.app.return_code == 0
    assert f"{copies} Effect Veiler" in DECK_FILE.read_text()


@asynchronous
async def test_what_fails_is_a_notification_and_the_editor_stays_open():
    async with editing(FIRE) as pilot:
        await pilot.press("-")
        assert "has no copy of" in await screen_text(pilot)

        await pilot.press("s")
        assert "no zone for spare cards" in await screen_text(pilot)

        DECK_FILE.write_text("changed elsewhere")
        await pilot.press("+", "q", "s")
        assert "has changed since" in await screen_text(pilot)
        assert pilot.app.return_code is None
        assert DECK_FILE.read_text() == "changed elsewhere"
