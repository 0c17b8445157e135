"""How a query's term compares a field's values, for each kind of field."""

import operator
import re
from collections.abc import Callable
from datetime import date
from functools import cache
from typing import Any

from deckcli.base.words import did_you_mean, fold, join_words, normalize, quoted
from deckcli.cards.query.tree import ValueTest
from deckcli.model import Field, Value

_OPERATORS: dict[str, Callable[[Any, Any], bool]] = {
    ":": operator.eq,
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_PLAIN_WORDS = r"[A-Za-z0-9]+( [A-Za-z0-9]+)*"
_YEAR_MONTH_OR_DAY = r"[0-9]{4}(-[0-9]{2}){0,2}"


def value_test(field: Field, sign: str, operand: str) -> ValueTest:
    """The test for a term such as `level<=4`. A ValueError says what is wrong with the term."""
    if field.kind == "number":
        return _number_test(field, sign, operand)
    if field.kind == "date":
        return _date_test(field, sign, operand)
    return _text_test(field, sign, operand)


def in_hundredths(amount: str) -> str:
    """`150` for `1.5`. A price is stored in hundredths, and its alias takes whole units."""
    match = re.fullmatch(r"([0-9]{0,12})(?:\.([0-9]{1,2}))?", amount)
    if not match or not amount:
        raise ValueError(f"{quoted(amount)} is no price; write one such as 2 or 0.50")
    whole, fraction = match.groups(default="")
    return str(int(whole + fraction.ljust(2, "0")))


def no_such_value(field: Field, written: str) -> str:
    """The message for a value that is not among those that the game fixes for a field."""
    hint = did_you_mean(written, field.values) or f"; it is one of {join_words(field.values, 'or')}"
    return f"there is no {field.name} {quoted(written)}{hint}"


def _text_test(field: Field, sign: str, operand: str) -> ValueTest:
    if sign not in (":", "="):
        raise ValueError(f'{field.name} is text: compare it with ":", "=" or "!="')
    simplify = _simplifier_for(field, operand)
    wanted = simplify(operand)

    def equals(value: Value) -> bool:
        return simplify(str(value)) == wanted

    def contains(value: Value) -> bool:
        return wanted in simplify(str(value))

    def has_word(value: Value) -> bool:
        return wanted in fold(str(value)) and _has_word(str(value), wanted)

    def has_whole_word(value: Value) -> bool:
        return wanted in map(simplify, re.split(r"[\s/-]", str(value)))

    if sign == "=":
        test = equals
    elif operand.isalnum() and any(equals(value) for value in field.values):
        test = has_whole_word  # the rarity R is no part of SR
    elif simplify is fold and operand.isalnum():
        test = has_word
    else:
        test = contains
    if field.values and not any(test(value) for value in field.values):
        raise ValueError(no_such_value(field, operand))
    if field.kind == "list":
        return cache(test)  # a few values recur on thousands of cards
    return test


def _simplifier_for(field: Field, operand: str) -> Callable[[str], str]:
    """Names and short values ignore punctuation. Prose keeps its spaces, to keep words apart."""
    is_prose = field.kind != "list" and field.name != "name" and not field.values
    if not is_prose and fold(operand):
        return fold
    if re.fullmatch(_PLAIN_WORDS, operand):
        return str.lower  # enough for plain words, and ten times as quick over every card's text
    return normalize


def _has_word(text: str, wanted: str) -> bool:
    """Within a word, or from the start of one.

    `blueeyes` is in `Blue Eyes`, but `hero` is not in `Feather of`.
    """
    words = [fold(word) for word in text.split()]
    for index, word in enumerate(words):
        if wanted in word or "".join(words[index:]).startswith(wanted):
            return True
    return False


def _number_test(field: Field, sign: str, operand: str) -> ValueTest:
    if operand == "?" and sign in (":", "="):
        return lambda value: not isinstance(value, int)
    if not re.fullmatch(r"-?[0-9]{1,18}", operand):
        raise ValueError(f"{field.name} is a number, and {quoted(operand)} is not")
    compare = _OPERATORS[sign]
    wanted = int(operand)
    return lambda value: isinstance(value, int) and compare(value, wanted)


def _date_test(field: Field, sign: str, operand: str) -> ValueTest:
    """A year or a month compares as a whole: `released<=2005` takes in December."""
    if not _is_year_month_or_day(operand):
        raise ValueError(f"{field.name} is a date: write 2010, 2010-03 or 2010-03-01")
    compare = _OPERATORS[sign]
    return lambda value: compare(str(value)[: len(operand)], operand)


def _is_year_month_or_day(text: str) -> bool:
    if not re.fullmatch(_YEAR_MONTH_OR_DAY, text):
        return False
    first_day = f"{text}-01-01"[: len("2010-03-01")]
    try:
        date.fromisoformat(first_day)
    except ValueError:
        return False
    return True
