"""The text of a condition, and mistakes in it."""

import pytest

from deckcli.simulate.odds.parsing import parse_condition
from tests.simulate.odds.support import TAGGED_DECK


@pytest.mark.parametrize("text", ["a=1..2", "a=1-2", "1<=a<=2", "0 < a < 3"])
def test_the_ways_to_write_a_range_agree(text):
    count = parse_condition(text)
    assert (count.least, count.most) == (1, 2)
    assert count.place == "hand"
    assert not count.distinct


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["strater"], 'did you mean "starter"?'),
        (['"Ash Blosom & Joyous Spring"'], 'did you mean "Ash Blossom'),
        (['"Exodia the Forbidden One"'], "is not in the Main Deck"),
        (["{atck>1}"], 'did you mean "atk"'),
        (["{text:draw}"], "db sync"),
        (["starter handtrap"], 'needs "and"'),
        (["starter=1 + brick"], 'only ">="'),
        (["shields(starter)"], "deals none"),
        (["starter", "--turn", "40"], "cannot draw 44 cards from a deck of 40"),
        (["{ }"], "empty"),
        (["strng"], 'did you mean "strong"?'),
        (["starter", "brick"], "put quotes"),
        (["hand(brick and deck(starter))"], "cannot be nested"),
        (["(" * 999], "nested"),
    ],
)
def test_a_mistake_is_an_error_and_never_0_percent(run, arguments, message):
    result = run("odds", TAGGED_DECK, *arguments)
    assert result.exit_code == 2
    assert result.stdout == ""
    assert message in result.stderr
