"""Lists as people really write them."""

import base64
import codecs
import json
import struct
import zlib
from pathlib import Path

import pytest

from deckcli import api
from deckcli.base import limits
from tests.decks import ids, lines
from tests.support import EXAMPLES, notes, rules, ydk

CLEAN = {
    "main": {"Sangan": 3, "Nibiru, the Primal Being": 1},
    "extra": {"Stardust Dragon": 2},
    "side": {"Raigeki": 1},
}


def read(text, format="ygo-tcg"):
    deck = api.parse_deck(text, format)
    return {zone: {card.key: n for card, n in deck.cards(zone).items()} for zone in deck.zone_ids()}


@pytest.mark.parametrize(
    "text",
    [
        *(
            "3 Sangan",
            "3x Sangan",
            "3 x Sangan",
            "x3 Sangan",
            "3× Sangan",
            "Sangan x3",
            "Sangan (3)",
            "Sangan (x3)",
        ),
        *(
            "- 3x Sangan",
            "3\tSangan",
            "Sangan\nSangan\nSangan",
            "Sangan\t3",
            "Sangan ×3",
            "3X SANGAN",
            "• Sangan x 3",
        ),
        *(
            "3,Sangan",
            "Sangan;3",
            "3 Sangan,,,",
            "Sangan 2\nSangan 1",
            "1. Sangan\n2. Sangan\n3. Sangan",
            "3. Sangan",
            "(3) Sangan",
        ),
        *(
            "3 Sangan // searcher",
            "3 Sangan  # weak",
            "3\u00a0Sangan",
            "3   sangan ",
            "3 26202165",
            "Sangan\nx3",
        ),
        *(
            "**3x** Sangan",
            "`3 Sangan`",
            '"3","Sangan"',
            "Sangan = 3",
            "Sangan -- 3",
            "3 Sangan -- 2 would do",
            "Sangan 3枚",
            "1.Sangan\n2.Sangan\n3.Sangan",
        ),
        *(
            "3 Sangan [starter, floater] # why",
            "3 Sangan (26202165)",
            "2 Sangan\n0 Raigeki\nSangan",
        ),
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
    assert sorted(check("Rai Mei", "ygo-tcg")["findings"][1]["suggestions"]) == [
        "Rai-Mei",
        "Raimei",
    ]


def test_names_that_look_like_tags_or_headings(synced):
    name = "Yggdrago the Sky Emperor [L]"
    assert read(f"2 {name} [left]\n1 {name}", "ygo-rush") == {"main": {f"{name} (Rush)": 3}}
    assert read('Spell Card: "Monster Reborn"') == {"main": {'Spell Card "Monster Reborn"': 1}}
    assert read("2 Sangan\n1 Raigeki\nFusion") == {"main": {"Sangan": 2, "Raigeki": 1}}
    assert read("Fusion", "ygo-rush") == {"main": {"Fusion (Rush)": 1}}


@pytest.mark.parametrize(
    "headings",
    [
        ("Main Deck:", "Extra Deck:", "Side Deck:"),
        ("Monsters (4)", "**EXTRA DECK (2 cards)**", "Sideboard"),
        ("== MONSTER CARDS ==", "Fusion Deck", "#side"),
        ("#main", "#extra", "!side"),
        ("[Main]", "Synchro Monsters: 2", "## Side Deck - 1"),
        ("4 Monsters", "// Extra", "Side\nSpells"),
        ("<Main>", "[b]Extra Deck[/b]", "## Side Deck 1/15"),
        ("【メインデッキ】", "🔥 Extra Deck | 2 🔥", "# side deck (going second)"),
    ],
)
def test_headings(check, headings):
    text = "{}\n3 Sangan\n1 Nibiru, the Primal Being\n{}\n2 Stardust Dragon\n{}\n1 Raigeki".format(
        *headings
    )
    assert read(text) == CLEAN
    assert notes(check(text, "ygo-tcg")) == []


@pytest.mark.parametrize(
    "text",
    [
        "{0}1 {1}\nTotal Monster Cards 4\nMain Deck Total: 4\n2 {2}\nSide Deck Total: 1\n1 {3}\nCreated at a site",
        "SB: 1 {3}\n{0}1 {1}\n2 {2}\nhttps://example.org/deck/1",
        "{0}1 {3} (side)\n1 {1}\n2 {2}",
        'Sangan,3,main\n"{1}",1,main\n{2};2;Extra Deck\nside\t1\t{3}',
        "1. Sangan x3\n2. {1}\nExtra\n1. {2}\n2. {2}\nSide\n1. {3}",
        "| Qty | Card |\n|---|:--|\n| 3 | Sangan |\n| 1 | {1} |\n| 2 | {2} |\n\nSide\n\n| 1 | {3} |",
        "name;count;type\nSangan;3;Monster\n{1};1;Monster\n{2};2;Extra\n{3};1;Side",
        "No.;Name\n1;Sangan x3\n2;{1}\n3;{2}\n4;{2}\n#side\n5;{3}",
        '{{"zones": {{"main": [{{"name": "Sangan", "quantity": 3}}, "{1}", "2 {2}"]}}, "side": ["{3}"]}}',
    ],
)
def test_pasted_styles(text):
    assert (
        read(text.format("3 Sangan\n", "Nibiru, the Primal Being", "Stardust Dragon", "Raigeki"))
        == CLEAN
    )


@pytest.mark.parametrize("style", ["{} Sangan", "{}\tSangan", "#{} Sangan", "{}: Sangan"])
def test_row_numbers_are_no_counts(style):
    assert read("\n".join(style.format(number) for number in range(1, 10))) == {
        "main": {"Sangan": 9}
    }


def test_a_list_of_trailing_counts_reads_every_line_that_way():
    assert read("Sangan 2\nHarpie Lady 3") == {"main": {"Sangan": 2, "Harpie Lady": 3}}


@pytest.mark.parametrize("text", ["1 Sangan (55144522)", "id,name\n55144522,Sangan"])
def test_a_name_beside_another_cards_id_is_neither(check, text):
    [unknown] = [
        finding
        for finding in check(text, "ygo-tcg")["findings"]
        if finding["rule"] == "unknown-card"
    ]
    assert sorted(unknown["suggestions"]) == ["Pot of Greed", "Sangan"]


@pytest.mark.parametrize(
    "text",
    [
        "# Side: 1 Raigeki",
        "1 Raigeki [side]",
        "# my side deck\n1 Raigeki",
        "Side Deck (Raigeki)",
        "# format: ygo-tcg\n# format: ygo-ocg",
    ],
)
def test_what_only_looks_like_an_instruction_gets_a_note(check, text):
    assert len(notes(check(f"1 Sangan\n{text}", "ygo-tcg"))) == 1


@pytest.mark.parametrize(
    ("above", "below", "expected"),
    [
        ("Skill - Grit", "", []),
        ("Skill (Grit)", "", []),
        ("Skill: Grit", "Side\nSkill: Twisted Personality", []),
        ("My deck\nGritt", "", ["unknown-card"]),
    ],
)
def test_skills_in_any_position(check, above, below, expected):
    assert rules(check(f"{above}\nMain\n{lines(20, 'ygo-speed')}{below}", "ygo-speed")) == expected


def test_one_name_above_the_list_is_a_title_and_two_are_cards():
    assert read("Ann Lee\nDark Magician\nMain\n3 Sangan") == {"main": {"Sangan": 3}}
    assert sum(read("Pot of Gred\nDark Magician\nMain\n3 Sangan")["main"].values()) == 5


def test_type_headings_stay_within_the_side_deck():
    text = "Monsters\n1 Sangan\nSide\nMonsters\n2 Sangan\nSpells\nMonster Reborn\n# traps\n1 Mirror Force"
    assert read(text) == {
        "main": {"Sangan": 1},
        "side": {"Sangan": 2, "Monster Reborn": 1, "Mirror Force": 1},
    }


def test_a_headings_count_is_compared_with_its_lines(check):
    assert notes(check("Monsters (20)\n3 Sangan", "ygo-tcg")) == [
        "the heading says 20 cards, and its lines hold 3"
    ]


@pytest.mark.parametrize(
    "title",
    [
        "\n\nMy locals list\n\n",
        "My locals list\nMain Deck\n",
        "2026 Regionals\n",
        "Dark Magician\nMain\n",
    ],
)
def test_a_title_is_skipped_with_a_note(check, title):
    deck = check(title + lines(40), "ygo-tcg")
    assert (deck["verdict"], deck["counts"]["main"]) == ("legal", 40)
    assert "title" in notes(deck)[0]


@pytest.mark.parametrize(
    "text", ["Ash Blosom & Joyous Spring\n{}", "{}good luck\n", "Zzyzx\nSangan\n{}"]
)
def test_any_other_strange_line_is_a_doubt_and_no_fault(check, text):
    assert rules(check(text.format(lines(59)) + "Extra\n", "ygo-tcg")) == ["unknown-card"]


def test_a_title_that_begins_like_a_count_makes_no_deck_illegal(check):
    assert rules(check(f"5 Colour Control\nMain\n{lines(40)}", "ygo-tcg")) == ["unknown-card"]


@pytest.mark.parametrize(
    "text", ["## My side deck build\n## Main\n3 Sangan", "3 Sangan\n## Side deck thoughts"]
)
def test_a_comment_on_a_zone_with_no_cards_under_it_is_only_a_comment(text):
    assert read(text) == {"main": {"Sangan": 3}}


def test_a_long_list_with_no_side_heading_is_told_of_it(check):
    assert 'write "Side"' in check(lines(65), "ygo-tcg")["findings"][0]["fix"]


def test_a_first_line_may_be_a_card_that_the_starter_cards_lack(check):
    assert rules(check("Some Obscure Card\n" + lines(39), "ygo-tcg")) == ["unknown-card"]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_encodings_and_line_ends(check, encoding, ending):
    text = "# format: dm-open\n2 Überdragon Jabaha\n" + lines(38, "dm-open").strip()
    assert check(text.replace("\n", ending).encode(encoding))["verdict"] == "legal"


def test_cosmetics_are_no_cards(check):
    deck = check(ydk(ids(40)) + "$14989021$\n#1080001\n", "ygo-tcg")
    assert (deck["verdict"], deck["counts"]["side"], len(notes(deck))) == ("legal", 0, 1)


def test_the_syntax_is_found_from_the_content(run):
    Path("names.ydk").write_text(lines(40))
    Path("ids.txt").write_text(ydk(ids(40)))
    assert run("check", "names.ydk", "ids.txt").exit_code == 0


@pytest.mark.parametrize(
    "text",
    [
        'zone,count,name\nmain,3,Sangan\nmain,1,"Nibiru, the Primal Being"\nextra,2,Stardust Dragon\nside,1,Raigeki',
        "My deck;;\n\nCard Name;QTY;Section\nSangan;3,0;Main Deck\n;;\nNibiru, the Primal Being;1;\n"
        "Stardust Dragon;2;EXTRA\nRaigeki;1;Side\nTotal;7;",
        "sep=\t\nQuantity\tName\n3\tSangan\n\tNibiru, the Primal Being\nExtra\t\n2\tStardust Dragon\nSide\n1\tRaigeki",
        'passcode,copies,zone\n"26,202,165",3,main\n27204311.0,1,main\n44508094,2,extra\n="12580477",1,side',
        json.dumps(
            {
                "main": [26202165] * 3 + ["Nibiru, the Primal Being"],
                "extra": [44508094] * 2,
                "side": [12580477],
            }
        ),
        '<?xml version="1.0"?><deck><main>'
        + '<card passcode="26202165">Sangan</card>' * 3
        + "<card>Nibiru, the Primal Being</card>"
        '</main><side><card passcode="12580477"/></side><extra>'
        + "<card>Stardust Dragon</card>" * 2
        + "</extra></deck>",
    ],
)
def test_sheets_json_and_xml(text):
    assert read(text) == CLEAN


def omega(data):
    packer = zlib.compressobj(wbits=-15)
    return base64.b64encode(packer.compress(data) + packer.flush()).decode()


def test_a_ydke_url_whose_first_part_begins_with_a_slash():
    assert [entry.written for entry in api.parse_deck("ydke:///wAAAA==!!!", "ygo-tcg").entries] == [
        "255"
    ]


def test_an_omega_code():
    assert (
        read(
            omega(
                struct.pack("<BB7I", 6, 1, *[26202165] * 3, 27204311, 44508094, 44508094, 12580477)
            )
        )
        == CLEAN
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("3 Sangan\n<<<<<<< HEAD\n1 Raigeki\n=======\n>>>>>>> other\n", "conflict marker"),
        (bytes(range(256)), "binary"),
        (b"%PDF-1.7 ...", "PDF"),
        (codecs.BOM_UTF16_LE + b"3\0 ", "damaged"),
        ("", "empty"),
        ("# only a comment", "no cards"),
        ("ydke://o6lXBZyFNAI=!viOn", "cut off"),
        ("ydke://o6lXBZyF!!!", "cut off"),
        ("-1 Sangan", "-1 is not a possible count"),
        ("1.5 Sangan", "1.5 is not a possible count"),
        ("Sangan x-2", "-2 is not a possible count"),
        ("name,count\nSangan,1.5", "not a possible count"),
        ("count,name\n1,Nibiru, the Primal Being", "more cells"),
        ("name,Kopien\nSangan,3", "rename it"),
        ("name,qty,side\nSangan,2,1", "is a zone"),
        ("3 Sangan\nname,count\nRaigeki,1", "above the header"),
        ("Main,Side\nSangan,Raigeki", "side by side"),
        ("Sangan\n3\nRaigeki\n1", "stands alone"),
        ("1 Raigeki\n3 Sangan, 2 Kuriboh", "one card to a line"),
        ("3 Sangan\nSide Dek\n1 Raigeki", 'write "Side"'),
        ("3 Sangan\n## My Side Deck\n1 Raigeki", 'write "Side"'),
        ("3 Sangan\n## Side Deck - going second\nSpells\n1 Raigeki", 'write "Side"'),
        ("# Main\n3 Sangan\n# Suggested sideboard\n1 Raigeki", 'write "Side"'),
        ("3 Sangan\n## Side\n1 Raigeki\n## My Extra Deck\n1 Stardust Dragon", 'write "Extra"'),
        ("#main\n26202165\n#Side Dek\n12580477", 'write "Side"'),
        ("3 Sangan\nSide Deck (2 Raigeki, 1 Pot of Greed)", "cards in its brackets"),
        ("Raigeki,1\nname,count\nSangan,3", "above the header"),
        ("Card,Qty,Side Qty\nSangan,3,\nRaigeki,3,3", "is a zone"),
        ("Card,Qty,In side?\nSangan,3,FALSE\nRaigeki,3,TRUE", "is a zone"),
        ('{"main": [{"name": "Sangan", "Count": "4"}]}', "copies"),
        ('{"main": [{"name": "Sangan", "zone": "side"}]}', "says otherwise"),
        ('<deck><main><card passcode="26202165" count="4"/></main></deck>', "copies"),
        ('{"main": ["Sangan"], "main": []}', "twice"),
        ('{"schema": 2, "main": ["Sangan"]}', "newer deckcli"),
        ('{"schema": null, "main": ["Sangan"]}', "the number 1"),
        ('{"zones": {"main": ["Sangan"], "sied": []}}', "not a zone"),
        ("# format: ygo-tgc\n3 Sangan", 'did you mean "ygo-tcg"'),
        ("# format: ../house.toml\n3 Sangan", "no format"),
        ('{"zones": {"main": [{"name": "Sangan", "count": -1}]}}', "count"),
        ('{"a": ' + "[" * 100_000, "JSON"),
        ('<!DOCTYPE d [<!ENTITY e SYSTEM "other.txt">]><deck>&e;</deck>', "entities"),
        (omega(bytes(10**6)), "limit"),
        (omega(bytes(range(200)))[:100], "cut off"),
        ("10000x Sangan", "limit"),
        ("99999 Sangan", "limit"),
        ("Name,Deck\nPlayer 1,ydke://!!!\nPlayer 2,ydke://!!!", "sign-up sheet"),
        ("1 " + "a" * limits.LINE_CHARS, "limit"),
        ("1 Sangan\n" * limits.FILE_BYTES, "limit"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_unreadable_input_gives_its_cause_and_the_batch_goes_on(run_json, content, cause):
    Path("bad").write_bytes(content if isinstance(content, bytes) else content.encode())
    bad, good = run_json("check", "bad", EXAMPLES / "legal" / "dm-open.txt")["decks"]
    assert (bad["verdict"], rules(bad), good["verdict"]) == ("unverified", ["unreadable"], "legal")
    assert cause in bad["findings"][0]["message"]
