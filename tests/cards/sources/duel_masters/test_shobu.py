"""The faults of the Duel Masters file, in the made-up one and in the real one."""

from datetime import date

import pytest

from tests.cards.sources.stored import catalogue, matching_keys


@pytest.fixture
def dm(synced):
    """The real cards."""
    return catalogue("dm")


def test_garbled_text_is_mended_and_sound_text_left(made_up_catalogues):
    card = made_up_catalogues["dm"].card("Überkettle — Boiling")
    assert card.fields["text"] == "Café rules apply."
    assert card.fields["power"] == 3000


def test_the_real_text_is_mended(dm):
    cards = [dm.card(key) for key in matching_keys(dm, "cost>=0")]
    assert len(cards) == 1152
    for card in cards:
        words = card.name + card.value_text("text")
        assert "Ã" not in words
        assert "â€" not in words
    assert dm.get("Überdragon Zaschack")
    assert dm.find("Uberdragon Jabaha").keys == ["Überdragon Jabaha"]


def test_costs_and_powers(dm):
    costs = {
        "Boomerang Comet": 6,
        "Sieg Balicula, the Intense": 3,
        "Kip Chippotto": 3,
        "Kipo's Contraption": 6,
    }
    assert {name: dm.card(name).fields["cost"] for name in costs} == costs
    assert dm.card("Bolshack Dragon").fields["power"] == 6000


def test_the_file_is_dated_by_the_yugioh_ban_lists_beside_it(dm):
    assert dm.as_of == date(2026, 8, 22)
