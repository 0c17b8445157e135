"""Roles in `odds`, `tune` and `hand`, on real cards with no tags."""

import subprocess
import sys
from math import comb
from pathlib import Path

import pytest

from deckcli import api
from tests.support import EXAMPLES

VANILLAS = [
    "Battle Ox", "Beaver Warrior", "Mystical Elf", "Dark Magician", "Feral Imp", "Silver Fang",
    "Baby Dragon", "Summoned Skull", "Curse of Dragon", "Mammoth Graveyard", "Hitotsu-Me Giant",
    "Ryu-Kishin", "Rude Kaiser",
]  # fmt: skip
UNLIMITED_BONFIRE = "2024-03-01"
ENGINE = "3 Bonfire\n1 Flame Viper\n3 Effect Veiler\n"


def write_deck(lines=ENGINE, side="", format="ygo-tcg", size=40, filler=VANILLAS):
    missing = size - sum(int(line.split()[0]) for line in lines.splitlines())
    for name in filler:
        copies = min(3, missing)
        missing -= copies
        if copies:
            lines += f"{copies} {name}\n"
    Path("deck.txt").write_text(f"# format: {format}\nMain\n{lines}{side}")
    return "deck.txt"


def none_of(copies, dealt=5, size=40):
    return comb(size - copies, dealt) / comb(size, dealt)


def counted(cards):
    return {card["name"]: card["count"] for card in cards}


def test_the_opening_of_a_bare_list(synced, run, run_json):
    deck = write_deck()
    opening = run_json("odds", deck)["opening"]
    assert counted(opening["starters"]) == {"Bonfire": 3}
    assert counted(opening["handtraps"]) == {"Effect Veiler": 3}
    one, two, with_hand_trap, none = opening["odds"]
    assert one["first"] == pytest.approx(1 - none_of(3))
    assert one["second"] == pytest.approx(1 - none_of(3, dealt=6))
    assert two["first"] == pytest.approx(1 - none_of(3) - 3 * comb(37, 4) / comb(40, 5))
    assert with_hand_trap["first"] == pytest.approx(1 - 2 * none_of(3) + none_of(6))
    assert none["first"] == pytest.approx(none_of(3))
    assert {odds["bound"] for odds in opening["odds"]} == {"exactly"}

    text = run("odds", deck).stdout
    assert text.index("a starter") < text.index("3 Bonfire") < text.index("monster")
    assert "at least" not in text
    assert "3 Bonfire" in run("odds", deck, "--report", "html").stdout
    assert api.opening(deck).one_starter.first == one["first"]


def test_a_card_that_is_not_understood_makes_the_figures_bounds(synced, run, run_json):
    deck = write_deck(ENGINE + "2 Unheard-Of Moth\n")
    opening = run_json("odds", deck)["opening"]
    assert [odds["bound"] for odds in opening["odds"]] == ["at least"] * 3 + ["at most"]
    assert opening["skipped"] == [{"card": "Unheard-Of Moth"}]
    assert "at least 33.8%" in run("odds", deck).stdout
    assert any("leave cards out" in note for note in run_json("odds", deck, "starter")["notes"])


def test_a_deck_with_no_hand_traps_has_no_row_for_them(synced, run):
    text = run("odds", write_deck("3 Bonfire\n1 Flame Viper\n")).stdout
    assert "two starters" in text
    assert "and a hand trap" not in text


def test_a_skill_that_starts_every_hand(synced, run, run_json):
    lines = "3 Dark Magician\n"
    others = [name for name in VANILLAS if name != "Dark Magician"]
    deck = write_deck(lines, "Skill\nMagician's Act\n", "ygo-speed", size=20, filler=others)
    opening = run_json("odds", deck)["opening"]
    assert opening["starts_every_hand"] == "Magician's Act"
    assert opening["starters"] == []
    text = run("odds", deck).stdout
    assert text.index("Magician's Act starts it") < text.index("plus a starter")
    assert "no starter" not in text


@pytest.mark.parametrize("name", ["ygo-rush.txt", "dm-open.txt", "ygo-tcg.txt"])
def test_decks_that_keep_the_plain_overview(run_json, name):
    overview = run_json("odds", EXAMPLES / "legal" / name)
    assert overview["opening"] is None
    assert overview["groups"]


def test_a_players_own_starters_give_an_opening_in_any_game(run_json):
    deck = EXAMPLES / "legal" / "dm-open.txt"
    overview = run_json("odds", deck, "--group", "starter=cost<=2")
    assert overview["opening"]["odds"][0]["first"] == pytest.approx(
        1 - overview["groups"][0]["odds"][0]
    )


def test_other_tags_leave_the_opening_to_an_option(synced, run_json):
    deck = write_deck(ENGINE.replace("Viper", "Viper [brick]"))
    assert run_json("odds", deck)["opening"] is None
    assert counted(run_json("odds", deck, "--opening")["opening"]["starters"]) == {"Bonfire": 3}


@pytest.mark.parametrize(
    ("condition", "options", "copies", "note"),
    [
        ("starter", [], 3, "counted as starter: 3 Bonfire"),
        ("searcher", [], 3, "counted as searcher: 3 Bonfire"),
        ("hand-trap", [], 3, "counted as handtrap: 3 Effect Veiler"),
        ("breaker", [], 0, "counted as breaker: no card"),
        ("{is:handtrap or is:searcher}", [], 6, "counted as is:handtrap: 3 Effect Veiler"),
        ("starter", ["--group", "starter=Viper"], 1, None),
        (
            "starter",
            ["--group", "starter=is:starter or Viper"],
            4,
            "counted as is:starter: 3 Bonfire",
        ),
    ],
)
def test_roles_as_terms(synced, run_json, condition, options, copies, note):
    answer = run_json("odds", write_deck(), condition, *options)
    assert answer["probability"] == pytest.approx(1 - none_of(copies))
    assert note in answer["notes"] if note else not answer["notes"]


def test_a_tag_replaces_the_role(synced, run_json):
    deck = write_deck(ENGINE.replace("Viper", "Viper [Starter]"))
    assert run_json("odds", deck, "starter")["probability"] == pytest.approx(5 / 40)


def test_tune_gives_swapped_in_cards_their_roles_and_keeps_what_starters_find(synced, run_json):
    deck = write_deck(ENGINE + "1 Celtic Guardian\n", side="Side\n1 Reinforcement of the Army\n")
    result = api.tune(
        deck, "starter", keep="handtrap", offer="Sangan [starter]", date=UNLIMITED_BONFIRE
    )
    assert result.probability == pytest.approx(1 - none_of(3))
    # The one copy of Reinforcement of the Army that is allowed is in the Side Deck.
    assert [list(proposal.cards_in) for proposal in result.proposals] == [["Sangan"]]
    may_go = {*result.proposals[0].cards_out, *result.proposals[0].alike}
    assert "Battle Ox" in may_go
    assert not may_go & {"Flame Viper", "Effect Veiler"}

    deck = write_deck(ENGINE + "1 Celtic Guardian\n")
    offer = "Reinforcement of the Army"
    result = api.tune(
        deck,
        "starter",
        offer=offer,
        vary={"starter": (3, 4)},
        size=(40, 40),
        date=UNLIMITED_BONFIRE,
    )
    assert result.proposals[0].cards_in == {offer: 1}
    assert result.proposals[0].probability == pytest.approx(1 - none_of(4))


def test_hand_shows_roles_and_groups(synced, run, run_json):
    deck = write_deck()
    Path("deck.odds.toml").write_text('[groups]\nfiery = ["Bonfire"]\nbreaker = "Viper"\n')
    roles = run_json("hand", deck)["roles"]
    assert roles["Bonfire"] == ["starter", "searcher", "fiery"]
    assert roles["Flame Viper"] == ["breaker"]
    assert roles["Battle Ox"] == []
    assert "starter, searcher, fiery" in run("hand", deck, "--turns", 36).stdout


@pytest.mark.parametrize("odds_file", ["[groups", '[groups]\nfiery = ["Bonfier"]'])
def test_a_broken_odds_file_does_not_stop_hand(run, odds_file):
    Path("deck.odds.toml").write_text(odds_file)
    result = run("hand", write_deck("3 Effect Veiler\n"))
    assert result.exit_code == 0
    assert "shown: " in result.stdout


@pytest.mark.parametrize(
    "arguments",
    [
        ["odds", str(EXAMPLES / "legal" / "ygo-tcg.txt"), "starter and handtrap"],
        ["odds", str(EXAMPLES / "legal" / "ygo-tcg.txt")],
        ["search", "is:tuner"],
    ],
)
def test_a_command_that_needs_no_role_loads_none(run, arguments):
    run(*arguments)  # warms the cache
    code = (
        "import sys; from deckcli.cli import cli; "
        f"cli({arguments!r}, standalone_mode=False); "
        "sys.exit(' '.join(name for name in sys.modules if 'role' in name) or 0)"
    )
    result = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize(
    ("condition", "bound"),
    [
        ("starter", "at least"),
        ("starter + handtrap", "at least"),
        ("starter=0", "at most"),
        ("not starter>=2", "at most"),
        ("starter=1", "about"),
        ("deck(starter)>=3", "at least"),
        ("Bonfire", "exactly"),
        ("starter>=0", "exactly"),
    ],
)
def test_a_role_that_may_leave_cards_out_bounds_the_odds(synced, run, run_json, condition, bound):
    deck = write_deck(ENGINE + "3 Common Novelty\n")
    assert run_json("odds", deck, condition)["bound"] == bound
    assert run_json("tune", deck, condition)["bound"] == bound
    assert api.odds(deck, condition).bound == bound
    assert run("odds", deck, condition).stdout.startswith(bound) == (bound != "exactly")


@pytest.mark.parametrize(
    ("group", "bound"),
    [
        ("mine=Bonfire", "exactly"),
        ("mine=is:starter", "at least"),
        ("mine=-is:starter", "at most"),
        ("mine=is:starter is:spell", "exactly"),
    ],
)
def test_a_group_is_as_sure_as_the_role_that_it_is_built_on(synced, run_json, group, bound):
    deck = write_deck(ENGINE + "3 Stargazer Magician\n")
    assert run_json("odds", deck, "mine>=3", "--group", group)["bound"] == bound
