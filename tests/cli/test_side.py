"""Side plans: `side`, `--plan` and `tune --side`."""

import shutil
from math import comb
from pathlib import Path

import pytest

from tests.support import EXAMPLES

VEILERS_FOR_EVENLY = ("--out", "3 Effect Veiler", "--in", "3 Evenly Matched")
DECK = Path("deck.txt")
PLANS = Path("deck.side.toml")
SMALL_FORMAT = """
name = "Small"
game = "ygo"
copies = 3
release_dates = false

[zones]
main = { min = 12, max = 12 }
side = { max = 3 }
"""
SMALL_DECK = """# format: small
Main
3 Dark Magician [brick]
3 Mirror Force
3 Raigeki
2 Sangan
1 Celtic Guardian [beater]

Side
2 Celtic Guardian
"""


@pytest.fixture(autouse=True)
def deck():
    shutil.copy(EXAMPLES / "legal" / "ygo-tcg.txt", DECK)


@pytest.fixture
def small_deck():
    Path("formats").mkdir()
    Path("formats/small.toml").write_text(SMALL_FORMAT)
    DECK.write_text(SMALL_DECK)


def edit_deck(old, new):
    assert old in DECK.read_text()
    DECK.write_text(DECK.read_text().replace(old, new))


def odds_of_any(copies, seen, size=40):
    return pytest.approx(1 - comb(size - copies, seen) / comb(size, seen))


def test_a_plan_is_recorded_beside_the_deck_which_stays_as_it_is(run_json):
    before = DECK.read_bytes()
    report = run_json("side", DECK, "Lab", *VEILERS_FOR_EVENLY, "--second")
    assert (report["action"], report["written"]) == ("recorded", [str(PLANS)])
    assert DECK.read_bytes() == before

    guide = run_json("side", DECK)
    [plan] = guide["plans"]
    assert (plan["out"], plan["in"]) == ({"Effect Veiler": 3}, {"Evenly Matched": 3})
    assert (plan["second"], plan["verdict"]) == (True, "legal")
    assert "Evenly Matched" not in guide["unused"]
    assert guide["unused"]["Cosmic Cyclone"] == 3


def test_the_guide_gives_the_odds_after_each_plan(run_json):
    run_json("side", DECK, "Lab", "--out", "3 Swordsoul of Mo Ye", "--in", "3 Evenly Matched")
    guide = run_json("side", DECK)
    assert guide["opening"]["odds"][0]["first"] == odds_of_any(9, seen=5)
    assert guide["plans"][0]["opening"]["odds"][0]["second"] == odds_of_any(6, seen=6)
    assert guide["plans"][0]["notes"][0].endswith("leave them out: Evenly Matched")


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        (["--out", "2 Raigeki", "--in", "2 Evenly Matched"], "Main Deck has only 1 copy"),
        (["--out", "Raigeki", "--out", "Raigeki", "--in", "2 Evenly Matched"], "only 1 copy"),
        (["--out", "Raigeki", "--in", "Sangan"], "the Side Deck has none"),
        (["--out", "Evenly Matched", "--in", "Raigeki"], "that card is in the Side Deck"),
        (["--out", "Raigeki", "--in", "2 Evenly Matched"], "must keep its size"),
        (["--out", "Raigeki", "--in", "Raigeki"], "both out and in"),
        (["--out", "Qqqzzz", "--in", "Xxxjjj"], "Xxxjjj"),
    ],
)
def test_what_is_no_legal_siding_is_refused(run, flags, reason):
    result = run("side", DECK, "Lab", *flags)
    assert (result.exit_code, PLANS.exists()) == (2, False)
    assert reason in result.stderr


def test_a_plan_may_not_leave_the_main_deck_too_small(run):
    edit_deck("3 Evenly Matched", "1 Stardust Dragon")
    result = run("side", DECK, "Lab", "--out", "Raigeki", "--in", "Stardust Dragon")
    assert result.exit_code == 2
    assert "after siding" in result.stderr
    swap = ("--out", "Monk of the Tenyi", "--in", "Stardust Dragon")
    assert run("side", DECK, "Lab", *swap).exit_code == 0


def test_replacing_and_removing_a_plan_leave_the_rest_of_the_file(run, run_json):
    other_plan = '# Ask Kim\n[plans.Burn]  # rare\nout = ["Raigeki"]\nin = ["Cosmic Cyclone"]\n'
    run("side", DECK, "Lab 2.0", *VEILERS_FOR_EVENLY)
    PLANS.write_text(f"{PLANS.read_text()}\n{other_plan}")

    report = run_json("side", DECK, "lab 2.0", "--out", "Raigeki", "--in", "Evenly Matched")
    assert (report["action"], report["plans"][0]["out"]) == ("replaced", {"Raigeki": 1})
    assert PLANS.read_text().endswith(other_plan)
    assert run("side", DECK, "Lab 2.0", "--remove").exit_code == 0
    assert PLANS.read_text() == f"version = 1\n\n{other_plan}"


def test_an_outgrown_plan_is_reported_and_never_applied(run, run_json):
    run("side", DECK, "Lab", *VEILERS_FOR_EVENLY)
    edit_deck("3 Effect Veiler", "2 Effect Veiler\n1 Sangan")
    assert run("side", DECK).exit_code == 1
    [plan] = run_json("side", DECK)["plans"]
    assert (plan["fits"], plan["opening"]) == (False, None)
    for command in ("odds", "hand", "combos", "goldfish"):
        result = run(command, DECK, "--plan", "Lab")
        assert (result.exit_code, result.stdout) == (2, "")
        assert "deck.side.toml:3" in result.stderr
        assert "only 2 copies" in result.stderr


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("version = 2", "newer deckcli"),
        ("[plans.Lab]\nouts = []", 'did you mean "out"'),
        ("[plans.Lab]\nout = 3", "deck.side.toml:2"),
    ],
)
def test_a_bad_file_is_refused_and_kept(run, text, cause):
    PLANS.write_text(text)
    result = run("side", DECK, "Burn", *VEILERS_FOR_EVENLY)
    assert (result.exit_code, PLANS.read_text()) == (2, text)
    assert cause in result.stderr


def test_the_report_never_replaces_the_plans(run):
    assert run("side", DECK, "Lab", *VEILERS_FOR_EVENLY, "-o", PLANS).exit_code == 2
    assert not PLANS.exists()


def test_names_and_notes_stay_text(run):
    run("side", DECK, "<i>Lab", *VEILERS_FOR_EVENLY, "--note", "<script>\x1b[2J")
    page = run("side", DECK, "--report", "html").stdout
    assert "&lt;i&gt;Lab" in page
    assert "<script>" not in page
    assert "\\x1b[2J" in run("side", DECK).stdout


def test_tags_follow_the_cards_and_the_plan_sets_who_goes_first(run, run_json):
    edit_deck("3 Evenly Matched", "3 Evenly Matched [breaker]")
    run("side", DECK, "Lab", *VEILERS_FOR_EVENLY, "--second")
    assert run_json("odds", DECK, "breaker", "--plan", "lab")["probability"] == odds_of_any(7, 6)
    going_first = run_json("odds", DECK, "handtrap", "--plan", "Lab", "--first")
    assert (going_first["probability"], going_first["plan"]) == (odds_of_any(6, 5), "Lab")


def test_a_tag_or_card_that_is_sided_out_has_no_copies(run, run_json):
    bricks = ("--out", "Swordsoul Blackout", "--out", "Swordsoul Sacred Summit")
    run("side", DECK, "Lab", *bricks, "--in", "2 Evenly Matched")
    assert run_json("odds", DECK, "brick=0", "--plan", "Lab")["probability"] == 1
    assert run_json("odds", DECK, '"Swordsoul Blackout"', "--plan", "Lab")["probability"] == 0


def test_a_tag_of_the_side_deck_alone_adds_to_the_role(run, run_json):
    edit_deck("[handtrap]", "")
    edit_deck("3 Cosmic Cyclone", "3 Cosmic Cyclone [handtrap]")
    run("side", DECK, "Lab", "--out", "Raigeki", "--in", "Cosmic Cyclone")
    guide = run_json("side", DECK)
    before = guide["opening"]["handtraps"]
    assert before
    after = guide["plans"][0]["opening"]["handtraps"]
    assert after == [*before, {"name": "Cosmic Cyclone", "count": 1}]


def test_a_copy_with_no_tags_gets_those_of_the_others(run, run_json, small_deck):
    run("side", DECK, "Beat", "--out", "2 Raigeki", "--in", "2 Celtic Guardian")
    odds = run_json("odds", DECK, "beater", "--plan", "Beat")
    assert odds["probability"] == odds_of_any(3, seen=5, size=12)


@pytest.mark.parametrize("command", [["combos"], ["goldfish", "--games", "5", "--turns", "1"]])
def test_a_hand_is_from_the_sided_deck(run, command):
    run("side", DECK, "Lab", *VEILERS_FOR_EVENLY)
    assert run(*command, DECK, "--plan", "Lab", "--hand", "Evenly Matched").exit_code == 0
    assert run(*command, DECK, "--plan", "Lab", "--hand", "Effect Veiler").exit_code == 2


def test_sample_hands_are_from_the_sided_deck(run, run_json):
    run("side", DECK, "Lab", *VEILERS_FOR_EVENLY)
    hands = str(run_json("hand", DECK, "--plan", "Lab", "-n", 30, "--seed", 1)["hands"])
    assert "Evenly Matched" in hands
    assert "Effect Veiler" not in hands


def test_tune_takes_only_what_the_side_deck_has(run_json):
    report = run_json("tune", DECK, '"Evenly Matched" or "Pot of Desires"', "--side")
    assert report["proposals"]
    for proposal in report["proposals"]:
        changes = proposal["changes"]
        assert changes["main"]["in"] == changes["side"]["out"] == {"Evenly Matched": 1}


@pytest.mark.parametrize(
    "how",
    [
        ["beater", "--vary", "beater=1-5"],
        ["--goal", "beater", "--steps", "3", "--games", "1500"],
    ],
)
def test_tune_writes_a_legal_siding(run, run_json, small_deck, how):
    shutil.copy(DECK, "registered.txt")
    run("side", DECK, "Beat", "--out", "Raigeki", "--in", "Celtic Guardian")
    report = run_json("tune", DECK, *how, "--side", "--write")
    assert report["changes"]["main"]["in"] == {"Celtic Guardian": 2}
    assert run("diff", "registered.txt", DECK, "--siding").exit_code == 0
    assert run_json("odds", DECK, "beater")["probability"] == odds_of_any(3, seen=5, size=12)
    assert 'the side plan "Beat" does not fit the deck now' in report["warnings"]


def test_tune_with_side_takes_no_other_cards(run):
    result = run("tune", DECK, "starter", "--side", "--with", "Sangan")
    assert result.exit_code == 2
    assert "only the Side Deck" in result.stderr


def test_a_short_name_is_looked_for_where_the_card_could_move_from(run):
    result = run("side", DECK, "Lab", "--out", "3 imperm", "--in", "3 evenly")
    assert 'took "evenly" to mean "Evenly Matched"' in result.stderr
    assert '"3 Infinite Impermanence"' in PLANS.read_text()


def test_a_fault_that_the_deck_has_already_is_not_the_plans(run_json):
    edit_deck("2 Pot of Desires", "2 Pot of Greed")
    report = run_json("side", DECK, "Lab", "--out", "Pot of Greed", "--in", "Evenly Matched")
    assert (report["plans"][0]["fits"], report["plans"][0]["verdict"]) == (True, "illegal")
    assert "the deck is illegal before siding; `deckcli check` says why" in report["notes"]


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("```toml", "remove the ``` lines"),
        ("version =\N{NO-BREAK SPACE}1", "no-break space"),
        (
            "note = \N{LEFT DOUBLE QUOTATION MARK}Slow\N{RIGHT DOUBLE QUOTATION MARK}",
            "curly quotes",
        ),
    ],
)
def test_a_pasted_file_of_plans_is_refused_with_the_cause(run, line, hint):
    Path("pasted.txt").write_text("# format: ygo-tcg\n40 Sangan\n")
    Path("pasted.side.toml").write_text(f"# Plans\n{line}\n", encoding="utf-8")
    error = run("side", "pasted.txt").stderr
    assert "pasted.side.toml:2" in error
    assert hint in error
