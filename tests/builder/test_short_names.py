"""Nicknames and parts of names: taken in commands, and only suggested in decklists."""

from pathlib import Path

import pytest

from deckcli import api
from deckcli.cards.catalogue.nicknames import is_part_of, nickname_files
from deckcli.formats.played_cards import played_names
from deckcli.services.workspace import Workspace

ASH = "Ash Blossom & Joyous Spring"


def write_deck(*lines, format="ygo-tcg"):
    path = Path("deck.txt")
    path.write_text("\n".join([f"# format: {format}", *lines, ""]))
    return path


def write_nicknames(text, root=Path()):
    path = root / "cardsets" / "ygo" / "names" / "nicknames.toml"
    path.parent.mkdir(parents=True)
    path.write_text(f"[nicknames]\n{text}\n")


@pytest.mark.parametrize(
    ("text", "fits"),
    [("blue eyes", True), ("blueeyes", True), ("white drag", True), ("blue dragon", True)]
    + [(text, False) for text in ("dragon blue", "lue", "bl", "", "*")],
)
def test_a_part_begins_words_in_order(text, fits):
    assert is_part_of(text, "Blue-Eyes White Dragon") == fits


def test_add_says_which_card_it_took(run_json):
    deck = write_deck()
    report = run_json("add", "deck.txt", "3 ash blossom [handtrap]")
    assert f"3 {ASH}  [handtrap]" in deck.read_text()
    assert report["notes"][0].startswith(f'took "ash blossom" to mean "{ASH}"')


def test_the_library_warns_of_the_card_that_it_took():
    with pytest.warns(UserWarning, match='took "MST" to mean "Mystical Space Typhoon"'):
        api.add(write_deck(), "MST")


def test_a_blank_file_gets_the_game_of_a_nickname(run, synced):
    Path("deck.txt").touch()
    run("add", "deck.txt", "3 Imperm")
    assert "3 Infinite Impermanence" in Path("deck.txt").read_text()


def test_the_deck_comes_before_the_format(run):
    deck = write_deck("2 Pot of Desires")
    assert "Pot of Desires" in run("add", "deck.txt", "pot").stderr
    assert "3 Pot of Desires" in deck.read_text()


def test_a_whole_name_is_never_part_of_another(run):
    deck = write_deck("1 Dark Magician Girl")
    assert run("remove", "deck.txt", "Dark Magician").exit_code == 2
    assert "1 Dark Magician Girl" in deck.read_text()


def test_the_name_of_a_rush_duel_card_gives_way_to_a_card_of_the_deck(run, synced):
    deck = write_deck("3 Book of Eclipse", "37 Dark Magician")
    assert run("combos", "deck.txt", "--hand", "eclipse").exit_code == 0
    assert run("remove", "deck.txt", "eclipse").exit_code == 0
    assert "2 Book of Eclipse" in deck.read_text()


def test_any_other_whole_name_holds_outside_the_format(run, synced):
    write_deck("1 Cyber Dragon Core", format="ygo-goat")
    assert run("remove", "deck.txt", "Cyber Dragon").exit_code == 2


def test_all_bad_names_are_reported_and_nothing_changes(run):
    deck = write_deck("1 Pot of Desires", "1 Pot of Duality")
    before = deck.read_text()
    result = run("add", "deck.txt", "pot", "MST", "zzzq")
    assert result.exit_code == 2
    assert '"pot" fits several cards' in result.stderr
    assert '"zzzq"' in result.stderr
    assert deck.read_text() == before


def test_a_nickname_outside_the_format_is_not_taken(run, synced):
    write_deck(format="ygo-goat")
    assert "fits no card of ygo-goat" in run("add", "deck.txt", "Imperm").stderr


def test_a_hand_and_kept_cards_take_short_names(run):
    write_deck(f"3 {ASH}", "37 Dark Magician", "Side", "1 Effect Veiler")
    result = run("combos", "deck.txt", "--hand", "ash", "--hand", "veiler", "--hand", "zzzq")
    assert f'took "ash" to mean "{ASH}"' in result.stderr
    assert '"veiler" is in the Side Deck' in result.stderr
    assert '"zzzq"' in result.stderr
    assert f'"ash" to mean "{ASH}"' in run("tune", "deck.txt", "monster", "--keep", "ash").stderr


@pytest.mark.parametrize(
    ("nickname", "name"),
    [
        ("Ash", ASH),
        ("Ash Blosom", ASH),
        ("Imperm", "Infinite Impermanence"),
        ("MST", "Mystical Space Typhoon"),
        ("Ogre", "Ghost Ogre & Snow Rabbit"),
        ("Nib", "Nibiru, the Primal Being"),
    ],
)
def test_a_decklist_only_gets_a_suggestion(check, synced, nickname, name):
    deck = check(f"3 {nickname}\n1 Sangan", "ygo-tcg")
    [finding] = [each for each in deck["findings"] if each["rule"] == "unknown-card"]
    assert finding["suggestions"][0] == name


def test_own_nicknames_win(run_json, home):
    write_nicknames('Ash = "Sangan"\nCritter = "Sangan"', home)
    write_nicknames('Critter = "Dark Hole"')
    assert run_json("card", "ash")["cards"][0]["name"] == "Sangan"
    assert run_json("card", "critter")["cards"][0]["name"] == "Dark Hole"


@pytest.mark.parametrize("line", ['Ash = "Zzzq"', "Ash = 3", "Ash = ", '"!" = "Sangan"'])
def test_a_broken_file_of_nicknames_is_reported_but_stops_no_check(run, line):
    write_nicknames(line)
    write_deck("3 Ash", "1 Sangan")
    assert "nicknames.toml:2: " in run("card", "ash").stderr
    assert run("check", "deck.txt").exit_code == 1


def test_the_bundled_names_are_cards_and_no_nickname_is_one(synced):
    workspace = Workspace()
    for game_id in ("ygo", "dm"):
        catalogue = workspace.catalogues[game_id]
        [document] = nickname_files(game_id)
        nicknames = document.data["nicknames"]
        names = list(nicknames.values())
        for format in workspace.formats.of_game(catalogue.game):
            names.extend(played_names(format))
        assert [name for name in names if not catalogue.find_name(name).keys] == []
        assert [name for name in nicknames if catalogue.find_loosely(name).keys] == []


def test_search_puts_played_cards_first_and_other_formats_last(run, run_json, synced):
    table = run("search", "pot of", "-f", "ygo-goat", "-n", "1").stdout
    assert "Pot of Greed" in table
    cards = run_json("search", "pot of", "-f", "ygo-goat", "-n", "0", "--sort", "played")["cards"]
    assert cards[0]["name"] == "Pot of Greed"
    assert cards[-1]["status"] != cards[1]["status"]


def test_an_error_speaks_of_the_right_game(run, synced):
    write_deck()
    assert "is a card of Duel Masters, not of Yu-Gi-Oh!" in run("add", "deck.txt", "Corile").stderr
    error = run("search", "foo:bar is:synchro").stderr
    assert "Yu-Gi-Oh!" in error
    assert "Duel Masters" not in error
    assert run("search", "dragon", "--sort", "lv").exit_code == 0
