"""`combos` shows what cards lead to, the steps, and the hands that meet a goal."""

from functools import partial
from math import comb
from pathlib import Path

import pytest

from deckcli import api
from deckcli.services import combos as combos_service
from deckcli.services.lines import open_line_finder
from tests.reports.readers import parse_html, text_of
from tests.support import EXAMPLES, unwrapped

ARMY = "Reinforcement of the Army"
PEARL = "Gem-Knight Pearl"
GOAL = f'field("{PEARL}")'
BRANDED = EXAMPLES / "yugioh" / "branded-despia.txt"
HEROES = EXAMPLES / "yugioh" / "heroes.txt"


def write_deck(*lines, format="ygo-tcg"):
    Path("deck.txt").write_text("\n".join([f"# format: {format}", *lines]), encoding="utf-8")
    return "deck.txt"


@pytest.fixture
def deck(home):
    main = ["31 Blue-Eyes White Dragon", "3 Goblindbergh", "3 Battle Ox", f"3 {ARMY}"]
    return write_deck(*main, "Extra", f"1 {PEARL}", "Side", "1 Sangan")


def hand_options(*names):
    return [f"--hand={name}" for name in names]


def test_each_card_is_tried_by_itself_and_starters_come_first(run_json, deck):
    result = run_json("combos", deck)
    first, *others = result["hands"]
    assert first == {
        "cards": [ARMY],
        "reaches": ["Goblindbergh"],
        "reaches_in_end_phase": [],
        "complete": True,
        "starter": True,
    }
    assert [hand["reaches"] for hand in others] == [[], [], []]
    assert result["skipped"] == []


@pytest.mark.parametrize("columns", [60, 80, 120])
@pytest.mark.parametrize("options", [[], ["--all"], ["--to", "Albion the Branded Dragon"]])
def test_the_report_fits_the_terminal(run, monkeypatch, columns, options):
    monkeypatch.setenv("COLUMNS", str(columns))
    longest = max(map(len, run("combos", BRANDED, *options).stdout.splitlines()))
    assert columns - 20 < longest <= columns


def test_all_names_what_the_table_leaves_out(run, run_json, monkeypatch):
    monkeypatch.setenv("COLUMNS", "120")
    reaches = run_json("combos", BRANDED)["hands"][0]["reaches"]
    assert " more\n" in run("combos", BRANDED).stdout
    everything = run("combos", BRANDED, "--all").stdout
    assert " more\n" not in everything.partition("Not played in full")[0]
    assert all(name in everything for name in reaches)


def test_a_search_that_stopped_at_its_budget_is_marked(run, run_json, monkeypatch):
    with_little_effort = partial(open_line_finder, effort=0.005)
    monkeypatch.setattr(combos_service, "open_line_finder", with_little_effort)
    hands = run_json("combos", BRANDED)["hands"]
    stopped = next(hand for hand in hands if hand["reaches"] and not hand["complete"])
    text = run("combos", BRANDED).stdout
    assert f" {len(stopped['reaches'])}+ " in text
    assert "+ marks a search that stopped at its budget" in text


def test_skipped_cards_are_named_with_most_copies_first(run, run_json):
    deck = write_deck("1 Zzz Rare", "36 Battle Ox", "3 Zzz Common")
    skipped = run_json("combos", deck)["skipped"]
    assert [(each["card"], each["copies"]) for each in skipped] == [
        ("Zzz Common", 3),
        ("Zzz Rare", 1),
    ]
    assert "may do more: Zzz Common and Zzz Rare" in unwrapped(run("combos", deck).stdout)


def test_a_hand_reaches_what_its_cards_do_not_alone(run, run_json, deck):
    hand = hand_options("goblindbergh", "Battle Ox")
    [found] = run_json("combos", deck, *hand)["hands"]
    assert (found["cards"], found["reaches"]) == (["Goblindbergh", "Battle Ox"], [PEARL])
    assert "Goblindbergh + Battle Ox leads to 1 card." in run("combos", deck, *hand).stdout


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (hand_options("Sangan"), '"Sangan" is in the Side Deck, not the Main Deck'),
        (hand_options(PEARL), "is in the Extra Deck, not the Main Deck"),
        (hand_options("Batle Ox"), 'no card "Batle Ox"; did you mean "Battle Ox"?'),
        (hand_options(*[ARMY] * 4), f"4 copies of {ARMY}, but the Main Deck has only 3"),
        (hand_options(*[ARMY, "Battle Ox"] * 3), "6 cards, but a player going first has only 5"),
        (["--to", "Sangan"], "is in the Side Deck, not the Main or Extra Deck"),
        (["--to", PEARL, "--goal", GOAL], "rule each other out"),
        (["--goal", "field(Nothing)"], 'no tag or card "Nothing"'),
    ],
)
def test_a_mistake_is_explained(run, deck, options, message):
    result = run("combos", deck, *options)
    assert result.exit_code == 2
    assert message in result.stderr


def test_going_second_makes_the_hand_larger(run_json, deck):
    result = run_json("combos", deck, "--second", *hand_options(*[ARMY, "Battle Ox"] * 3))
    assert result["cards_seen"] == 6


@pytest.mark.parametrize("format", ["dm-open", "ygo-rush"])
def test_a_format_with_no_lines_says_so(run, format):
    result = run("combos", EXAMPLES / "legal" / f"{format}.txt")
    assert result.exit_code == 2
    assert f"no combos can be found in {format}" in result.stderr


def test_a_skill_that_acts_at_the_start_is_shown_once(run, run_json):
    deck = write_deck(
        "3 Dark Magician", "17 Battle Ox", "Skill", "1 Magician's Act", format="ygo-speed"
    )
    skill = run_json("combos", deck)["skill"]
    assert (skill["name"], skill["reaches"]) == ("Magician's Act", ["Dark Magician"])
    text = run("combos", deck).stdout
    assert "Skill: Magician's Act\nWith any hand it leads to: Dark Magician" in text
    assert "Leads to" not in text
    assert "1. Use the Skill Magician's Act" in run("combos", deck, "--to", "Dark Magician").stdout


def test_the_steps_to_a_card(run, run_json, deck):
    options = [*hand_options(ARMY, "Battle Ox"), "--to", PEARL]
    text = run("combos", deck, *options).stdout
    assert "\n2. Normal Summon Goblindbergh.\n" in text
    assert "Must be in the Deck: 1 Goblindbergh" in text
    [hand] = run_json("combos", deck, *options)["hands"]
    assert (len(hand["steps"]), hand["in_deck"], hand["spare_cards"]) == (4, {"Goblindbergh": 1}, 0)
    assert f"No line to {PEARL} was found" in run("combos", deck, "--to", PEARL).stdout


def test_a_goal_gives_the_smallest_hands_and_their_odds_together(run, run_json, deck):
    # Goblindbergh or its searcher, with one more of the nine cards.
    hands_with_one = comb(40, 5) - comb(34, 5)
    expected = (hands_with_one - 6 * comb(31, 4)) / comb(40, 5)
    result = run_json("combos", deck, "--goal", GOAL)
    assert result["probability"] == pytest.approx(expected)
    assert result["bound"] == "exactly"
    assert [len(hand["cards"]) for hand in result["hands"]] == [2] * 5
    assert all(hand["steps"][-1].startswith(f"Xyz Summon {PEARL}") for hand in result["hands"])
    assert run("combos", deck, "--goal", GOAL).stdout.startswith(f"{expected:.4%}  {GOAL}")


def test_the_odds_of_a_goal_are_a_floor_if_a_card_is_skipped(run, run_json):
    deck = write_deck("3 Battle Ox", "37 Zzz")
    goal = ["--goal", 'field("Battle Ox")']
    assert run_json("combos", deck, *goal)["bound"] == "at least"
    assert run("combos", deck, *goal).stdout.startswith("at least 33.7551%")


def test_whether_a_hand_meets_a_goal(run, run_json, deck):
    alone = ["--goal", GOAL, "--hand", "Goblindbergh"]
    result = run_json("combos", deck, *alone)
    assert (result["reached"], result["hands"], result["complete"]) == (False, [], True)
    assert run("combos", deck, *alone).stdout.startswith("No line found")
    assert run("combos", deck, *alone, "--hand", "Battle Ox").stdout.startswith("Yes")


def test_a_hand_does_not_meet_a_goal_that_the_deck_rules_out(run_json, deck):
    goal = 'field("Battle Ox") and deck("Battle Ox")>=3'
    assert not run_json("combos", deck, "--goal", goal, "--hand", "Battle Ox")["reached"]


def test_many_hands_do_not_flood_the_terminal(run, run_json):
    goal = ["--goal", "monster or spell or trap"]
    hands = run_json("combos", HEROES, *goal)["hands"]
    text = run("combos", HEROES, *goal).stdout
    assert f"and {len(hands) - 15} more" in text
    assert len(text.splitlines()) < 110
    assert run("combos", HEROES, *goal, "--all").stdout.count("% of hands)") == len(hands)


@pytest.mark.parametrize("options", [[], ["--goal", GOAL], hand_options(ARMY, "Battle Ox")])
def test_the_web_page_has_the_graph_and_the_steps(run, deck, options):
    page = parse_html(run("combos", deck, *options, "--report", "html").stdout)
    titles = [text_of(title) for title in page.iter("{http://www.w3.org/2000/svg}title")]
    assert f"{ARMY} adds to the hand: Goblindbergh" in titles
    steps = [text_of(item) for item in page.iter("li")]
    assert f"Activate {ARMY}: add Goblindbergh from the Deck to the hand." in steps


def test_a_declared_card_is_played_and_its_name_stays_text(run):
    name = "<script>x</script> & Co"
    Path("cards.csv").write_text(f"name,type\n{name},Spell\n")
    assert run("db", "import", "cards.csv", "-g", "ygo").exit_code == 0
    deck = write_deck(f"3 {name}", "36 Battle Ox", "1 Zzz <img src=x> \x1b[31m")
    Path("deck.odds.toml").write_text(
        f'[[effects."{name}"]]\nwhen = "activated"\n'
        'do = [{ move = 1, of = "is:monster", from = "deck", to = "hand" }]\n'
    )
    html = run("combos", deck, "--report", "html").stdout
    page = parse_html(html)
    assert not [element for element in page.iter() if str(element.tag).endswith("script")]
    assert f"{name} adds to the hand: Battle Ox" in text_of(page)
    assert "\x1b" not in html + run("combos", deck, "--all").stdout


def test_the_api_gives_what_the_command_does(run_json, deck):
    [hand] = api.combos(deck, hand=[ARMY, "Battle Ox"], to=PEARL).hands
    assert [card.name for card in hand.reaches] == ["Goblindbergh", PEARL]
    assert hand.steps[1] == "Normal Summon Goblindbergh."
    by_command = run_json("combos", deck, "--goal", GOAL, "--second")
    result = api.combos(deck, goal=GOAL, second=True)
    assert (result.probability, result.bound) == (by_command["probability"], "exactly")
    with pytest.raises(api.DeckcliError):
        api.combos(deck, to=PEARL, goal=GOAL)


@pytest.mark.parametrize(
    ("options", "is_shortened"),
    [
        ([], False),
        (["--to", "Goblindbergh"], True),
        (["--goal", GOAL], True),
        (["--report", "html"], True),
    ],
)
def test_lines_are_shortened_only_if_shown(run, deck, monkeypatch, options, is_shortened):
    lines = []

    def shortened(finder, line, aim):
        lines.append(line)
        return line

    monkeypatch.setattr("deckcli.simulate.yugioh.lines.finder.LineFinder.shortened", shortened)
    assert run("combos", deck, *options).exit_code == 0
    assert bool(lines) == is_shortened


@pytest.mark.parametrize("report", ["text", "json", "html"])
def test_a_note_says_that_the_users_starters_are_not_those_listed(run, deck, report):
    note = "these starters are found by playing each card"
    group = ["--group", 'starter="Battle Ox"']
    assert note in run("combos", deck, "--report", report, *group).stdout
    assert note not in run("combos", deck, "--report", report).stdout
