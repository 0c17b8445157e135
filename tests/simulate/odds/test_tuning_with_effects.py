"""Whatever `tune` says of a changed deck, `odds` must say of that deck too."""

from collections import Counter
from pathlib import Path

import pytest

from deckcli.simulate.odds import played_tuning

VIPER = '"Flame Viper"'


def text_of(cards):
    return "".join(f"{copies} {name}\n" for name, copies in cards.items() if copies)


def changed(cards, proposal):
    cards = Counter(cards)
    cards.update(proposal["changes"]["main"]["in"])
    cards.subtract(proposal["changes"]["main"]["out"])
    return text_of(cards)


@pytest.fixture
def tune(run_json):
    def tune(cards, *arguments):
        Path("tuned.txt").write_text(text_of(cards))
        return run_json("tune", "tuned.txt", *arguments, "-f", "ygo-tcg", "--date", "2024-03-01")

    return tune


@pytest.mark.parametrize(
    "options",
    [
        ["--with", "Bonfire"],
        ["--with", "Bonfire", "--vary", "Bonfire=0-3", "--vary", "Flame Viper=0-2", "--size", "40"],
    ],
)
@pytest.mark.parametrize("upstarts", [0, 1])
def test_each_proposal_has_the_odds_of_its_deck(tune, odds, options, upstarts):
    cards = {"Flame Viper": 1, "Upstart Goblin": upstarts, "Blank": 39 - upstarts}
    result = tune(cards, VIPER, "--effects", *options)
    assert "Bonfire" in result["effects"]
    assert any("Bonfire" in each["changes"]["main"]["in"] for each in result["proposals"])
    for proposal in result["proposals"]:
        answer = odds(changed(cards, proposal), VIPER, "--effects")
        assert proposal["probability"] == pytest.approx(answer["probability"])


def test_the_field_implies_effects_and_the_card_to_summon_stays(tune):
    tytannial = "Tytannial, Princess of Camellias"
    result = tune({"Lonefire Blossom": 2, tytannial: 1, "Blank": 37}, f'field("{tytannial}")')
    assert result["proposals"][0]["changes"]["main"]["in"] == {"Lonefire Blossom": 1}
    assert round(100 * result["proposals"][0]["probability"], 4) == 30.2071
    assert all(tytannial not in each["changes"]["main"]["out"] for each in result["proposals"])


def test_a_hard_deck_is_sampled_and_only_its_likeliest_swaps_are_tried(tune, odds, monkeypatch):
    monkeypatch.setattr(played_tuning, "_STEPS_TO_STAY_EXACT", 0)
    monkeypatch.setattr(played_tuning, "_STEPS_TO_TRY_EVERY_SWAP", 0)
    cards = {"Flame Viper": 3, "Bonfire": 1, "Upstart Goblin": 1, "Blank": 35}
    best = tune(cards, VIPER, "--effects")["proposals"][0]
    assert best["changes"]["main"]["in"] == {"Bonfire": 1}
    low, high = best["interval"]
    truth = odds(changed(cards, best), VIPER, "--effects")["probability"]
    assert abs(truth - best["probability"]) < high - low


def test_fewer_starters_leave_the_starter_that_another_finds(tune, odds):
    Path("odds.toml").write_text(
        """[[effects."Flame Viper"]]
        when = "normal summoned"
        do = [{ move = 1, of = 'name="Battle Ox"', from = "deck", to = "hand" }]"""
    )
    cards = {"Bonfire": 3, "Flame Viper": 3, "Battle Ox": 1, "Blank": 33}
    result = tune(cards, "starter", "--vary", "starter=0-6", "--size", "40")
    assert len(result["proposals"]) > 3
    for proposal in result["proposals"]:
        answer = odds(changed(cards, proposal), "starter")
        assert proposal["probability"] == pytest.approx(answer["probability"])


def test_the_card_that_a_new_starter_finds_stays(tune):
    cards = {"Flame Viper": 1, "Blank": 39}
    best = tune(cards, "starter", "--with", "Bonfire")["proposals"][0]
    assert (best["changes"]["main"]["out"], best["alike"]) == ({"Blank": 1}, [])


def test_the_notes_give_the_true_causes(synced, run_json):
    Path("tuned.txt").write_text("1 Bonfire\n3 Flame Viper\n36 Blank")
    options = ["--vary", "Bonfire=0-3", "--size", "40", "-f", "ygo-tcg", "--date", "2026-06-01"]
    result = run_json("tune", "tuned.txt", VIPER, "--effects", *options)
    notes = result["notes"]
    assert "Bonfire cannot go above 1 copy: Bonfire is limited to 1 copy in ygo-tcg" in notes
    assert "a changed deck may have lines that were not looked for" in notes
    assert result["complete"]
    assert not any("could not try" in note for note in notes)
