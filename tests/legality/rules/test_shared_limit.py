"""Cards that share a limit."""

from pathlib import Path

from tests.decks import lines
from tests.legality.support import only_fault, speed_deck
from tests.support import rules


def test_a_speed_tier_is_one_pool(check):
    assert rules(check(speed_deck("2 Book of Moon\n1 Cosmic Cyclone\n"), "ygo-speed")) == []
    assert rules(check(speed_deck("2 Book of Moon\n2 Cosmic Cyclone\n"), "ygo-speed")) == [
        "shared-limit"
    ]


def test_an_unconfirmed_rule_says_so_and_can_be_turned_off(check):
    text = f"Skill\nTwisted Personality\nMain\n1 Golden Ladybug\n{lines(20, 'ygo-speed')}"
    assert "unconfirmed" in only_fault(check(text, "ygo-speed"))["message"]
    Path("lenient.toml").write_text('extends = "ygo-speed"\nshared_exempt = "is:skill"\n')
    assert rules(check(text, "lenient.toml")) == []
