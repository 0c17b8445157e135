"""What an Extra Deck monster is made of, and what a monster may be used for."""

import pytest

from tests.effects.reader.texts import INSECT, MOTH, played, read, table, tables

TWO_MONSTERS = {"of": "is:monster", "count": 2}
TWO_INSECTS = {"of": INSECT, "count": 2}


@pytest.mark.parametrize(
    ("kind", "line", "materials"),
    [
        ("Link", "2 Insect monsters", {"need": [TWO_INSECTS]}),
        ("Link", "2+ Insect monsters", {"need": [{**TWO_INSECTS, "or_more": True}]}),
        (
            "Link",
            "2 monsters, except Tokens",
            {"need": [{"of": "is:monster -is:token", "count": 2}]},
        ),
        (
            "Link",
            '2 monsters, including a "Moth" monster',
            {"need": [TWO_MONSTERS], "including": MOTH},
        ),
        ("Link", "2 monsters with different names", {"need": [TWO_MONSTERS], "different": "name"}),
        (
            "Link",
            "2 monsters with the same Attribute",
            {"need": [TWO_MONSTERS], "same": "attribute"},
        ),
        ("Xyz", "3 Level 5 monsters", {"need": [{"of": "is:monster level=5", "count": 3}]}),
        (
            "Fusion",
            '"Old Wick" + 2 Insect monsters',
            {"need": [{"of": 'name="Old Wick"'}, TWO_INSECTS]},
        ),
        ("Fusion", "2 Insect monsters on the field", {"need": [{**TWO_INSECTS, "from": "field"}]}),
        (
            "Synchro",
            "1 Tuner + 1+ Insect monsters",
            {"need": [{"of": "is:monster is:tuner"}, {"of": INSECT, "or_more": True}]},
        ),
    ],
)
def test_the_first_line_gives_the_materials(kind, line, materials):
    assert table(line, f"Monster {kind} Effect") == {"when": "always", "materials": materials}


@pytest.mark.parametrize("line", ["2 dusty monsters", "2 monsters, including one that hums"])
def test_materials_that_are_not_known_are_not_guessed(line):
    reading = read(line, "Monster Link Effect")
    assert played(reading) == []
    assert reading.unread == (line,)


def test_a_contact_fusion():
    text = (
        "2 Insect monsters\n"
        "Must first be Special Summoned (from your Extra Deck) "
        "by banishing the above cards you control."
    )
    [procedure] = [each for each in tables(text, "Monster Fusion") if each["when"] == "procedure"]
    assert procedure["do"] == [{"summon": "contact", "using": {"from": "field", "to": "banished"}}]


def test_an_xyz_summon_on_top_of_one_monster():
    text = (
        "3 Level 5 monsters\n"
        'You can also Xyz Summon this card by using 1 "Moth" monster you control as material.'
    )
    [procedure] = [each for each in tables(text, "Monster Xyz") if each["when"] == "procedure"]
    [base] = procedure["cost"]
    [summon] = procedure["do"]
    assert (base["of"], base["from"]) == (MOTH, "field")
    assert (summon["over"], summon["counts_as"]) == (base["label"], "xyz")


@pytest.mark.parametrize("kind", ["Fusion", "Synchro", "Xyz", "Link"])
def test_a_monster_may_refuse_to_be_material(kind):
    assert (
        table(f"Cannot be used as {kind} Material.")["keywords"] == f"not {kind.lower()} material"
    )


def test_a_monster_may_be_material_only_for_some():
    text = "Cannot be used as Synchro Material, except for the Synchro Summon of an Insect monster."
    assert table(text)["material_only_for"] == f"(-is:synchro or {INSECT})"


def test_a_monster_may_stand_in_for_a_named_material():
    text = "You can substitute this card for any 1 Fusion Material."
    assert table(text)["keywords"] == "fusion substitute"


def test_a_fusion_monster_that_insists_on_its_materials_takes_no_substitute():
    text = '"Moth" + "Wick"\nMust be Fusion Summoned with the above Fusion Materials.'
    keywords = [each.get("keywords") for each in tables(text, "Monster Fusion Effect")]
    assert "takes no substitute" in keywords
