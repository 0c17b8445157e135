"""`formats show`, `formats diff` and `formats schema`."""

import json

from tests.formats.support import write


def test_show_gives_each_rules_file(run_json):
    shown = run_json("formats", "show", "ygo-edison")
    files = {rule["key"]: rule["file"] for rule in shown["rules"]}
    assert files["copies"] == "formats/ygo/ygo-tcg.toml"
    assert files["released_by"] == "formats/ygo/ygo-edison.toml"


def test_show_can_name_every_card(run):
    assert "  Pot of Greed\n" in run("formats", "show", "ygo-edison", "--cards").stdout


def test_diff_of_two_formats(run_json):
    changes = run_json("formats", "diff", "ygo-tcg", "ygo-traditional")["cards"]
    assert {"name": "Pot of Greed", "before": "banned", "after": "limit 1"} in changes


def test_diff_of_two_dates(run):
    result = run("formats", "diff", "ygo-tcg@2008-10-01", "ygo-tcg@2010-04-01")
    assert "Monster Reborn" in result.stdout


def test_schema(run):
    schema = json.loads(run("formats", "schema").stdout)
    assert {"extends", "list", "zones"} <= schema["properties"].keys()


def test_an_array_that_equals_its_default_is_no_difference(run_json):
    write("a.toml", 'game = "dm"\nzones.main.min = 1\n')
    write("b.toml", 'extends = "a.toml"\nsetup.tribute_levels = []\n')
    assert run_json("formats", "diff", "a.toml", "b.toml")["rules"] == []
