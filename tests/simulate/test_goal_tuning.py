"""`tune --goal`, on a model in which a card wins from the turn of its cost."""

from pathlib import Path

import numpy as np
import pytest

from deckcli import api
from deckcli.base import cores
from deckcli.base.errors import DeckcliError
from tests.simulate.fake_model import FakeGames, FakeModel, use_fake_model
from tests.support import EXAMPLES

pytestmark = pytest.mark.usefixtures("fake_model")

DEAR_CARDS = [
    "Corile",
    "Terror Pit",
    "Aqua Hulcus",
    "Aqua Surfer",
    "Bronze-Arm Tribe",
    "Natural Snare",
    "Holy Awe",
    "Bolshack Dragon",
    "Energy Stream",
]
DECK = "# format: dm-01-12\n4 Torcon [cheap]\n" + "".join(f"4 {name}\n" for name in DEAR_CARDS)
WIN_ON_TURN_2 = ["--goal", "won", "--turn", 2]


@pytest.fixture(autouse=True)
def deck():
    Path("deck.txt").write_text(DECK)


@pytest.fixture
def tune(run_json):
    return lambda *arguments: run_json("tune", "deck.txt", *arguments)


def cards(result, direction):
    return {name for each in result["proposals"] for name in each["changes"]["main"][direction]}


def cost_of(name):
    return api.search(f'name="{name}"', game="dm").cards[0].number("cost")


def test_it_finds_the_few_swaps_that_help_among_many(tune):
    result = tune(*WIN_ON_TURN_2, "--from", "civ:fire")
    assert result["candidates"] > 12
    assert len(result["proposals"]) == 8
    assert max(cost_of(name) for name in cards(result, "in")) == 2
    assert "Torcon" not in cards(result, "out")
    # Six cards are seen, so a fifth cheap card takes the chance from 49.25% to 57.71%.
    for proposal in result["proposals"]:
        low, high = proposal["gain_interval"]
        assert low < proposal["gain"] < high
        assert proposal["gain"] == pytest.approx(0.0846, abs=0.025)
        assert proposal["interval"][0] < proposal["probability"] < proposal["interval"][1]
        assert proposal["probability"] - proposal["gain"] == pytest.approx(result["probability"])


def test_a_gain_that_is_luck_is_not_proposed_or_written(tune, monkeypatch):
    class CoinGames(FakeGames):
        """Every deck meets its goal in half of its games, and in others than any other deck."""

        def play_turn(self):
            names = " ".join(card.name for card in self._pile.cards())
            coins = np.random.default_rng([self._shuffles.luck, *names.encode()])
            return {"goal": coins.random(self._games) < 0.5}

    monkeypatch.setattr(FakeModel, "start_games", lambda model, deal: CoinGames(model, deal))
    result = tune("--goal", "won", "--turn", 1, "--from", "civ:fire", "--write")
    assert (result["proposals"], result["written"]) == ([], [])
    assert Path("deck.txt").read_text() == DECK


def test_a_win_needs_a_turn(run):
    result = run("tune", EXAMPLES / "starters" / "dm-fire.txt", "--goal", "won")
    assert result.exit_code == 2
    assert "--turn 4" in result.stderr


def test_the_same_seed_gives_the_same_swaps_on_any_number_of_cores(tune, monkeypatch):
    def result_on(count, seed=0):
        monkeypatch.setattr(cores, "usable_cores", lambda: count)
        return tune(*WIN_ON_TURN_2, "--from", "civ:fire", "--games", 700, "--seed", seed)

    assert result_on(1) == result_on(2)
    assert result_on(1)["proposals"] != result_on(1, seed=1)["proposals"]


def test_the_goal_counts_the_cards_that_come_in(tune):
    result = tune("--goal", "{cost=1} or cheap", "--from", "cost>6", "--with", "Emeral [cheap]")
    assert cards(result, "in") == {"Emeral"}
    result = tune("--goal", "{cost=1}", "--from", "civ:fire")
    assert {cost_of(name) for name in cards(result, "in")} == {1}


def test_steps_go_on_from_the_best_up_to_the_copy_limit(tune):
    result = tune(*WIN_ON_TURN_2, "--with", "Emeral", "--steps", 6)
    assert len(result["steps"]) == 4
    best = result["proposals"][0]
    assert best["changes"]["main"]["in"] == {"Emeral": 4}
    assert best["gain"] == pytest.approx(0.7639 - 0.4925, abs=0.03)


def test_only_owned_copies_come_in(tune):
    Path("mine.txt").write_text("2 Emeral\n4 Bolshack Dragon\n1 Comet Missile\n1 Made Up Name\n")
    result = tune(*WIN_ON_TURN_2, "--owned", "mine.txt", "--from", "civ:water", "--steps", 3)
    assert result["proposals"][0]["changes"]["main"]["in"] == {"Emeral": 2}
    assert any("Made Up Name" in note for note in result["notes"])


def test_with_no_pool_the_decks_own_cards_come_in_and_kept_ones_stay(tune):
    Path("deck.txt").write_text(DECK.replace("4 Torcon [cheap]", "3 Torcon\n1 Burst Shot"))
    result = tune(*WIN_ON_TURN_2, "--keep", "{cost<6}", "--keep", "Torcon")
    assert not result["proposals"]
    result = tune(*WIN_ON_TURN_2, "--keep", "{civ:water}")
    assert cards(result, "in") == {"Torcon"}
    assert cards(result, "out").isdisjoint(["Corile", "Aqua Hulcus", "Aqua Surfer"])


def test_an_illegal_deck_gets_only_swaps_that_make_it_legal(tune):
    Path("deck.txt").write_text(DECK.replace("4 Corile", "5 Corile").replace("4 Holy", "3 Holy"))
    assert cards(tune(*WIN_ON_TURN_2, "--from", "civ:fire"), "out") == {"Corile"}


def test_write_makes_the_change_which_holds_on_another_seed(tune, run_json):
    Path("old.txt").write_text(DECK)
    result = tune(*WIN_ON_TURN_2, "--with", "Emeral [new]", "--steps", 2, "--write")
    assert result["written"] == ["deck.txt"]
    assert result["deck"]["verdict"] == "legal"
    assert "2 Emeral [new]" in " ".join(Path("deck.txt").read_text().split())
    compared = run_json("goldfish", "old.txt", "deck.txt", "--turns", 2, "--seed", 9)["comparison"]
    assert compared["better"] == "B"
    gain = result["proposals"][0]["gain"]
    assert compared["by_last_turn"]["difference"] == pytest.approx(gain, abs=0.03)


def test_a_file_that_changes_meanwhile_is_left_alone(run, monkeypatch):
    def load_and_edit(deck):
        Path("deck.txt").write_text("40 Corile")
        return FakeModel(deck)

    use_fake_model(monkeypatch, load_and_edit)
    result = run("tune", "deck.txt", *WIN_ON_TURN_2, "--with", "Emeral", "--write")
    assert result.exit_code == 2
    assert "the best change was: +1 Emeral" in result.stderr
    assert Path("deck.txt").read_text() == "40 Corile"


def test_a_card_that_cannot_be_played_does_not_stop_the_rest(tune, monkeypatch):
    def refuse_emeral(deck):
        if any(card.name == "Emeral" for card in deck.pile.cards()):
            raise DeckcliError("Emeral has no cost")
        return FakeModel(deck)

    use_fake_model(monkeypatch, refuse_emeral)
    result = tune(*WIN_ON_TURN_2, "--with", "Emeral", "--with", "Comet Missile")
    assert cards(result, "in") == {"Comet Missile"}
    assert "some swaps could not be played: Emeral has no cost" in result["notes"]


def test_a_card_with_unplayed_text_comes_in_with_a_warning_and_never_goes_out(run, tune):
    Path("mine.csv").write_text(
        "name,type,civilization,cost,text\n"
        "Tin Riddle,Creature,Fire,1,Frobnicate the moon.\n"
        "Tin Enigma,Creature,Fire,9,Frobnicate the sun.\n"
    )
    run("db", "import", "mine.csv", "--game", "dm")
    Path("deck.txt").write_text(DECK.replace("dm-01-12", "dm-open").replace("Corile", "Tin Enigma"))
    kept = ["--keep", "{cost<9 cost>1}"]
    assert not tune(*WIN_ON_TURN_2, "--with", "Tin Riddle", *kept)["proposals"]
    result = run("tune", "deck.txt", *WIN_ON_TURN_2, "--with", "Tin Riddle")
    assert "warning: some text of Tin Riddle is not played" in result.stderr


def test_a_condition_that_needs_games_is_a_goal_in_the_api_too():
    by_condition = api.tune("deck.txt", "won", turn=2, offer="Emeral")
    assert (
        by_condition.proposals == api.tune("deck.txt", goal="won", turn=2, offer="Emeral").proposals
    )
    assert by_condition.proposals[0].changes["Emeral"] == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "give a condition, or --goal"),
        (["cheap", "--goal", "won"], "not both"),
        (["cheap", "--write"], "--write needs --goal"),
        (["--goal", "won", "--vary", "cheap=1-4"], "--vary and --size"),
        (["--goal", "won", "--plays", 1], "--plays does not apply"),
        (["--goal", "won", "--turn", 251], "up to 250 turns"),
        (["--goal", "won", "--from", "cost>99"], "0 cards that may be in a Main Deck"),
        (["--goal", "won", "--from", "costt>1"], "did you mean"),
        (["--goal", "won", "--owned", "missing.txt"], "missing.txt"),
        (["--goal", "won", "--with", "Zzyzx [cheap]"], 'no card is named "Zzyzx"'),
        (["--goal", "won", "--write", "-o", "deck.txt"], "write the output elsewhere"),
    ],
)
def test_a_request_that_cannot_be_met_says_why(run, arguments, message):
    result = run("tune", "deck.txt", *arguments)
    assert result.exit_code == 2
    assert message in result.stderr
    assert Path("deck.txt").read_text() == DECK
