"""No column of a sheet, and no key of a JSON deck, is passed over if it may matter."""

import json
from pathlib import Path

import pytest

from deckcli.base.errors import DeckcliError
from deckcli.decklists import submissions
from deckcli.services.workspace import Workspace
from tests.decks import lines
from tests.support import rules


@pytest.fixture
def read():
    workspace = Workspace()

    def read(content):
        text = content if isinstance(content, str) else json.dumps(content, indent=1)
        return workspace.reader.read(submissions.from_text("deck", text)).deck

    return read


def copies(deck):
    return [(entry.zone, entry.card.name, entry.count) for entry in deck.entries]


def test_the_count_is_found_among_other_numbers(read):
    for text in [
        "cardname,cardq,cardrarity,cardcode,cardid\nSangan,5,Rare,MRD-069,26202165",
        "Folder Name,Quantity,Trade Quantity,Card Name,Price Bought\nBox,5,2,Sangan,3",
        "Product Name,Number,Total Quantity\nSangan,MRD-069,5",
        "Card;# of copies;Level;ATK;Want\nSangan;5;3;1000;2",
        "No.,Card,Qty in deck\n#1,Sangan,5 copies",
        "# in deck,Card,Rarity\n5,Sangan,Rare",
        "カード名,枚数\nSangan,5",
    ]:
        deck = read(text)
        assert (copies(deck), deck.doubts, deck.notes) == ([("main", "Sangan", 5)], (), []), text
    assert copies(read("#,Card,Rarity\n3,Sangan,Rare")) == [("main", "Sangan", 3)]


def test_facts_prices_and_row_numbers_are_no_doubt(read):
    for text in [
        "Card,Level,ATK,Price\nSangan,3,1000,2\nKuriboh,1,300,7",
        "Card,Mana cost\nAqua Hulcus,3\nTerror Pit,6",
        "Card,Pos\n" + "".join(f"Sangan,{number}\n" for number in range(1, 9)),
        "No.,Card\n" + "".join(f"{number},Sangan\n" for number in [*range(1, 12), 1, 2]),
    ]:
        deck = read(text)
        assert {entry.count for entry in deck.entries} == {1}, text
        assert not deck.doubts, text


def test_a_column_that_may_be_the_count_is_named(read):
    for text, title in [
        ("Card,Played\nSangan,3\nKuriboh,7", "Played"),
        ("Card,Played\nSangan,3\nKuriboh,0\nRaigeki,?", "Played"),
        ("Card,Level\nSangan,6\nKuriboh,2", "Level"),
        ("Card,No.\nSangan,69\nKuriboh,71", "No."),
        ("Card,Qty,Copies\nSangan,3,2", "Copies"),
        ("Card,Qty,Foil qty\nSangan,3,1", "Foil qty"),
        ("Card,Quantity,Playing\nSangan,5,3", "Playing"),
        ("Card,Qty,Where\nSangan,3,M\nKuriboh,1,S", "Where"),
        ("Card,Qty,Status\nSangan,3,in\nKuriboh,1,cut", "Status"),
        ("Card,Qty,Include?\nSangan,3,TRUE\nKuriboh,1,FALSE", "Include?"),
        ("Card,Qty,Notes\nSangan,3,side out often\nKuriboh,1,Side deck only", "Notes"),
        ("Card,No,Played\nSangan,1,3", "Played"),
    ]:
        [doubt] = read(text).doubts
        assert f'"{title}"' in doubt.message, text
    [note] = read("Card,Qty,Stars\nSangan,3,5").notes
    assert '"Stars" is skipped' in note.message


def test_the_verdict_stands_only_if_the_column_cannot_change_it(check):
    sheet = "Card,Played\n" + "".join(
        f'"{line[2:]}",{line[0]}\n' for line in lines(40).splitlines()
    )
    assert check(f"{sheet}Sangan,0\n")["verdict"] == "unverified"
    assert rules(check(f"{sheet}Pot of Greed,5\n")) == ["banned"]


def test_a_row_with_no_name_may_be_a_card_or_a_heading(read):
    for row in ["2,,", ",,Raigeki", "My side cards,,", "# side cards here,,"]:
        assert read(f"Qty,Card,Notes\n3,Sangan,\n{row}\n1,Kuriboh,").doubts, row
    assert not read("Qty,Card\n3,Sangan\n3,Kuriboh\n6,").doubts
    assert copies(read("Zone,Card\nmain,Sangan\nSide Deck,\n,Kuriboh"))[1][0] == "side"


def test_an_empty_count_is_a_doubt_where_other_rows_say_one(read):
    assert read("Card,Qty\nSangan,\nKuriboh,1").doubts
    assert not read("Card,Qty\nSangan,\nKuriboh,2").doubts


def test_abbreviated_zones(read):
    deck = read("Card,Where\nSangan,MD\nStardust Dragon,EX\nKuriboh,SD")
    assert [entry.zone for entry in deck.entries] == ["main", "extra", "side"]


def test_several_zones_to_a_row(read, run):
    expected = [("main", "Kuriboh", 1), ("main", "Sangan", 2), ("side", "Sangan", 1)]
    for text in [
        "Side Deck,,,Monsters,\nQty,Card,,Qty,Card\n1,Sangan,,2,Sangan\n,,,1,Kuriboh",
        "Card,Main,Extra,Side\nSangan,2,,1\nKuriboh,1,,0\nTotal,3,0,1",
    ]:
        assert sorted(copies(read(text))) == expected, text
        Path("deck.csv").write_text(text)
        assert "convert it first" in run("add", "deck.csv", "Sangan").stderr
    with pytest.raises(DeckcliError, match="side by side"):
        read("Qty,Card,Qty,Card\n1,Sangan,2,Kuriboh")


def test_json_shapes(read):
    for zone in [
        [{"name": "Sangan", "cnt": 4}],
        [{"Card Name": "Sangan", "Count": "4", "level": 3}],
        [{"id": 12, "card": {"id": 26202165, "name": "Sangan"}, "quantity": 4}],
        [{"card": "Sangan", "numCopies": 4}],
        [{"Sangan": 4}],
        [[4, "Sangan"]],
        {"Sangan": 4},
        {"26202165": {"qty": 4}},
        {"count": 4, "cards": ["4 Sangan"]},
        {"monsters": ["4 Sangan"]},
    ]:
        assert copies(read({"main": [], "side": zone})) == [("side", "Sangan", 4)], zone
    deck = read({"deck": {"main": ["Sangan"], "extra": None, "side": ["Kuriboh"]}})
    assert copies(deck) == [("main", "Sangan", 1), ("side", "Kuriboh", 1)]
    assert copies(read({"main": [{"name": "Sangan", "level": 3, "price": 2}]}))[0][2] == 1


def test_a_card_is_refused_with_the_key_that_may_matter(read):
    for keys, named in [
        ({"n": 3}, "n"),
        ({"x": "12"}, "x"),
        ({"count": 1, "qty": 3}, "qty"),
        ({"printings": [{"qty": 2}]}, "qty"),
        ({"inSideboard": True}, "inSideboard"),
        ({"count": 1, "side": 2}, "side"),
        ({"where": "Side Deck"}, "where"),
    ]:
        with pytest.raises(DeckcliError, match=f'"{named}"'):
            read({"main": [{"name": "Sangan", **keys}]})


def test_a_key_of_the_deck_that_may_hold_cards_is_a_doubt(read):
    for keys in [
        {"spare": ["Raigeki"]},
        {"spare": {"Raigeki": 3}},
        {"more": {"cards": [{"id": 12580477}]}},
        {"Raigeki": 3},
        {"sied": ["2 Raigekki"]},
    ]:
        assert read({"main": ["Sangan"], **keys}).doubts, keys
    others = {"name": "Raigeki", "cover": 12580477, "tags": ["Raigeki"], "meta": {"likes": 7}}
    assert not read({"main": ["Sangan"], **others}).doubts


def test_a_quote_left_open_loses_no_rows(read):
    with pytest.raises(DeckcliError, match="deck:2: a quote"):
        read('Card,Qty,Notes\nSangan,3,"old\nPot of Greed,1,\n')


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"zones": None, "main": ["1 Sangan"]}, {"zones": None, "main": ["2 Sangan"]}),
        ({"main": [{"Sangan": 1}]}, {"main": [{"Sangan": 2}]}),
        ({"main": [{"card": "Sangan", "cnt": 1}]}, {"main": [{"card": "Sangan", "cnt": 2}]}),
        ({"main": {"Sangan": 1}}, {"main": {"Sangan": 1}}),
    ],
)
def test_an_edit_keeps_the_shape_or_is_refused(run, before, after):
    Path("deck.json").write_text(json.dumps(before))
    result = run("add", "deck.json", "Sangan")
    assert json.loads(Path("deck.json").read_text()) == after
    assert ("convert it first" in result.stderr) == (before == after)


def test_a_column_of_copies_may_have_the_initials_of_its_zone(read):
    expected = [("main", "Sangan", 3), ("extra", "Stardust Dragon", 4), ("side", "Sangan", 1)]
    for titles in ["Main,EX,Side", "Main,ED,SB", "MD,Ed,SD"]:
        deck = read(f"Name,{titles}\nSangan,3,,1\nStardust Dragon,,4,")
        assert (copies(deck), deck.doubts) == (expected, ()), titles
    with_editions = read("Name,Main,Ed\nSangan,3,1\nKuriboh,2,1")
    assert {entry.zone for entry in with_editions.entries} == {"main"}


def test_a_column_that_may_be_a_zone_is_a_doubt(read):
    for titles in ["Main,XD", "Main,Fusions", "Main,", "Qty,EX", "Qty,SD"]:
        for count in (1, 4):
            deck = read(f"Name,{titles}\nSangan,3,\nStardust Dragon,,{count}")
            assert any("a zone's copies" in doubt.message for doubt in deck.doubts), titles


def test_initials_and_forum_markup_name_a_zone(read):
    headings = ["15 SD:", "== 15 SD ==", "[b]Side Deck[/b]", "[COLOR=red][B]Side[/B][/COLOR]"]
    texts = [f"3 Sangan\n{heading}\n1 Raigeki" for heading in headings]
    for text in [*texts, "Name,Qty,Where\nSangan,3,MD\nRaigeki,1,SD"]:
        assert copies(read(text)) == [("main", "Sangan", 3), ("side", "Raigeki", 1)], text
