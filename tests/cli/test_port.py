"""`port`, and the searches that go by a format's list."""

from pathlib import Path

import pytest

from tests.support import EXAMPLES, SHARED, jsonl, sample, ydk

DAY = "2026-08-13"
"""The day of the bundled Genesys list."""
HOUSE = """extends = "ygo-tcg"
zones.main = { min = 5, max = 8 }
rules.points = { kind = "points", max = 10 }
[list]
banned = ["Raigeki"]
limits = { "Effect Veiler" = 1 }
points = { "Sangan" = 5, "Kuriboh" = 5 }
"""
DECK = """# mine\r
Main\r
2 Sangan [starter]  # the plan\r
2 Kuriboh\r
1 Effect Veiler\r
1 Raigeki\r
Side\r
2 Effect Veiler\r
"""
PORT = ("port", "deck.txt", "-f", "house.toml", "--date", DAY)


@pytest.fixture(autouse=True)
def files():
    Path("house.toml").write_text(HOUSE)
    Path("deck.txt").write_bytes(DECK.encode())


def cuts(report):
    return {(cut["zone"], cut["name"]): cut["count"] for cut in report["cuts"]}


def test_side_cards_go_first_and_starters_last(run_json):
    report = run_json(*PORT, "-o", "new.txt")
    assert cuts(report) == {
        ("main", "Raigeki"): 1,
        ("main", "Kuriboh"): 2,
        ("side", "Effect Veiler"): 2,
    }
    assert report["open_slots"][0] == {"zone": "main", "open": 3, "needed": 2}
    assert b"# mine\r\nMain\r\n2 Sangan [starter]  # the plan\r\n" in Path("new.txt").read_bytes()
    assert Path("deck.txt").read_bytes() == DECK.encode()


def test_a_hand_trap_gets_legal_hand_traps(run_json):
    suggestions = run_json(*PORT)["suggestions"]
    (for_veiler,) = [each for each in suggestions if each["replaces"] == ["Effect Veiler"]]
    assert for_veiler["role"] == "handtrap"
    assert "Effect Veiler" not in for_veiler["cards"]


def test_a_kept_card_stays(run_json):
    assert cuts(run_json(*PORT, "--keep", "Kuriboh"))["main", "Sangan"] == 2
    assert cuts(run_json(*PORT, "--keep", "1 Kuriboh"))["main", "Sangan"] == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--keep", "Raigeki"], "cannot keep Raigeki: it is banned"),
        (["--keep", "2 Veiler"], "allows 1 copy, not 2"),
        (["--keep", "Dark Hole"], "the deck does not have it"),
        (["--keep", "Sangan", "--keep", "Kuriboh"], "that makes 20"),
        (["-o", "deck.txt"], "this command reads deck.txt"),
    ],
)
def test_refusals(run, arguments, message):
    result = run(*PORT, *arguments)
    assert (result.exit_code, message in result.stderr) == (2, True), result.stderr
    assert Path("deck.txt").read_bytes() == DECK.encode()


def test_a_bare_ydk_is_checked_in_the_format_that_it_was_ported_to(run, run_json):
    Path("bare.ydk").write_text("#main\n26202165\n#extra\n!side\n")
    run("port", "bare.ydk", "-f", "ygo-goat", "-o", "goat.ydk")
    assert run_json("check", "goat.ydk")["decks"][0]["format"] == "ygo-goat"


def test_the_header_names_the_new_format(run):
    deck = EXAMPLES / "legal" / "ygo-tcg.txt"
    result = run("port", deck, "-f", "ygo-genesys", "--date", DAY, "-o", "-")
    assert "# format: ygo-genesys\n" in result.stdout


@pytest.mark.parametrize("format", ["ygo-tcg", "ygo-genesys", "ygo-edison", "ygo-speed"])
def test_real_lists_lack_only_cards(synced, run_json, format):
    target = ("-f", format, "--date", DAY)
    for deck in sample(jsonl(SHARED / "decks" / "tournament" / "tcg.jsonl")[::100], 2):
        Path("deck.ydk").write_text(ydk(**deck))
        report = run_json("port", "deck.ydk", *target, "-o", "new.ydk")
        for suggestion in report["suggestions"][:1]:
            card = suggestion["cards"][0]
            run_json("add", "new.ydk", card, "--zone", suggestion["zone"], *target)
        for finding in run_json("check", "new.ydk", *target)["decks"][0]["findings"]:
            if finding["severity"] == "error":
                assert (finding["rule"], finding["fix"][:3]) == ("zone-size", "add"), deck["id"]


def test_searching_a_list_and_a_collection(run, run_json):
    def found(*arguments):
        report = run_json("search", *arguments, "-f", "house.toml", "--date", DAY)
        return [card["name"] for card in report["cards"]]

    assert found("points>=5") == ["Kuriboh", "Sangan"]
    assert found("is:banned", "--owned", "deck.txt") == ["Raigeki"]
    assert found("is:limited", "--owned", "deck.txt") == ["Effect Veiler"]
    assert found("--owned", "deck.txt", "--sort", "-owned")[0] == "Effect Veiler"
    assert found("--sort", "-points")[:2] == ["Kuriboh", "Sangan"]
    assert "has no points" in run("search", "points>1", "-f", "ygo-tcg", "--date", DAY).stderr
