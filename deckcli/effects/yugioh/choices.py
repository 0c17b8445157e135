"""Takes an effect's text apart into the choices that it offers: its bullets, and any "instead"."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deckcli.effects.yugioh.hedges import ALL_HEDGED
from deckcli.effects.yugioh.passages import Passage, may_be_old_effect, words_of
from deckcli.effects.yugioh.sentences import Clauses, Sentence, split_clauses

_ONE_OF = (
    r"(?:activate|apply|choose|select and activate) (?:1|one) of (?:these|the following) effects"
)
_MENU = re.compile(
    rf"(?P<before>.*?)(?:, then |^|(?<=can )|(?<=; )){_ONE_OF}"
    r"(?P<each_once> \(but you can only use each effect of \"[^\"]*\" once per turn\))?"
    r"(?:, or if [^.;]*in sequence)?(?:, but (?P<rider>[^.;]*))?[.;:]?$",
    re.I,
)
_APPLY_ONE = re.compile(rf"{_ONE_OF}[.;:]?$", re.I)
_APPLY = re.compile(r"apply (?:this|the following) effect[.;:]?$", re.I)
_REVEAL_MENU = re.compile(
    rf"you can {_ONE_OF}, by revealing monster\(s\) in your hand with the listed Attribute\(s\);?$",
    re.I,
)
YOU_CAN = re.compile(r"^you (?:can|may)(?: also)? ", re.I)
_LISTED_ATTRIBUTE = re.compile(r"(?:(\d) )?([A-Z]{4,6})")
_MAY_APPLY = re.compile(r"you can apply (?:this|these|the following) effect[^.;]*\.?$", re.I)
_EQUIP_WITH = re.compile(r"(?<=as an Equip Spell) with (?:this|these|the following) effects?\.?$")
_INSTEAD = re.compile(
    r"(?P<usual>.*?),? or,? (?P<condition>if .*?), you can (?P<other>.*) instead(?P<rest>[,.].*)?"
)
_MUST_BE_FACE_UP = re.compile(r"This \w+ must be face-up on the field to activate [\w ]+\.$")
_PRONOUN = re.compile(r"\b(it|them)\b")


class Choice(NamedTuple):
    divisions: Sequence[Clauses]
    """The ways in which its text may be divided. With none, it is not understood."""
    own_limit: str = ""
    """A word for this choice, if each can be used once a turn."""


def choices_of(passage: Passage) -> Iterator[Choice]:
    first, *rest = passage.sentences
    is_plain = any(each.search(first.text) for each in (_APPLY, _MAY_APPLY, _EQUIP_WITH))
    has_later_menu = any(each.bullets and _APPLY_ONE.search(each.text) for each in rest)
    if (first.bullets and not is_plain) or has_later_menu:
        yield from _menu(passage)
        return

    follow_ups = [_with_bullets(sentence) for sentence in rest]
    clauses = split_clauses(_with_bullets(first))
    if follow_ups and _MUST_BE_FACE_UP.match(follow_ups[-1]):
        follow_ups.pop()
        clauses = _only_while_face_up(clauses)
    instead = _INSTEAD.fullmatch(clauses.actions)
    if instead:
        yield from _usual_and_other(clauses, instead, follow_ups)
        return
    divisions = [clauses]
    if first.bullets and _MAY_APPLY.search(first.text):
        divisions.append(split_clauses(first.text))
    if not passage.is_effect:
        divisions.extend(_old_divisions(clauses.actions))
    yield Choice([each._replace(actions=_joined(each.actions, *follow_ups)) for each in divisions])


def _only_while_face_up(clauses: Clauses) -> Clauses:
    can = "You can " if YOU_CAN.match(clauses.actions) else ""
    actions = YOU_CAN.sub("", clauses.actions)
    return clauses._replace(actions=f"{can}if this card is face-up on the field, {actions}")


def _usual_and_other(
    clauses: Clauses, instead: re.Match[str], follow_ups: Sequence[str]
) -> Iterator[Choice]:
    """`Do A, or if ..., you can do B instead`."""
    rest = instead["rest"] or ""
    yield Choice([clauses._replace(actions=_joined(instead["usual"] + rest, *follow_ups))])
    has_steps_before = re.search(r", (then|and|also)\b", instead["usual"])
    if has_steps_before or _PRONOUN.search(instead["other"]):
        yield Choice([])
        return
    can = "You can " if YOU_CAN.match(clauses.actions) else ""
    opening = ", ".join(part for part in (clauses.opening, instead["condition"]) if part)
    actions = _joined(can + instead["other"] + rest, *follow_ups)
    yield Choice([Clauses(opening, clauses.costs, actions)])


def _with_bullets(sentence: Sentence) -> str:
    """`apply this effect` gives way to the words of its one bullet."""
    bullets = [" ".join(each.text for each in bullet) for bullet in sentence.bullets]
    if len(bullets) == 1 and _APPLY.search(sentence.text):
        return _APPLY.sub("", sentence.text) + bullets[0]
    if _EQUIP_WITH.search(sentence.text) and all(map(_is_about_battle, bullets)):
        return _EQUIP_WITH.sub("", sentence.text)
    return sentence.whole_text()


def _is_about_battle(text: str) -> bool:
    steps = ALL_HEDGED.read(words_of(text))
    return steps is not None and "may be protected" not in repr(steps)


def _joined(*sentences: str) -> str:
    return ". ".join(text.strip().removesuffix(".") for text in sentences if text.strip())


def _menu(passage: Passage) -> Iterator[Choice]:
    first, *rest = passage.sentences
    clauses = split_clauses(first.text)
    body = "; ".join(part for part in (clauses.costs, clauses.actions) if part)
    follow_ups = [sentence.whole_text() for sentence in rest]
    bullets = [" ".join(each.whole_text() for each in bullet) for bullet in first.bullets]
    if bullets and _REVEAL_MENU.match(body):
        for bullet in bullets:
            yield Choice([_by_revealing(clauses.opening, split_clauses(bullet), follow_ups)])
        return

    menu = _MENU.match(body)
    if menu is None or not bullets:
        yield Choice([])
        return
    before = split_clauses(menu["before"].strip())
    for number, bullet in enumerate(bullets, start=1):
        inner = split_clauses(bullet)
        actions = _joined(inner.actions, menu["rider"] or "", *follow_ups)
        opening = ", ".join(part for part in (clauses.opening, inner.opening) if part)
        division = _under_menu(before, Clauses(opening, inner.costs, actions), body)
        yield Choice([division], own_limit=f"choice {number}" if menu["each_once"] else "")
    if "in sequence" in body:
        yield Choice([])


def _by_revealing(opening: str, bullet: Clauses, follow_ups: Sequence[str]) -> Clauses:
    listed = _LISTED_ATTRIBUTE.findall(bullet.opening)
    revealed = [f"{count or 1} {attribute} monster" for count, attribute in listed]
    costs = f"You can reveal {' and '.join(revealed)} in your hand"
    return Clauses(opening, costs, _joined(bullet.actions, *follow_ups))


def _under_menu(before: Clauses, bullet: Clauses, body: str) -> Clauses:
    """A bullet, with what the sentence says before it offers the choice."""
    lead = before.actions.strip()
    can = "You can " if YOU_CAN.match(body) else ""
    if lead.lower() in ("you can", ""):
        lead = ""
    costs = [before.costs, bullet.costs]
    actions = bullet.actions
    if lead and (before.costs or "apply" in body.lower()):
        separator = " " if lead.endswith("you can") else ", then "
        actions = f"{lead}{separator}{actions}"
    elif lead:
        costs.insert(0, lead)
    cost_text = ", then ".join(YOU_CAN.sub("", cost) for cost in costs if cost)
    if cost_text:
        return Clauses(bullet.opening, can + cost_text, actions)
    return Clauses(bullet.opening, "", can + YOU_CAN.sub("", actions))


def _old_divisions(text: str) -> Iterator[Clauses]:
    openings = [("", text)]
    if may_be_old_effect(text):
        commas = list(re.finditer(", ", text))
        for comma in reversed(commas):
            openings.append((text[: comma.start()], text[comma.end() :]))
    for opening, body in openings:
        if opening:
            yield Clauses(opening, "", body)
        for match in re.finditer(" to (?=[A-Za-z])", body):
            yield Clauses(opening, body[: match.start()], body[match.end() :])
