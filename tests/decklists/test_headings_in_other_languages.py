"""Headings and totals in the ten languages of the cards, and the cards that look like headings."""

import pytest

from deckcli import api
from tests.decklists.support import SAMPLE_DECK, read
from tests.support import ydk


@pytest.mark.parametrize(
    "lines",
    [
        "[MD: 4]|Mons|ED|SD - 1|(07)",
        "Monsterkarten (4)|Zauberkarten|Extra Deck|Side Deck|Gesamt: 7",
        "Cartas de Monstruo|Mágicas|Deck Extra|Deck Lateral|7 cartas",
        "Cartes Monstre : 4|Pièges|Extra Deck (2 cartes)|## Réserve|Total : 7 cartes",
        "Mostri|Carte Magia|2. Mazzo Extra|3. Riserva|Totale: 7",
        "Deck Principal|Armadilhas|Deck Adicional|Deck Auxiliar|Total de cartas: 7",
        "【モンスター】4枚|〔魔法・罠〕|【EX】|「サイドデッキ」（１枚）|合計7枚",
        "メインデッキ：計4枚|■罠カード|エクストラ×2|（サイド）|サイドデッキ合計 1枚",
        "메인 덱 (4장)|[마법 카드]|엑스트라 덱: 2장|<사이드 덱>|총 7장",
        "主卡组（4张）：|陷阱卡|额外卡组 2张|副卡组：|共7张",
        "主牌組|魔法卡|【額外牌組】|備牌 1張|總計：7張",
    ],
)
def test_headings_and_totals(lines):
    main, group, extra, side, total = lines.split("|")
    text = (
        f"{main}\n3 Sangan\n1 Nibiru, the Primal Being\n{group}\n"
        f"{extra}\n2 Stardust Dragon\n{side}\n1 Raigeki\n{total}"
    )
    assert read(text) == SAMPLE_DECK


@pytest.mark.parametrize(
    ("line", "copies"),
    [("融合", 1), ("《融合》", 1), ("融合×3", 3), ("融合 3枚", 3), ("융합 (2)", 2), ("2 融合", 2)],
)
def test_a_heading_does_not_swallow_the_card_of_its_name(synced, line, copies):
    text = f"3 Sangan\n{line}\n1 Raigeki\n2 Kuriboh\n2 Waboku"
    assert read(text)["main"]["Polymerization"] == copies


@pytest.mark.parametrize("line", ["融合", "融合 (1)", "【融合】"])
def test_such_a_word_is_a_heading_above_its_cards(synced, line):
    text = f"3 Sangan\n2 Kuriboh\n{line}\n1 Flame Swordsman"
    assert read(text) == {"main": {"Sangan": 3, "Kuriboh": 2}, "extra": {"Flame Swordsman": 1}}


@pytest.mark.parametrize(
    "comment",
    ["S:P Little Knight", "cut I:P Masquerena", "Number 39: Utopia", "Elfnotes: Aristeia of Trust"],
)
def test_a_commented_card_with_a_colon_is_no_header(synced, comment):
    deck = api.parse_deck(f"# sleeves: red\n# {comment}\n{ydk([26202165])}")
    assert deck.decklist.headers == {"sleeves": "red"}
