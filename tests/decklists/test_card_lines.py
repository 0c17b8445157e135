"""A card's line, as people really write it."""

import pytest

from tests.decklists.support import read
from tests.support import notes


@pytest.mark.parametrize(
    "text",
    [
        "3 Sangan",
        "3x Sangan",
        "3 x Sangan",
        "x3 Sangan",
        "3× Sangan",
        "Sangan x3",
        "Sangan (3)",
        "Sangan (x3)",
        "- 3x Sangan",
        "3\tSangan",
        "Sangan\nSangan\nSangan",
        "Sangan\t3",
        "Sangan ×3",
        "3X SANGAN",
        "• Sangan x 3",
        "3,Sangan",
        "Sangan;3",
        "3 Sangan,,,",
        "Sangan 2\nSangan 1",
        "1. Sangan\n2. Sangan\n3. Sangan",
        "3. Sangan",
        "(3) Sangan",
        "3 Sangan // searcher",
        "3 Sangan  # weak",
        "3\u00a0Sangan",
        "3   sangan ",
        "3 26202165",
        "Sangan\nx3",
        "**3x** Sangan",
        "`3 Sangan`",
        '"3","Sangan"',
        "Sangan = 3",
        "Sangan -- 3",
        "3 Sangan -- 2 would do",
        "Sangan 3枚",
        "1.Sangan\n2.Sangan\n3.Sangan",
        "3 Sangan [starter, floater] # why",
        "3 Sangan (26202165)",
        "2 Sangan\n0 Raigeki\nSangan",
    ],
)
def test_count_styles(text):
    assert read(text) == {"main": {"Sangan": 3}}


@pytest.mark.parametrize(
    "name", ["7 Colored Fish", "Harpie Lady 1", "Rock Ogre Grotto #1", "Achichi @Ignister"]
)
def test_the_whole_line_is_tried_as_a_name_first(name):
    assert read(name) == {"main": {name: 1}}
    assert read(f"3 {name}  # weak") == read(f"{name} x3") == {"main": {name: 3}}


def test_a_name_that_ends_like_a_count():
    assert read("Gear Gigant X") == {"extra": {"Gear Gigant X": 1}}


def test_a_line_that_could_be_two_things_names_both(check):
    assert read("Harpie Lady (1)") == {"main": {"Harpie Lady": 1}}
    [note] = notes(check("Harpie Lady (1)", "ygo-tcg"))
    assert '"Harpie Lady"' in note
    assert '"Harpie Lady 1"' in note


@pytest.mark.parametrize(
    ("typed", "name", "format"),
    [
        ("Bronze Arm Tribe", "Bronze-Arm Tribe", "dm-open"),
        ("Uberdragon Jabaha", "Überdragon Jabaha", "dm-open"),
        ("Evil Twin Ki-sikil", "Evil★Twin Ki-sikil", "ygo-tcg"),
        ("harpie’s  feather duster", "Harpie's Feather Duster", "ygo-tcg"),
        ("Sky Striker Ace – Raye", "Sky Striker Ace - Raye", "ygo-tcg"),
        ("Fusion", "Fusion", "mw-standard"),
    ],
)
def test_loose_spellings(typed, name, format):
    assert list(read(typed, format).values()) == [{name: 1}]


@pytest.mark.parametrize(
    "typed", ["Dunkler Magier", "ブラック・マジシャン", "46986414", "LOB-005", "lob-en005"]
)
def test_other_languages_ids_and_set_numbers(synced, typed):
    assert read(f"2 {typed}") == {"main": {"Dark Magician": 2}}


def test_the_exact_spelling_wins(check, synced):
    assert read("Raimei\n2 Rai-Mei") == {"main": {"Raimei": 1, "Rai-Mei": 2}}
    unknown = check("Rai Mei", "ygo-tcg")["findings"][1]
    assert sorted(unknown["suggestions"]) == ["Rai-Mei", "Raimei"]


def test_names_that_look_like_tags_or_headings(synced):
    name = "Yggdrago the Sky Emperor [L]"
    assert read(f"2 {name} [left]\n1 {name}", "ygo-rush") == {"main": {f"{name} (Rush)": 3}}
    assert read('Spell Card: "Monster Reborn"') == {"main": {'Spell Card "Monster Reborn"': 1}}
    assert read("2 Sangan\n1 Raigeki\nFusion") == {"main": {"Sangan": 2, "Raigeki": 1}}
    assert read("Fusion", "ygo-rush") == {"main": {"Fusion (Rush)": 1}}
    assert read("2 Fusion", "ygo-rush") == {"main": {"Fusion (Rush)": 2}}
    assert read("Sangan\nFusion\nThousand Dragon") == {
        "main": {"Sangan": 1},
        "extra": {"Thousand Dragon": 1},
    }


@pytest.mark.parametrize("style", ["{} Sangan", "{}\tSangan", "#{} Sangan", "{}: Sangan"])
def test_row_numbers_are_no_counts(style):
    text = "\n".join(style.format(number) for number in range(1, 10))
    assert read(text) == {"main": {"Sangan": 9}}


def test_a_list_of_trailing_counts_reads_every_line_that_way():
    assert read("Sangan 2\nHarpie Lady 3") == {"main": {"Sangan": 2, "Harpie Lady": 3}}


@pytest.mark.parametrize("text", ["1 Sangan (55144522)", "id,name\n55144522,Sangan"])
def test_a_name_beside_another_cards_id_is_neither(check, text):
    findings = check(text, "ygo-tcg")["findings"]
    [unknown] = [finding for finding in findings if finding["rule"] == "unknown-card"]
    assert sorted(unknown["suggestions"]) == ["Pot of Greed", "Sangan"]
