"""Reads the text of a condition. The parser has a method for each line of this grammar:

any_of   = all_of ("or" all_of)*
all_of   = negation ("and" negation)*
negation = "not" negation | combo
combo    = compared ("+" compared)*
compared = [N "<=" | N "<"] primary [comparison N | "=" N..M]
primary  = question | selector | ["distinct" | place] "(" any_of ")"
place    = "hand" | "deck" | "shields" | "field" | "graveyard" | "cast" | "mana"
selector = tag | "card name" | {query}

The name of a question is read as its condition would be, in brackets.
"""

import re
from collections.abc import Callable, Sequence

from deckcli.base import limits
from deckcli.cards.query import QueryError
from deckcli.simulate.odds.conditions import (
    BooleanCondition,
    CardSelector,
    ComboCondition,
    Condition,
    CountCondition,
    Place,
)

_TOKEN_PATTERNS = (
    r'"(?:[^"\\]|\\.)*"',  # "Maxx \"C\""
    r"'[^']*'",  # 'Maxx "C"'
    r'\{(?:"[^"]*"|[^{}"])*\}',  # {type:tuner level<=3}
    r"[<>!=]=",
    r"\.\.",
    r"\d+(?=-\d|\.\.)",  # the 1 of 1-2, which would otherwise be read as a word
    r"\w+(?:[-/]\w+)*",  # starter, shield-trigger, 12
    r"\S",
)
_PLACE_FUNCTIONS: dict[str, Place] = {
    "hand": "hand",
    "shields": "shields",
    "shield": "shields",
    "deck": "deck",
    "field": "field",
    "graveyard": "graveyard",
    "cast": "cast",
    "mana": "mana",
}
_KEYWORDS = ("and", "or", "not")
_OPENING_MARKS = ('"', "'", "{")
_COMPARISONS = ("=", "==", "!=", "<", "<=", ">", ">=")
_MOST_COMBO_TERMS = 8
_MOST_DIGITS = 6

QuestionLookup = Callable[[CardSelector, Sequence[str]], tuple[str, str] | None]
"""Given a selector and the questions that it is inside: the name and the condition of the question
that it stands for, if any."""


def parse_condition(text: str, find_question: QuestionLookup | None = None) -> Condition:
    """Raises `QueryError`, which points at the mistake."""
    if len(text) > limits.QUERY_CHARS:
        message = f"the condition is longer than the limit of {limits.QUERY_CHARS:,} characters"
        raise QueryError(message, text, position=0)
    return _ConditionParser(text, find_question).parse()


def _tokens_of(text: str) -> list[re.Match[str]]:
    with_straight_quotes = text.replace("“", '"').replace("”", '"')
    return list(re.finditer("|".join(_TOKEN_PATTERNS), with_straight_quotes))


class _ConditionParser:
    def __init__(self, text: str, find_question: QuestionLookup | None) -> None:
        self._text = text
        self._tokens = _tokens_of(text)
        self._next_token = 0
        self._nesting = 0
        self._is_inside_place = False
        self._find_question = find_question
        self._open_questions: list[str] = []
        self._chars_read = len(text)

    def parse(self) -> Condition:
        condition = self._any_of()
        if self._peek() == ")":
            raise self._error('this ")" has no "(" before it')
        if self._peek():
            message = 'this needs "and", "or" or "+" before it; put a name with spaces in quotes'
            raise self._error(message)
        return condition

    # The grammar

    def _any_of(self) -> Condition:
        parts = [self._all_of()]
        while self._accept("or"):
            parts.append(self._all_of())
        if len(parts) == 1:
            return parts[0]
        return BooleanCondition("or", tuple(parts))

    def _all_of(self) -> Condition:
        parts = [self._negation()]
        while self._accept("and"):
            parts.append(self._negation())
        if len(parts) == 1:
            return parts[0]
        return BooleanCondition("and", tuple(parts))

    def _negation(self) -> Condition:
        negations = 0
        while self._accept("not"):
            negations += 1
            self._check_nesting(negations)
        condition = self._combo()
        if negations % 2:
            return BooleanCondition("not", (condition,))
        return condition

    def _check_nesting(self, depth: int) -> None:
        if depth > limits.NESTING:
            raise self._error(f"the condition is nested more than {limits.NESTING} deep")

    def _combo(self) -> Condition:
        start = self._position()
        parts = [self._compared()]
        while self._accept("+"):
            parts.append(self._compared())
        if len(parts) == 1:
            return parts[0]

        terms: list[CountCondition] = []
        for part in parts:
            if isinstance(part, ComboCondition):
                terms.extend(part.terms)
            else:
                terms.append(self._as_one_group(part, start))
        self._check_combo(terms, start)
        return ComboCondition(tuple(terms))

    def _compared(self) -> Condition:
        start = self._position()
        lower_bound = self._lower_bound()
        primary = self._primary()
        sign = self._accept(*_COMPARISONS)
        if sign:
            least, most = self._range_after(sign, lower_bound, start)
        elif lower_bound is not None:
            least = lower_bound
            most = None
        else:
            return primary

        if most is not None and most < least:
            raise self._error("no number of cards can meet this comparison", start)
        group = self._as_one_group(primary, start)
        if not group.is_bare:
            raise self._error(
                "a count can have only one comparison; for a range, write name=1..2", start
            )
        count = group._replace(least=least, most=most)
        if sign == "!=":
            return BooleanCondition("not", (count,))
        return count

    def _primary(self) -> Condition:
        start = self._position()
        function = ""
        if self._peek(ahead=1) == "(":
            function = self._accept("distinct", *_PLACE_FUNCTIONS)
        if not self._accept("("):
            return self._question_or_selector()

        was_inside_place = self._is_inside_place
        if function in _PLACE_FUNCTIONS:
            if was_inside_place:
                message = "a card is in one place, so hand(), deck() and the like cannot be nested"
                raise self._error(message, start)
            self._is_inside_place = True
        self._nesting += 1
        self._check_nesting(self._nesting)
        condition = self._any_of()
        self._nesting -= 1
        self._is_inside_place = was_inside_place
        if not self._accept(")"):
            raise self._error('a ")" is missing')
        if function:
            return _apply_function(function, condition)
        return condition

    def _question_or_selector(self) -> Condition:
        selector = self._selector()
        question = self._find_question and self._find_question(selector, self._open_questions)
        if not question:
            question_name = self._open_questions[-1] if self._open_questions else ""
            return CountCondition((selector._replace(question=question_name),))

        name, text = question
        if name in self._open_questions:
            circle = " -> ".join([*self._open_questions, name])
            raise self._error(f"a question cannot be a part of itself: {circle}", selector.position)
        self._chars_read += len(text)
        if self._chars_read > limits.QUERY_CHARS:
            message = f"with its questions, the condition is over {limits.QUERY_CHARS:,} characters"
            raise self._error(message, selector.position)
        self._check_nesting(self._nesting + 1)
        return self._inner_condition(name, text)

    def _inner_condition(self, question_name: str, text: str) -> Condition:
        outer = (self._text, self._tokens, self._next_token)
        self._text, self._tokens, self._next_token = text, _tokens_of(text), 0
        self._open_questions.append(question_name)
        self._nesting += 1
        condition = self.parse()
        self._nesting -= 1
        self._open_questions.pop()
        self._text, self._tokens, self._next_token = outer
        return condition

    def _selector(self) -> CardSelector:
        word = self._peek()
        position = self._position()
        if word in _OPENING_MARKS:
            raise self._error(f"this {word} is never closed")
        if word in _KEYWORDS or not re.match(r"[\w\"'{]", word):
            raise self._error('a tag, a "card name" or a {query} is needed here')

        token = self._take()
        if token.startswith("{"):
            return CardSelector("query", token[1:-1], position)
        if token.startswith(('"', "'")):
            name = re.sub(r"\\(.)", r"\1", token[1:-1])  # drops the backslash of each escape
            return CardSelector("name", name, position)
        return CardSelector("word", token, position)

    # Numbers and ranges

    def _lower_bound(self) -> int | None:
        """The fewest cards that a leading `N<=` or `N<` allows, if there is one."""
        if not self._peek().isdecimal() or self._peek(ahead=1) not in ("<", "<="):
            return None
        number = self._number()
        if self._take() == "<":
            return number + 1
        return number

    def _range_after(
        self, sign: str, lower_bound: int | None, start: int
    ) -> tuple[int, int | None]:
        """The fewest and the most cards that a comparison allows, or that `!=` rules out."""
        number = self._number()
        if sign == "<":
            return lower_bound or 0, number - 1
        if sign == "<=":
            return lower_bound or 0, number
        if lower_bound is not None:
            raise self._error("write a range as 1<=name<=2, or name=1..2", start)
        if sign == ">":
            return number + 1, None
        if sign == ">=":
            return number, None
        if self._accept("..", "-"):
            return number, self._number()
        return number, number

    def _number(self) -> int:
        word = self._peek()
        if not word.isdecimal() or len(word) > _MOST_DIGITS:
            raise self._error(f"a whole number under {10**_MOST_DIGITS:,} is needed here")
        return int(self._take())

    # What may be counted, or joined by "+"

    def _as_one_group(self, condition: Condition, start: int) -> CountCondition:
        """A count as it is, or `(a or b)` as the one group of the cards in either."""
        if isinstance(condition, CountCondition):
            return condition
        if isinstance(condition, BooleanCondition) and condition.operator == "or":
            groups = [self._as_one_group(part, start) for part in condition.parts]
            if all(group.is_bare for group in groups) and _are_counted_alike(groups):
                selectors: list[CardSelector] = []
                for group in groups:
                    selectors.extend(group.selectors)
                return groups[0]._replace(selectors=tuple(selectors))
        message = 'only a group, or groups joined by "or", can be counted or joined by "+"'
        raise self._error(message, start)

    def _check_combo(self, terms: list[CountCondition], start: int) -> None:
        if any(term.most is not None for term in terms):
            message = (
                'the terms of "+" say how many cards are needed, so they take only ">=" or ">"'
            )
            raise self._error(message, start)
        if not _are_counted_alike(terms):
            message = 'put the whole of a "+" inside distinct(), deck() or the like, not some terms'
            raise self._error(message, start)
        if len(terms) > _MOST_COMBO_TERMS:
            raise self._error(f'"+" joins at most {_MOST_COMBO_TERMS} terms', start)

    # Tokens

    def _peek(self, ahead: int = 0) -> str:
        """A coming token in lower case, or an empty string at the end."""
        index = self._next_token + ahead
        if index >= len(self._tokens):
            return ""
        return self._tokens[index].group().lower()

    def _take(self) -> str:
        """Move past the next token, and return it as it was written."""
        token = self._tokens[self._next_token]
        self._next_token += 1
        return token.group()

    def _accept(self, *words: str) -> str:
        """Take the next token if it is one of these words. Returns the word, or an empty string."""
        if self._peek() in words:
            return self._take().lower()
        return ""

    def _position(self) -> int:
        """Where the next token starts in the text."""
        if self._next_token >= len(self._tokens):
            return len(self._text)
        return self._tokens[self._next_token].start()

    def _error(self, message: str, position: int | None = None) -> QueryError:
        if position is None:
            position = self._position()
        if self._open_questions:
            message = f'in the question "{self._open_questions[-1]}": {message}'
        return QueryError(message, self._text, position)


def _are_counted_alike(counts: list[CountCondition]) -> bool:
    ways_of_counting = {(count.place, count.distinct) for count in counts}
    return len(ways_of_counting) == 1


def _apply_function(function: str, condition: Condition) -> Condition:
    """Apply `distinct()`, `deck()` or the like to every count inside its brackets."""
    if isinstance(condition, BooleanCondition):
        parts = tuple(_apply_function(function, part) for part in condition.parts)
        return BooleanCondition(condition.operator, parts)
    if isinstance(condition, ComboCondition):
        return ComboCondition(tuple(_apply_to_count(function, term) for term in condition.terms))
    return _apply_to_count(function, condition)


def _apply_to_count(function: str, count: CountCondition) -> CountCondition:
    if function == "distinct":
        return count._replace(distinct=True)
    return count._replace(place=_PLACE_FUNCTIONS[function])
