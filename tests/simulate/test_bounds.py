"""The simulator's work is bounded: it is done in parts, or refused before it begins."""

import gc
import random
from math import comb
from pathlib import Path

import pytest

from deckcli import api
from deckcli.base import limits
from deckcli.simulate.odds import exact, many_decks, sampled_turns, sampling
from tests.simulate.odds.support import GOOD_OPENING, SKETCH, assert_sample_agrees
from tests.support import sample

SINGLE_CARDS = "".join(f"1 Card{number} [t{number}]\n" for number in range(50))
EIGHT_TERMS = "t0+t1+t2+t3+t4+t5+t6+t7"
FILES = {
    "sketch.txt": SKETCH,
    "singles.txt": SINGLE_CARDS,
    "large.txt": "1000 Aaa\n1000 Bbb\n",
    "huge.txt": "9999 Aaa\n" * 11,
    "open.toml": 'extends = "ygo-tcg"\nzones.main = { min = 40, max = 9999 }\n',
    "many.toml": "[questions]\n" + "".join(f'q{number} = "aaa"\n' for number in range(1001)),
    "late.toml": "[questions]\n" + "".join(f'q{number} = "aaa"\n' for number in range(101)),
}


def random_pairs(count):
    dice = random.Random(2)
    pairs = [dice.sample(range(50), 2) for _ in range(count)]
    return " or ".join(f"(t{first} and t{second})" for first, second in pairs)


@pytest.fixture(autouse=True)
def files():
    for name, text in FILES.items():
        Path(name).write_text(text)


WIDE_RANGES = ["--vary=starter=0-", "--vary=brick=0-"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    sample(
        [
            (["hand", "huge.txt"], "up to 100,000 cards"),
            (["hand", "large.txt", "--hands", 10_000, "--turns", 999], "1,000,000 cards"),
            (["odds", "sketch.txt", "starter", "--sample", 10**13], "hands can be sampled"),
            (["odds", "singles.txt", " or ".join([EIGHT_TERMS] * 80)], "20,000 counts"),
            (["odds", "large.txt", "--questions", "many.toml"], "1,001 questions"),
            (["odds", "large.txt", "--questions", "late.toml", "--turn", 999], "turns in all"),
            (["tune", "singles.txt", random_pairs(24)], "too complex"),
            (["tune", "sketch.txt", "starter", "--size", 0], "none of these sizes"),
            (["tune", "sketch.txt", "starter", "-f", "open.toml", *WIDE_RANGES], "ratios"),
            (
                ["tune", "sketch.txt", "starter", "-f", "open.toml", WIDE_RANGES[0]],
                "at 9,960 sizes",
            ),
            (
                ["tune", "large.txt", "aaa", "-f", "open.toml", "--size=2000", "--turn=300"],
                "earlier",
            ),
        ],
        5,
    ),
)
def test_what_is_beyond_a_limit_is_refused(run, arguments, message):
    result = run(*arguments)
    assert result.exit_code == 2
    assert message in result.stderr


@pytest.mark.parametrize("options", [[], ["--exact"]])
def test_a_chain_of_a_thousand_draw_cards_has_an_exact_answer(run_json, options):
    Path("chain.txt").write_text("999 Up\n1 Win\n")
    answer = run_json("odds", "chain.txt", "Win", "--effect", "Up=draw 1", *options)
    assert answer["method"] == "exact"
    assert answer["probability"] == pytest.approx(1)


@pytest.mark.parametrize("options", [[], ["--effect", "Other=draw 1, once"]])
def test_exact_stops_at_the_memory_limit(run, monkeypatch, options):
    monkeypatch.setattr(limits, "EXACT_ODDS_BYTES", 1000)
    result = run("odds", "sketch.txt", GOOD_OPENING, "--exact", *options)
    assert result.exit_code == 2
    assert "leave out --exact" in result.stderr


def test_the_exact_solver_leaves_nothing_for_the_collector(run_json):
    """The command line runs without one, and `tune` solves thousands of decks."""
    gc.disable()
    try:
        run_json("odds", "sketch.txt", GOOD_OPENING)
        assert not any(isinstance(thing, exact._Simplifier) for thing in gc.get_objects())
    finally:
        gc.enable()


def test_testing_a_batch_in_parts_changes_no_seeded_result(run_json, monkeypatch):
    arguments = ["odds", "sketch.txt", GOOD_OPENING, "--sample", 500]
    whole = run_json(*arguments)
    monkeypatch.setattr(sampled_turns, "_MOST_BYTES_OF_TOTALS", 400)
    assert run_json(*arguments) == whole


@pytest.mark.parametrize("effects", [False, True])
def test_the_sampling_of_deep_hands_agrees_with_the_exact_odds(monkeypatch, effects):
    monkeypatch.setattr(sampling, "_DEEPEST_QUICK_SHUFFLE", 0)
    Path("shields.toml").write_text('extends = "ygo-tcg"\nsetup.shields = 3')
    deck = api.parse_deck("4 Aaa\n3 Bbb\n2 Upstart Goblin\n11 Other", "shields.toml")
    condition = "aaa and shields(bbb)=0 and deck(aaa)>=2"
    sampled = api.odds(deck, condition, effects=effects, sample=10_000)
    assert_sample_agrees(api.odds(deck, condition, effects=effects), sampled)


def test_a_late_turn_of_a_huge_deck_is_exact(run_json):
    Path("deck.txt").write_text("3 Aaa\n1500 Other\n")
    answer = run_json("odds", "deck.txt", "aaa", "--turn", 999)
    assert answer["probability"] == pytest.approx(1 - comb(500, 3) / comb(1503, 3))
    assert len(answer["turns"]) == 999


def test_ranges_are_narrowed_to_the_largest_deck(run_json):
    wide = ["--vary=starter=0-9999", "--vary=handtrap=0-9999"]
    result = run_json("tune", "sketch.txt", "starter and handtrap", *wide)
    assert result["ratios"] == 61 * 61


@pytest.mark.parametrize("condition", [GOOD_OPENING, "starter and deck(brick)>=2"])
def test_batches_of_ratios_change_no_result(run_json, monkeypatch, condition):
    arguments = ["tune", "sketch.txt", condition, "--vary=starter=5-12", "--vary=brick=1-4"]
    whole = run_json(*arguments)
    monkeypatch.setattr(many_decks, "_MOST_CELLS_IN_A_BATCH", 500)
    assert run_json(*arguments) == whole


@pytest.mark.parametrize("options", [[], ["--vary=starter=5-12"]])
def test_tune_says_when_it_stops_looking_for_legal_changes(run_json, monkeypatch, options):
    monkeypatch.setattr(limits, "DECKS_CHECKED_BY_TUNE", 2)
    Path("deck.txt").write_text(f"{SKETCH}3 Pot of Greed\n")
    result = run_json("tune", "deck.txt", "starter", "--keep", "Pot of Greed", *options)
    assert "were not checked" in result["notes"][-1]
