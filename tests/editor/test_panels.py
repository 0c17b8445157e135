"""What the editor shows beside its lists."""

import shutil
from pathlib import Path

from tests.editor.driver import (
    BLUE_EYES,
    FIRE,
    LARGE_TERMINAL,
    SMALL_TERMINAL,
    asynchronous,
    editing,
    resize,
    screen_text,
    search_for,
)
from tests.support import EXAMPLES


@asynchronous
async def test_the_verdicts_follow_each_edit():
    async with editing(BLUE_EYES) as pilot:
        await pilot.press("3")
        screen = await screen_text(pilot)
        assert "✓ ygo-tcg" in screen
        assert "✗ ygo-goat" in screen

        await pilot.press("right", "+")
        screen = await screen_text(pilot)
        assert "✗ ygo-tcg" in screen
        assert "✗ 4 copies of Ash Blossom" in screen
        assert "illegal in ygo-tcg" in screen


@asynchronous
async def test_a_large_terminal_shows_every_panel_and_a_small_one_the_chosen():
    text_of_each_panel = ["civilization Fire", "By cost", "Turn 2", "✓ dm-open"]
    async with editing(FIRE, LARGE_TERMINAL) as pilot:
        await pilot.press("right")
        screen = await screen_text(pilot)
        assert [text for text in text_of_each_panel if text in screen] == text_of_each_panel

        await resize(pilot, SMALL_TERMINAL)
        await pilot.press("d")
        screen = await screen_text(pilot)
        assert [text for text in text_of_each_panel if text in screen] == ["Turn 2"]

        await pilot.press("d")
        assert await screen_text(pilot) != screen


@asynchronous
async def test_a_users_text_is_neither_markup_nor_control_codes():
    decklist = "# format: ygo-tcg\n# name: [b]x[/i]\nMain\n9 A [/red] \x1b[2J b\n"
    async with editing(decklist, LARGE_TERMINAL) as pilot:
        await search_for(pilot, 'is:"[/b]"')
        await pilot.press("right", "+", "s")
        screen = await screen_text(pilot)
        assert "[b]x[/i]" in screen
        assert r"A [/red] \x1b[2J b" in screen
        assert '"[/b]"' in screen
        assert "\x1b" not in screen


@asynchronous
async def test_a_home_made_game():
    shutil.copytree(EXAMPLES / "lanternfall", ".", dirs_exist_ok=True)
    async with editing(Path("ember-moss.txt").read_text(), LARGE_TERMINAL) as pilot:
        screen = await screen_text(pilot)
        assert "Keeper 1 of 1" in screen
        assert "By guild" in screen
        assert "legal in lanternfall" in screen

        await search_for(pilot, "is:keeper")
        await pilot.press("+")
        assert "Keeper 2 of 1" in await screen_text(pilot)
