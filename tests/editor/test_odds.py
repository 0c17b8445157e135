"""The roles and the opening odds, which the editor works out on another thread."""

import asyncio
import threading
from pathlib import Path

import pytest

from deckcli.editor import background
from tests.editor.driver import (
    LARGE_TERMINAL,
    asynchronous,
    cards_in,
    editing,
    names_in_trunk,
    screen_text,
    search_for,
)

DECK = "# format: ygo-tcg\nMain\n2 Effect Veiler\n3 Sangan [starter]\n15 Mystical Elf\n"


async def analysed_screen(pilot):
    async with asyncio.timeout(60):
        while pilot.app.workbench.has_class("analysing"):
            await asyncio.sleep(0.01)
    return await screen_text(pilot)


def line_with(screen, text):
    return next(line for line in screen.splitlines() if text in line)


@asynchronous
async def test_roles_and_odds_follow_each_edit():
    Path("deck.odds.toml").write_text('[groups]\nelves = "Elf"\n')
    async with editing(DECK) as pilot:
        screen = await analysed_screen(pilot)
        assert "handtrap" in line_with(screen, "2 + ▌Effect Veiler")
        assert "elves" in line_with(screen, "15 + ▌Mystical Elf")
        assert "starter 60.1%" in screen

        await pilot.press("right", "+", "5")
        screen = await analysed_screen(pilot)
        assert "57.9%" in line_with(screen, "a starter")

        await search_for(pilot, "is:handtrap level=1")
        async with asyncio.timeout(60):
            while "reading the cards" in await screen_text(pilot):
                await asyncio.sleep(0.01)
        assert "Effect Veiler" in names_in_trunk(pilot)
        assert "Sangan" not in names_in_trunk(pilot)


@asynchronous
async def test_a_broken_odds_file_is_shown_and_editing_goes_on():
    Path("deck.odds.toml").write_text("[groups")
    async with editing(DECK, LARGE_TERMINAL) as pilot:
        assert "deck.odds.toml" in await analysed_screen(pilot)
        Path("deck.odds.toml").unlink()
        await pilot.press("right", "+")
        assert "57.9%" in await analysed_screen(pilot)


@asynchronous
async def test_keys_and_quitting_wait_for_no_analysis_and_a_stale_one_is_dropped(monkeypatch):
    may_finish = threading.Semaphore(0)
    started = []

    def slow_analysis(_workspace, draft):
        started.append(draft)
        may_finish.acquire()
        return background.Analysis(draft, labels={}, problems=["an old result"])

    monkeypatch.setattr(background, "analyse", slow_analysis)
    async with editing(DECK) as pilot:
        await pilot.press("right", "+", "+")
        assert cards_in(pilot, "main")["Effect Veiler"] == 4

        may_finish.release()
        async with asyncio.timeout(60):
            while len(started) < 2:
                await asyncio.sleep(0.01)
        assert started[1] is pilot.app.history.draft
        assert "an old result" not in await screen_text(pilot)
    may_finish.release()


@pytest.mark.parametrize(
    ("size", "labels"), [((80, 24), " engine+ "), (LARGE_TERMINAL, " engine handtrap ")]
)
@asynchronous
async def test_labels_are_whole_words_and_the_players_own_come_first(size, labels):
    Path("deck.odds.toml").write_text('[groups]\nengine = ["Ash Blossom & Joyous Spring"]\n')
    deck = DECK + "1 Ash Blossom & Joyous Spring\n1 Nibiru, the Primal Being\n"
    async with editing(deck, size) as pilot:
        screen = await analysed_screen(pilot)
        assert labels in line_with(screen, "1 + ▌Ash")
        assert " handtrap " in line_with(screen, "1 + ▌Nibiru")


@asynchronous
async def test_the_hand_wraps_labels_and_cuts_none():
    deck = "# format: ygo-tcg\n40 Ash Blossom & Joyous Spring [interruption]\n"
    async with editing(deck, LARGE_TERMINAL) as pilot:
        screen = await analysed_screen(pilot)
        assert "interruption, handtrap" in screen
