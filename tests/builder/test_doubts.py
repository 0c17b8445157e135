"""Commands that give no verdict tell of a decklist's doubts, and write no guess as a fact."""

from pathlib import Path

import pytest

from tests.decklists.test_layout import deck_text
from tests.support import DAY


def write(sketch, name="deck.txt"):
    Path(name).write_text(deck_text(sketch))
    return name


@pytest.mark.parametrize("sketch", ["{m38}||{m15}", "Pot of Greed|Main|{m40}"])
def test_fmt_keeps_the_layout_that_carries_a_doubt(run, sketch):
    assert "but it may be" in run("fmt", write(sketch)).stderr
    assert run("check", "deck.txt", "--date", DAY).exit_code == 3


def test_convert_refuses_a_doubt_that_decides_and_warns_of_any_other(run):
    refused = run("convert", write("{m38}||{m15}"), "--to", "ydk")
    assert (refused.exit_code, refused.stdout) == (2, "")
    assert "deck.txt:15" in refused.stderr
    converted = run("convert", write("{m40}||{m15}"), "--to", "ydk")
    assert converted.exit_code == 0
    assert "may be the Side Deck" in converted.stderr


def test_convert_says_that_the_count_of_a_strange_line_is_a_guess(run):
    assert "Zzyzx is a guess" in run("convert", write("Sangan|Raigeki|Zzyzx")).stderr


def test_an_edit_writes_no_side_heading_below_a_possible_side_deck(run):
    result = run("add", write("{m38}||{m15}"), "Sangan", "--zone", "side")
    assert result.exit_code == 2
    assert "Side" not in Path("deck.txt").read_text()


def test_an_edit_keeps_the_number_of_a_label_right(run):
    run("remove", write("Engine (25)|{m22}|3 Sangan|Non-Engine (16)|{m16}"), "1 Sangan")
    assert Path("deck.txt").read_text().startswith("Engine (24)\n")


def test_the_only_line_can_be_moved(run):
    run("move", write("1 Sangan"), "Sangan", "side")
    assert Path("deck.txt").read_text() == "Side\n1 Sangan\n"


def test_a_label_is_not_dealt_and_a_doubt_is_told(run):
    labelled = write("Engine (24)|{m21}|3 Sangan|Non-Engine (16)|{m16}")
    assert "5 of 40 cards" in run("odds", labelled, "Sangan").stdout
    assert "may be the Side Deck" in run("stats", write("{m40}||{m15}")).stdout


def test_a_siding_that_depends_on_a_doubt_is_unverified(run):
    registered = write("{m40}||{m15}")
    sided = write("{m40}|Side|{m15}", "sided.txt")
    assert run("diff", "--siding", registered, sided, "--date", DAY).exit_code == 3
