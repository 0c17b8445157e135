"""Groups a card's sentences into passages: an effect with all that goes on about it, or a rule."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deckcli.effects.grammar import tokenize
from deckcli.effects.yugioh import relevance
from deckcli.effects.yugioh.limits import LIMIT, UseLimit
from deckcli.effects.yugioh.sentences import Sentence, split_clauses

_OLD_OPENING = re.compile(
    r"(once per turn|when|if|during|each time|at the|after)\b(?![^.]*\b(would|cannot|without)\b)",
    re.I,
)
_OLD_CONDITION = re.compile(r"Activate only (?:if|while) (?P<words>[^:;]*)\.")
_OLD_ACTION = re.compile(r"(Special Summon|Add|Draw|Send) [^:;]*$")
_PROCEDURE = re.compile(r"you can special summon this card (\(from|by)", re.I)
_OLD_COST = re.compile(r"(you can )?(tribute|discard|send|pay|banish|remove)\b.* to [a-z]", re.I)
_LIMIT_WITH_RIDER = re.compile(
    r"(?P<limit>You can only .*), (?:and|also)(?: you)? (?P<rider>cannot .* the turn you .*)"
)
_RIDER_OF_THE_CARD = re.compile(r"turn you activate (this card\b(?!')|either|any of)")
_BRINGS_IN_A_LIST = re.compile(
    r"\b(these|following|appropriate|apply this|gains? this) effect", re.I
)
_ALWAYS_GOES_ON = re.compile(r"you must also|(if|when) you do:", re.I)


class Passage(NamedTuple):
    sentences: Sequence[Sentence]
    is_effect: bool = False
    """Whether it is activated."""
    limit: UseLimit | None = None

    @property
    def text(self) -> str:
        return " ".join(sentence.whole_text() for sentence in self.sentences)


def as_one_effect(sentences: Sequence[Sentence]) -> list[Sentence]:
    """An old Spell may give its condition, and its cost, a sentence each before what it does."""
    rest = list(sentences)
    opening = ""
    condition = _OLD_CONDITION.fullmatch(rest[0].text) if len(rest) > 1 else None
    if condition and not _has_marks_of_an_effect(rest[1]):
        opening = f"If {condition['words']}: "
        rest.pop(0)
    if len(rest) > 1 and _is_a_cost_by_itself(rest[0]) and _OLD_ACTION.match(rest[1].text):
        opening += rest.pop(0).text.removesuffix(".") + "; "
    if opening:
        rest[0] = rest[0]._replace(text=opening + rest[0].text)
    return rest


def _is_a_cost_by_itself(sentence: Sentence) -> bool:
    is_plain = not _has_marks_of_an_effect(sentence) and not may_be_old_effect(sentence.text)
    return is_plain and sentence.text.startswith(("Tribute ", "Discard ", "Pay "))


def passages_of(sentences: Sequence[Sentence]) -> list[Passage]:
    passages: list[Passage] = []
    for sentence in _with_riders_apart(sentences):
        limit = read_limit(sentence.text)
        if limit and sentence.bullets and passages and _awaits_its_bullets(passages[-1], limit):
            *before, leader = passages[-1].sentences
            with_bullets = [*before, leader._replace(bullets=sentence.bullets)]
            passages[-1] = passages[-1]._replace(sentences=with_bullets)
            passages.append(Passage([sentence._replace(bullets=())], limit=limit))
        elif limit:
            passages.append(Passage([sentence._replace(bullets=())], limit=limit))
            passages.extend(_passages_of_bullets(sentence))
        elif not sentence.text:
            passages.extend(_passages_of_bullets(sentence))
        elif passages and passages[-1].text.startswith("Equip only"):
            text = re.sub("^It ", "The equipped monster ", sentence.text)
            passages.append(_new_passage(sentence._replace(text=text)))
        elif passages and _goes_on(passages[-1], sentence):
            last = passages[-1]
            passages[-1] = last._replace(sentences=[*last.sentences, sentence])
        else:
            passages.append(_new_passage(sentence))
    return passages


def _new_passage(sentence: Sentence) -> Passage:
    return Passage([sentence], is_effect=_has_marks_of_an_effect(sentence))


def _awaits_its_bullets(passage: Passage, limit: UseLimit) -> bool:
    """A limit may stand between an effect and its list of choices."""
    if passage.limit or any(sentence.bullets for sentence in passage.sentences):
        return False
    return limit.scope == "previous" or bool(_BRINGS_IN_A_LIST.search(passage.text))


def _with_riders_apart(sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    for sentence in sentences:
        match = _LIMIT_WITH_RIDER.fullmatch(sentence.text)
        if match:
            yield Sentence(f"You {match['rider']}")
            yield sentence._replace(text=match["limit"])
        else:
            yield sentence


def read_limit(text: str) -> UseLimit | None:
    if not any(words in text for words in ("only", "same Chain", "per turn.")):
        return None
    return LIMIT.read(words_of(text))


def words_of(text: str) -> list[str]:
    """The tokens of a sentence, less its full stop and any brackets round all of it."""
    tokens = tokenize(text)
    while tokens and tokens[-1] == ".":
        tokens.pop()
    if tokens[:1] == ["("] and tokens[-1:] == [")"] and tokens.count("(") == 1:
        return words_of(text.strip(" .")[1:-1])
    return tokens


def may_be_old_effect(text: str) -> bool:
    """Cards that were last printed before 2011 have commas for the colon and the semicolon."""
    return bool(_OLD_OPENING.match(text) or _OLD_COST.match(text)) and not _PROCEDURE.search(text)


def _passages_of_bullets(sentence: Sentence) -> list[Passage]:
    return [passage for bullet in sentence.bullets for passage in passages_of(bullet)]


def _has_marks_of_an_effect(sentence: Sentence) -> bool:
    clauses = split_clauses(sentence.text)
    return bool(clauses.opening or clauses.costs or sentence.text.endswith((":", ";")))


def _goes_on(passage: Passage, sentence: Sentence) -> bool:
    if _ALWAYS_GOES_ON.match(sentence.text):
        return True
    if passage.limit or _has_marks_of_an_effect(sentence):
        return False
    text = sentence.text.lower()
    if _RIDER_OF_THE_CARD.search(text) or text.startswith("you can only use"):
        return False
    if text.startswith(("after this effect", "after this card resolves", "after adding")):
        return True
    if text.startswith(("(this card is always", "(this card's name", "after ", "(you can only")):
        return text.startswith("after choosing")
    return relevance.follows_up(text) or text.startswith(("(this", "(transfer", "you can also imm"))
