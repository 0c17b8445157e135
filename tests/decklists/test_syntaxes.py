"""Each syntax and encoding is told from the content, and read."""

import json
import struct
from pathlib import Path

import pytest

from deckcli import api
from tests.decklists.support import SAMPLE_DECK, omega_code, read
from tests.decks import ids, lines
from tests.support import notes, ydk


@pytest.mark.parametrize(
    "text",
    [
        "{0}1 {1}\nTotal Monster Cards 4\nMain Deck Total: 4\n"
        "2 {2}\nSide Deck Total: 1\n1 {3}\nCreated at a site",
        "SB: 1 {3}\n{0}1 {1}\n2 {2}\nhttps://example.org/deck/1",
        "{0}1 {3} (side)\n1 {1}\n2 {2}",
        'Sangan,3,main\n"{1}",1,main\n{2};2;Extra Deck\nside\t1\t{3}',
        "1. Sangan x3\n2. {1}\nExtra\n1. {2}\n2. {2}\nSide\n1. {3}",
        "| Qty | Card |\n|---|:--|\n| 3 | Sangan |\n| 1 | {1} |\n| 2 | {2} |\n"
        "\nSide\n\n| 1 | {3} |",
        "name;count;type\nSangan;3;Monster\n{1};1;Monster\n{2};2;Extra\n{3};1;Side",
        "No.;Name\n1;Sangan x3\n2;{1}\n3;{2}\n4;{2}\n#side\n5;{3}",
        '{{"zones": {{"main": [{{"name": "Sangan", "quantity": 3}}, "{1}", "2 {2}"]}}, '
        '"side": ["{3}"]}}',
    ],
)
def test_pasted_styles(text):
    text = text.format("3 Sangan\n", "Nibiru, the Primal Being", "Stardust Dragon", "Raigeki")
    assert read(text) == SAMPLE_DECK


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
        'zone,count,name\nmain,3,Sangan\nmain,1,"Nibiru, the Primal Being"\n'
        "extra,2,Stardust Dragon\nside,1,Raigeki",
        "My deck;;\n\nCard Name;QTY;Section\nSangan;3,0;Main Deck\n;;\n"
        "Nibiru, the Primal Being;1;\n"
        "Stardust Dragon;2;EXTRA\nRaigeki;1;Side\nTotal;7;",
        "sep=\t\nQuantity\tName\n3\tSangan\n\tNibiru, the Primal Being\n"
        "Extra\t\n2\tStardust Dragon\nSide\n1\tRaigeki",
        'passcode,copies,zone\n"26,202,165",3,main\n27204311.0,1,main\n'
        '44508094,2,extra\n="12580477",1,side',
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
    assert read(text) == SAMPLE_DECK


def test_a_ydke_url_whose_first_part_begins_with_a_slash():
    deck = api.parse_deck("ydke:///wAAAA==!!!", "ygo-tcg")
    assert [entry.written for entry in deck.entries] == ["255"]


def test_an_omega_code():
    main_and_extra = [26202165, 26202165, 26202165, 27204311, 44508094, 44508094]
    packed = struct.pack("<BB7I", 6, 1, *main_and_extra, 12580477)
    assert read(omega_code(packed)) == SAMPLE_DECK
