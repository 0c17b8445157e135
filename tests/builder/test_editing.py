"""`new`, `add`, `remove` and `move`."""

import os
from pathlib import Path

import pytest

from tests.decks import lines

DECK = Path("deck.txt")


@pytest.fixture
def edit(run):
    def edit(text, command, *arguments):
        DECK.write_text(text, encoding="utf-8")
        result = run(command, DECK, "-f", "ygo-tcg", *arguments)
        assert result.exit_code == 0, result.stderr
        return DECK.read_text(encoding="utf-8")

    return edit


@pytest.mark.parametrize(
    ("before", "arguments", "after"),
    [
        ("# mine\n1 sangan  # keep\n", ["add", "2 Sangan"], "# mine\n3 sangan  # keep\n"),
        ("- Sangan x1\n", ["add", "2", "Raigeki"], "- Sangan x1\n- Raigeki x2\n"),
        ("1 Sangan", ["add", "Stardust Dragon"], "1 Sangan\n\nExtra\n1 Stardust Dragon\n"),
        (
            "Main\nExtra\nSide\n",
            ["add", "Sangan [a]", "--side"],
            "Main\nExtra\nSide\n1 Sangan  [a]\n",
        ),
        ("", ["add", "7 Colored Fish"], "Main\n1 7 Colored Fish\n"),
        ("7 Colored Fish\n", ["add", "7 Colored Fish"], "2 7 Colored Fish\n"),
        ("Sangan\nSangan\n", ["add", "Sangan"], "Sangan\nSangan\nSangan\n"),
        (
            "Monsters (1)\n1x Sangan\nSpells (1)\n1x Raigeki\n",
            ["add", "2 Kuriboh"],
            "Monsters (3)\n1x Sangan\n2x Kuriboh\nSpells (1)\n1x Raigeki\n",
        ),
        ("3 Sangan\n1 Raigeki\n", ["remove", "2 Sangan"], "1 Sangan\n1 Raigeki\n"),
        ("1 Sangan # weak\n1 Raigeki\n", ["remove", "Sangan"], "# weak (Sangan)\n1 Raigeki\n"),
        ("2 Sangan\nSide\n1 Sangan\n", ["remove", "Sangan", "--all"], "Side\n"),
        ("1 Qqqq\n1 Sangan\n", ["remove", "qqqq"], "1 Sangan\n"),
        (
            "Main\n1 Sangan [a] # why\nSide\n",
            ["move", "Sangan", "side"],
            "Main\nSide\n1 Sangan  [a] # why\n",
        ),
        (
            "Main\n3 Sangan\nSide\n1 Sangan\n",
            ["move", "2 Sangan", "--side"],
            "Main\n1 Sangan\nSide\n3 Sangan\n",
        ),
        (
            "#main\n18144507\n#extra\n!side\n#7\n",
            ["move", "18144506", "side"],
            "#main\n#extra\n!side\n18144507\n#7\n",
        ),
        (
            "#main\n26202165\n!side\n",
            ["add", "Stardust Dragon"],
            "#main\n26202165\n#extra\n44508094\n!side\n",
        ),
        (
            "Qty;Name;Price\n1;Sangan;2,50\n",
            ["add", "Sangan", "Raigeki"],
            "Qty;Name;Price\n2;Sangan;2,50\n1;Raigeki;\n",
        ),
        (
            "qty,name,x,y\n1,Sangan,-5,=A2*C2\n",
            ["add", "Sangan"],
            "qty,name,x,y\n2,Sangan,-5,=A2*C2\n",
        ),
        ("1 Sangan (MRD-069)\nSide\n", ["move", "Sangan", "side"], "Side\n1 Sangan (MRD-069)\n"),
        (
            '// mine\n{"main": [{"name": "Sangan", "price": 5}], "maybe": 1}',
            ["add", "Sangan"],
            '// mine\n{"main": [{"name": "Sangan", "price": 5, "count": 2}], "maybe": 1}\n',
        ),
        ("# mine\nydke://!!!\n", ["add", "Sangan"], "# mine\nydke://NdCPAQ==!!!\n"),
        ('{"by": "me", "main": []}', ["add", "Sangan"], '{"by": "me", "main": [26202165]}\n'),
    ],
)
def test_an_edit_keeps_the_files_own_ways(edit, before, arguments, after):
    assert edit(before, *arguments) == after


def test_tags_pick_the_copies_to_take(edit, run):
    text = "1 Sangan [a]\n2 Sangan [b]\n"
    assert edit(text, "remove", "Sangan [a]", "--all") == "2 Sangan [b]\n"
    assert edit(text, "move", "Sangan [A]", "side") == "2 Sangan [b]\n\nSide\n1 Sangan  [a]\n"
    assert "no copy of Sangan [c]" in run("remove", DECK, "Sangan [c]").stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_encoding_and_line_ends_are_kept(run, encoding):
    DECK.write_bytes("# é\r\n1 Corile\r\n".encode(encoding))
    run("add", DECK, "Aqua Hulcus")
    assert DECK.read_bytes() == "# é\r\n1 Corile\r\n1 Aqua Hulcus\r\n".encode(encoding)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["add", "Raigeki", "Dark Magican"], "Dark Magician"),
        (["add", "1.5 Sangan"], "not a possible count"),
        (["add", "Sangan", "--zone", "skill"], "no zone"),
        (["remove", "3 Sangan"], "has 2 copies"),
        (["remove", "Raigeki"], "no copy"),
        (["move", "Sangan"], "which zone"),
    ],
)
def test_a_refused_edit_changes_nothing(run, arguments, message):
    DECK.write_text("2 Sangan\n")
    result = run(arguments[0], DECK, *arguments[1:])
    assert (result.exit_code, DECK.read_text()) == (2, "2 Sangan\n")
    assert message in result.stderr


@pytest.mark.parametrize(
    "text", ['qty,name,note\n1,Sangan,"one\ntwo"\n', "Sangan\nx1\n", '{"main": [\n// a\n26202165]}']
)
def test_a_list_that_an_edit_would_damage_is_left_alone(run, text):
    DECK.write_text(text)
    assert (run("remove", DECK, "Sangan").exit_code, DECK.read_text()) == (2, text)


@pytest.mark.parametrize("command", ["check", "stats", "convert", "goldfish"])
def test_no_output_replaces_the_deck_itself(run, command):
    DECK.write_text("20 Sangan\n")
    assert (run(command, DECK, "-o", DECK).exit_code, DECK.read_text()) == (2, "20 Sangan\n")


def test_the_verdict_after_an_edit_is_the_one_that_check_gives(run_json):
    DECK.write_text(lines(20, "ygo-speed"))
    assert run_json("add", DECK, "Grit")["deck"]["verdict"] == "legal"


def test_a_name_that_fits_several_cards_lists_them(run, synced):
    DECK.write_text("2 Sangan\n")
    result = run("add", DECK, "Rai Mei")
    assert (result.exit_code, sorted(result.stderr.split()[-2:])) == (2, ["Rai-Mei", "Raimei"])


@pytest.mark.parametrize(
    ("failure", "status"), [(KeyboardInterrupt(), 130), (OSError(28, "No space left on device"), 2)]
)
def test_an_interrupted_edit_leaves_the_file_as_it_was(run, monkeypatch, failure, status):
    def fail(_):
        raise failure

    DECK.write_text("2 Sangan\n")
    monkeypatch.setattr(os, "fsync", fail)
    assert run("add", DECK, "Raigeki").exit_code == status
    assert (DECK.read_text(), os.listdir()) == ("2 Sangan\n", [DECK.name])


@pytest.mark.parametrize("text", ["", "zone,count,name\n"])
def test_an_empty_list_takes_its_game_from_the_first_cards(run, text):
    DECK.write_text(text)
    assert "in dm-open" in run("add", DECK, "2", "Corile").stdout


@pytest.mark.parametrize("name", ["a.txt", "a.ydk", "a.json", "a.csv", "a.ydke"])
def test_from_nothing_to_a_deck(run, run_json, name):
    assert run("new", name, "-f", "ygo-speed").exit_code == 0
    cards = ["Grit", *lines(20, "ygo-speed").splitlines()]
    deck = run_json("add", name, *cards, "-f", "ygo-speed")["deck"]
    assert (deck["verdict"], deck["counts"]["skill"]) == ("legal", 1)


def test_a_starter_deck(run):
    assert "legal in dm-open" in run("new", "fire.txt", "-f", "dm-open", "--starter", "fire").stdout
    assert "--force" in run("new", "fire.txt", "--starter", "dm-water").stderr
