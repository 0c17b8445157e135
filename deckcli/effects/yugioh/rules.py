"""The rules that the modules of the grammar share. Each module adds its phrases on import."""

from collections.abc import Iterable

from deckcli.cards.query import literal
from deckcli.effects.grammar import Grammar, Rule
from deckcli.effects.yugioh.drafts import Conditions, Keys, Steps

Selection = tuple[tuple[Keys, ...], ...]
"""The choices in a phrase such as `1 A and 1 B, or 2 C`. Each is one or more lots of cards."""
Tables = tuple[Keys, ...]

_NUMBER_WORDS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_MOST_DIGITS = 5

GRAMMAR = Grammar()


def _number(token: str) -> int | None:
    if token.isascii() and token.isdigit() and len(token) <= _MOST_DIGITS:
        return int(token)
    return _NUMBER_WORDS.get(token)


def _name(token: str) -> str | None:
    """A quoted name, as a value of a query."""
    name = token[1:-1].removesuffix("(s)").strip()
    return literal(name) if token.startswith('"') and name else None


def words_rule(name: str, words: str, also: Iterable[str] = ()) -> None:
    """A rule that takes any run of these words, and of numbers and quoted names."""
    known = {*words.split(), *also}
    GRAMMAR.run(name, lambda token: token in known or token.isdigit() or token.startswith('"'))


NUMBER: Rule[int] = GRAMMAR.rule("number", _number)
NAME: Rule[str] = GRAMMAR.rule("name", _name)
KIND: Rule[str] = GRAMMAR.rule("kind")
"""A description such as `Level 4 LIGHT monster`, as a query."""
DETAIL: Rule[Keys] = GRAMMAR.rule("detail")
"""What may follow a description: where the cards are, where they go, and more about them."""
CARDS: Rule[Selection] = GRAMMAR.rule("cards")
ACTION: Rule[Steps] = GRAMMAR.rule("action")
ACTIONS: Rule[Steps] = GRAMMAR.rule("actions")
CONDITION: Rule[Conditions] = GRAMMAR.rule("condition")
STANDING: Rule[Tables] = GRAMMAR.rule("standing")
"""A sentence that starts no Chain. With no tables, it is understood and changes nothing."""

GRAMMAR.run("anything", lambda token: True)
GRAMMAR.run("clause", lambda token: token not in ("also", "but", ".", "then", ";", ":"))
"""Words that no other clause can hide in."""
for _rule_name, _pattern in {
    "gy": "gy|graveyard|gys|gy(s)|graveyards|graveyard(s)",
    "monsters": "monster|monsters|monster(s)",
    "or": ", or|or|and / or|, and / or|,",
    "can": "you can [also]|you may",
}.items():
    _rule: Rule[bool] = GRAMMAR.rule(_rule_name)
    _rule.means(f"<{_pattern}>", True)
