"""Text to `Query`.

query = all ("or" all)*
all   = one ("and"? one)*
one   = ("-" | "not") one | "(" query ")" | field operator value | words
"""

import operator
import re
from collections.abc import Callable
from datetime import date
from functools import cache
from typing import Any

from deckcli.base import limits
from deckcli.base.errors import DeckcliError
from deckcli.base.words import did_you_mean, fold, join_words, normalize, quoted
from deckcli.cards.query.tree import AllOf, AnyOf, Not, Query, Term
from deckcli.model import Field, Game, Value

_VALUE = r'"(?:[^"\\]|\\.)*"|[^\s()"]+'
_TOKEN = re.compile(
    rf"[()]|-(?=\S)|(?P<field>[A-Za-z_][\w-]*)(?P<operator>[<>!]=|[:=<>])(?P<value>{_VALUE})?|{_VALUE}|\S"
)
_ORDER: dict[str, Callable[[Any, Any], bool]] = {
    ":": operator.eq,
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_BUILT_IN = (Field("name"), Field("id", "number"))


class QueryError(DeckcliError):
    """A fault in a one-line expression, shown with a caret under the place."""

    def __init__(self, problem: str, text: str, position: int) -> None:
        self.position = position
        start = max(0, position - 60)
        shown = re.sub(r"\s", " ", text[start : position + 40])
        super().__init__(f"{problem}\n  {shown}\n  {' ' * (position - start)}^")


def parse(text: str, game: Game) -> Query:
    """An empty query matches every card."""
    return _Parser(text, game, (), 0).whole()


def literal(text: str) -> str:
    """Text as one quoted value of a query."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


class _Parser:
    def __init__(self, text: str, game: Game, groups: tuple[str, ...], depth: int) -> None:
        if len(text) > limits.QUERY_CHARS:
            raise QueryError(
                f"the query is longer than the limit of {limits.QUERY_CHARS:,} characters", text, 0
            )
        self.text = text
        self.game = game
        self.open_groups = groups
        self.depth = depth
        self.tokens = list(_TOKEN.finditer(text.translate({0x201C: '"', 0x201D: '"'})))[::-1]

    def whole(self) -> Query:
        query = self._any() if self.tokens else AllOf(())
        if self.tokens:
            raise self._error('this ")" closes nothing')
        return query

    def _peek(self) -> str:
        return self.tokens[-1][0].lower() if self.tokens else ""

    def _take(self, *words: str) -> bool:
        if found := self._peek() in words:
            self.tokens.pop()
        return found

    def _error(self, problem: str, position: int | None = None) -> QueryError:
        if position is None:
            position = self.tokens[-1].start() if self.tokens else len(self.text)
        return QueryError(problem, self.text, position)

    def _any(self) -> Query:
        parts = [self._all()]
        while self._take("or"):
            parts.append(self._all())
        return parts[0] if len(parts) == 1 else AnyOf(parts)

    def _all(self) -> Query:
        parts = [self._one()]
        while self._peek() not in ("", ")", "or"):
            self._take("and")
            parts.append(self._one())
        return parts[0] if len(parts) == 1 else AllOf(parts)

    def _one(self) -> Query:
        self.depth += 1
        if self.depth > limits.NESTING:
            raise self._error(f"the query is nested more than {limits.NESTING} deep")
        query: Query
        if self._take("-", "not"):
            query = Not(self._one())
        elif self._take("("):
            query = self._any()
            if not self._take(")"):
                raise self._error('a ")" is missing')
        elif self._peek() in ("", ")", "or"):
            raise self._error("a term is missing here")
        elif self._peek() == '"':
            raise self._error("this quote is never closed")
        else:
            query = self._term(self.tokens.pop())
        self.depth -= 1
        return query

    def _term(self, token: re.Match[str]) -> Query:
        if not token["field"]:
            if token[0].startswith(("<", ">", "=", "!=", ":")):
                raise self._error(
                    "write a comparison without spaces, as in field<=3", token.start()
                )
            return Term("name", ":", token[0], _text_test(_BUILT_IN[0], ":", _unquoted(token[0])))
        name, sign, at = token["field"].lower(), token["operator"], token.end("operator")
        field = None if name == "is" else self._field(name, token.start())
        if token["value"] is None:
            raise self._error(
                "this quote is never closed" if self._peek() == '"' else "a value is missing here",
                at,
            )
        value = _unquoted(token["value"])
        if field is None:
            if sign not in (":", "="):
                raise self._error("write a group as is:name, or -is:name", token.start())
            return self._group(value.lower(), at)
        positive = "=" if sign == "!=" else sign
        try:
            term = Term(field.name, positive, value, _TESTS[field.kind](field, positive, value))
        except ValueError as error:
            raise self._error(str(error), at) from None
        return Not(term) if sign == "!=" else term

    def _field(self, name: str, position: int) -> Field:
        fields = [*_BUILT_IN, *self.game.fields.values()]
        for field in fields:
            if name == field.name or name in field.aliases:
                return field
        names = [field.name for field in fields]
        hint = (
            did_you_mean(name, names)
            or f"; the fields are {join_words(names)}, and a name with a colon needs quotes"
        )
        raise self._error(f"{self.game.name} cards have no field {quoted(name)}{hint}", position)

    def _group(self, name: str, position: int) -> Query:
        groups = self.game.groups
        if name not in groups:
            hint = (
                did_you_mean(name, groups)
                or f"; the groups are {join_words(list(groups)) or 'none'}"
            )
            raise self._error(f"{self.game.name} has no group {quoted(name)}{hint}", position)
        if name in self.open_groups:
            raise self._error(f'the group "{name}" is defined by itself', position)
        try:
            return _Parser(groups[name], self.game, (*self.open_groups, name), self.depth).whole()
        except QueryError as error:
            raise DeckcliError(f"{self.game.path}: groups.{name}: {error}") from None


def _unquoted(value: str) -> str:
    return re.sub(r"\\(.)", r"\1", value[1:-1]) if value.startswith('"') else value


def _text_test(field: Field, sign: str, operand: str) -> Callable[[Value], bool]:
    if sign not in (":", "="):
        raise ValueError(f'{field.name} is text: compare it with ":", "=" or "!="')
    # Names and short values ignore punctuation. Prose keeps its spaces, so that words do not run together.
    normal: Callable[[str], str]
    normal = (
        fold
        if fold(operand) and (field.kind == "list" or field.name == "name" or field.values)
        else normalize
    )
    if normal is normalize and re.fullmatch(r"[A-Za-z0-9]+( [A-Za-z0-9]+)*", operand):
        normal = str.lower  # enough for plain words, and ten times as quick over every card's text
    wanted = normal(operand)
    compare = operator.contains if sign == ":" else operator.eq

    one_word = normal is fold and sign == ":" and operand.isalnum()

    def test(value: Value) -> bool:
        return bool(compare(normal(str(value)), wanted)) and (
            not one_word or _has_word(str(value), wanted)
        )

    if field.values and not any(map(test, field.values)):
        hint = (
            did_you_mean(operand, field.values)
            or f"; it is one of {join_words(field.values, 'or')}"
        )
        raise ValueError(f"there is no {field.name} {quoted(operand)}{hint}")
    return cache(test) if field.kind == "list" else test


def _has_word(text: str, wanted: str) -> bool:
    """Within a word, or from the start of one: `blueeyes` is in `Blue-Eyes`, but `hero` is not in `Feather of`."""
    words = [fold(word) for word in text.split()]
    return any(
        wanted in word or "".join(words[index:]).startswith(wanted)
        for index, word in enumerate(words)
    )


def _number_test(field: Field, sign: str, operand: str) -> Callable[[Value], bool]:
    if operand == "?" and sign in (":", "="):
        return lambda value: not isinstance(value, int)
    if not re.fullmatch(r"-?[0-9]{1,18}", operand):
        raise ValueError(f"{field.name} is a number, and {quoted(operand)} is not")
    compare, wanted = _ORDER[sign], int(operand)
    return lambda value: isinstance(value, int) and compare(value, wanted)


def _date_test(field: Field, sign: str, operand: str) -> Callable[[Value], bool]:
    """A year or a month compares as a whole: `released<=2005` takes in December."""
    try:
        if not re.fullmatch(r"[0-9]{4}(-[0-9]{2}){0,2}", operand):
            raise ValueError
        date.fromisoformat(f"{operand}-01-01"[:10])
    except ValueError:
        raise ValueError(f"{field.name} is a date: write 2010, 2010-03 or 2010-03-01") from None
    return lambda value: _ORDER[sign](str(value)[: len(operand)], operand)


_TESTS = {"text": _text_test, "list": _text_test, "number": _number_test, "date": _date_test}
