"""Prices, crafting, shopping lists, and converting many files."""

import json
from pathlib import Path

import pytest

from deckcli.builder.costs import crafting_cost, total_price
from deckcli.cards.query.comparisons import in_hundredths
from deckcli.model import Card
from deckcli.services.workspace import Workspace

PRICED_CARDS = """\
name,type,price_usd_cents,price_date,rarity
Copper Kettle,Spell,150,2026-03-01,UR
=Soup Ladle,Spell,5,2026-02-01,N
"""


def stats_with_prices(run, deck_text, *options):
    Path("kitchen.csv").write_text(PRICED_CARDS)
    assert run("db", "import", "kitchen.csv", "-g", "ygo").exit_code == 0
    Path("deck.txt").write_text(deck_text)
    return run("stats", "deck.txt", "-f", "ygo-master-duel", *options).stdout


def test_a_total_has_the_date_of_its_oldest_price(run):
    text = stats_with_prices(run, "3 Copper Kettle\n2 =Soup Ladle\n")
    assert "\n4.60 USD at TCGplayer, fetched on or before 2026-02-01" in text
    assert "\n90 UR, 60 N craft points" in text
    assert "there is no EUR total" in text


def test_a_total_that_leaves_out_an_unknown_card_is_a_floor(run):
    text = stats_with_prices(run, "3 Copper Kettle\n2 Tin Whistle\n")
    assert "at least 4.50 USD" in text
    assert "at least 90 UR craft points" in text
    assert "the USD total leaves out Tin Whistle" in text


def test_a_sync_is_advised_for_the_starter_cards(run):
    Path("deck.txt").write_text("3 Sangan\n")
    text = run("stats", "deck.txt", "-f", "ygo-master-duel").stdout
    assert "fetches prices" in text
    assert "fetches rarities" in text


def test_no_sync_is_advised_for_a_misspelt_card(run_json, synced):
    Path("deck.txt").write_text("3 Sangan\n1 Raigekki\n")
    Path("mine.txt").write_text("3 Sangan\n")
    notes = run_json("stats", "deck.txt", "-f", "ygo-master-duel", "--owned", "mine.txt")["notes"]
    assert "no price is known for Raigekki" in notes
    assert [note for note in notes if "db sync" in note] == []


def test_a_format_says_what_crafting_takes(run):
    Path("cheap.toml").write_text('extends = "ygo-tcg"\ncraft_points = 10\n')
    assert "\n30 UR craft points" in stats_with_prices(run, "3 Copper Kettle\n", "-f", "cheap.toml")


def test_a_rarity_is_not_found_within_another(run, run_json):
    stats_with_prices(run, "3 Copper Kettle\n")
    assert run_json("search", "rarity:R")["total"] == 0
    assert run_json("search", "rarity:ur")["total"] == 1


@pytest.mark.parametrize("arguments", [["price>1"], ["kettle", "--sort", "-price"]])
def test_a_search_shows_a_price_in_its_currency(run, arguments):
    stats_with_prices(run, "3 Copper Kettle\n")
    headings, _, row, *_ = run("search", *arguments).stdout.splitlines()
    assert (headings.split()[-2], row.split()[-4]) == ("USD", "1.50")


def test_a_folder_is_converted_whole(run):
    Path("lists").mkdir()
    for name in ("a.txt", "b.txt", "a.side.toml"):
        Path("lists", name).write_text("2 Sangan\n")
    assert run("convert", "lists", "-f", "ygo-tcg", "--to", "ydk", "-o", "out").exit_code == 0
    assert sorted(path.name for path in Path("out").iterdir()) == ["a.ydk", "b.ydk"]
    assert "-o FOLDER" in run("convert", "lists").stderr


def test_only_the_lacking_copies_are_priced(run):
    Path("mine.txt").write_text("2 Copper Kettle\n5 =Soup Ladle\n")
    deck = "3 Copper Kettle\n2 =Soup Ladle\n"
    text = stats_with_prices(run, deck, "--owned", "mine.txt", "--report", "json")
    cost = json.loads(text)["cost"]
    assert [(card["name"], card["count"]) for card in cost["cards"]] == [("Copper Kettle", 1)]
    assert cost["prices"][0]["cents"] == 150
    assert cost["crafting"]["points"]["UR"] == 30


def test_the_csv_keeps_names_as_text_and_unknown_prices_empty(run):
    text = stats_with_prices(run, "2 =Soup Ladle\n", "--report", "csv")
    assert text.splitlines() == [
        "count,name,rarity,price_usd,price_eur,price_date",
        "2,'=Soup Ladle,N,0.05,,2026-02-01",
    ]


def test_a_card_without_a_figure_is_named_and_not_free():
    format = Workspace().find_format("ygo-master-duel")
    dollars = format.game.fields["price_usd_cents"]
    kettle = Card(key="Kettle", name="Kettle", fields={"price_usd_cents": 150, "rarity": "UR"})
    ladle = Card(key="Ladle", name="Ladle", fields={})

    price = total_price({kettle: 3, ladle: 2}, dollars)
    assert (price.cents, price.unpriced) == (450, {"Ladle": 2})
    assert total_price({ladle: 2}, dollars).cents is None
    crafting = crafting_cost({kettle: 3, ladle: 2}, format)
    assert (crafting.points["UR"], crafting.unknown) == (90, {"Ladle": 2})
    assert crafting_cost({kettle: 3}, Workspace().find_format("ygo-tcg")) is None


def test_a_price_is_searched_in_dollars():
    assert [in_hundredths(text) for text in ("2", "1.5", ".05")] == ["200", "150", "5"]


def test_the_shop_list_has_what_is_lacking(run):
    Path("deck.txt").write_text("2 Sangan\n1 Raigeki\nSide\n1 Sangan\n")
    Path("mine.txt").write_text("1 Sangan\n2 Raigeki\n")
    run("stats", "deck.txt", "-f", "ygo-tcg", "--owned", "mine.txt", "--report", "shop=buy.txt")
    assert Path("buy.txt").read_text() == "2 Sangan\n"


def test_many_files_skip_clashes_failures_and_inputs(run):
    for name in ("a.txt", "b.txt", "B.dek"):
        Path(name).write_text("2 Sangan\n")
    decks = ["gone.txt", "a.txt", "b.txt", "B.dek"]
    result = run("convert", *decks, "-f", "ygo-tcg", "--to", "ydk", "-o", "out")
    assert result.exit_code == 2
    assert [path.name for path in Path("out").iterdir()] == ["a.ydk"]

    run("convert", "a.txt", "b.txt", "-f", "ygo-tcg", "--to", "text", "-o", ".")
    assert Path("a.txt").read_text() == "2 Sangan\n"
