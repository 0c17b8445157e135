"""Splits a card's text into sentences, and a sentence into the parts of an effect."""

import re
from collections.abc import Iterable
from typing import NamedTuple

_BULLET = "●"
_PLAIN_MARKS = str.maketrans({"“": '"', "”": '"', "’": "'", "\r": "\n", "•": _BULLET})
_NAME_OR_MARK = re.compile(rf'"[^"\n]*"|[().:;\n{_BULLET}]')
_THE_PLAYER_CAN = re.compile(r"(: )(?:Its owner|The turn player|The controller of this card) can ")
_FROM_THEIR = re.compile(r"(: Its owner can [^.;]*? from) their ")
_QUOTED_EFFECT = re.compile(r'(?<=effect )becomes? "(.*?)"(?=[.,]|$)', re.MULTILINE)
_QUOTED_NAME = re.compile(r'"([^"\n]+)"')


class Sentence(NamedTuple):
    text: str
    bullets: tuple[tuple["Sentence", ...], ...] = ()
    """The sentences of each bullet in the list that this one brings in."""

    def whole_text(self) -> str:
        parts = [self.text]
        for bullet in self.bullets:
            parts.append(_BULLET)
            parts.extend(sentence.whole_text() for sentence in bullet)
        return " ".join(parts)


class Clauses(NamedTuple):
    """An effect is written `opening: costs; actions.` The first two may be missing."""

    opening: str
    costs: str
    actions: str


def tidy(text: str, card_name: str) -> str:
    """The text with plain marks. Quotes within the card's own name become single quotes."""
    text = text.translate(_PLAIN_MARKS)
    text = _FROM_THEIR.sub(r"\1 your ", text)
    text = _THE_PLAYER_CAN.sub(r"\1You can ", text)
    return text.replace(f'"{card_name}"', f'"{as_quoted(card_name)}"')


def as_quoted(card_name: str) -> str:
    """A card's name as `tidy` leaves it between quotes."""
    return card_name.replace('"', "'")


def quoted_names(text: str) -> list[str]:
    """What an effect becomes is quoted too, and is no name."""
    with_only_names_quoted = _QUOTED_EFFECT.sub(r"\1", text)
    return list(dict.fromkeys(_QUOTED_NAME.findall(with_only_names_quoted)))


def split_sentences(text: str) -> list[Sentence]:
    """A bullet runs to the end of its line, and belongs to the sentence before the list."""
    sentences: list[Sentence] = []
    for line in text.split("\n"):
        before_bullets, *bullets = line.split(_BULLET)
        sentences.extend(_sentences_of_line(before_bullets))
        for bullet in bullets:
            bullet_sentences = _sentences_of_line(bullet)
            if not bullet_sentences:
                continue
            if not sentences:
                sentences.append(Sentence(""))
            leader = sentences[-1]
            sentences[-1] = leader._replace(bullets=(*leader.bullets, bullet_sentences))
    return sentences


def split_clauses(sentence: str) -> Clauses:
    opening, rest = _split_at(sentence, ":")
    costs, actions = _split_at(rest, ";")
    return Clauses(opening=opening, costs=costs, actions=actions.removesuffix("."))


def _split_at(text: str, mark: str) -> tuple[str, str]:
    """What is before the first such mark, if there is one, and the rest."""
    for found, end in _marks_outside_brackets(text):
        if found == mark:
            return text[: end - 1].strip(), text[end:].strip()
    return "", text


def _sentences_of_line(line: str) -> tuple[Sentence, ...]:
    texts = []
    start = 0
    for mark, end in _marks_outside_brackets(line):
        if _ends_sentence(mark, so_far=line[start:end].strip(), rest=line[end:]):
            texts.append(line[start:end].strip())
            start = end
    texts.append(line[start:].strip())
    return tuple(Sentence(each) for text in texts if text.strip(". ") for each in _remarks(text))


def _remarks(text: str) -> list[str]:
    """Facts about a card may share one pair of brackets."""
    if not text.startswith("(This card") or not text.endswith(")"):
        return [text]
    return [f"({sentence.text})" for sentence in _sentences_of_line(text[1:-1])]


def _ends_sentence(mark: str, so_far: str, rest: str) -> bool:
    if mark == ".":
        return not rest[:1].isdigit()
    if mark != ")":
        return False
    if so_far.endswith(".)"):
        return rest[:1] != "."
    # A remark may lack its full stop, but "(Quick Effect):" opens an effect.
    return so_far.startswith("(") and rest.strip()[:1].isupper()


def _marks_outside_brackets(text: str) -> Iterable[tuple[str, int]]:
    """Each mark that is in no name or bracket, with where it ends. A closing bracket counts."""
    depth = 0
    for match in _NAME_OR_MARK.finditer(text):
        mark = match.group()
        if mark == "(":
            depth += 1
        elif mark == ")":
            depth = max(depth - 1, 0)
        if depth == 0:
            yield mark, match.end()
