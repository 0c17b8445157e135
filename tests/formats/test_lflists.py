"""`formats import` and `formats export`."""

from pathlib import Path

import pytest

from deckcli.formats import lflist
from tests.decks import ids
from tests.formats.support import write
from tests.support import DAY, rules, ydk

BAGOOSKA = 90590303
BAGOOSKA_OTHER_ARTWORK = 90590304
POT_OF_GREED = 55144522
HARPIES_FEATHER_DUSTER = 18144507


def test_one_imported_ban_list_never_overwrites_another(run):
    write("a.conf", "!A\n1 0\n!a\n2 0\n")
    assert run("formats", "import", "a.conf", "--force").exit_code == 2


def test_an_imported_ban_covers_every_artwork(run, check):
    two_ban_lists = f"""
        #[x]
        !Other
        1 0
        !League
        {BAGOOSKA_OTHER_ARTWORK} 3
        {BAGOOSKA_OTHER_ARTWORK} -1 --Bagooska
        {POT_OF_GREED} 1
    """
    write("a.conf", two_ban_lists)
    assert "--list" in run("formats", "import", "a.conf", "--id", "both").stderr
    assert run("formats", "import", "a.conf", "--list", "league").exit_code == 0
    deck = ydk(main=[POT_OF_GREED, *ids(39)], extra=[BAGOOSKA])
    assert rules(check(deck, "league")) == ["banned"]


def test_export_and_import_round_trip(run, run_json):
    result = run("formats", "export", "ygo-tcg", "--date", DAY, "-o", "tcg.conf")
    assert "cannot express" in result.stderr
    exported = lflist.parse(Path("tcg.conf").read_text())[0]
    assert exported.entries[HARPIES_FEATHER_DUSTER] == 1

    run("formats", "import", "tcg.conf", "--id", "again", "--extends", "ygo-tcg")
    difference = run_json("formats", "diff", "ygo-tcg", "again", "--date", DAY)
    assert difference["cards"] == []
    assert difference["joined"] == []
    assert difference["left"] == []


@pytest.fixture
def numbered_game():
    """A game of five cards, whose format `tin` bans card 1, limits card 2 and leaves out card 5."""
    game = """
        name = "Tin"
        id_name = "number"
        zones.main = {}
    """
    format = """
        copies = 3
        pool = "-name=Outsider"
        zones.main.min = 1
        list = { banned = ["Banned"], limits = { Limited = 1 } }
    """
    cardset = """
        cards = [
          { name = "Banned", id = 1 },
          { name = "Limited", id = 2 },
          { name = "Plain", id = 3 },
          { name = "Two Artworks", ids = [4, 40] },
          { name = "Outsider", id = 5 },
        ]
    """
    write("formats/tin/game.toml", game)
    write("formats/tin/tin.toml", format)
    write("cardsets/tin/core.toml", cardset)


def test_an_export_names_only_the_restricted_cards(run, numbered_game):
    result = run("formats", "export", "tin")
    exported = lflist.parse(result.stdout)[0]
    assert exported.flags == set()
    assert exported.entries == {1: 0, 2: 1}
    assert "--whitelist" in result.stderr


def test_a_whitelist_names_every_card_of_the_pool_and_no_other(run, numbered_game):
    result = run("formats", "export", "tin", "--whitelist")
    exported = lflist.parse(result.stdout)[0]
    assert exported.flags == {"whitelist"}
    assert exported.entries == {1: 0, 2: 1, 3: 3, 4: 3, 40: 3}
    assert "card pool" not in result.stderr


def test_a_whitelist_needs_every_card(run):
    result = run("formats", "export", "ygo-tcg", "--date", DAY, "--whitelist")
    assert result.exit_code == 2
    assert "db sync" in result.stderr
    assert result.stdout == ""
