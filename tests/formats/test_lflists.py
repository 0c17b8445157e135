"""`formats import` and `formats export`."""

import tomllib
from pathlib import Path

import pytest

from deckcli.base.errors import UnreadableError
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


def imported(run, text, *options):
    """The format file that a list becomes, and what was said on stderr."""
    result = run("formats", "import", write("a.conf", text), "-o", "-", *options)
    return tomllib.loads(result.stdout), result.stderr


def test_the_exact_name_wins(run):
    text = "!Club+\n1 0\n!club\n2 0\n!Club\n3 0\n!Cup 1.0\n4 0\n"
    for name in ("Club", "club", "Club+"):
        assert imported(run, text, "--list", name)[0]["name"] == name
    assert imported(run, text, "--list", "CLUB+")[0]["name"] == "Club+"
    assert imported(run, text, "--list", "cup-1-0")[0]["name"] == "Cup 1.0"
    assert "exact name" in imported(run, text, "--list", "CLUB")[1]


@pytest.mark.parametrize(
    "lines",
    [
        f"$genesys 60\n{POT_OF_GREED} $genesys 25 -- Pot of Greed",
        f"$genesys 60\n{POT_OF_GREED} 25",
        f"{POT_OF_GREED}\t$Genesys\t25\n$GENESYS 60 # the cap",
        f"$club 60\n{POT_OF_GREED} $club 25",
    ],
)
def test_points_and_their_cap(run, lines):
    format, _ = imported(run, f"!Club\n{lines}\n")
    assert format["list"] == {"points": {"Pot of Greed": 25}}
    assert format["rules"] == {"points": {"kind": "points", "max": 60}}


def test_beside_marked_points_a_plain_number_is_copies(run):
    format, _ = imported(run, f"!A\n$genesys 0\n{POT_OF_GREED} 0\n{BAGOOSKA} $genesys 2\n")
    assert format["list"]["banned"] == ["Pot of Greed"]
    assert list(format["list"]["points"].values()) == [2]
    assert format["rules"]["points"]["max"] == 0


def test_doubtful_points_get_a_warning(run):
    assert "read as points" in imported(run, f"!A\n$genesys 9\n{POT_OF_GREED} 0\n")[1]
    assert "limit nothing" in imported(run, f"!A\n{POT_OF_GREED} $club 5\n")[1]


@pytest.mark.parametrize(
    "line",
    [
        "$genesys fifty",
        "$genesys 7",
        "$other 5",
        "$other",
        "$whitelist 2",
        "2 20",
        "2 1 $genesys 5",
    ],
)
def test_no_directive_is_dropped(line):
    with pytest.raises(UnreadableError) as error:
        lflist.parse(f"!A\n$genesys 50\n1 $genesys 5\n{line}\n")
    assert error.value.line == 4


def test_an_export_with_points_has_the_cap_and_a_warning(run, numbered_game):
    format = """
        name = "Two\\nlines\\u001b[0m"
        extends = "tin"
        list.points = { Plain = 7 }
        rules.budget = { kind = "points", max = 30 }
    """
    result = run("formats", "export", write("pointed.toml", format))
    assert result.stdout.endswith("!Two lines\\u001b[0m\n$genesys 30\n3 7 --Plain\n")
    assert "read these points as copy limits" in result.stderr
    assert "budget" not in result.stderr
