"""The full-screen editor, driven by Textual's pilot."""

import asyncio
import functools
import gc
import shutil
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest
from textual.widgets import Select

from deckcli.builder.draft import Draft
from deckcli.editor import Editor
from deckcli.editor.dialogs import Leaving
from deckcli.services.workspace import Workspace
from tests.support import DAY, EXAMPLES

BLUE_EYES = (EXAMPLES / "starters" / "ygo-blue-eyes.txt").read_text()
FIRE = (EXAMPLES / "starters" / "dm-fire.txt").read_text()
SMALL = "# format: ygo-tcg\r\n# my notes\r\nMain\r\n2 Effect Veiler\r\n"
DECK = Path("deck.txt")


def asynchronous(test):
    @functools.wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return run


def editing(text, size=(80, 24)):
    DECK.write_bytes(text.encode())
    return Editor(Draft.open(DECK, Workspace(date.fromisoformat(DAY)).checker)).run_test(
        size=size, notifications=True
    )


async def seen(pilot):
    """The text on the screen."""
    await pilot.pause()
    return "\n".join(strip.text for strip in pilot.app.screen._compositor.render_strips())


async def look_for(pilot, text):
    pilot.app.bench.trunk.box.value = text
    await pilot.pause()
    drawn = asyncio.Event()  # the search waits until the text is drawn
    pilot.app.bench.trunk.call_after_refresh(drawn.set)
    await drawn.wait()
    await pilot.pause()


def held(pilot, zone="main"):
    return {card.name: copies for card, copies in pilot.app.history.draft.deck.cards(zone).items()}


def found(pilot):
    return pilot.app.bench.trunk.found


@asynchronous
async def test_a_card_is_found_added_to_its_zone_and_saved_in_the_files_own_style():
    async with editing(SMALL) as pilot:
        await pilot.press("/", *"azure", "enter", "+")
        assert "Azure-Eyes Silver Dragon  legal" in await seen(pilot)
        assert held(pilot, "extra") == {"Azure-Eyes Silver Dragon": 1}
        assert "(unsaved)" in await seen(pilot) and DECK.read_bytes() == SMALL.encode()
        await pilot.press("ctrl+s")
        assert "(unsaved)" not in await seen(pilot)
    assert DECK.read_bytes().startswith(SMALL.encode())
    assert DECK.read_bytes().endswith(b"1 Azure-Eyes Silver Dragon\r\n")


@asynchronous
async def test_a_half_typed_query_keeps_the_last_results():
    async with editing(SMALL) as pilot:
        await look_for(pilot, "veiler")
        await look_for(pilot, "veiler level>")
        assert "a value is missing here" in await seen(pilot)
        assert [card.name for card in found(pilot).cards] == ["Effect Veiler"]
        await look_for(pilot, "veiler level>1")
        await pilot.press("+", "end")
        assert "no card matches" in await seen(pilot) and not pilot.app.history.unsaved


@asynchronous
async def test_filters_come_from_the_game_and_narrow_the_query():
    async with editing(SMALL) as pilot:
        await look_for(pilot, "pot of or veiler")
        await pilot.click(pilot.app.bench.query(Select).first())
        await pilot.press("down", "down", "enter")
        assert {card.values("type")[0] for card in found(pilot).cards} == {"Spell"}
        assert "Pot of Greed" in [card.name for card in found(pilot).cards]
        await pilot.press("l")
        assert found(pilot).total and "Pot of Greed" not in [
            card.name for card in found(pilot).cards
        ]


@asynchronous
async def test_the_mouse_adds_removes_and_sides():
    async with editing(SMALL) as pilot:
        await pilot.click("#deck", offset=(6, 2))
        assert held(pilot) == {"Effect Veiler": 3}
        await pilot.click("#deck", offset=(2, 2))
        await pilot.click("#deck", offset=(2, 1))  # a heading
        await pilot.click("#deck", offset=(20, 2), button=3)
        assert held(pilot) == held(pilot, "side") == {"Effect Veiler": 1}


@asynchronous
async def test_cards_move_to_the_side_and_back_to_their_own_zone():
    async with editing("# format: ygo-tcg\nExtra\n1 Abyss Dweller\n") as pilot:
        await pilot.press("right", "s")
        assert (held(pilot, "extra"), held(pilot, "side")) == ({}, {"Abyss Dweller": 1})
        await pilot.press("s")
        assert (held(pilot, "extra"), held(pilot, "side")) == ({"Abyss Dweller": 1}, {})


@asynchronous
async def test_undo_and_redo_reach_back_past_a_save():
    async with editing(SMALL) as pilot:
        await pilot.press("right", "+", "ctrl+s", "u")
        assert pilot.app.history.unsaved
        await pilot.press("ctrl+s")
        assert DECK.read_bytes() == SMALL.encode()
        await pilot.press("r")
        assert held(pilot) == {"Effect Veiler": 3}
        await pilot.press("-", "r")
        assert "nothing to redo" in await seen(pilot)


@asynchronous
async def test_the_verdicts_follow_each_edit():
    async with editing(BLUE_EYES) as pilot:
        await pilot.press("3")
        screen = await seen(pilot)
        assert "✓ ygo-tcg" in screen and "✗ ygo-goat" in screen
        await pilot.press("right", "+")
        screen = await seen(pilot)
        assert (
            "✗ ygo-tcg" in screen
            and "✗ 4 copies of Ash Blossom" in screen
            and "illegal in ygo-tcg" in screen
        )


@asynchronous
async def test_a_large_terminal_shows_every_panel_and_a_small_one_the_chosen():
    parts = ("civilization Fire", "By cost", "Turn 2", "✓ dm-open")
    async with editing(FIRE, (140, 40)) as pilot:
        await pilot.press("right")
        screen = await seen(pilot)
        assert [part for part in parts if part in screen] == list(parts)
        await pilot.resize_terminal(80, 24)
        await pilot.press("d")
        screen = await seen(pilot)
        assert [part for part in parts if part in screen] == ["Turn 2"]
        await pilot.press("d")
        assert await seen(pilot) != screen


@pytest.mark.parametrize(
    ("key", "answer", "copies"), [("q", "s", 3), ("ctrl+q", "d", 2), ("ctrl+c", "enter", 3)]
)
@asynchronous
async def test_leaving_asks_about_unsaved_work(key, answer, copies):
    async with editing(SMALL) as pilot:
        await pilot.press("right", "+", key, "ctrl+c")
        assert isinstance(pilot.app.screen, Leaving)
        await pilot.press("escape")
        assert pilot.app.screen is pilot.app.bench
        await pilot.press(key, answer)
        assert pilot.app.return_code == 0
    assert f"{copies} Effect Veiler" in DECK.read_text()


@asynchronous
async def test_what_fails_is_a_notification_and_the_editor_stays_open():
    async with editing(FIRE) as pilot:
        await pilot.press("-")
        assert "has no copy of" in await seen(pilot)
        await pilot.press("s")
        assert "no zone for spare cards" in await seen(pilot)
        DECK.write_text("changed elsewhere")
        await pilot.press("+", "q", "s")
        assert "has changed since" in await seen(pilot)
        assert pilot.app.return_code is None and DECK.read_text() == "changed elsewhere"


@asynchronous
async def test_a_users_text_stays_text():
    async with editing(
        "# format: ygo-tcg\n# name: [b]x[/i]\nMain\n9 A [/red] \x1b[2J b\n", (140, 40)
    ) as pilot:
        await look_for(pilot, 'is:"[/b]"')
        await pilot.press("right", "+", "s")
        screen = await seen(pilot)
        assert "[b]x[/i]" in screen and r"A [/red] \x1b[2J b" in screen and '"[/b]"' in screen
        assert "\x1b" not in screen


@asynchronous
async def test_a_home_made_game():
    shutil.copytree(EXAMPLES / "lanternfall", ".", dirs_exist_ok=True)
    async with editing(Path("ember-moss.txt").read_text(), (140, 40)) as pilot:
        screen = await seen(pilot)
        assert all(part in screen for part in ("Keeper 1 of 1", "By guild", "legal in lanternfall"))
        await look_for(pilot, "is:keeper")
        await pilot.press("+")
        assert "Keeper 2 of 1" in await seen(pilot)


@asynchronous
async def test_the_full_catalogue_is_loaded_only_as_far_as_it_is_scrolled(synced):
    async with editing(BLUE_EYES) as pilot:
        first = len(found(pilot).cards)
        assert first < 500 and found(pilot).total > 15_000
        await pilot.press("end")
        await pilot.pause()
        assert first < len(found(pilot).cards) < 1000


@pytest.mark.parametrize(("name", "format"), [("new.txt", "mw-standard"), ("new.ydk", "ygo-speed")])
def test_a_new_file_starts_empty_and_is_written_on_saving(run, run_json, monkeypatch, name, format):
    async def build(editor):
        async with editor.run_test() as pilot:
            assert gc.isenabled() and not Path(name).exists()
            await pilot.press("right", "-", "d", "left", "+", "ctrl+s", "q")

    monkeypatch.setattr("deckcli.cli.edit._in_a_terminal", lambda: True)
    monkeypatch.setattr(Editor, "run", lambda editor: asyncio.run(build(editor)))
    assert run("edit", name, "-f", format).exit_code == 0
    assert sum(run_json("check", name, "-f", format)["decks"][0]["counts"].values()) == 1


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (["new.txt"], "name its format with -f"),
        (["nowhere/new.txt", "-f", "dm-open"], "there is no folder nowhere"),
        (["new.txt", "-f", "dm-open"], "needs a terminal"),
    ],
)
def test_what_stops_the_editor_from_opening(run, arguments, problem):
    result = run("edit", *arguments)
    assert result.exit_code == 2 and problem in result.stderr


def test_help_does_not_load_textual():
    code = "import sys, deckcli.cli.edit; sys.exit('textual' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
