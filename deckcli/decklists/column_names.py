"""The words that title a sheet's columns. The same words name a card's keys in JSON and XML."""

import re
from collections.abc import Mapping

from deckcli.base.errors import UnreadableError
from deckcli.base.words import fold, quoted
from deckcli.decklists.headings import HeadingReader

# Folded, and the plainest first.
_TITLES = {
    "name": (
        "simplename name card cards cardname cardtitle nameofcard englishname productname "
        "karte kartenname carte nomdelacarte carta nom nombre nome カード名 카드명 卡名"
    ),
    "count": (
        "count qty quantity copies amount cardcount cardquantity cardqty cardq cnt qt qnt qnty "
        "quant howmany totalquantity groupcount anzahl menge quantite qte cantidad copias quantita "
        "quantidade qtd 枚数 数量 수량 매수 number num no"
    ),
    "id": "id passcode password cardid code cardcode setnumber cardnumber",
    "zone": (
        "zone section deck board location part pile decktype decksection mainside mainextraside "
        "bereich zona seccion sezione mazo mazzo デッキ 덱 卡组"
    ),
    "tags": "tags tag groups roles role",
}
VAGUE_COUNT_TITLES = ("number", "num", "no")
"""Just as often these number the rows, or the cards of a set."""

# The words that a longer title may have among others.
_COUNT_WORDS = "count qty quantity quantities copies amount cnt anzahl menge quantite cantidad"
_OWNED_WORDS = "owned own have stock inventory collection"
_OTHER_COPIES_WORDS = (
    "trade tradelist want wanted wants wish wishlist need needed missing buy sell sale sold "
    "ordered spare max limit proxy proxies borrowed"
)
_NO_COPIES_WORDS = (
    "price prices value usd eur gbp low mid market preis prix precio points rarity edition "
    "condition language page slot box binder index row position order sort id sku year date art "
    "artwork version foil"
)
_NUMBER_OF = r"(?i)(?:#|no\.?|num|number) ?(?:in deck|of cards)$"
_WORD = r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_]+"  # of `Trade qty` and `tradeQty` alike


def _columns_by_title() -> dict[str, str]:
    columns = {}
    for column, titles in _TITLES.items():
        for title in titles.split():
            columns[fold(title)] = column
    return columns


COLUMN_BY_TITLE = _columns_by_title()
"""From a folded title, such as `qty`, to what the column holds, such as `count`."""


def title_words(title: str) -> set[str]:
    return {fold(word) for word in re.findall(_WORD, title)} | {fold(title)}


def speaks_of_count(title: str) -> bool:
    """`Qty` or `# of copies`, but not `Trade quantity` or `Copies owned`."""
    if fold(title) in VAGUE_COUNT_TITLES:
        return False
    if COLUMN_BY_TITLE.get(fold(title)) == "count":
        return True
    if speaks_of_other_copies(title) or speaks_of_no_copies(title):
        return False
    return _has_word(title, _COUNT_WORDS) or re.match(_NUMBER_OF, title) is not None


def speaks_of_owned_copies(title: str) -> bool:
    if _has_word(title, _OTHER_COPIES_WORDS) or speaks_of_no_copies(title):
        return False
    return _has_word(title, _OWNED_WORDS)


def speaks_of_other_copies(title: str) -> bool:
    """Copies, but not those in the deck: `Owned`, `Want`."""
    return _has_word(title, _OWNED_WORDS) or _has_word(title, _OTHER_COPIES_WORDS)


def speaks_of_no_copies(title: str) -> bool:
    """`Price` or `Page`, but not `Qty in binder`."""
    return _has_word(title, _NO_COPIES_WORDS) and not _has_word(title, _COUNT_WORDS)


def _has_word(title: str, words: str) -> bool:
    return not title_words(title).isdisjoint(words.split())


def refuse_unread_keys(
    keys: Mapping[str, object], zone: str, heading_reader: HeadingReader, line: int
) -> None:
    """A card's key that is passed over must not hold its count, or another zone."""
    for key, value in keys.items():
        column = COLUMN_BY_TITLE.get(fold(key))
        text = str(value)
        if column == "count" and _is_count_other_than_one(text):
            cause = f"{quoted(key)} seems to hold the number of copies, and would be ignored"
            raise UnreadableError(cause, line)
        if column == "zone":
            heading = heading_reader.zone_named(text)
            if heading and heading.starts_zone and heading.zone != zone:
                raise UnreadableError(
                    f"the card is under {quoted(zone)}, but its {quoted(key)} says otherwise",
                    line,
                )


def _is_count_other_than_one(text: str) -> bool:
    """A longer number is more likely the card's number in its set."""
    return len(text) == 1 and text.isdigit() and text != "1"
