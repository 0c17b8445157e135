"""Copies of a card, and bans."""

import pytest

from tests.decks import ids, lines
from tests.legality.support import only_fault
from tests.support import rules, ydk


def test_copies_on_two_lines_add_up(check):
    fault = only_fault(check("2 Sangan\n2 Sangan\n" + lines(36), "ygo-tcg"))
    assert (fault["rule"], fault["lines"], fault["fix"]) == ("copy-limit", [1, 2], "remove 1 copy")


def test_copies_in_main_and_side_add_up(check):
    fault = only_fault(check(f"Side\n1 Sangan\nMain\n3 Sangan\n{lines(37)}", "ygo-tcg"))
    assert fault["message"] == "4 copies of Sangan (1 in Side, 3 in Main); the limit is 3"
    assert fault["lines"] == [2, 4]


def test_artworks_are_one_card(check):
    fault = only_fault(check(ydk([18144506, 18144507, *ids(38)]), "ygo-tcg"))
    assert (fault["rule"], fault["cards"]) == ("copy-limit", ["Harpie's Feather Duster"])


def test_a_refusal_says_which_list_applied(check):
    deck = check("1 Monster Reborn\n" + lines(39, "ygo-edison"), "ygo-tcg", "2010-06-01")
    assert only_fault(deck)["message"].endswith("banned on the list of 2010-03-01")


@pytest.mark.parametrize(("copies", "expected"), [(1, []), (2, ["copy-limit"])])
def test_traditional_limits_forbidden_cards(check, copies, expected):
    assert rules(check(f"{copies} Pot of Greed\n" + lines(39), "ygo-traditional")) == expected
