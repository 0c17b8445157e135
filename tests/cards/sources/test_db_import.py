"""`db import`: cards of the user's own."""

import sqlite3
import tomllib
from contextlib import closing

import pytest

from deckcli.services.workspace import Workspace
from tests.decks import ids, lines
from tests.formats.support import write
from tests.support import rules, ydk

POT_OF_GREED = 55144522


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.toml",
            '[[cards]]\nname = "Tin Herald"\ncivilization = ["Water", "Fire"]\n'
            "cost = 2\npower = 2000",
        ),
        (
            "a.json",
            '[{"name": "Tin Herald", "civilization": ["water", "fire"], '
            '"cost": 2, "power": 2000, "text": null}]',
        ),
        ("a.csv", "My cards;;;\nPower;Name;Civ;Cost\n\n2.000;Tin Herald;Water/Fire;2,0\n"),
        (
            "a.json",
            '[{"name": "Tin Herald", "civilization": ["Water", "Fire"], '
            '"cost": "2", "power": 2000.0}]',
        ),
        (
            "a.json",
            '```json\n[{"name": "Tin Herald", "civilization": ["Water", "Fire"], '
            '"cost": 2, "power": 2000}]\n```',
        ),
    ],
)
def test_own_cards_are_imported(run, name, text):
    write(name, text)
    assert run("db", "import", name).exit_code == 0
    card = Workspace().catalogues["dm"].card("Tin Herald")
    assert card.fields == {"civilization": ["Water", "Fire"], "cost": 2, "power": 2000}


@pytest.mark.parametrize(("before", "after"), [("```csv\n", "```\n"), ("", "Total,,2\n")])
def test_rows_round_a_table_are_not_cards(run, home, before, after):
    write("a.csv", f"{before}name,civilization,cost\nTin Herald,Fire,2\n{after}")
    assert run("db", "import", "a.csv").exit_code == 0
    stored = tomllib.loads((home / "cardsets" / "dm" / "a.toml").read_text())
    assert [card["name"] for card in stored["cards"]] == ["Tin Herald"]


def test_a_fraction_is_no_whole_number(run):
    write("a.json", '[{"name": "A", "civilization": "Fire", "cost": 2.125}]')
    result = run("db", "import", "a.json")
    assert 'cost: should be a whole number or "?", not "2.125"' in result.stderr


def test_a_bad_card_imports_nothing(run, home):
    write("a.csv", "name,civilization,cost\nGood,Fire,1\nBad,Fier,2\n")
    result = run("db", "import", "a.csv")
    assert result.exit_code == 2
    assert not (home / "cardsets").exists()
    message = 'a.csv:3: Bad: civilization: there is no civilization "Fier"; did you mean "Fire"?'
    assert message in result.stderr


def test_a_cdb_is_imported_and_outlives_a_sync(run, check, request):
    with closing(sqlite3.connect("own.cdb")) as database:
        database.executescript("""
            CREATE TABLE datas (id, ot, alias, type, atk, def, level, race, attribute);
            CREATE TABLE texts (id, name, desc);
            INSERT INTO datas VALUES (777000, 3, 0, 8225, 2500, -2, 7, 8192, 16);
            INSERT INTO datas VALUES (777001, 3, 777000, 8225, 0, 0, 7, 0, 0);
            INSERT INTO texts VALUES (777000, 'Tin Dragon', 'Shines.'), (777001, 'Tin Dragon', '');
        """)
    assert run("db", "import", "own.cdb").exit_code == 0
    deck = ydk(main=ids(40), extra=[777000, 777000, 777001, 777001])
    assert rules(check(deck, "ygo-tcg")) == ["copy-limit"]
    request.getfixturevalue("synced")
    assert rules(check(deck, "ygo-tcg")) == ["copy-limit"]


@pytest.mark.parametrize("second_file", ["a.csv", "m.csv", "z.csv"])
def test_the_latest_import_updates_a_card_and_keeps_its_other_fields(run, second_file):
    write("m.csv", "name,civilization,cost,aliases\nFoo,Fire,3,Fu\nBar,Water,1,")
    run("db", "import", "m.csv")
    write(second_file, "name,cost\nFoo,5")
    assert run("db", "import", second_file, "-g", "dm").exit_code == 0

    catalogue = Workspace().catalogues["dm"]
    assert catalogue.card("Foo").fields == {"civilization": ["Fire"], "cost": 5}
    assert catalogue.card("Bar").number("cost") == 1
    assert catalogue.find("Fu").keys == ["Foo"]


def test_an_import_rewrites_no_other_cardset_that_a_person_wrote(run, home):
    cardset = home / "cardsets" / "dm" / "mine.toml"
    text = '# mine\n[[cards]]\nname = "Foo"\ncost = 3\n'
    write(cardset, text)
    write("a.csv", "name,cost\nFoo,5")
    assert "remove them there" in run("db", "import", "a.csv", "-g", "dm").stderr
    assert cardset.read_text() == text


def test_an_imported_card_cannot_take_another_cards_id(run, check):
    write("a.csv", f"name,id,type,pool\nMine,{POT_OF_GREED},Spell,tcg\nOther,777,Spell,tcg")
    assert "belongs to Pot of Greed" in run("db", "import", "a.csv", "-g", "ygo").stderr
    assert rules(check(ydk([*ids(40), POT_OF_GREED, 777]), "ygo-tcg")) == ["banned"]


def test_an_imported_variant_stays_apart_from_its_namesake(run, check, synced):
    write("a.csv", "name,pool\nPot of Avarice (Rush),rush")
    run("db", "import", "a.csv", "-g", "ygo")
    assert rules(check(f"{lines(40)}1 Pot of Avarice", "ygo-tcg")) == []


def test_counts_as_is_checked_and_followed(run, check, synced):
    write("a.csv", "name,counts_as,type,pool\nFoo,Sangn,Monster,tcg")
    assert '"Sangan"?' in run("db", "import", "a.csv", "-g", "ygo").stderr

    write("a.csv", "name,counts_as,type,pool\nFoo,harpie lady 1,Monster,tcg")
    run("db", "import", "a.csv", "-g", "ygo")
    assert rules(check(f"{lines(40)}2 Foo\n2 Harpie Lady 1", "ygo-tcg")) == ["copy-limit"]
