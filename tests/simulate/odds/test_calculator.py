"""The overview of a deck, the comparison of two, and the notes on an answer."""

from pathlib import Path

import pytest

from tests.simulate.odds.support import TAGGED_DECK
from tests.support import unwrapped

UNTAGGED_DECK = "8 Terror Pit\n32 Corile"


def test_the_overview_gives_the_odds_of_each_group(odds):
    [group] = odds(UNTAGGED_DECK, "--group", "big=cost>=6")["groups"]
    assert [round(100 * share, 1) for share in group["odds"]] == [30.6, 43.7, 21.1, 4.6]


def test_the_overview_of_a_deck_without_tags_is_by_kind_of_card(odds):
    names = {group["name"] for group in odds(UNTAGGED_DECK)["groups"]}
    assert {"creature", "shield-trigger"} <= names


def test_two_decks_are_compared(run, run_json):
    Path("a.txt").write_text("40 Other")
    Path("b.txt").write_text("3 Target\n37 Other")
    assert round(run_json("odds", "a.txt", "b.txt", "target")["difference"], 6) == 0.337551
    assert run("odds", "a.txt", "b.txt", "target").stdout.startswith("+33.76 points")


@pytest.mark.parametrize(
    ("arguments", "note"),
    [
        (["--group", "giant=atk>9000"], "matches no card"),
        (["starter", "--effect", "Sangan=draw 2"], "Sangan is not played"),
        ([TAGGED_DECK, "starter", "--sample", 100], "95% interval"),
    ],
)
def test_what_has_no_effect_or_is_not_exact_is_said(run, arguments, note):
    assert note in unwrapped(run("odds", TAGGED_DECK, *arguments).stdout)
