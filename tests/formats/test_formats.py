"""Format files: merging, mistakes in them, and the commands that write them."""

import json
import shutil
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from deckcli.formats import lflist
from deckcli.services.workspace import Workspace
from tests.decks import ids, lines
from tests.support import DAY, EXAMPLES, ROOT, rules, ydk


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)
    return name


def test_every_name_in_a_bundled_format_is_a_starter_card():
    checker = Workspace().checker
    for game in checker.formats.games:
        for format in checker.formats.of_game(game):
            format_on_date = checker.format_checker(format).format_on_date
            shared = (key for pool in format_on_date.shared_limits.values() for key in pool.cards)
            names = [
                *format_on_date.limits,
                *format_on_date.points,
                *format_on_date.excluded,
                *shared,
                *format.setup.hand_changes,
            ]
            assert [
                name
                for name in names
                if name.startswith("?") or not format_on_date.card_pool.catalogue.get(name)
            ] == []


def test_the_cardsets_hold_no_card_text():
    for path in ROOT.glob("cardsets/*/*.toml"):
        assert not any(
            "text" in card for card in tomllib.loads(path.read_text(encoding="utf-8"))["cards"]
        )


@pytest.mark.parametrize(
    ("format", "text", "expected"),
    [
        ('[list]\nlimits = { "Pot of Greed" = 3 }', "3 Pot of Greed\n", []),
        ('[list]\nbanned = ["Raigeki", 26202165]', "1 Sangan\n", ["banned"]),
        ('drop = ["lists"]', "3 Pot of Greed\n", []),
        ('[list]\nlimits = { "Sangan" = 9 }', "9 Sangan\n", []),
        ('[list]\nexclude = ["Sangan"]', "1 Sangan\n", ["not-in-pool"]),
        ('pool = "-name=Sangan"', "1 Sangan\n", ["not-in-pool"]),
        ("zones.side = { sizes = [0, 15] }", "Side\n1 Sangan\nMain\n", ["zone-size"]),
        (
            '[list]\npoints = { Sangan = 4 }\n[rules]\nb = { kind = "points", max = 10 }',
            "3 Sangan\n",
            ["point-cap"],
        ),
        ('rules.tip = { kind = "count", where = "is:link", min = 9, severity = "note" }', "", []),
        (
            'rules.r = { kind = "count", where = "name=Sangan", min = 2 }',
            "1 Sangan\n1 Qqqq\n",
            ["unknown-card"],
        ),
        ('[list]\nbanned = ["Not At Hand"]', "1 not at hand\n", ["banned", "unknown-card"]),
    ],
)
def test_a_derived_format(check, format, text, expected):
    assert (
        rules(check(text + lines(40), write("f.toml", f'extends = "ygo-tcg"\n{format}')))
        == expected
    )


def test_layers_apply_in_order_and_never_exceed_a_childs_copies():
    write(
        "a/parent.toml",
        'extends = "dm-open"\n[list]\nbanned = ["Corile"]\nlimits = { "Terror Pit" = 3, "Holy Awe" = 1 }',
    )
    write(
        "child.toml",
        'extends = "a/parent.toml"\ncopies = 2\n[list]\nbanned = ["Holy Awe"]\nlimits = { Corile = 1 }',
    )
    checker = Workspace().checker
    limits = checker.format_checker(checker.formats.find("child.toml")).format_on_date.limits
    assert {card: limit.copies for card, limit in limits.items()} == {
        "Corile": 1,
        "Terror Pit": 2,
        "Holy Awe": 0,
    }


def test_a_shared_pool_of_the_dated_list_can_be_dropped(check):
    write("f.toml", 'extends = "ygo-speed"\ndrop = ["list.shared.limited-3"]')
    assert (
        rules(
            check(
                f"Skill: Grit\n2 Book of Moon\n2 Cosmic Cyclone\n{lines(20, 'ygo-speed')}", "f.toml"
            )
        )
        == []
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('extends = "dm-open"\ncopys = 3', 'f.toml:2: copys: unknown key; did you mean "copies"?'),
        ('extends = "dm-open"\n[list]\nbaned = []', "f.toml:3: list.baned: unknown key"),
        ('extends = "f.toml"', "cycle"),
        ('extends = "dm-opn"', 'did you mean "dm-open"'),
        ('extends = "dm-open"\nzones.main.min = 41', "min (41) is above max (40)"),
        ('extends = "dm-open"\nzones.mian = {}', 'did you mean "main"'),
        ('extends = "dm-open"\npool = "civ:fier"', 'did you mean "Fire"'),
        ('extends = "dm-open"\ndrop = ["rules.nothing"]', "no such key"),
        ('extends = "dm-open"\nrules.r = { kind = "count" }', "needs a `min`"),
        ('extends = "dm-open"\nlists = "tgc"', "no series"),
        (
            'extends = "dm-open"\n[list]\nbanned = ["Corile"]\nlimits = { corile = 1 }',
            "both banned and limited",
        ),
        (
            'extends = "mw-standard"\n[list]\nbanned = ["Fusoin"]',
            "f.toml:3: list.banned.Fusoin: there is no such card",
        ),
        ('extends = "mw-standard"\npool = "-name=Fusoin"', 'did you mean "Fusion"'),
        ('extends = "ygo-tcg"\ndrop = ["list.banned"]', "no parent's [list] has this"),
        ('extends = "dm-open"\ndrop = ["list.shared.x"]', "no inherited list"),
        ('extends = "ygo-tcg"\nlist.limits = { Sangan = 1, 26202165 = 3 }', "twice"),
        ('extends = "ygo-tcg"\npool = "-name=26202165"', 'write "Sangan"'),
        ('extends = "dm-open"\nversion = 2', "newer deckcli"),
        ("copies = ", "not valid TOML"),
        ("copies = 3", "say what the format is for"),
    ],
)
def test_a_mistake_names_its_file_and_key(run, text, message):
    checked, linted = (
        run("check", EXAMPLES / "legal", "-f", write("f.toml", text)),
        run("formats", "lint", "f.toml"),
    )
    assert (checked.exit_code, linted.exit_code) == (2, 1)
    assert message in checked.stderr
    assert message in linted.stdout


def test_lint_says_what_it_could_not_confirm(run):
    result = run(
        "formats", "lint", write("f.toml", 'extends = "dm-open"\nlist.banned = ["Bolshak Dragon"]')
    )
    assert result.exit_code == 0
    assert "could not confirm" in result.stdout
    assert 'did you mean "Bolshack Dragon"' in result.stdout


def test_lint_finds_a_term_that_matches_no_card(run):
    result = run("formats", "lint", write("f.toml", 'extends = "mw-standard"\npool = "-Fusoin"'))
    assert "no card matches `name:Fusoin`" in result.stdout


def test_new_replaces_inherited_sizes(run):
    parent = write("p.toml", 'extends = "ygo-tcg"\nzones.side.sizes = [0, 15]')
    assert run("formats", "new", "x", "--extends", parent, "--side", "0-10").exit_code == 0


def test_one_imported_list_never_overwrites_another(run):
    assert run("formats", "import", write("a.conf", "!A\n1 0\n!a\n2 0\n"), "--force").exit_code == 2


def test_a_changed_file_is_read_again(check):
    for size, expected in ((40, []), (41, ["zone-size"])):
        assert (
            rules(
                check(lines(40), write("f.toml", f'extends = "ygo-tcg"\nzones.main.min = {size}'))
            )
            == expected
        )


def test_formats_are_found_by_id_and_never_replace_a_bundled_one(check, home):
    write(home / "formats/mine.toml", 'extends = "ygo-tcg"\ncopies = 1')
    write("formats/ygo-tcg.toml", 'extends = "mine"')
    assert (rules(check("# format: mine\n" + lines(40))), rules(check(lines(40), "ygo-tcg"))) == (
        ["copy-limit"],
        [],
    )


def test_show_gives_each_rules_file(run, run_json):
    files = {
        rule["key"]: rule["file"] for rule in run_json("formats", "show", "ygo-edison")["rules"]
    }
    assert (files["copies"], files["released_by"]) == (
        "formats/ygo/ygo-tcg.toml",
        "formats/ygo/ygo-edison.toml",
    )
    assert "  Pot of Greed\n" in run("formats", "show", "ygo-edison", "--cards").stdout


def test_new(run, check):
    flags = [
        "--extends",
        "dm-01-12",
        "--main",
        "40-",
        "--copies",
        "3",
        "--ban",
        "Corile",
        "--limit",
        "Terror Pit=1",
    ]
    flags += ["--max-civilizations", "2", "--points", "Holy Awe=5", "--point-cap", "0"]
    assert run("formats", "new", "friday", *flags).exit_code == 0
    deck = check("1 Corile\n2 Terror Pit\n1 Holy Awe\n" + lines(40, "dm-01-12"), "friday")
    assert rules(deck) == ["banned", "copy-limit", "distinct-limit", "point-cap"]
    assert "--force" in run("formats", "new", "friday", *flags).stderr


def test_new_writes_nothing_that_would_not_load(run):
    assert (
        run("formats", "new", "x", "--extends", "ygo-tcg", "--max-civilizations", "2").exit_code
        == 2
    )
    assert not Path("formats").exists()


def test_schema(run):
    assert {"extends", "list", "zones"} <= json.loads(run("formats", "schema").stdout)[
        "properties"
    ].keys()


def test_an_imported_ban_covers_every_artwork(run, check):
    write("a.conf", "#[x]\n!Other\n1 0\n!League\n90590304 3\n90590304 -1 --Bagooska\n55144522 1\n")
    assert "--list" in run("formats", "import", "a.conf", "--id", "both").stderr
    assert run("formats", "import", "a.conf", "--list", "league").exit_code == 0
    assert rules(check(ydk([55144522, *ids(39)], [90590303]), "league")) == ["banned"]


def test_export_and_import_round_trip(run, run_json):
    assert (
        "cannot express"
        in run("formats", "export", "ygo-tcg", "--date", DAY, "-o", "tcg.conf").stderr
    )
    assert lflist.parse(Path("tcg.conf").read_text())[0].entries[18144507] == 1
    run("formats", "import", "tcg.conf", "--id", "again", "--extends", "ygo-tcg")
    difference = run_json("formats", "diff", "ygo-tcg", "again", "--date", DAY)
    assert (difference["cards"], difference["joined"], difference["left"]) == ([], [], [])


def test_diff(run, run_json):
    changes = run_json("formats", "diff", "ygo-tcg", "ygo-traditional")["cards"]
    assert {"name": "Pot of Greed", "before": "banned", "after": "limit 1"} in changes
    assert (
        "Monster Reborn"
        in run("formats", "diff", "ygo-tcg@2008-10-01", "ygo-tcg@2010-04-01").stdout
    )


def test_a_home_made_game_needs_no_python(run, check):
    shutil.copytree(EXAMPLES / "lanternfall", ".", dirs_exist_ok=True)
    deck = Path("ember-moss.txt").read_text().replace("Main\n", "Main\n1 Glowcap Toad\n")
    assert (run("check", "ember-moss.txt").exit_code, rules(check(deck))) == (0, ["unknown-card"])
    assert run("db", "import", "more-cards.csv").exit_code == 0
    assert rules(check(deck)) == ["distinct-limit"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.toml",
            '[[cards]]\nname = "Tin Herald"\ncivilization = ["Water", "Fire"]\ncost = 2\npower = 2000',
        ),
        (
            "a.json",
            '[{"name": "Tin Herald", "civilization": ["water", "fire"], "cost": 2, "power": 2000, "text": null}]',
        ),
        ("a.csv", "My cards;;;\nPower;Name;Civ;Cost\n\n2.000;Tin Herald;Water/Fire;2,0\n"),
        (
            "a.json",
            '[{"name": "Tin Herald", "civilization": ["Water", "Fire"], "cost": "2", "power": 2000.0}]',
        ),
        (
            "a.json",
            '```json\n[{"name": "Tin Herald", "civilization": ["Water", "Fire"], "cost": 2, "power": 2000}]\n```',
        ),
    ],
)
def test_own_cards_are_imported(run, name, text):
    assert run("db", "import", write(name, text)).exit_code == 0
    card = Workspace().checker.formats.catalogues["dm"].card("Tin Herald")
    assert card.fields == {"civilization": ["Water", "Fire"], "cost": 2, "power": 2000}


@pytest.mark.parametrize(("before", "after"), [("```csv\n", "```\n"), ("", "Total,,2\n")])
def test_rows_round_a_table_are_not_cards(run, home, before, after):
    sheet = write("a.csv", f"{before}name,civilization,cost\nTin Herald,Fire,2\n{after}")
    assert run("db", "import", sheet).exit_code == 0
    stored = tomllib.loads((home / "cardsets" / "dm" / "a.toml").read_text())
    assert [card["name"] for card in stored["cards"]] == ["Tin Herald"]


def test_a_fraction_is_no_whole_number(run):
    result = run(
        "db", "import", write("a.json", '[{"name": "A", "civilization": "Fire", "cost": 2.125}]')
    )
    assert 'cost: should be a whole number or "?", not "2.125"' in result.stderr


def test_a_bad_card_imports_nothing(run, home):
    result = run(
        "db", "import", write("a.csv", "name,civilization,cost\nGood,Fire,1\nBad,Fier,2\n")
    )
    assert (result.exit_code, (home / "cardsets").exists()) == (2, False)
    assert (
        'a.csv:3: Bad: civilization: there is no civilization "Fier"; did you mean "Fire"?'
        in result.stderr
    )


def test_a_cdb_is_imported_and_outlives_a_sync(run, check, request):
    with closing(sqlite3.connect("own.cdb")) as db:
        db.executescript("""
            CREATE TABLE datas (id, ot, alias, type, atk, def, level, race, attribute);
            CREATE TABLE texts (id, name, desc);
            INSERT INTO datas VALUES (777000, 3, 0, 8225, 2500, -2, 7, 8192, 16);
            INSERT INTO datas VALUES (777001, 3, 777000, 8225, 0, 0, 7, 0, 0);
            INSERT INTO texts VALUES (777000, 'Tin Dragon', 'Shines.'), (777001, 'Tin Dragon', '');
        """)
    assert run("db", "import", "own.cdb").exit_code == 0
    deck = ydk(ids(40), [777000, 777000, 777001, 777001])
    assert rules(check(deck, "ygo-tcg")) == ["copy-limit"]
    request.getfixturevalue("synced")
    assert rules(check(deck, "ygo-tcg")) == ["copy-limit"]


@pytest.mark.parametrize("second", ["a.csv", "m.csv", "z.csv"])
def test_the_latest_import_updates_a_card_and_keeps_its_other_fields(run, second):
    run(
        "db",
        "import",
        write("m.csv", "name,civilization,cost,aliases\nFoo,Fire,3,Fu\nBar,Water,1,"),
    )
    assert run("db", "import", write(second, "name,cost\nFoo,5"), "-g", "dm").exit_code == 0
    catalogue = Workspace().checker.formats.catalogues["dm"]
    assert (catalogue.card("Foo").fields, catalogue.card("Bar").number("cost")) == (
        {"civilization": ["Fire"], "cost": 5},
        1,
    )
    assert catalogue.find("Fu").keys == ["Foo"]


def test_an_import_rewrites_no_other_cardset_that_a_person_wrote(run, home):
    text = '# mine\n[[cards]]\nname = "Foo"\ncost = 3\n'
    mine = Path(write(home / "cardsets" / "dm" / "mine.toml", text))
    assert (
        "remove them there"
        in run("db", "import", write("a.csv", "name,cost\nFoo,5"), "-g", "dm").stderr
    )
    assert mine.read_text() == text


def test_an_imported_card_cannot_take_another_cards_id(run, check):
    sheet = write("a.csv", "name,id,type,pool\nMine,55144522,Spell,tcg\nOther,777,Spell,tcg")
    assert "belongs to Pot of Greed" in run("db", "import", sheet, "-g", "ygo").stderr
    assert rules(check(ydk([*ids(40), 55144522, 777]), "ygo-tcg")) == ["banned"]


def test_an_imported_variant_stays_apart_from_its_namesake(run, check, synced):
    run("db", "import", write("a.csv", "name,pool\nPot of Avarice (Rush),rush"), "-g", "ygo")
    assert rules(check(f"{lines(40)}1 Pot of Avarice", "ygo-tcg")) == []


def test_counts_as_is_checked_and_followed(run, check, synced):
    sheet = "name,counts_as,type,pool\nFoo,{},Monster,tcg"
    assert (
        '"Sangan"?'
        in run("db", "import", write("a.csv", sheet.format("Sangn")), "-g", "ygo").stderr
    )
    run("db", "import", write("a.csv", sheet.format("harpie lady 1")), "-g", "ygo")
    assert rules(check(f"{lines(40)}2 Foo\n2 Harpie Lady 1", "ygo-tcg")) == ["copy-limit"]
