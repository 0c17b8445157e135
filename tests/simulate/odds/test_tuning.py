"""`tune` proposes legal decks, with their true odds."""

from collections import Counter
from pathlib import Path

import pytest

from deckcli import api
from tests.decks import lines
from tests.simulate.odds.support import GOOD_OPENING, SKETCH, TAGGED_DECK
from tests.support import rules, unwrapped

# Its key cards have copy limits of several kinds.
LIMITED_CARDS = """\
1 Harpie's Feather Duster [key]
2 Polymerization [key]
1 Fusion Substitute [key]
1 Sangan [key]
3 Dark Magician [brick]
"""


def apply_changes(deck_text, changes):
    """The text of a Main Deck after a proposal's changes."""
    deck = api.parse_deck(deck_text, "ygo-tcg")
    tags = {entry.card.name: entry.tags for entry in deck.entries}
    before = Counter({card.name: count for card, count in deck.cards("main").items()})
    after = before + Counter(changes["in"]) - Counter(changes["out"])
    assert before.total() == changes["before"]
    assert after.total() == changes["after"]

    changed_text = ""
    for name, count in after.items():
        changed_text += f"{count} {name} [{', '.join(tags.get(name, ()))}]\n"
    return changed_text


@pytest.mark.parametrize("ranges", [[], ["--vary", "key=1-12", "--vary", "brick=1-3"]])
def test_tuning_proposes_only_legal_decks_with_their_true_odds(run_json, check, odds, ranges):
    deck_text = LIMITED_CARDS + lines(32)
    Path("tuned.txt").write_text(deck_text)
    condition = "key and brick=0 and deck(key)>=2"
    proposals = run_json("tune", "tuned.txt", condition, "--top", 4, *ranges)["proposals"]
    assert proposals[0]["gain"] > 0
    for proposal in proposals:
        changed_text = apply_changes(deck_text, proposal["changes"]["main"])
        assert rules(check(changed_text, "ygo-tcg")) == []
        true_odds = odds(changed_text, condition)["probability"]
        assert true_odds == pytest.approx(proposal["probability"])


def test_the_best_ratio_is_the_best(run_json):
    def odds_with(starters):
        text = f"{starters} Starter\n6 Extender\n{32 - starters} Handtrap\n2 Brick"
        return api.odds(api.parse_deck(text, "ygo-tcg"), GOOD_OPENING, "ygo-tcg").probability

    Path("deck.txt").write_text(SKETCH)
    ranges = ["--vary", "starter=5-16", "--vary", "handtrap=5-20", "--size", 40]
    [best] = run_json("tune", "deck.txt", GOOD_OPENING, *ranges, "--top", 1)["proposals"]
    starters = best["counts"]["starter"]
    assert starters == max(range(12, 17), key=odds_with)
    assert best["probability"] == pytest.approx(odds_with(starters))


@pytest.mark.parametrize(
    ("offer", "note"),
    [
        ("Pot of Greed [starter]", "Pot of Greed cannot come in"),
        ("Stardust Dragon [starter]", "Stardust Dragon cannot come in"),
        ("Sangan", "does not ask about Sangan"),
        ("Raigeki [starter]", "keeps the tags"),
    ],
)
def test_an_offer_that_has_no_effect_gets_a_note(run, offer, note):
    assert note in run("tune", TAGGED_DECK, "starter", "--with", offer).stdout


def test_an_offered_card_from_the_side_deck_has_the_offered_tags(run_json):
    Path("deck.txt").write_text(f"{TAGGED_DECK.read_text()}1 Sangan\n")
    [best] = run_json("tune", "deck.txt", "starter", "--with", "Sangan [starter]")["proposals"]
    assert best["changes"]["main"]["in"] == {"Sangan": 1}


def test_a_deck_of_real_cards_is_offered_no_card_that_its_game_lacks(run, synced):
    result = run("tune", TAGGED_DECK, "starter", "--with", "Aqua Hulcus [starter]")
    assert result.exit_code == 2
    assert "no card is named" in result.stderr


def test_moving_a_copy_between_tags_has_its_gain(run_json):
    Path("deck.txt").write_text("5 Aaa [key]\n35 Aaa\n")
    result = run_json("tune", "deck.txt", "key")
    [best] = result["proposals"]
    assert best["gain"] == pytest.approx(best["probability"] - result["probability"])
    assert best["gain"] > 0


def test_a_varied_group_that_matches_nothing_gets_a_note(run_json):
    result = run_json("tune", TAGGED_DECK, "starter", "--vary", "{atk>9000}=0-0")
    assert "{atk>9000} matches no card of the deck" in result["notes"]


def test_the_cuts_that_gain_as_much_are_named(run):
    Path("deck.txt").write_text("9 Starter\n15 Combo Piece\n16 Other\n")
    report = unwrapped(run("tune", "deck.txt", "starter").stdout)
    assert "the best swap gains as much if it cuts Other or Combo Piece" in report
