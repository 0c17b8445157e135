"""A grammar as tables of phrases. A text is read only if every word of it fits.

A phrase is a pattern and its meaning:

    ACTION.add("draw {number} <card|cards>", lambda number: Step(draw=number))

| In a pattern | Stands for |
|---|---|
| a word or a mark | Itself, in any case |
| `<a|b c>` | One of the choices |
| `[a|b c]` | One of the choices, or nothing |
| `{rule}`, `{key:rule}` | A phrase of that rule. The meaning gets its value as a keyword argument |

A meaning that returns None refuses the phrase. Where several phrases fit the same words, the one
that was added first wins. No phrase may begin with its own rule.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

T = TypeVar("T")

_WORD = r"\w+(?:'\w+)?(?:\(s\))?"
_TOKEN = re.compile(rf'"[^"]*"|{_WORD}|\S')
_PATTERN_TOKEN = re.compile(rf"\{{[\w:]+\}}|{_WORD}|\S")


class _Slot(NamedTuple):
    key: str
    rule_name: str


class _Choice(NamedTuple):
    options: Sequence["_Pattern"]


_Pattern = Sequence[str | _Slot | _Choice]
_Values = dict[str, Any]


class _Phrase(NamedTuple):
    pattern: _Pattern
    meaning: Callable[..., Any]


def tokenize(text: str) -> list[str]:
    """Words in lower case, marks, and each quoted name whole, with its quotes and its case."""
    return [token if token[0] == '"' else token.lower() for token in _TOKEN.findall(text)]


class Rule(Generic[T]):
    """A kind of phrase, whose meanings are of one type."""

    def __init__(self, grammar: "Grammar", read_token: Callable[[str], T | None] | None) -> None:
        self._grammar = grammar
        self.read_token = read_token
        self.may_be_in_run: Callable[[str], bool] | None = None
        self._phrases: list[_Phrase] = []
        self._phrases_by_first_token: dict[str, list[_Phrase]] = {}

    def add(self, pattern: str, meaning: Callable[..., T | None]) -> None:
        tokens = _PATTERN_TOKEN.findall(pattern.lower())
        tokens.reverse()  # the next one is popped off the end
        self._phrases.append(_Phrase(_parse_pattern(tokens), meaning))
        if tokens:
            raise ValueError(f"unbalanced brackets in the pattern: {pattern}")
        self._phrases_by_first_token.clear()

    def means(self, pattern: str, value: T) -> None:
        """Add a phrase whose meaning is always the same."""
        self.add(pattern, lambda **_: value)

    def phrase(
        self, *patterns: str
    ) -> Callable[[Callable[..., T | None]], Callable[..., T | None]]:
        """`add`, as a decorator."""

        def add_all(meaning: Callable[..., T | None]) -> Callable[..., T | None]:
            for pattern in patterns:
                self.add(pattern, meaning)
            return meaning

        return add_all

    def read(self, tokens: Sequence[str]) -> T | None:
        """The meaning of all the tokens, or None if they are no phrase of this rule."""
        return _Reading(self._grammar, tokens).meanings(self, 0).get(len(tokens))

    def phrases_beginning(self, token: str) -> list[_Phrase]:
        if token not in self._phrases_by_first_token:
            self._phrases_by_first_token[token] = [
                phrase for phrase in self._phrases if _may_begin(phrase.pattern, token)
            ]
        return self._phrases_by_first_token[token]


class Grammar:
    def __init__(self) -> None:
        self.rules: dict[str, Rule[Any]] = {}

    def rule(self, name: str, read_token: Callable[[str], T | None] | None = None) -> Rule[T]:
        """A new rule. With `read_token`, it also takes any one token that this gives a value."""
        if name in self.rules:
            raise ValueError(f"there are two rules called {name}")
        rule = Rule(self, read_token)
        self.rules[name] = rule
        return rule

    def run(self, name: str, may_be_in_run: Callable[[str], bool]) -> Rule[tuple[str, ...]]:
        """A new rule that takes one or more tokens which pass a test, and means those tokens."""
        rule: Rule[tuple[str, ...]] = self.rule(name)
        rule.may_be_in_run = may_be_in_run
        return rule


class _Reading:
    """One text being read. Each rule is tried only once at each place."""

    def __init__(self, grammar: Grammar, tokens: Sequence[str]) -> None:
        self._rules = grammar.rules
        self._tokens = [*tokens, ""]
        self._meanings: dict[tuple[Rule[Any], int], dict[int, Any]] = {}

    def meanings(self, rule: Rule[T], start: int) -> dict[int, T]:
        """The meaning of each phrase of a rule that begins here, by where it ends."""
        known = self._meanings.get((rule, start))
        if known is not None:
            return known
        by_end: dict[int, T] = {}
        self._meanings[rule, start] = by_end
        token = self._tokens[start]
        if rule.read_token and token:
            value = rule.read_token(token)
            if value is not None:
                by_end[start + 1] = value
        if rule.may_be_in_run:
            by_end.update(self._runs(rule.may_be_in_run, start))
        for phrase in rule.phrases_beginning(token):
            for end, values in self._matches(phrase.pattern, start, {}):
                if end not in by_end:
                    value = phrase.meaning(**values)
                    if value is not None:
                        by_end[end] = value
        return by_end

    def _runs(self, may_be_in_run: Callable[[str], bool], start: int) -> Iterator[tuple[int, Any]]:
        end = start
        while self._tokens[end] and may_be_in_run(self._tokens[end]):
            end += 1
            yield end, tuple(self._tokens[start:end])

    def _matches(self, pattern: _Pattern, start: int, values: _Values) -> list[tuple[int, _Values]]:
        matches = [(start, values)]
        for part in pattern:
            if isinstance(part, str):
                matches = [(at + 1, found) for at, found in matches if self._tokens[at] == part]
            else:
                matches = list(self._extended(matches, part))
            if not matches:
                break
        return matches

    def _extended(
        self, matches: list[tuple[int, _Values]], part: _Slot | _Choice
    ) -> Iterator[tuple[int, _Values]]:
        for position, values in matches:
            if isinstance(part, _Choice):
                for option in part.options:
                    yield from self._matches(option, position, values)
                continue
            meanings = self.meanings(self._rules[part.rule_name], position)
            for end, value in list(meanings.items()):
                yield end, {**values, part.key: value}


def _parse_pattern(tokens: list[str]) -> _Pattern:
    parts: list[str | _Slot | _Choice] = []
    while tokens and tokens[-1] not in ("|", ">", "]"):
        token = tokens.pop()
        if token in ("<", "["):
            parts.append(_parse_choice(tokens, is_optional=token == "["))
        elif token.startswith("{"):
            key, _, rule_name = token.strip("{}").partition(":")
            parts.append(_Slot(key=key, rule_name=rule_name or key))
        else:
            parts.append(token)
    return parts


def _parse_choice(tokens: list[str], is_optional: bool) -> _Choice:
    options = [_parse_pattern(tokens)]
    while tokens.pop() == "|":
        options.append(_parse_pattern(tokens))
    if is_optional:
        options.append([])
    return _Choice(options)


def _may_begin(pattern: _Pattern, token: str) -> bool:
    if not pattern:
        return True
    first = pattern[0]
    if isinstance(first, _Choice):
        return any(_may_begin([*option, *pattern[1:]], token) for option in first.options)
    return isinstance(first, _Slot) or first == token
