"""Each kind of fault that other deck tools have shipped, with its right answer."""

import pytest

from tests.decks import lines
from tests.legality.support import only_fault
from tests.support import EXAMPLES, rules


@pytest.mark.parametrize(
    ("text", "size", "expected"),
    [
        ("2 Polymerization\n2 Fusion Substitute\n", 36, ["copy-limit"]),
        ("3 Dark Magician\n3 Dark Magician Girl\n", 34, []),
        ("1 Ritual Sanctuary\n", 39, []),
        ("1 Pot of Greed\n", 39, ["banned"]),
        ("", 39, ["zone-size"]),
        ("", 60, []),
        ("4 No Such Card Anywhere\n", 36, ["copy-limit", "unknown-card"]),
        ("1 No Such Card Anywhere\n", 60, ["unknown-card"]),
        ("Extra\nMain\n1 No Such Card Anywhere\n", 60, ["unknown-card", "zone-size"]),
        ("1 No Such Card Anywhere\n", 38, ["unknown-card", "zone-size"]),
        ("7 Colred Fish\n", 39, ["unknown-card"]),
        ("Extra\nMain\n1 Stardust Dragon\n", 39, ["wrong-zone"]),
        ("Extra\n1 Sangan\nMain\n", 40, ["wrong-zone"]),
        ("Side\n1 Sangan\n1 Stardust Dragon\nMain\n", 40, []),
    ],
)
def test_tcg(check, text, size, expected):
    assert rules(check(text + lines(size), "ygo-tcg")) == expected


def test_every_fault_is_reported(check):
    deck = check("Extra\n1 Sangan\nMain\n1 Pot of Greed\n4 Dark Magician\n", "ygo-tcg")
    assert rules(deck) == ["banned", "copy-limit", "wrong-zone", "zone-size"]


def test_a_guessed_format_names_those_that_the_deck_is_legal_in(check):
    deck = check("1 Pot of Greed\n" + lines(39))
    assert (deck["format"], deck["format_from"]) == ("ygo-tcg", "guess")
    assert "ygo-traditional" in deck["legal_in"]


@pytest.mark.parametrize("folder", ["legal", "starters", "yugioh", "duel-masters"])
def test_the_examples_are_legal_offline(run_json, folder):
    decks = run_json("check", EXAMPLES / folder, "--date", "2026-08-20")["decks"]
    assert {deck["verdict"] for deck in decks} == {"legal"}


def test_each_illegal_example_shows_one_fault(run_json):
    decks = run_json("check", EXAMPLES / "illegal", "--date", "2026-08-20")["decks"]
    assert {only_fault(deck)["severity"] for deck in decks} == {"error"}


def test_every_format_has_a_legal_example(run_json):
    assert {found["id"] for found in run_json("formats")["formats"]} == {
        p.stem for p in (EXAMPLES / "legal").glob("*.txt")
    }
