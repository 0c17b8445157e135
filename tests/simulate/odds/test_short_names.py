"""Nicknames and parts of names in conditions and goals."""

from pathlib import Path

import pytest

from deckcli import api

BOLMETEUS = "Bolmeteus Steel Dragon"
TOOK_BOLMETEUS = f'took "bolmeteus" to mean "{BOLMETEUS}"'
FEW_GAMES = ["--turn", 7, "--games", 200]


def write_deck(*lines, name="deck.txt", format="dm-open"):
    Path(name).write_text("\n".join([f"# format: {format}", *lines, ""]))
    return name


@pytest.fixture
def control():
    return write_deck(f"3 {BOLMETEUS}", "17 Aqua Hulcus", "4 Aqua Surfer", "16 Crimson Hammer")


@pytest.mark.parametrize(
    ("command", "figure"),
    [
        (["odds", "deck.txt", "{}", "--turn", 7], "probability"),
        (["tune", "deck.txt", "{}"], "probability"),
        (["tune", "deck.txt", "--goal", "cast({})", *FEW_GAMES], "probability"),
        (["goldfish", "deck.txt", "--goal", "cast({})", *FEW_GAMES], "turns"),
    ],
)
def test_a_part_of_a_name_gives_the_figures_of_the_whole_name(command, figure, control, run_json):
    short = run_json(*(str(word).format("bolmeteus") for word in command))
    whole = run_json(*(str(word).format(f'"{BOLMETEUS}"') for word in command))
    assert short[figure] == whole[figure]
    assert short["notes"] == [TOOK_BOLMETEUS, *whole["notes"]]


def test_the_library_warns_of_the_card_that_it_took(control):
    with pytest.warns(UserWarning, match=TOOK_BOLMETEUS):
        api.odds(control, "bolmeteus")


def test_a_nickname_is_taken(run):
    write_deck("3 Mystical Space Typhoon", "37 Sangan", format="ygo-tcg")
    assert 'to mean "Mystical Space Typhoon"' in run("odds", "deck.txt", "MST").stderr


def test_a_part_of_two_names_is_refused(control, run):
    result = run("odds", control, "aqua")
    assert result.exit_code == 2
    assert "fits several cards:\n  Aqua Hulcus\n  Aqua Surfer" in result.stderr


def test_a_part_means_one_card_in_two_decks(run):
    write_deck("40 Aqua Hulcus", name="a.txt")
    write_deck("40 Aqua Surfer", name="b.txt")
    assert "fits several cards" in run("odds", "a.txt", "b.txt", "aqua").stderr
    result = run("odds", "a.txt", "b.txt", "surfer")
    assert 'a.txt has no "Aqua Surfer"' in result.stdout


def test_a_card_of_the_deck_comes_before_one_that_is_offered(run):
    write_deck("4 Aqua Hulcus", "36 Crimson Hammer")
    offer = ["--with", "Aqua Surfer"]
    assert 'to mean "Aqua Hulcus"' in run("tune", "deck.txt", "aqua", *offer).stderr
    assert 'to mean "Aqua Surfer"' in run("tune", "deck.txt", "surfer", *offer).stderr


def test_a_tag_comes_before_a_part_of_a_name(run_json):
    write_deck(f"3 {BOLMETEUS}", "37 Aqua Hulcus [bolmeteus]")
    report = run_json("odds", "deck.txt", "bolmeteus")
    assert (report["probability"], report["notes"]) == (1, [])


def test_a_tag_of_the_side_deck_is_no_part_of_a_name(run):
    write_deck("40 Mystical Space Typhoon", "Side", "1 Sangan [space]", format="ygo-tcg")
    assert 'no tag or card "space"' in run("odds", "deck.txt", "space").stderr


@pytest.mark.parametrize("word", ["win", "mana", "starter"])
def test_a_word_of_play_or_a_role_is_no_part_of_a_name(word, run):
    write_deck("20 Windy Manatee", "20 Starters Orders", format="ygo-tcg")
    assert run("odds", "deck.txt", word).exit_code == 2


@pytest.mark.parametrize("condition", ["boss", "boss and creature"])
def test_an_odds_file_needs_whole_names(condition, control, run):
    Path("odds.toml").write_text('[questions.boss]\ncondition = "bolmeteus"\n')
    assert 'no tag or card "bolmeteus"' in run("odds", control, condition).stderr
