"""A deck that names no format is dealt in a guessed one, and every report says so."""

from pathlib import Path

import pytest

from tests.support import EXAMPLES, sample, unwrapped

GOAT_DECK = EXAMPLES / "legal" / "ygo-goat.txt"


@pytest.fixture
def deck_without_format():
    lines = GOAT_DECK.read_text().splitlines()
    Path("deck.txt").write_text("\n".join(line for line in lines if "format:" not in line))
    return "deck.txt"


COMMANDS = [["odds"], ["hand"], ["tune", "Sangan", "--top=1"], ["goldfish", "--games=9"]]


@pytest.mark.parametrize("command", [["odds", "Sangan"], *sample(COMMANDS, 1)])
def test_the_guess_is_told_with_the_formats_that_allow_the_deck(
    run, run_json, deck_without_format, command
):
    arguments = [command[0], deck_without_format, *command[1:]]
    result = run_json(*arguments)
    assert result["format_from"] == "guess"
    assert "ygo-goat" in result["legal_in"]
    assert "ygo-tcg is a guess, and the deck is legal in ygo-goat" in result["notes"][0]
    assert result["notes"][0] in unwrapped(run(*arguments).stdout)


def test_a_format_that_is_named_needs_no_note(run_json, deck_without_format):
    from_header = run_json("odds", GOAT_DECK, "Sangan")
    from_option = run_json("odds", deck_without_format, "Sangan", "-f", "ygo-goat")
    assert (from_header["format_from"], from_header["notes"]) == ("header", [])
    assert (from_option["format_from"], from_option["notes"]) == ("option", [])


def test_a_deck_that_is_legal_in_the_guess_is_said_to_be(run_json):
    lines = (EXAMPLES / "legal" / "ygo-tcg.txt").read_text().splitlines()
    Path("bare.txt").write_text("\n".join(line for line in lines if "format:" not in line))
    note = run_json("odds", "bare.txt", "handtrap")["notes"][0]
    assert "ygo-tcg is a guess, and the deck is also legal in " in note
