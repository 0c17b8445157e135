"""Text to a condition on the cards dealt.

any     = all ("or" all)*
all     = one ("and" one)*
one     = "not" one | combo
combo   = bounded ("+" bounded)*
bounded = [N "<=" | N "<"] primary [comparison N | "=" N..M]
primary = tag | "card name" | {query} | "(" any ")" | ("distinct" | "deck" | "shields" | "hand") "(" any ")"
"""

import re
from typing import Literal, NamedTuple

from deckcli.base import limits
from deckcli.cards.query import QueryError

Place = Literal["hand", "shields", "deck"]

_TOKEN = r'"(?:[^"\\]|\\.)*"|\'[^\']*\'|\{(?:"[^"]*"|[^{}"])*\}|[<>!=]=|\.\.|\d+(?=-\d|\.\.)|[^\W]+(?:[-/]\w+)*|\S'
_PLACES: dict[str, Place] = {
    "hand": "hand",
    "shields": "shields",
    "shield": "shields",
    "deck": "deck",
}
_MOST_COMBO_TERMS = 8
_MOST_CARDS = 10**6


class Subject(NamedTuple):
    kind: Literal["word", "name", "query"]
    text: str
    position: int


class Count(NamedTuple):
    """The cards of any of the subjects number from `least` to `most`."""

    subjects: tuple[Subject, ...]
    least: int = 1
    most: int | None = None
    place: Place = "hand"
    distinct: bool = False


class Combo(NamedTuple):
    """Each count is met by cards of its own."""

    counts: tuple[Count, ...]


class Logic(NamedTuple):
    operator: Literal["and", "or", "not"]
    parts: tuple["Condition", ...]


Condition = Count | Combo | Logic


def parse(text: str) -> Condition:
    return _Parser(text).whole()


class _Parser:
    def __init__(self, text: str) -> None:
        if len(text) > limits.QUERY_CHARS:
            raise QueryError(
                f"the condition is longer than the limit of {limits.QUERY_CHARS:,} characters",
                text,
                0,
            )
        self.text = text
        self.tokens = list(re.finditer(_TOKEN, text.replace("“", '"').replace("”", '"')))[::-1]
        self.depth = self.placed = 0

    def whole(self) -> Condition:
        condition = self._any()
        if self.tokens:
            hint = (
                "closes nothing"
                if self._peek() == ")"
                else 'needs "and", "or" or "+" before it; a name needs quotes'
            )
            raise self._error(f"this {hint}")
        return condition

    def _peek(self, ahead: int = 0) -> str:
        return self.tokens[-1 - ahead][0].lower() if len(self.tokens) > ahead else ""

    def _take(self, *words: str) -> str:
        return self.tokens.pop()[0].lower() if self._peek() in words else ""

    def _position(self) -> int:
        return self.tokens[-1].start() if self.tokens else len(self.text)

    def _error(self, problem: str, position: int | None = None) -> QueryError:
        return QueryError(problem, self.text, self._position() if position is None else position)

    def _any(self) -> Condition:
        parts = [self._all()]
        while self._take("or"):
            parts.append(self._all())
        return parts[0] if len(parts) == 1 else Logic("or", tuple(parts))

    def _all(self) -> Condition:
        parts = [self._one()]
        while self._take("and"):
            parts.append(self._one())
        return parts[0] if len(parts) == 1 else Logic("and", tuple(parts))

    def _one(self) -> Condition:
        self.depth += 1
        if self.depth > limits.NESTING:
            raise self._error(f"the condition is nested more than {limits.NESTING} deep")
        condition = Logic("not", (self._one(),)) if self._take("not") else self._combo()
        self.depth -= 1
        return condition

    def _combo(self) -> Condition:
        start, parts = self._position(), [self._bounded()]
        while self._take("+"):
            parts.append(self._bounded())
        if len(parts) == 1:
            return parts[0]
        counts = [
            c
            for part in parts
            for c in (part.counts if isinstance(part, Combo) else [self._group(part, start)])
        ]
        if any(count.most is not None for count in counts):
            raise self._error(
                'the terms of "+" say how many cards are needed, so they take only ">=" or ">"',
                start,
            )
        if len({(count.place, count.distinct) for count in counts}) > 1:
            raise self._error(
                'put the whole of a "+" inside distinct(), deck() or shields(), not some terms',
                start,
            )
        if len(counts) > _MOST_COMBO_TERMS:
            raise self._error(f'"+" joins at most {_MOST_COMBO_TERMS} terms', start)
        return Combo(tuple(counts))

    def _bounded(self) -> Condition:
        start, least, most = self._position(), None, None
        if self._peek().isdecimal() and self._peek(1) in ("<", "<="):
            least = self._number() + (self._take("<", "<=") == "<")
        primary = self._primary()
        sign = self._take("=", "==", "!=", "<", "<=", ">", ">=")
        if not sign and least is None:
            return primary
        number = self._number() if sign else 0
        if least is not None and sign not in ("", "<", "<="):
            raise self._error("write a range as 1<=name<=2, or name=1..2", start)
        if sign in ("<", "<="):
            most = number - (sign == "<")
        elif sign in (">", ">="):
            least = number + (sign == ">")
        elif sign:
            least, most = number, self._number() if self._take("..", "-") else number
        if most is not None and most < (least or 0):
            raise self._error("no number of cards is in this range", start)
        group = self._group(primary, start)
        if (group.least, group.most) != (1, None):
            raise self._error("this is compared twice", start)
        count = group._replace(least=least or 0, most=most)
        return Logic("not", (count,)) if sign == "!=" else count

    def _number(self) -> int:
        if not re.fullmatch(r"\d{1,6}", self._peek()):
            raise self._error(f"a whole number under {_MOST_CARDS:,} is needed here")
        return int(self.tokens.pop()[0])

    def _primary(self) -> Condition:
        word, position = self._peek(), self._position()
        function = self._take("distinct", *_PLACES) if self._peek(1) == "(" else ""
        if function in _PLACES and self.placed:
            raise self._error(
                "a card is in one place, so deck(), shields() and hand() cannot be nested", position
            )
        if self._take("("):
            self.placed += function in _PLACES
            inner = self._any()
            self.placed -= function in _PLACES
            if not self._take(")"):
                raise self._error('a ")" is missing')
            return _within(inner, function) if function else inner
        if word in ('"', "'", "{"):
            raise self._error(f"this {word} is never closed")
        if not re.match(r"[\w\"'{]", word) or word in ("and", "or", "not"):
            raise self._error('a tag, a "card name" or a {query} is needed here')
        text = self.tokens.pop()[0]
        if text[0] == "{":
            return Count((Subject("query", text[1:-1], position),))
        if text[0] in "\"'":
            return Count((Subject("name", re.sub(r"\\(.)", r"\1", text[1:-1]), position),))
        return Count((Subject("word", text, position),))

    def _group(self, condition: Condition, start: int) -> Count:
        """A count, or `(a or b)` as the one group of the cards in either."""
        if isinstance(condition, Count):
            return condition
        if isinstance(condition, Logic) and condition.operator == "or":
            counts = [self._group(part, start) for part in condition.parts]
            if len({count[1:] for count in counts}) == 1 and (counts[0].least, counts[0].most) == (
                1,
                None,
            ):
                return counts[0]._replace(
                    subjects=tuple(subject for count in counts for subject in count.subjects)
                )
        raise self._error(
            'only a group, or groups joined by "or", can be counted or joined by "+"', start
        )


def _within(condition: Condition, function: str) -> Condition:
    def changed(count: Count) -> Count:
        return (
            count._replace(distinct=True)
            if function == "distinct"
            else count._replace(place=_PLACES[function])
        )

    if isinstance(condition, Logic):
        return condition._replace(parts=tuple(_within(part, function) for part in condition.parts))
    return (
        Combo(tuple(map(changed, condition.counts)))
        if isinstance(condition, Combo)
        else changed(condition)
    )
