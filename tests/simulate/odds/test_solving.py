"""When an answer is sampled instead of exact, and how far a sample can be trusted."""

import random

import pytest

from deckcli.decklists import submissions
from deckcli.services.dealing import open_draw_pile
from deckcli.services.odds import OddsRequest, calculate_odds
from deckcli.services.workspace import Workspace
from deckcli.simulate.odds import exact, solving
from tests.simulate.odds.support import GOOD_OPENING, ODDS_OF_GOOD_OPENING, SKETCH, TAGGED_DECK


def test_the_interval_covers_the_exact_odds_about_19_times_in_20():
    workspace = Workspace()
    submission = submissions.from_text("sketch", SKETCH)
    deck = open_draw_pile(workspace, submission, workspace.find_format("ygo-tcg"))
    times_covered = 0
    for seed in range(100):
        result = calculate_odds(workspace, deck, GOOD_OPENING, OddsRequest(samples=2000, seed=seed))
        low, high = result.answer.odds.interval
        if low <= ODDS_OF_GOOD_OPENING <= high:
            times_covered += 1
    assert 88 <= times_covered < 100


def test_a_hard_question_is_sampled_and_says_so(odds):
    dice = random.Random(1)
    deck = ""
    for card in range(30):
        tags = ", ".join(f"t{tag}" for tag in dice.sample(range(12), 4))
        deck += f"2 Card {card} [{tags}]\n"
    condition = " and ".join(f"t{tag}=2..7" for tag in range(12))

    answer = odds(deck, condition, "--turn", "9")
    low, high = answer["interval"]
    assert low < answer["probability"] < high
    assert any("sampled" in note for note in answer["notes"])
    assert odds(deck, condition, "--turn", "9") == answer


@pytest.mark.parametrize(("options", "percent"), [([], 33.7551), (["--effects"], 37.7412)])
def test_exact_waits_for_an_answer_that_would_be_sampled(odds, monkeypatch, options, percent):
    # With no steps to spend, an easy question is as good as a hard one.
    monkeypatch.setattr(exact, "STEP_BUDGET", 0)
    monkeypatch.setattr(solving, "_STEP_BUDGET_WITH_EFFECTS", 0)
    deck = "3 Target\n3 Pot of Desires\n34 Other"
    assert odds(deck, "target", *options)["method"] == "sampled"

    answer = odds(deck, "target", *options, "--exact")
    assert answer["method"] == "exact"
    assert round(100 * answer["probability"], 4) == percent


def test_exact_and_sample_rule_each_other_out(run):
    result = run("odds", TAGGED_DECK, "starter", "--exact", "--sample", 100)
    assert result.exit_code == 2
    assert "--sample and --exact" in result.stderr
