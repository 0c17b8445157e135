"""`hand` deals sample hands."""

from tests.support import EXAMPLES

DECK = EXAMPLES / "legal" / "dm-open.txt"


def test_a_deal_follows_the_format(run_json):
    [deal] = run_json("hand", DECK, "--seed", 1)["hands"]
    assert len(deal["hand"]) == 5
    assert len(deal["shields"]) == 5
    assert [len(cards) for cards in deal["draws"]] == [0, 1, 1]


def test_hands_repeat_with_a_seed(run_json):
    first = run_json("hand", DECK, "-n", 2, "--seed", 1)
    again = run_json("hand", DECK, "-n", 2, "--seed", 1)
    other = run_json("hand", DECK, "-n", 2, "--seed", 2)
    assert first == again
    assert first["hands"] != other["hands"]


def test_hands_deals_so_many_different_hands(run, run_json):
    deals = run_json("hand", DECK, "--hands", 3, "--seed", 1)["hands"]
    assert len(deals) == 3
    assert len({tuple(deal["hand"]) for deal in deals}) == 3
    assert "Deal 3" in run("hand", DECK, "--hands", 3).stdout
