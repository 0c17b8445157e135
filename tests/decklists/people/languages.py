"""The words that players of each language put around their cards."""

import re
from typing import NamedTuple

from deckcli.model import Card
from tests.decklists.people.decks import TrueDeck
from tests.decklists.people.habits import Habits

PARTS = ("main", "extra", "side", "Monster", "Spell", "Trap")


class Language(NamedTuple):
    headings: list[str]
    """Sets of words for `PARTS`, split by commas."""
    total: str = "Total"
    cards: str = "cards"
    columns: str = "Name,Quantity,Deck"
    name_pattern: str = ""
    """Tells its card names from others, as the catalogue does not store a name's language."""


LANGUAGES = {
    "English": Language(
        headings=[
            *["Main Deck,Extra Deck,Side Deck,Monsters,Spells,Traps"] * 6,
            *["Main,Extra,Side,Monsters,Spells,Traps"] * 3,
            "Main,Extra,Side,Monster,Spell,Trap",
            "Main Deck,Extra Deck,Side Deck,Monster Cards,Spell Cards,Trap Cards",
            "Deck,Extra Deck,Sideboard,Monsters,Magic,Traps",
            "Maindeck,Extradeck,Sidedeck,Monsters,Spells,Traps",
            "MD,ED,SD,Mons,Spells,Traps",
        ]
    ),
    "Spanish": Language(
        headings=[
            "Deck Principal,Deck Extra,Side Deck,Monstruos,Mágicas,Trampas",
            "Mazo principal,Mazo extra,Banquillo,Monstruos,Magias,Trampas",
        ],
        cards="cartas",
        columns="Nombre,Cantidad,Mazo",
        name_pattern=r"ñ|ón\b| (el|los|las|y) |^El ",
    ),
    "Portuguese": Language(
        headings=[
            "Deck Principal,Deck Adicional,Deck Auxiliar,Monstros,Magias,Armadilhas",
            "Main Deck,Extra Deck,Side Deck,Monstros,Mágicas,Armadilhas",
        ],
        cards="cartas",
        columns="Nome,Quantidade,Deck",
        name_pattern=r"ã|õ| (do|da|dos|o) ",
    ),
    "French": Language(
        headings=[
            "Main Deck,Extra Deck,Side Deck,Monstres,Magies,Pièges",
            "Deck principal,Extra Deck,Réserve,Cartes Monstre,Cartes Magie,Cartes Piège",
        ],
        cards="cartes",
        columns="Nom,Quantité,Deck",
        name_pattern=r"è|eur\b|eux\b| (du|le|les|et) ",
    ),
    "German": Language(
        headings=[
            "Main Deck,Extra Deck,Side Deck,Monster,Zauber,Fallen",
            "Hauptdeck,Extradeck,Sidedeck,Monsterkarten,Zauberkarten,Fallenkarten",
        ],
        total="Gesamt",
        cards="Karten",
        columns="Kartenname,Anzahl,Deck",
        name_pattern=r"[äöüß]|ung\b|[Dd]rache| (der|die|und|von) ",
    ),
    "Italian": Language(
        headings=["Deck Principale,Extra Deck,Side Deck,Mostri,Magie,Trappole"],
        total="Totale",
        cards="carte",
        columns="Nome,Quantità,Mazzo",
        name_pattern=r"zione\b|Drago | (di|il|della|dei) ",
    ),
    "Japanese": Language(
        headings=[
            "メインデッキ,エクストラデッキ,サイドデッキ,モンスター,魔法,罠",
            "メイン,EX,サイド,モンスターカード,魔法カード,罠カード",
        ],
        total="合計",
        cards="枚",
        columns="カード名,枚数,デッキ",
        name_pattern=r"[ぁ-ヶ]",
    ),
    "Korean": Language(
        headings=["메인 덱,엑스트라 덱,사이드 덱,몬스터,마법,함정"],
        total="합계",
        cards="장",
        columns="카드명,매수,덱",
        name_pattern=r"[가-힣]",
    ),
    "Chinese": Language(
        headings=[
            "主卡组,额外卡组,副卡组,怪兽,魔法,陷阱",
            "主牌組,額外牌組,備牌,怪獸,魔法,陷阱",
        ],
        total="合计",
        cards="张",
        columns="卡名,数量,卡组",
        name_pattern=r"^[^ぁ-ヶ]*[一-鿿][^ぁ-ヶ]*$",
    ),
}
WEIGHTS = {
    "English": 80,
    "Spanish": 4,
    "Portuguese": 3,
    "French": 3,
    "German": 3,
    "Italian": 2,
    "Japanese": 3,
    "Korean": 1,
    "Chinese": 1,
}
EAST_ASIAN = ("Japanese", "Korean", "Chinese")


def _translations(deck: TrueDeck) -> dict[str, list[str]]:
    """By card key. One query serves the whole deck, as each reads every name."""
    keys = [line.card.key for line in deck.lines()]
    sql = f"""
        SELECT key, spelling FROM names AS own
        WHERE key IN ({",".join("?" * len(keys))}) AND rank = 1
        AND NOT EXISTS (SELECT 1 FROM names WHERE folded = own.folded AND key != own.key)
        ORDER BY folded DESC
    """
    translations: dict[str, list[str]] = {}
    for store in deck.catalogue.stores:
        for key, spelling in store.rows(sql, *keys):
            translations.setdefault(key, []).append(spelling)
    return translations


class Vocabulary:
    """One writer's words for zones, kinds and cards."""

    def __init__(self, deck: TrueDeck, habits: Habits) -> None:
        self.language_name = "English"
        if deck.is_yugioh:
            self.language_name = habits.pick("language", WEIGHTS)
        self.language = LANGUAGES[self.language_name]
        self.is_english = self.language_name == "English"
        self.is_east_asian = self.language_name in EAST_ASIAN
        words = habits.choice(self.language.headings).split(",")
        self.headings = dict(zip(PARTS, words, strict=True), skill="Skill", Creature="Creatures")
        self._translations: dict[str, list[str]] = {}
        if not self.is_english and habits.sometimes("translated names", 0.6):
            self._translations = _translations(deck)

    def name(self, card: Card) -> str:
        """A card keeps its English name where it has no other that is its alone."""
        for spelling in self._translations.get(card.key, []):
            if re.search(self.language.name_pattern, spelling):
                return spelling
        return card.name
