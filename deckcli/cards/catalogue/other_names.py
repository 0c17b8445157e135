"""Other ways to write a card's name, which are tried only when a name is not found.

The table is bundled, and not kept in a store, so it serves any catalogue of its game.
"""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from itertools import product
from typing import NamedTuple

from deckcli.base import files, places
from deckcli.base.words import fold

_AND = r"(?i)&amp;|&|\band\b"
_MOST_ANDS = 3


class OtherNames(NamedTuple):
    """Every word, and every former name, is folded."""

    names_by_former: Mapping[str, str] = {}
    plain_words: frozenset[str] = frozenset()
    """After a name, they only say which printing the card is, or what it is for."""
    variant_words: frozenset[str] = frozenset()
    """After a name, they make it another card."""


@cache
def other_names(game_id: str) -> OtherNames:
    path = places.bundled() / "cardsets" / game_id / "names" / "other-names.toml"
    if not path.is_file():
        return OtherNames()
    table = tomllib.loads(files.read_text(path))
    return OtherNames(
        names_by_former={fold(former): name for former, name in table["former"].items()},
        plain_words=frozenset(map(fold, table["plain_words"])),
        variant_words=frozenset(map(fold, table["variant_words"])),
    )


def spellings_of_and(name: str) -> list[str]:
    """A name with each `and` or `&` written either way."""
    first, *later_parts = re.split(_AND, name)
    if not 1 <= len(later_parts) <= _MOST_ANDS or not fold(first) or not fold(later_parts[-1]):
        return []
    spellings = []
    for joins in product(("&", "and"), repeat=len(later_parts)):
        rest = [join + part for join, part in zip(joins, later_parts, strict=True)]
        spellings.append(first + "".join(rest))
    return spellings
