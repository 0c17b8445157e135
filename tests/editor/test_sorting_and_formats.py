"""Sorting, switching format, and the Side Deck's own list."""

import pytest

from deckcli.editor.card_list import CardRow
from deckcli.editor.sorting import sort_orders
from deckcli.services.switch_format import formats_to_switch_to
from deckcli.services.workspace import Workspace
from tests.editor.driver import (
    DECK_FILE,
    LARGE_TERMINAL,
    SMALL_TERMINAL,
    TWO_VEILERS,
    asynchronous,
    cards_in,
    editing,
    names_in_trunk,
    resize,
    screen_text,
    search_for,
    search_results,
)

MIXED = "# format: ygo-tcg\nMain\n1 Effect Veiler\n3 Raigeki\n2 Dark Magician\n1 Battle Ox\n"


async def choose(pilot, key, index):
    await pilot.press(key)
    await pilot.pause()
    pilot.app.screen.query_one("OptionList").highlighted = index
    await pilot.press("enter")
    await pilot.pause()


async def sort_by(pilot, order, *, of_deck):
    orders = sort_orders(pilot.app.history.draft.deck.game, of_deck=of_deck)
    await choose(pilot, "o", list(orders).index(order))


async def switch_to(pilot, format_id):
    draft = pilot.app.history.draft
    format_ids = [format.id for format in formats_to_switch_to(draft, draft.format)]
    await choose(pilot, "f", format_ids.index(format_id))


def names_in_deck(pilot):
    rows = pilot.app.workbench.deck_pane.upper.rows
    return [row.card.name for row in rows if isinstance(row, CardRow)]


@asynchronous
async def test_the_trunk_keeps_its_order_from_search_to_search():
    async with editing(MIXED) as pilot:
        await sort_by(pilot, "-atk", of_deck=False)
        await search_for(pilot, "is:vanilla")
        attacks = [card.number("atk") for card in search_results(pilot).cards]
        assert attacks == sorted(attacks, reverse=True)
        assert len(set(attacks)) > 1
        assert "highest atk" in await screen_text(pilot)


@asynchronous
async def test_sorting_the_deck_changes_only_the_view():
    async with editing(MIXED) as pilot:
        await pilot.press("right")
        await sort_by(pilot, "atk", of_deck=True)
        assert names_in_deck(pilot) == ["Effect Veiler", "Battle Ox", "Dark Magician", "Raigeki"]
        assert "2500" in await screen_text(pilot)
        await sort_by(pilot, "most copies", of_deck=True)
        assert names_in_deck(pilot)[:2] == ["Raigeki", "Dark Magician"]
        assert not pilot.app.history.has_unsaved_changes


@asynchronous
async def test_a_switch_of_format_is_one_more_edit():
    async with editing(TWO_VEILERS) as pilot:
        await search_for(pilot, "veiler")
        await pilot.press("l", "right", "+")
        assert names_in_trunk(pilot) == ["Effect Veiler"]

        await switch_to(pilot, "ygo-goat")
        screen = await screen_text(pilot)
        assert "illegal in ygo-goat" in screen
        assert "not in pool" in screen
        assert names_in_trunk(pilot) == []
        assert cards_in(pilot, "main") == {"Effect Veiler": 3}

        await pilot.press("u")
        assert "not in pool" not in await screen_text(pilot)
        assert names_in_trunk(pilot) == ["Effect Veiler"]
        await pilot.press("u")
        assert cards_in(pilot, "main") == {"Effect Veiler": 2}
        await pilot.press("r", "r", "ctrl+s")
    expected = TWO_VEILERS.replace("ygo-tcg", "ygo-goat").replace("2", "3")
    assert DECK_FILE.read_bytes().decode() == expected


@pytest.mark.parametrize(
    "text",
    [
        "2 Effect Veiler\n",
        "# name: my ygo-tcg deck\n# format: ygo-tcg\n2 Effect Veiler\n",
        "#created by me\n#main\n97268402\n97268402\n#extra\n!side\n",
        '{"schema": 1, "zones": {"main": [{"name": "Effect Veiler", "count": 2}]}}',
    ],
)
@asynchronous
async def test_the_saved_file_names_the_new_format(text):
    async with editing(text) as pilot:
        name = pilot.app.history.draft.deck.name
        await switch_to(pilot, "ygo-edison")
        await pilot.press("ctrl+s")
    saved = Workspace().read_deck(str(DECK_FILE))
    assert (saved.format.id, saved.format_from, saved.deck.name) == ("ygo-edison", "header", name)


@asynchronous
async def test_a_file_that_cannot_name_its_format_says_so():
    async with editing("name,count\nEffect Veiler,2\n") as pilot:
        await switch_to(pilot, "ygo-goat")
        screen = await screen_text(pilot)
        assert "deck.txt cannot name this format" in screen
        assert "illegal in ygo-goat" in screen
        assert not pilot.app.history.has_unsaved_changes


@asynchronous
async def test_a_full_side_deck_is_in_sight_under_a_full_deck():
    lines = ["# format: ygo-tcg"]
    for zone, size in [("Main", 60), ("Extra", 15), ("Side", 15)]:
        lines += [zone, *[f"1 {zone}card {chr(97 + n % 26)}{n}z" for n in range(size)]]
    async with editing("\n".join(lines), LARGE_TERMINAL) as pilot:
        screen = await screen_text(pilot)
        assert "Side 15 of 0-15" in screen
        assert screen.count("▌Sidecard") == 15

        await pilot.press("right", "end", "down", "-")
        assert "Sidecard a0z" not in cards_in(pilot, "side")
        await pilot.press("up", "-")
        assert len(cards_in(pilot, "extra")) == 14

        await pilot.press("end", "down")
        await resize(pilot, SMALL_TERMINAL)
        await pilot.pause(0.1)  # Textual holds a resize back, in case more come
        await pilot.press("end", "-")
        assert len(cards_in(pilot, "side")) == 13
