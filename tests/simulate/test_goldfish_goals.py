"""`goldfish --goal`, and the sentence that compares two decks, on a model that only draws."""

from pathlib import Path

import pytest

from deckcli import api
from deckcli.simulate.play_comparison import Lead
from deckcli.simulate.play_results import Estimate
from tests.simulate.fake_model import FakeModel, use_fake_model
from tests.simulate.goldfishing import column

pytestmark = pytest.mark.usefixtures("fake_model")

DECK = "4 Torcon [cheap]\n4 Aqua Hulcus [cheap, blue]\n32 Corile [blue]\n"
YUGIOH_DECK = "# format: ygo-tcg\n40 Battle Ox\nExtra\n1 Gem-Knight Pearl\n"


@pytest.mark.parametrize(
    "condition",
    [
        "Torcon",
        "cheap + cheap + blue",
        "not (Torcon or cheap>=2)",
        "distinct(cheap)>=2 or shields({cost=2})=1..2",
        "deck(Torcon)=4 and {cost>9}=0",
        "{cost>9}",
    ],
)
def test_a_goal_means_what_it_means_to_odds(play, run_json, condition):
    result = play(DECK, "--goal", condition, "--turns", 1, "--games", 10_000)
    exact = run_json("odds", "deck.txt", condition)["probability"]
    assert result["turns"][0]["goal"] == pytest.approx(exact, abs=0.02)


def test_the_last_turn_is_named_as_in_odds_and_tune(play):
    assert len(play(DECK, "--goal", "Torcon", "--turn", 2)["turns"]) == 2


def test_won_is_a_term(play):
    result = play(DECK, "--goal", "won")
    assert column(result, "goal") == column(result, "won")
    assert result["policy"] == "race"
    assert column(play("40 Torcon", "--goal", "Torcon and not won"), "goal") == [1, 1, 1, 1]
    assert column(play("40 Torcon", "--goal", "Torcon and won"), "goal") == [0, 1, 1, 1]


def test_a_tag_named_won_is_still_a_tag(play):
    assert column(play("40 Corile [won]", "--goal", "won"), "goal") == [1, 1, 1, 1]


def test_a_goal_may_be_a_question_with_its_groups_turn_and_side(play):
    Path("deck.odds.toml").write_text(
        '[groups]\nall = "cost>0"\n'
        '[questions]\nfull = { condition = "all>=7", turn = 2, second = true }'
    )
    result = play(DECK, "--goal", "full")
    assert result["goal"] == "all>=7"
    assert column(result, "goal") == [0, 1]
    assert column(play(DECK, "--goal", "full", "--first", "--turns", 3), "goal") == [0, 0, 1]


def test_the_model_gets_the_declared_effects_and_the_extra_deck_cards(play, monkeypatch):
    decks = []
    use_fake_model(monkeypatch, lambda deck: decks.append(deck) or FakeModel(deck))
    Path("deck.odds.toml").write_text(
        '[[effects."Battle Ox"]]\nwhen = "normal summoned"\ndo = [{ draw = 1 }]'
    )
    play(YUGIOH_DECK, "--goal", 'field("Gem-Knight Pearl")')
    [deck] = decks
    assert [card.name for card in deck.goal.cards] == ["Gem-Knight Pearl"]
    assert deck.library.effects_of(deck.pile.stacks[0].card).source == "declared"


def test_the_report_gives_the_chance_and_the_misses(play, run):
    result = play(DECK, "--goal", "Torcon")
    share = result["turns"][-1]["goal"]
    [miss] = result["misses"]
    assert (miss["reason"], miss["share"]) == ("not drawn", pytest.approx(1 - share))
    text = run("goldfish", "deck.txt", "--goal", "Torcon", "--games", 300).stdout
    assert text.splitlines()[3] == result["summary"]
    assert f"by turn 4 in {share:.1%} of games" in result["summary"]
    assert text.count("Why the goal was missed") == 1


def test_the_api_takes_a_goal_and_a_hand():
    deck = api.parse_deck(DECK)
    assert api.goldfish(deck, goal="x", groups={"x": "cost=2"}).misses["not drawn"].mean > 0.3
    assert api.goldfish(deck, goal="Torcon", hand="Torcon").turns[0]["goal"].mean == 1


@pytest.mark.parametrize(
    ("deck", "goal", "message"),
    [
        (DECK, 'cast("Burst Shot")', '"Burst Shot" is not in the deck'),
        (DECK, "won>=2", "cannot be counted"),
        (DECK, "field(won)", "cannot be counted"),
        (DECK, "won + Torcon", "cannot be counted"),
        (DECK, "", "is needed here"),
        (DECK + "1 Torcon", "cheap", "the same tags: Torcon"),
        (YUGIOH_DECK, 'mana("Battle Ox")', "needs turns with mana, and Yu-Gi-Oh! has none"),
        (YUGIOH_DECK, 'shields("Battle Ox")', "this format deals none"),
    ],
)
def test_a_goal_that_cannot_be_played_says_why(run, deck, goal, message):
    result = run("goldfish", "-", "--goal", goal, input=deck)
    assert result.exit_code == 2
    assert message in result.stderr


class TestComparison:
    @pytest.fixture
    def compare(self, run_json):
        def compare(first, second, *arguments):
            Path("a.txt").write_text(first)
            Path("b.txt").write_text(second)
            return run_json("goldfish", "a.txt", "b.txt", *arguments)

        return compare

    def test_the_goal_decides_and_one_deck_may_lack_its_card(self, compare):
        result = compare("40 Corile", "40 Torcon", "--goal", "Corile")
        assert result["comparison"]["better"] == "A"
        assert result["comparison"]["by_last_turn"]["difference"] == -1
        assert result["summary"].startswith(
            "A (a.txt) is better: it meets the goal by turn 4 in 100.0% of games against 0.0%"
        )

    def test_of_two_decks_that_always_win_the_faster_is_better(self, compare):
        result = compare("40 Corile", "40 Torcon", "--turns", 8)
        assert result["summary"] == (
            "B (b.txt) is better: it wins 3.00 +/-0.00 turns sooner on average, "
            "and by turn 2 in 100.0% of games against 0.0%."
        )

    def test_a_faster_deck_that_fails_more_often_is_not_called_better(self, compare):
        result = compare("40 Corile", "8 Torcon\n32 Terror Pit", "--turns", 5)
        assert result["comparison"]["better"] is None
        assert "B (b.txt) wins" in result["summary"]
        assert "sooner on average (a miss counts as turn 6)" in result["summary"]
        assert "but A (a.txt) wins by turn 5 in 100.0%" in result["summary"]

    def test_a_difference_within_its_margin_is_not_a_lead(self, compare):
        result = compare("2 Torcon\n38 Corile", "2 Emeral\n38 Terror Pit")
        assert result["comparison"]["by_last_turn"]["difference"] != 0
        assert result["summary"].startswith("Neither deck is clearly better")

    def test_a_few_games_that_agree_prove_nothing(self):
        assert Lead.of_difference(Estimate(1, 1, 1), games=3).leader is None
        assert Lead.of_difference(Estimate(1, 1, 1), games=30).leader == "B"
