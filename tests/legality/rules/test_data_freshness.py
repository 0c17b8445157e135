"""Missing, old and announced ban lists."""

from pathlib import Path

import pytest

from tests.decks import lines
from tests.support import rules


@pytest.mark.parametrize("date", ["2012-06-01", "2004-01-01", "2025-01-01"])
def test_an_older_list_never_stands_in(check, date):
    deck = check(lines(40, where="released<=2003"), "ygo-tcg", date)
    assert (deck["verdict"], rules(deck), deck["list_date"]) == ("unverified", ["no-list"], None)


def test_a_list_long_unconfirmed_gets_a_note(check):
    def noted(date):
        return "old-data" in [
            finding["rule"] for finding in check(lines(40), "ygo-tcg", date)["findings"]
        ]

    assert (noted("2026-08-01"), noted("2036-01-01")) == (False, True)


def test_an_announced_list_gets_a_note(check):
    Path("formats/ygo/lists/tcg").mkdir(parents=True)
    listed = 'effective = 2099-01-01\nuntil = 2099-01-01\nsource = "test"\nbanned = ["Sangan"]\n'
    Path("formats/ygo/lists/tcg/2099-01-01.toml").write_text(listed)
    deck = check("1 Sangan\n" + lines(39), "ygo-tcg")
    assert deck["verdict"] == "legal"
    assert [f["cards"] for f in deck["findings"] if f["rule"] == "upcoming-list"] == [["Sangan"]]
