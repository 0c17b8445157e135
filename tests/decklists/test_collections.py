"""A collection is cards and counts, in any syntax."""

import json
from pathlib import Path

import pytest

from deckcli.base import limits
from deckcli.base.errors import UnreadableError
from deckcli.decklists.collection import CollectionFile
from deckcli.services.workspace import Workspace
from tests.decklists.workbooks import xlsx


@pytest.fixture
def read():
    formats = Workspace().formats
    card_pool = formats.card_pool(formats.by_id("ygo-tcg"))

    def read(content):
        if isinstance(content, list | dict):
            content = json.dumps(content)
        data = content if isinstance(content, bytes) else content.encode()
        return CollectionFile(data).read(card_pool)

    return read


def copies(collection):
    return {card.name: count for card, count in collection.copies.items()}


def test_exports_and_typed_collections(read):
    for content in [
        "cardname,cardq,cardrarity,card_edition,cardset,cardcode,cardid,print_id\n"
        "Sangan,5,Rare,Unlimited,Metal Raiders,MRD-069,26202165,1\nSangan,2,Common,,,,26202165,2",
        '"sep=,"\nFolder Name,Quantity,Trade Quantity,Card Name,Set Code,Card Number\n'
        "Side,5,1,Sangan,MRD,MRD-069\nBox,2,0,Sangan,SDY,069",
        "Quantity,Name,Simple Name,Set,Product ID\n7,Sangan (Red),Sangan,Metal Raiders,123",
        "Product Name,Number,Total Quantity,Add to Quantity\nSangan (UR),MRD-069,5,\nSangan,,1,1",
        "idProduct;English Name;Local Name;Price;Language;Amount\n9;Sangan (V.1 - Rare);;2;3;7",
        "Name,Qty,Location,Deck\nSangan,5,Blue binder,Goats\nSangan,2,Side,\nTotal,7,,",
        "Card,Main,Side\nSangan,5,2",
        "Card,Qty,Card,Qty\nSangan,5,Sangan,2",
        "Card,Qty,Owned\nSangan,3,7\nKuriboh,1,0",
        "Card,Qty,Have?\nSangan,7,yes\nKuriboh,1,no",
        "Sangan,5,Blue binder\nSangan,2,side",
        "Sangan\n# format: none\nMain\n4 Sangan\n## My Side Deck\nSangan\nx2",
        "#main\n" + "26202165\n" * 6 + "!side\n26202165\n",
        {"Sangan": 7},
        [{"name": "Blue binder", "pages": ["5 Sangan"]}, {"Box": {"Sangan": 2}}],
        {"name": "Raigeki", "main": ["5 Sangan"], "Blue binder": [26202165, "Sangan"]},
        {"zones": {"box": [{"name": "Sangan", "count": 7, "location": "side"}]}},
        [{"card": {"name": "Sangan"}, "qty": 5}, {"id": 26202165, "owned": 2}],
    ]:
        collection = read(content)
        assert (copies(collection), collection.unread) == ({"Sangan": 7}, []), content


def test_the_sheets_of_a_workbook_add_up(read):
    sheets = {
        "Box": [["Card", "Qty"], ["Sangan", 5]],
        "Binder": [[2, "Sangan"]],
        "Wishlist": [[3, "Raigeki"]],
    }
    collection = read(xlsx(sheets))
    assert copies(collection) == {"Sangan": 7}
    assert 'nothing is read from "Wishlist"' in collection.remarks


def test_a_row_that_cannot_be_read_is_reported_and_the_others_count(run_json):
    Path("deck.txt").write_text("3 Sangan\n1 Kuriboh")
    Path("mine.csv").write_text("Name,Qty\nKuriboh,lots\nSangan,1\n,4\nSangan,2")
    [deck] = run_json("check", "deck.txt", "--owned", "mine.csv")["decks"]
    assert deck["findings"][-1]["message"] == (
        "1 card not in mine.csv: 1 Kuriboh (2 rows of it could not be read: "
        'line 2 ("lots" is not a possible count) and line 4 (it names no card))'
    )


def test_refusals(read):
    for content, cause in [
        ("Name,Stack\nSangan,3\nKuriboh,12", '"Stack"'),
        ([{"name": "Sangan", "n": 12}], '"n"'),
        ('Name,Qty,Notes\nSangan,3,"bent\nKuriboh,1,', "quote"),
        ("1\n" * (limits.SHEET_ROWS + 1), "limit"),
    ]:
        with pytest.raises(UnreadableError, match=cause):
            read(content)


def test_a_collection_may_be_larger_than_a_decklist(run_json):
    Path("deck.txt").write_text("3 Sangan")
    Path("mine.csv").write_text("Name,Qty,Notes\n" + f"Sangan,1,{'a' * 900}\n" * 1200)
    [deck] = run_json("check", "deck.txt", "--owned", "mine.csv")["decks"]
    assert deck["findings"][-1]["message"] == "every card is in mine.csv"
