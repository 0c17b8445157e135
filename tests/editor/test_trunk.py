"""Searching in the editor."""

from textual.widgets import Select

from tests.editor.driver import (
    BLUE_EYES,
    TWO_VEILERS,
    asynchronous,
    editing,
    names_in_trunk,
    screen_text,
    search_for,
    search_results,
)


@asynchronous
async def test_a_half_typed_query_keeps_the_last_results():
    async with editing(TWO_VEILERS) as pilot:
        await search_for(pilot, "veiler")
        await search_for(pilot, "veiler level>")
        assert "a value is missing here" in await screen_text(pilot)
        assert names_in_trunk(pilot) == ["Effect Veiler"]

        await search_for(pilot, "veiler level>1")
        await pilot.press("+", "end")
        assert "no card matches" in await screen_text(pilot)
        assert not pilot.app.history.has_unsaved_changes


@asynchronous
async def test_filters_come_from_the_game_and_narrow_the_query():
    async with editing(TWO_VEILERS) as pilot:
        await search_for(pilot, "pot of or veiler")
        await pilot.click(pilot.app.workbench.query(Select).first())
        await pilot.press("down", "down", "enter")
        assert {card.values("type")[0] for card in search_results(pilot).cards} == {"Spell"}
        assert "Pot of Greed" in names_in_trunk(pilot)

        await pilot.press("l")
        assert search_results(pilot).total > 0
        assert "Pot of Greed" not in names_in_trunk(pilot)


@asynchronous
async def test_the_full_catalogue_is_loaded_only_as_far_as_it_is_scrolled(synced):
    async with editing(BLUE_EYES) as pilot:
        loaded_at_first = len(search_results(pilot).cards)
        assert loaded_at_first < 500
        assert search_results(pilot).total > 15_000

        await pilot.press("end")
        await pilot.pause()
        assert loaded_at_first < len(search_results(pilot).cards) < 1000
