"""The words of headings that any game may have, in the ten languages of Yu-Gi-Oh!'s cards.

A game's own words, such as its types of card, are in its `game.toml`. They are model-labelled.
"""

MAIN = (
    *("Main", "Mainboard", "Deck", "Decklist", "Hauptdeck", "Deckliste"),
    *("Principal", "Deck principal", "Mazo", "Mazo principal", "Baraja principal"),
    *("Principale", "Deck principale", "Mazzo", "Mazzo principale", "Baralho principal"),
    *("メイン", "メインデッキ", "デッキ", "デッキレシピ", "デッキリスト", "메인", "메인 덱", "덱"),
    *("主", "主卡组", "主牌组", "主卡組", "主牌組", "卡组", "牌組", "卡表"),
)
EXTRA = (
    *("Extra", "Deck extra", "EX Deck", "Zusatzdeck", "Mazo extra", "Baraja extra", "Mazzo extra"),
    *("Adicional", "Deck adicional", "Baralho adicional", "Baralho extra"),
    *("エクストラ", "エクストラデッキ", "EXデッキ", "엑스트라", "엑스트라 덱", "엑덱", "EX 덱"),
    *("额外", "额外卡组", "额外牌组", "額外", "額外卡組", "額外牌組"),
)
SIDE = (
    *("Side", "Sideboard", "SB", "Deck side", "Nebendeck", "Seitendeck"),
    *("Reserve", "Deck de reserve", "Deck annexe", "Deck secondaire"),
    *("Lateral", "Deck lateral", "Mazo lateral", "Baraja lateral", "Banquillo", "Banca"),
    *("Reserva", "Deck de reserva", "Mazo de reserva", "Deck secundario"),
    *("Riserva", "Deck di riserva", "Laterale", "Deck laterale", "Mazzo laterale"),
    *("Auxiliar", "Deck auxiliar", "Mazo auxiliar", "Baralho auxiliar"),
    *("サイド", "サイドデッキ", "サイドボード", "사이드", "사이드 덱"),
    *("副", "副卡组", "副牌组", "副卡組", "副牌組", "备牌", "備牌", "备用卡组", "備用牌組"),
)
WORDS_BY_INITIALS = {"md": "main", "ex": "extra", "ed": "extra", "sd": "side"}
"""These count only as a whole line. In a sheet they stand for a condition or an edition."""

# Words for "cards" beside a heading's own, folded: `Zauberkarten`, `Cartas de Trampa`.
CARDS_BEFORE = ("cartasde", "cartas", "cartesde", "cartes", "carte", "carta")
CARDS_AFTER = ("karten", "karte", "カード", "카드", "卡片", "卡牌", "卡", "牌")

CARDS = r"[ck]ar[dt](?:[ae]?s|en?|a)?"  # cards, cartas, cartes, carte, Karten
TOTAL = r"(?:grand |sub)?total[se]?|(?:ins)?gesamt|summe"
EAST_ASIAN_TOTAL = r"合計|合计|総計|總計|总计|共計|共计|小計|总数|總數|枚数|합계|총계|[計全共총]"
EAST_ASIAN_COUNTER = r"[枚张張장]"
